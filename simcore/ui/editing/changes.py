"""Saving a change to the corpus in view, and taking it back."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from simcore.corpus import Corpus
from simcore.editing.originals import imports_in_use
from simcore.errors import SimcoreError
from simcore.projects import store
from simcore.projects.project import Project
from simcore.projects.store import Contents
from simcore.ui import address
from simcore.ui.editing.links import mended
from simcore.ui.privacy import shown_error
from simcore.ui.projects import saving
from simcore.ui.view import View

Edit = Callable[[Corpus], Corpus]


class Opened(NamedTuple):
    """A document as it was when it was opened for editing. `turn` is in the keys of its fields."""

    token: str
    document: str
    text: str
    turn: int


@dataclass
class Desk:
    """What one tab is in the middle of. It is one object, as a run that a click has overtaken can still reach that.

    `turn` is in the key of each field that a change empties. `saved_cells` are the metadata table's edits, by table,
    column and id, and `saved_in` has the table with the token of the project that they went to.
    """

    turn: int = 0
    refusal: str = ""
    opened: Opened | None = None
    saved_cells: dict[tuple[str, str, str], Any] = field(default_factory=dict)
    saved_in: tuple[str, str] = ("", "")
    lock: threading.Lock = field(default_factory=threading.Lock)


def desk() -> Desk:
    """This tab's own."""
    own: Desk = st.session_state.setdefault("editing desk", Desk())
    return own


def editable_corpus(view: View) -> Corpus:
    """The corpus in view. One who may only read a project is not told its files' names or its former ids."""
    source = saving.source_of(view)
    if source.project and not saving.own_project(view):
        return source.corpus.without_its_past()
    return source.corpus


def version_of(view: View) -> tuple[str, str, bool]:
    """What tells one `editable_corpus` from another, for the key of anything that is computed from it."""
    return view.params.text("corpus"), saving.source_of(view).revision, saving.own_project(view) is not None


def imports_of(view: View) -> dict[str, Any]:
    """The uploads whose files the visitor can read again, with the keywords that each was read with."""
    project = saving.own_project(view)
    if project is None:
        return {}
    return dict(project.latest.imports)


def save(view: View, contents: Contents, description: str) -> View:
    """Save changed contents, which need name only the imports that are new or changed. Gives the view of them."""
    imports = imports_in_use(contents.corpus, imports_of(view) | dict(contents.imports))
    project = saving.change(view, Contents(contents.corpus, imports, contents.originals), description)
    return _view_of(project, view)


def apply(view: View, edit: Edit, description: str) -> None:
    """The callback of a control that edits the corpus that it was drawn for."""

    def change() -> View:
        corpus = editable_corpus(view)
        edited = edit(corpus)
        if edited is corpus:
            return view
        return save(view, Contents(edited), description)

    finish(view, change)


def undo(view: View) -> None:
    """The callback that takes back the change that was last when the view was drawn."""
    project = saving.own_project(view)
    if project:
        finish(view, lambda: _view_of(store.undo(project, view.launch.visitor), view))


def finish(view: View, change: Callable[[], View]) -> None:
    """Make a change, and go to the view that it gives. If it is refused, what was typed stays."""
    own_desk = desk()
    try:
        changed = change()
    except SimcoreError as error:
        own_desk.refusal = shown_error(error, view.launch)
        address.stay()
        return
    own_desk.turn += 1
    address.go_to(changed)


def button(label: str, name: str, *, is_main: bool = False, **more: Any) -> bool:
    """A button that saves something. assets/web/unsaved.js knows it by its key, and lets no double click through."""
    if is_main:
        more["type"] = "primary"
    return st.button(label, key=f"once-{name}", **more)


def _view_of(project: Project, earlier: View) -> View:
    params = earlier.params.but(corpus=project.token)
    view, _ = mended(View(params, earlier.launch.for_visit(earlier.launch.visitor)))
    try:
        view.check()
    except SimcoreError:  # New metadata may have put the open pair outside the filter.
        return view.but(a=None, b=None, near=None)
    return view
