"""Changing how the project's files are split, and which sheet and columns are read, with no new upload."""

from collections import defaultdict
from functools import partial

import streamlit as st

from simcore import editing
from simcore.corpus import Corpus, Trace
from simcore.editing.rereading import Rereading, reread
from simcore.errors import SimcoreError
from simcore.loading import Upload
from simcore.loading.parts import distinct
from simcore.loading.preview import preview
from simcore.phrases import counted, listed, shorten
from simcore.projects import store
from simcore.projects.project import Project
from simcore.projects.store import Contents
from simcore.render.html import note, tag
from simcore.ui import address
from simcore.ui.cache import remember
from simcore.ui.components import notice, show
from simcore.ui.editing import changes
from simcore.ui.importing.picks import Picks
from simcore.ui.importing.reading import read, reading_controls, report_failure
from simcore.ui.importing.splitting import split_control
from simcore.ui.importing.summary import corpus_summary
from simcore.ui.projects.saving import own_project
from simcore.ui.view import View

_AS_THEY_STAND = ""


def rereading_tab(view: View, corpus: Corpus) -> None:
    """Draw the controls for one upload's files, and what they would give."""
    labels = remember(("uploads", changes.version_of(view)), lambda: _upload_labels(view, corpus))
    import_key = next(iter(labels))
    if len(labels) > 1:
        import_key = st.selectbox("Files to read again", labels, format_func=labels.__getitem__, on_change=address.stay)
    project = own_project(view)
    if project and import_key != _AS_THEY_STAND:
        _read_again(view, corpus, project, import_key)
    else:
        _split_as_they_stand(view, corpus)


def _upload_labels(view: View, corpus: Corpus) -> dict[str, str]:
    """The uploads whose files are kept. If some documents have none, all can still be cut as they stand."""
    imports = changes.imports_of(view)
    files = defaultdict(list)
    for key, file in zip(corpus.traced(Trace.IMPORT), corpus.traced(Trace.FILE), strict=True):
        files[key].append(file.rpartition("/")[2])
    labels = {}
    for key in imports:
        names = shorten(listed(list(dict.fromkeys(files[key]))), 70)
        labels[key] = f"{names} ({counted(len(files[key]), 'document')})"
    if files.keys() - imports.keys():
        labels[_AS_THEY_STAND] = "All the documents, as they stand"
    return dict(zip(labels, distinct(list(labels.values())), strict=True))


def _picks(view: View, import_key: str, first: Picks) -> Picks:
    """What has been picked for this upload since the project last changed."""
    about = (changes.version_of(view), import_key)
    if st.session_state.get("rereading picks", (None,))[0] != about:
        st.session_state["rereading picks"] = (about, first)
    picks: Picks = st.session_state["rereading picks"][1]
    return picks


def _read_again(view: View, corpus: Corpus, project: Project, import_key: str) -> None:
    files_key = (project.token, import_key)
    uploads = remember(
        ("originals", files_key), lambda: [Upload(*file) for file in store.read_originals(project, import_key)]
    )
    keywords = dict(project.latest.imports[import_key])
    is_among_others = set(corpus.traced(Trace.IMPORT)) != {import_key}
    first = remember(
        ("first reading", files_key, repr(keywords), is_among_others),
        lambda: preview(uploads, is_among_others=is_among_others, **keywords),
    )
    before = first.corpus
    if before is None:
        notice(f"These files cannot be read again. {first.error}", is_error=True)
        return

    picks = _picks(view, import_key, Picks.of(keywords, first))
    split_control(picks)
    reading = read(uploads, files_key, picks, is_among_others=is_among_others)
    reading_controls(reading.preview, picks)
    after = reading.preview.corpus
    if after is None or picks.awaits_sheet:
        report_failure(reading.preview, picks)
        return
    if (after.ids, after.texts) == (before.ids, before.texts):
        show("rereading-hint", note("Choose another way to see what it gives. Nothing changes until you accept it."))
        return

    result_key = ("rereading", changes.version_of(view), import_key, repr(reading.keywords))
    try:
        result = remember(result_key, lambda: reread(corpus, import_key, before, after))
    except SimcoreError as error:
        notice(str(error), is_error=True)
        return
    _offer(view, result, Contents(result.corpus, {import_key: reading.keywords}), after)


def _split_as_they_stand(view: View, corpus: Corpus) -> None:
    picks = _picks(view, _AS_THEY_STAND, Picks(split="none"))
    split_control(picks)
    try:
        cut = remember(("cut", changes.version_of(view), picks.split), lambda: editing.split(corpus, picks.split))
    except SimcoreError as error:
        notice(str(error), is_error=True)
        return
    if cut.texts != corpus.texts:
        _offer(view, Rereading(cut, []), Contents(cut), cut)
    elif picks.split == "none":
        hint = "The files of these documents are not kept here, so they can be cut smaller but not read again."
        show("rereading-hint", note(hint))
    else:
        show("rereading-hint", note("There is nowhere to cut them that way."))


def _offer(view: View, result: Rereading, contents: Contents, shown: Corpus) -> None:
    documents = counted(len(result.corpus), "document")
    is_accepted = True
    if result.losses:
        notice(tag("ul", *(tag("li", loss) for loss in result.losses)), is_error=True)
        key = f"accept-losses-{hash(tuple(result.losses))}-{changes.desk().turn}"
        is_accepted = st.checkbox("Go on all the same. Undo brings these edits back.", key=key, on_change=address.stay)
    if (
        changes.button(f"Change the project to {documents}", "reread", is_main=True, disabled=not is_accepted)
        and is_accepted
    ):
        changes.finish(view, partial(changes.save, view, contents, f"Read the files again, as {documents}"))
        st.rerun()
    show("rereading-preview", tag("h3", f"Preview: {counted(len(shown), 'document')}"), corpus_summary(shown))
