"""Changing how the project's files are split, and which sheet and columns are read, with no new upload."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from simcore import editing
from simcore.corpus import Corpus, Trace
from simcore.editing.originals import usual_split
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
from simcore.ui.importing.reading import Reading, read, reading_controls, report_failure
from simcore.ui.importing.splitting import split_control
from simcore.ui.importing.summary import corpus_summary
from simcore.ui.projects.saving import own_project
from simcore.ui.view import View

_AS_THEY_STAND = "as they stand"
_EVERY_UPLOAD = "every upload"
_HINT = "Choose another way to see what it gives. Nothing changes until you accept it."


def rereading_tab(view: View, corpus: Corpus) -> None:
    """Draw the controls for one upload's files, and what they would give."""
    labels = remember(("uploads", changes.version_of(view)), lambda: _upload_labels(view, corpus))
    import_key = next(iter(labels))
    if len(labels) > 1:
        import_key = st.selectbox("Files to read again", labels, format_func=labels.__getitem__, on_change=address.stay)
    project = own_project(view)
    try:
        if project is None or import_key == _AS_THEY_STAND:
            _split_as_they_stand(view, corpus)
        elif import_key == _EVERY_UPLOAD:
            _split_every_upload(view, corpus, project)
        else:
            _read_again(view, corpus, _Originals(project, import_key, corpus))
    except SimcoreError as error:
        notice(str(error), is_error=True)


def _upload_labels(view: View, corpus: Corpus) -> dict[str, str]:
    """The uploads whose files are kept. If some documents have none, all can still be cut as they stand."""
    imports = changes.imports_of(view)
    files = defaultdict(list)
    for key, file in zip(corpus.traced(Trace.IMPORT), corpus.traced(Trace.FILE), strict=True):
        files[key].append(file.rpartition("/")[2])
    labels = {}
    if len(imports) > 1:
        labels[_EVERY_UPLOAD] = f"All {len(imports):,} uploads"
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


class _Originals:
    """The files of one upload, and what they gave when the project last read them."""

    def __init__(self, project: Project, import_key: str, corpus: Corpus) -> None:
        self.import_key = import_key
        self.keywords = dict(project.latest.imports[import_key])
        self._key = (project.token, import_key)
        self._is_among_others = bool((corpus.traced(Trace.IMPORT) != import_key).any())
        files = remember(("originals", self._key), lambda: store.read_originals(project, import_key))
        self._uploads = [Upload(name, data) for name, data in files]

        read_as_before = partial(preview, self._uploads, is_among_others=self._is_among_others, **self.keywords)
        self.first = remember(("first reading", self._key, repr(self.keywords), self._is_among_others), read_as_before)
        if self.first.corpus is None:
            raise SimcoreError(f"These files cannot be read again. {self.first.error}")
        self.before = self.first.corpus

    def read(self, picks: Picks) -> Reading:
        """What the files give with these picks."""
        return read(self._uploads, self._key, picks, is_among_others=self._is_among_others)

    def is_changed_in(self, after: Corpus) -> bool:
        """Whether another reading gives other documents."""
        return (after.ids, after.texts) != (self.before.ids, self.before.texts)


def _read_again(view: View, corpus: Corpus, originals: _Originals) -> None:
    import_key = originals.import_key
    picks = _picks(view, import_key, Picks.of(originals.keywords, originals.first))
    split_control(picks)
    reading = originals.read(picks)
    reading_controls(reading.preview, picks)
    after = reading.preview.corpus
    if after is None or picks.awaits_sheet:
        report_failure(reading.preview, picks)
    elif originals.is_changed_in(after):
        result_key = ("rereading", changes.version_of(view), import_key, repr(reading.keywords))
        result = remember(result_key, lambda: reread(corpus, import_key, originals.before, after))
        _offer(view, result, {import_key: reading.keywords}, after.notes[1:])
    else:
        show("rereading-hint", note(_HINT))


def _split_every_upload(view: View, corpus: Corpus, project: Project) -> None:
    picks = _picks(view, _EVERY_UPLOAD, Picks(split=usual_split(corpus, project.latest.imports)))
    split_control(picks)
    imports: dict[str, Any] = {}
    if picks.is_split_picked:
        key = ("every upload", changes.version_of(view), picks.split)
        result, imports = remember(key, lambda: _with_one_split(corpus, project, picks.split))
    if imports:
        _offer(view, result, imports, [])
    else:
        show("rereading-hint", note(_HINT, " For sheets and columns, choose one upload above."))


def _with_one_split(corpus: Corpus, project: Project, split: str) -> tuple[Rereading, dict[str, Any]]:
    """The project with all its files split one way, and the keywords of the uploads that this changes."""
    losses = []
    imports = {}
    for import_key in project.latest.imports:
        originals = _Originals(project, import_key, corpus)
        picks = Picks.of(originals.keywords | {"split": split}, originals.first)
        reading = originals.read(picks)
        after = reading.preview.corpus
        if after is None:
            raise SimcoreError(str(reading.preview.error))
        if originals.is_changed_in(after):
            result = reread(corpus, import_key, originals.before, after)
            corpus = result.corpus
            losses += result.losses
            imports[import_key] = reading.keywords
    return Rereading(corpus, losses), imports


def _split_as_they_stand(view: View, corpus: Corpus) -> None:
    picks = _picks(view, _AS_THEY_STAND, Picks(split="none"))
    split_control(picks)
    cut = remember(("cut", changes.version_of(view), picks.split), lambda: editing.split(corpus, picks.split))
    if cut.texts != corpus.texts:
        _offer(view, Rereading(cut, []), {}, [])
    elif picks.split == "none":
        hint = "The files of these documents are not kept here, so they can be cut smaller but not read again."
        show("rereading-hint", note(hint))
    else:
        show("rereading-hint", note("There is nowhere to cut them that way."))


def _offer(view: View, result: Rereading, imports: dict[str, Any], report: list[str]) -> None:
    """Show what would be lost, the button, and the documents of these imports as they would be."""
    contents = Contents(result.corpus, imports)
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
        changes.finish(view, partial(changes.save, view, contents, f"Read the texts another way, as {documents}"))
        st.rerun()

    shown = result.corpus
    if imports:
        shown = shown.take(np.flatnonzero(np.isin(shown.traced(Trace.IMPORT), list(imports))))
    title = tag("h3", f"Preview: {counted(len(shown), 'document')}")
    show("rereading-preview", title, corpus_summary(replace(shown, notes=report)))
