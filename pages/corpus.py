"""Bring your own documents, and see what was read."""

import streamlit as st

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading import ColumnChoice
from simcore.phrases import counted
from simcore.render.html import link, note, tag
from simcore.ui import shell, store
from simcore.ui.components import notice, show
from simcore.ui.importing import uploads
from simcore.ui.importing.encodings import encoding_control
from simcore.ui.importing.picks import session_picks
from simcore.ui.importing.reading import Reading, read
from simcore.ui.importing.splitting import level_control, split_control
from simcore.ui.importing.summary import candidates_summary, corpus_summary
from simcore.ui.importing.tables import table_controls
from simcore.ui.params import Params

PRIVACY = (
    "Documents stay on this server until it stops. They get their own unguessable link, "
    "and only someone who has that link can read them."
)


def offer(corpus: Corpus, reading: Reading, path: str | None, add_to: Corpus | None) -> None:
    """Show the button that goes to the new corpus's own link."""
    if len(corpus) == 1:
        notice("One document has nothing to compare with. Choose a way to split it, tick “Add them”, or give more.")
        return
    if not st.button(f"Use these {len(corpus):,} documents", type="primary"):
        return
    first_added = None
    if add_to:
        first_added = corpus.ids[len(add_to)]
        path = None
    token = store.keep(store.Source(corpus, path, reading.keywords))
    uploads.clear()
    st.session_state["link"] = Params({}).link("", corpus=token, a=first_added)
    st.rerun()


def show_outcome(reading: Reading, path: str | None, add_to: Corpus | None) -> None:
    """The preview, the question or the error on the right, and the way on beneath the controls."""
    corpus, error = reading.preview.corpus, reading.preview.error
    if isinstance(error, ColumnChoice):
        notice(f"Which column of {error.file} holds the texts? Choose it under “Column of texts”.")
        with right:
            title = tag("h2", "Columns that could hold the texts")
            show("candidates", title, candidates_summary(reading.preview, error))
    elif corpus is None:
        notice(str(error), is_error=True)
    else:
        with right:
            title = tag("h2", f"Preview: {counted(len(corpus), 'document')}")
            show("preview", title, corpus_summary(corpus, len(add_to or ())))
        offer(corpus, reading, path, add_to)


view = shell.current_view()
token = view.params.text("corpus")
try:
    current: Corpus | None = view.whole_corpus
except SimcoreError as gone:
    current = None
    notice(str(gone))

left, right = st.columns(2, gap="large")
with left:
    show("load-title", tag("h2", "Bring your own documents"))
    given = uploads.gather()
    picks = session_picks(given.ids)
    add_to = None
    if current and st.checkbox(f"Add them to the current {counted(len(current), current.noun)}"):
        add_to = current
    split = split_control()

    if given.uploads:
        reading = read(given, picks, split, add_to, token)
        level_control(reading.preview, picks)
        encoding_control(reading.preview, picks)
        table_controls(reading.preview, picks)
        if picks.awaits_sheet:
            notice("Choose at least one sheet.")
        else:
            show_outcome(reading, given.path, add_to)
    show("privacy", note(PRIVACY))

if current and not given.uploads:
    with right:
        title = tag("h2", f"The current corpus: {counted(len(current), current.noun)}")
        back = note(link("Go back to the opening corpus.", "./corpus?")) if token else None
        show("current", title, back, corpus_summary(current))
