"""Bring your own documents, edit those of the project in view, or open another."""

from dataclasses import replace

import streamlit as st

from simcore.corpus import Corpus
from simcore.editing.originals import is_mostly_whole_files, usual_split
from simcore.errors import SimcoreError
from simcore.loading import ColumnChoice, Upload
from simcore.loading.metadata.spotting import is_about, table_about_the_others
from simcore.phrases import counted
from simcore.projects.file import is_project_file
from simcore.render.html import note, tag
from simcore.ui import shell
from simcore.ui.cache import remember
from simcore.ui.components import mount, notice, show
from simcore.ui.editing import adopting, changes
from simcore.ui.editing.attaching import offer_table
from simcore.ui.editing.panel import editing_panel, show_refusal
from simcore.ui.importing import uploads
from simcore.ui.importing.picks import forget_picks, session_picks
from simcore.ui.importing.reading import read, reading_controls, report_failure
from simcore.ui.importing.splitting import split_control
from simcore.ui.importing.summary import candidates_summary, corpus_summary
from simcore.ui.importing.uploads import Given
from simcore.ui.privacy import shown_error
from simcore.ui.projects.listing import project_list


def table_of_metadata(given: Given) -> Upload | None:
    """The table among the files that describes the others, unless the visitor wants its rows as documents."""
    table = remember(("table about", given.ids, given.pasted), lambda: table_about_the_others(given.uploads))
    if table and st.checkbox("Take metadata from the table, which names the other files", value=True):
        return table
    return None


def is_metadata_of(corpus: Corpus, given: Given) -> bool:
    """Whether the one file is a table about the corpus in view, and the visitor wants it taken as such."""
    if given.path is None or is_project_file(given.path):
        return False
    fits = remember(("is about", given.ids, changes.version_of(view)), lambda: is_about(given.uploads[0], corpus))
    label = "This table names the current documents. Take it as their metadata"
    # A table that names rows may well be a newer copy of the one that they came from.
    return fits and st.checkbox(label, value=is_mostly_whole_files(corpus))


def show_import(given: Given, add_to: Corpus | None) -> None:
    """The controls and the way on, on the left; the preview or the question, on the right."""
    first_split = "auto"
    if add_to:
        first_split = usual_split(add_to, changes.imports_of(view))
    picks = session_picks(given.ids, first_split)
    metadata = table_of_metadata(given)
    if all(is_project_file(upload.name) for upload in given.uploads):
        picks.split = "auto"
    else:
        split_control(picks)
    reading = read(given.uploads, (given.ids, given.pasted), picks, is_among_others=bool(add_to), metadata=metadata)
    found = reading.preview
    reading_controls(found, picks)

    if found.corpus is None or picks.awaits_sheet:
        report_failure(found, picks)
        if isinstance(found.error, ColumnChoice):
            with right:
                title = tag("h2", "Columns that could hold the texts")
                show("candidates", title, candidates_summary(found, found.error))
        return

    corpus = found.corpus
    if add_to:
        corpus = replace(corpus, notes=adopting.offer_addition(view, given, reading, corpus))
    else:
        adopting.offer_new_project(view, given, reading, corpus)
    title = tag("h2", f"Preview: {counted(len(corpus), 'document')}")
    about = "Nothing is saved until you press “Use these”."
    if any(is_project_file(upload.name) for upload in given.uploads):
        about += " A saved project brings the report of its own imports."
    with right:
        show("preview", title, note(about), corpus_summary(corpus))


view = shell.current_view()
with st.container(key="remarks-dead-link"):
    try:
        current: Corpus | None = changes.editable_corpus(view)
    except SimcoreError as gone:
        current = None
        notice(shown_error(gone, view.launch))

left, right = st.columns([2, 3], gap="large")
with left:
    with st.container():
        show("load-title", tag("h2", "Bring your own documents"))
        given = uploads.gather()
        add_to = None
        if current:
            label = f"Add them to the current {len(current):,} documents"
            if current.noun.isalpha():  # It may come from a colleague's file, and a label is Markdown.
                label = f"Add them to the current {counted(len(current), current.noun)}"
            key = f"add-{view.params.text('corpus')}-{uploads.tray().turn}"
            if st.checkbox(label, key=key, persist_state="session"):
                add_to = current

        if not given.uploads:
            forget_picks()
            adopting.follow_late_click()
        elif current and is_metadata_of(current, given):
            with right:
                show("table-title", tag("h2", "Metadata for the current documents"))
                show_refusal()
                offer_table(view, current, given.uploads[0], given.ids[0][1], uploads.clear)
        else:
            show_import(given, add_to)
    project_list(view)
    if given.uploads:
        show("unsaved-files", tag("span", data_unsaved=""))

if current and not given.uploads:
    with right:
        editing_panel(view)
mount("unsaved", "unsaved", {})
