"""Taking metadata from a spreadsheet or from the names of the files, with a look at the result first."""

from collections.abc import Callable, Hashable

import streamlit as st

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading import Upload
from simcore.loading.metadata.describing import Describing
from simcore.loading.metadata.file_names import file_names, suggested_pattern
from simcore.loading.metadata.reading import read_metadata
from simcore.loading.notes import worded_errors
from simcore.phrases import listed, shorten
from simcore.render.html import note, scroller, table, tag
from simcore.ui import address
from simcore.ui.cache import remember
from simcore.ui.components import notice, show
from simcore.ui.editing import changes
from simcore.ui.labels import distinct_labels
from simcore.ui.view import View

_SAMPLE_ROWS = 5
_SAMPLE_COLUMNS = 6
_LONGEST_CELL = 30


def spreadsheet_control(view: View, corpus: Corpus) -> None:
    """Draw the place to drop a table, and what it would give."""
    label = "A table with a row for each document or file, and a column of their names"
    file = st.file_uploader(label, key=f"metadata-file-{changes.desk().turn}", on_change=address.stay)
    if file:
        offer_table(view, corpus, Upload(file.name, file.getvalue()), file.file_id)


def offer_table(
    view: View, corpus: Corpus, upload: Upload, upload_id: str, then: Callable[[], None] | None = None
) -> None:
    """Show what a table would give, and the button that takes it. `then` is called once it is taken."""
    try:
        metadata = remember(("metadata file", upload_id), lambda: read_metadata(upload))
    except SimcoreError as error:
        notice(str(error), is_error=True)
        return
    columns = list(dict.fromkeys(name for each in metadata.tables for name in each.columns))
    label_of = {"": "The one that fits best", **dict(zip(columns, distinct_labels(columns, 60), strict=True))}
    key_column = st.selectbox(
        "Column that names the documents", list(label_of), format_func=label_of.__getitem__, on_change=address.stay
    )
    describing = Describing(metadata, key_column or None)
    if _offer(view, corpus, describing, ("table", upload_id, key_column), f"Took metadata from {metadata.name}"):
        if then and not changes.desk().refusal:
            then()
        st.rerun()


def file_names_control(view: View, corpus: Corpus) -> None:
    """Draw the field for the pattern of the names, and what it would give."""
    names = remember(("file names", changes.version_of(view)), lambda: list(dict.fromkeys(file_names(corpus))))
    examples = listed([f"“{shorten(name, 60)}”" for name in names[:3]])
    hint = "Write a column’s name for each part, divided as they are. * leaves a part out."
    show("names-hint", note(f"The names start with {examples}. {hint}"))
    key = f"name-pattern-{view.params.text('corpus')}"
    suggestion = suggested_pattern(names)
    pattern = st.text_input("Pattern", suggestion, 200, key, placeholder="author_title_year", on_change=address.stay)
    if not pattern:
        return
    try:
        describing = Describing.of(None, None, pattern)
    except SimcoreError as error:
        notice(str(error), is_error=True)
        return
    if _offer(view, corpus, describing, ("names", pattern), "Took metadata from the names of the files"):
        st.rerun()


def _offer(view: View, corpus: Corpus, describing: Describing, key: tuple[Hashable, ...], description: str) -> bool:
    """Show what would be taken, and a button. True if that was pressed."""
    kind = key[0]
    try:
        with worded_errors(in_app=True):
            described = remember(("described", changes.version_of(view), key), lambda: describing.applied_to(corpus))
    except SimcoreError as error:
        notice(str(error), is_error=True)
        return False

    columns = [name for name in described.metadata if _is_changed(corpus, described, name)]
    sentences = [tag("li", sentence) for sentence in described.notes[len(corpus.notes) :]]
    report = scroller("What it gives", tag("ul", *sentences))
    if not columns:
        show(f"described-{kind}", report, note("The documents have these values already."))
        return False
    columns = columns[:_SAMPLE_COLUMNS]
    sample = described.take(range(min(_SAMPLE_ROWS, len(described))))
    cells = [sample.ids, *map(sample.column, columns)]
    rows = [[shorten(cell, _LONGEST_CELL) for cell in row] for row in zip(*cells, strict=True)]
    show(f"described-{kind}", report, table("The first documents", ["Name", *columns], rows))
    # The button is read in the run that follows the click, which has the pattern as it was last typed.
    is_pressed = changes.button("Take this metadata", f"take-{kind}", is_main=True)
    if is_pressed:
        changes.apply(view, lambda _: described, description)
    return is_pressed


def _is_changed(corpus: Corpus, described: Corpus, column: str) -> bool:
    return column not in corpus.metadata or list(corpus.column(column)) != list(described.column(column))
