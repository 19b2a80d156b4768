"""Renaming clusters, and saving them as a metadata column."""

from typing import Any

import pandas as pd
import streamlit as st

from simcore.editing.metadata import remove_column
from simcore.errors import SimcoreError
from simcore.projects.store import Contents
from simcore.results.clustering.found import Clusters
from simcore.results.clustering.naming import LONGEST_NAME
from simcore.results.clustering.tables import with_column
from simcore.ui import address, controls
from simcore.ui.components import notice
from simcore.ui.projects import saving
from simcore.ui.structure.cluster_choices import linked_names, names_parameter
from simcore.ui.view import View

_SAVED = "saved clusters"


def rename_menu(view: View, clusters: Clusters) -> None:
    """Choose a cluster, and type its name. The link keeps it."""
    menu = st.popover("Rename", key="rename-clusters", on_change="rerun")
    if not menu.open:
        return
    with menu:
        labels = {name: f"{number}: {name}" for number, name in enumerate(clusters.names, start=1)}
        own_name = st.selectbox("Cluster", list(labels), format_func=labels.__getitem__, on_change=address.stay)

        def changes(typed: str) -> dict[str, Any]:
            names = linked_names(address.latest_view())
            names.pop(own_name, None)
            if typed.strip():
                names[own_name] = typed.strip()
            return {"names": names_parameter(names)}

        name = linked_names(view).get(own_name, "")
        settings = {"max_chars": LONGEST_NAME, "placeholder": own_name}
        controls.bound(st.text_input, "Its name", f"name of {own_name}", name, changes, **settings)


def save_menu(view: View, members: pd.DataFrame) -> None:
    """Put each document's cluster name, from a table of `members`, in a column of the project."""
    if _SAVED in st.session_state:
        st.session_state["save-clusters"] = False
    menu = st.popover("Save as a column", key="save-clusters", on_change="rerun")
    if not menu.open:
        return
    with menu:
        column = st.text_input("Name of the column", "cluster", LONGEST_NAME, live="0ms", on_change=address.stay)
        column = column.strip()
        st.text(_what_saving_does(view))
        label = "Save"
        if column in view.whole_corpus.metadata:
            label = "Replace the column of this name"
        if st.button(label, type="primary", key=f"save-clusters-{label}", on_click=address.stay):
            try:
                _save(view, column, members)
            except SimcoreError as error:
                notice(str(error), is_error=True)


def _what_saving_does(view: View) -> str:
    sentences = ["Every page can then filter, order, colour and test by it."]
    if view.request.is_filtered:
        sentences.append(f"The {view.whole_corpus.noun}s that are filtered out get no value.")
    if saving.own_project(view) is None:
        sentences.append("It is saved in a copy of these documents, which becomes a project of yours.")
    return " ".join(sentences)


def _save(view: View, column: str, members: pd.DataFrame) -> None:
    corpus = view.whole_corpus
    if column in view.request.filters():
        raise SimcoreError("The documents in view are filtered by that column. Choose another name.")
    if column in corpus.metadata:
        corpus = remove_column(corpus, column)
    contents = Contents(with_column(corpus, column, members))
    project = saving.change(view, contents, f"Saved the clusters as “{column}”")
    st.session_state[_SAVED] = column
    address.go_to(view.but(corpus=project.token))
    st.rerun()


def say_if_saved() -> None:
    """Confirm a save, once."""
    column = st.session_state.pop(_SAVED, None)
    if column is not None:
        notice(f"The clusters are saved as the column “{column}”. Find it under Arrange, or undo it under Corpus.")
