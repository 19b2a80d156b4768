"""The corpus in view: its last change, and a tab for each kind of edit."""

import streamlit as st

from simcore.corpus import Corpus, Trace
from simcore.loading.adding import source_column
from simcore.phrases import shorten
from simcore.render.html import note, tag
from simcore.ui import address
from simcore.ui.components import notice, show
from simcore.ui.editing import changes
from simcore.ui.editing.attaching import file_names_control, spreadsheet_control
from simcore.ui.editing.documents import documents_tab
from simcore.ui.editing.metadata_table import column_controls, metadata_table
from simcore.ui.editing.reminders import comparison_link
from simcore.ui.editing.rereading import rereading_tab
from simcore.ui.importing.summary import import_report
from simcore.ui.projects.saving import own_project, source_of
from simcore.ui.view import View


def editing_panel(view: View) -> None:
    """Draw the corpus in view, ready to be edited."""
    corpus = changes.editable_corpus(view)
    show("current", tag("h2", f"The current corpus: {corpus.description}"), _about(view, corpus))
    # Each has a place of its own, so that the tabs keep theirs, and the table its cursor.
    with st.container(key="remarks-last-change"):
        _last_change(view)
    with st.container(key="remarks-refusal"):
        show_refusal()

    names = ["Documents", "Metadata", "Split and columns", "Import report"]
    documents, metadata, splitting, report = st.tabs(names, key="editing-tab", on_change=address.stay)
    if documents.open:
        with documents:
            documents_tab(view, corpus)
    if metadata.open:
        with metadata:
            _metadata_tab(view, corpus)
    if splitting.open:
        with splitting:
            rereading_tab(view, corpus)
    if report.open:
        with report:
            show("report", import_report(corpus) or note("These documents were not imported from files."))


def show_refusal() -> None:
    """Say once why the last change was not made."""
    desk = changes.desk()
    if desk.refusal:
        notice(desk.refusal, is_error=True)
        desk.refusal = ""


def _about(view: View, corpus: Corpus) -> object:
    if own_project(view) is None:
        return note("Your first change makes a copy of your own. This one stays as it is.")
    column = source_column(corpus)
    imports = list(changes.imports_of(view))
    if column is None or not imports:
        return None
    labels = corpus.column(column)
    is_newest = corpus.traced(Trace.IMPORT) == imports[-1]
    newest = labels[is_newest.argmax()]
    if not newest or all(labels == newest):
        return None
    return note(comparison_link(view, corpus, column, newest, f"Compare “{shorten(newest, 40)}” with all"), ".")


def _last_change(view: View) -> None:
    project = source_of(view).project
    if project is None or project.undoable is None or own_project(view) is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        changes.button("Undo", "undo", on_click=changes.undo, args=(view,))
        show("last-change", tag("p", f"Last change, saved: {shorten(project.undoable, 160)}.", role="status"))


def _metadata_tab(view: View, corpus: Corpus) -> None:
    with st.container():
        page = metadata_table(view, corpus)
    ways = {
        "Add or change a column": lambda: column_controls(view, corpus, page),
        "Take metadata from a spreadsheet": lambda: spreadsheet_control(view, corpus),
        "Take metadata from the file names": lambda: file_names_control(view, corpus),
    }
    for label, draw in ways.items():
        fold = st.expander(label, key=f"fold-{label}", on_change=address.stay)
        if fold.open:
            with fold:
                draw()
