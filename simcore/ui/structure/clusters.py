"""The dendrogram, its cut, and the clusters by name."""

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.phrases import counted
from simcore.render.diagrams import colour_class, dendrogram
from simcore.render.html import link, note, tag
from simcore.results.clusters import distinguishing_words
from simcore.ui import controls
from simcore.ui.components import show
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.structure import members
from simcore.ui.view import View

MOST_CLUSTERS = 100


def labels_of(view: View) -> np.ndarray:
    """Each document's cluster, at the view's cut."""
    tree = view.selection.tree
    k = view.params.whole_number("k", tree.suggested)
    return tree.cut(min(k, tree.size, MOST_CLUSTERS))


def names_of(view: View, labels: np.ndarray, word_count: int) -> list[str]:
    """Each cluster's number and distinguishing words."""
    names = []
    for number, words in enumerate(distinguishing_words(view.selection.comparison, labels, word_count), start=1):
        names.append(f"{number}: {', '.join(words) or 'no word stands out'}")
    return names


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    corpus = selection.corpus
    tree = selection.tree
    labels = labels_of(view)
    k = int(labels.max())
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        most = min(len(corpus), MOST_CLUSTERS)
        controls.bound(st.slider, "Number of clusters", "k", k, min_value=1, max_value=most, width=480)
        table = {"document": corpus.ids, "cluster": labels}
        csv_button("Download the clusters", "clusters", lambda: pd.DataFrame(table))

    ordered = link("See the heatmap in this order.", view.link("", order="cluster", order_n=None))
    about = note(f"The lower two branches join, the more alike they are. The best fit is {tree.suggested}. ", ordered)
    show("clusters", about, dendrogram(tree, labels, corpus, view.link), _folds(view, labels))
    folded_script(selection, Call("clusters", own_keywords={"k": k}))


def _folds(view: View, labels: np.ndarray) -> Markup:
    corpus = view.selection.corpus
    folds = []
    for number, name in enumerate(names_of(view, labels, 6)):
        ids = list(corpus.ids_at(np.flatnonzero(labels == number + 1)))
        size = tag("span.note.number", f"({counted(len(ids), corpus.noun)})")
        summary = tag("summary", tag(f"span.swatch.{colour_class(number)}"), tag("bdi", name), " ", size)
        folds.append(tag("details", summary, members(view, ids), data_testid="cluster"))
    return tag("div.columns", *folds)
