"""Bring your own documents, and see what was read."""

import re
from typing import Any

import streamlit as st
from markupsafe import Markup
from streamlit.runtime.scriptrunner import get_script_run_ctx

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading import ColumnChoice, Upload, load
from simcore.phrases import counted, first_line
from simcore.render.html import join, link, note, table, tag
from simcore.ui import shell, store
from simcore.ui.cache import remember
from simcore.ui.components import notice, show
from simcore.ui.view import View

PREVIEWED = 200
LONGEST_PASTE = 5_000_000
SPLITS = {
    "auto": "A lone file at its headings",
    "none": "Do not split",
    "headings": "At headings",
    "paragraphs": "Into paragraphs",
    "words": "Every so many words",
    "marker": "At a marker",
}

view = shell.current().view


def summary(corpus: Corpus, first: int = 0) -> Markup:
    """The import report, and the documents from position `first` on."""
    shown = corpus.take(range(first, min(first + PREVIEWED, len(corpus)))) if first < len(corpus) else corpus
    columns = list(corpus.metadata)[:4]
    cells = zip(
        shown.ids, map(len, shown.texts), map(first_line, shown.texts), *map(shown.column, columns), strict=True
    )
    rest = len(corpus) - first - len(shown)
    report = tag(
        "div.scroll",
        tag("ul", *(tag("li", each) for each in corpus.notes)),
        tabindex=0,
        role="group",
        aria_label="Import report",
    )
    documents = table("Documents", ["Id", "Characters", "First line", *columns], cells)
    return join([report if corpus.notes else None, documents, note(f"And {rest:,} more.") if rest > 0 else None])


def gather() -> tuple[list[Upload], tuple[str, ...]]:
    """The dropped files and pasted texts, and a key that changes when they do."""
    turn = st.session_state.get("uploads", 0)
    about = "Text, Markdown, HTML, TEI, PDF, Word, CSV, TSV, Excel or JSON, or a zip of them"
    files = st.file_uploader(about, accept_multiple_files=True, key=f"files-{turn}")
    label = "Or paste texts, with a line of three dashes between them"
    pasted = st.text_area(label, key=f"pasted-{turn}", max_chars=LONGEST_PASTE, persist_state="session")
    st.button("Preview the pasted texts")  # Pressing it leaves the field, which is what sends the text.
    pieces = [piece for piece in re.split(r"(?m)^[ \t]*-{3,}[ \t]*$", pasted) if piece.strip()]
    uploads = [Upload(file.name, file.getvalue()) for file in files]
    uploads += [Upload(f"Pasted {n}.txt", piece.encode(errors="replace")) for n, piece in enumerate(pieces, start=1)]
    return uploads, (*(file.file_id for file in files), pasted)


def settings() -> dict[str, Any]:
    with st.container(horizontal=True):
        split = st.selectbox("Split", list(SPLITS), format_func=SPLITS.__getitem__)
        if split == "words":
            split += f":{st.number_input('Words in each', 1, 1_000_000, 500)}"
        if split == "marker":
            split += f":{st.text_input('Marker', '***', 200)}"
    with st.expander("Columns and encoding"):
        named = {
            name: st.text_input(label, max_chars=500, placeholder="detected").strip()
            for name, label in (("text_column", "Text column"), ("id_column", "Id column"), ("encoding", "Encoding"))
        }
    return {name: value for name, value in (named | {"split": split != "auto" and split}).items() if value}


def read(uploads: list[Upload], key: tuple[str, ...], loading: dict[str, Any], base: Corpus | None) -> Corpus | None:
    """Load, asking for the text column if need be. An answer is added to `loading`."""

    def attempt() -> Corpus | ColumnChoice:
        try:
            return load(uploads, add_to=base, **loading)
        except ColumnChoice as question:
            return question.with_traceback(None)

    def remembered() -> Corpus | ColumnChoice:
        return remember(("preview", key, *loading.items(), base and view.text("corpus")), attempt)

    if isinstance(found := remembered(), ColumnChoice):
        notice(f"Which column of {found.file} holds the texts?")
        columns = list(dict.fromkeys(found.candidates + found.columns))
        if (column := st.selectbox("Column of texts", columns, None, placeholder="Choose a column")) is None:
            return None
        loading["text_column"] = column
        if isinstance(found := remembered(), ColumnChoice):
            raise found
    return found


def adopt(source: store.Source, first_added: str | None) -> None:
    """Go to the new corpus's own link, and leave this page empty for the next upload."""
    if context := get_script_run_ctx():  # Streamlit would keep the files until the visitor leaves.
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    st.session_state["link"] = View({}).link("", corpus=store.keep(source), a=first_added)
    st.rerun()


try:
    current: Corpus | None = view.corpus
except SimcoreError as gone:
    current = None
    notice(str(gone))

left, right = st.columns(2, gap="large")
loaded = None
with left:
    show("load-title", tag("h2", "Bring your own documents"))
    uploads, key = gather()
    base = (
        current if current and st.checkbox(f"Add them to the current {counted(len(current), current.noun)}") else None
    )
    loading = settings()
    try:
        loaded = read(uploads, key, loading, base) if uploads else None
    except SimcoreError as error:
        notice(str(error), is_error=True)
    if loaded and len(loaded) == 1:
        notice("One document has nothing to compare with. Choose a way to split it, tick “Add them”, or give more.")
    elif loaded and st.button(f"Use these {len(loaded):,} documents", type="primary"):
        path = uploads[0].name if len(uploads) == 1 and not key[-1].strip() and not base else None
        adopt(store.Source(loaded, path, loading), loaded.ids[len(base)] if base else None)
    private = (
        "Documents stay on this server until it stops. They get their own unguessable link, "
        "and only someone who has that link can read them."
    )
    show("privacy", note(private))

with right:
    if loaded:
        show("preview", tag("h2", f"Preview: {counted(len(loaded), 'document')}"), summary(loaded, len(base or ())))
    elif current:
        back = note(link("Go back to the opening corpus.", "./corpus?")) if view.text("corpus") else None
        show("current", tag("h2", f"The current corpus: {counted(len(current), current.noun)}"), back, summary(current))
