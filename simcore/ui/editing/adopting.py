"""From the files that were given to a saved project: a new one, or the one in view with more documents."""

import secrets
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from simcore import editing
from simcore.corpus import Corpus
from simcore.editing.originals import contents_of_uploads, files_of, name_of_project
from simcore.errors import SimcoreError
from simcore.loading.adding import next_label, source_column
from simcore.phrases import counted, listed, shorten
from simcore.projects.file import is_project_file
from simcore.projects.store import LONGEST_NAME, Contents
from simcore.render.html import tag
from simcore.ui import address
from simcore.ui.cache import remember
from simcore.ui.components import notice
from simcore.ui.editing import changes, reminders
from simcore.ui.importing import uploads
from simcore.ui.importing.reading import Reading
from simcore.ui.importing.uploads import Given
from simcore.ui.labels import distinct_labels
from simcore.ui.link_format import filter_params
from simcore.ui.params import Params
from simcore.ui.privacy import shown_error
from simcore.ui.projects import saving
from simcore.ui.set_params import set_params
from simcore.ui.view import View

_USE = "use"
_REPLACE, _KEEP, _SOME = "Replace the old with the new", "Keep both", "Replace only some"


def offer_new_project(view: View, given: Given, reading: Reading, corpus: Corpus) -> None:
    """Show the button that saves the documents as a project, and opens it."""
    is_saved_project = any(is_project_file(upload.name) for upload in given.uploads)
    if len(corpus) == 1 and not is_saved_project:
        notice("One document has nothing to compare with. Choose a way to split it, tick “Add them”, or give more.")
        return

    path = given.path
    if reading.metadata:  # It lies in a zip, where a script could not name it.
        path = None

    usual_name = name_of_project([upload.name for upload in given.uploads])
    name = st.text_input(
        "Name of the new project",
        "",
        LONGEST_NAME,
        f"name-{uploads.tray().turn}",
        placeholder=usual_name,
        persist_state="session",
    )

    def create() -> str:
        contents = replace(_brought(given, reading, corpus), path=path, loading=reading.keywords)
        project = saving.create(view, contents, name.strip() or usual_name)
        return Params({}).link("", corpus=project.token)

    _use_button(view, corpus, create, is_ready=True)


def offer_addition(view: View, given: Given, reading: Reading, added: Corpus) -> list[str]:
    """Ask about names that are there already, and show the button that adds the documents. Gives their report."""
    corpus = changes.editable_corpus(view)
    key = (
        "clashes",
        changes.version_of(view),
        given.ids,
        given.pasted,
        repr(reading.keywords),
        reading.metadata is None,
    )
    replacing = _ask_about(remember(key, lambda: editing.clashes(corpus, added)), corpus)
    usual_label = next_label(corpus)
    about_label = "It goes into a column of the metadata, by which you can compare these documents with the rest."
    label = st.text_input(
        "Mark them as",
        "",
        60,
        f"label-{uploads.tray().turn}",
        help=about_label,
        placeholder=usual_label,
        persist_state="session",
    )
    label = label.strip() or usual_label

    def add() -> str:
        brought = _brought(given, reading, added)
        both = editing.add(corpus, brought.corpus, replacing=replacing or (), label=label)
        description = _description(len(added), replacing or [])
        changed = changes.save(view, replace(brought, corpus=both), description)
        return _link_to_addition(changed, both, label, description)

    _use_button(view, added, add, is_ready=replacing is not None)
    if replacing is None:
        return added.notes
    return remember(("addition", key, tuple(replacing)), lambda: _report(corpus, added, replacing))


def _report(corpus: Corpus, added: Corpus, replacing: list[editing.Clash]) -> list[str]:
    """What adding would report, without the corpus's earlier report."""
    return editing.add(replace(corpus, notes=[]), added, replacing=replacing).notes


def follow_late_click() -> None:
    """A second click on the button may come when its files have been saved. It leads where the first did."""
    held = uploads.tray()
    if st.session_state.get(f"once-{_USE}") and held.link:
        _open(held.link)


def _use_button(view: View, corpus: Corpus, save: Callable[[], str], *, is_ready: bool) -> None:
    held = uploads.tray()
    label = f"Use these {len(corpus):,} documents"
    if len(corpus) == 1:
        label = "Use these: 1 document"
    is_pressed = changes.button(label, _USE, is_main=True, disabled=not is_ready)
    # A click starts a second run while the first is still saving. That one waits here, and finds the link.
    with held.lock:
        if held.saved_turn != held.turn and is_pressed and is_ready:
            try:
                held.link = save()
                held.saved_turn = held.turn
            except SimcoreError as error:
                notice(shown_error(error, view.launch), is_error=True)
    if held.saved_turn == held.turn:
        uploads.clear()
        _open(held.link)


def _open(link: str) -> None:
    st.session_state["link"] = link
    st.rerun()


def _brought(given: Given, reading: Reading, corpus: Corpus) -> Contents:
    files = given.uploads
    if reading.metadata:  # Read again with the others, it would become documents.
        files = files_of(corpus, given.uploads)
    return contents_of_uploads(corpus, files, reading.keywords, secrets.token_hex(8))


def _ask_about(clashes: list[editing.Clash], corpus: Corpus) -> list[editing.Clash] | None:
    """The clashes in which the new is to replace the old, or None until the visitor has answered."""
    if not clashes:
        return []
    names = [_clash_label(clash, corpus) for clash in clashes]
    question = "This is here already: "
    answers = [_REPLACE, _KEEP]
    if len(clashes) > 1:
        question = f"{len(clashes):,} of these are here already: "
        answers.append(_SOME)
    notice(question, tag("bdi", listed(names)), ". What is replaced keeps its name and its metadata.")
    key = f"clashes-{uploads.tray().turn}-{hash(tuple(names))}"
    answer = st.radio(
        "Should the new replace the old?", answers, None, key=key, on_change=address.stay, horizontal=True
    )
    if answer == _SOME:
        labels = distinct_labels(names, 90)
        chosen = st.multiselect("Replace these", range(len(labels)), format_func=labels.__getitem__, key=f"some-{key}")
        return [clashes[number] for number in sorted(chosen)]
    return {_REPLACE: clashes, _KEEP: [], None: None}[answer]


def _clash_label(clash: editing.Clash, corpus: Corpus) -> str:
    name = shorten(clash.name, 80)
    if len(clash.old) > 1:
        return f"{name} (as {len(clash.old):,} documents)"
    old_name = corpus.name(clash.old[0])
    if old_name == clash.new[0]:
        return name
    return f"{name} (as “{shorten(old_name, 80)}”)"


def _description(count: int, replacing: list[editing.Clash]) -> str:
    replaced = counted(sum(len(clash.old) for clash in replacing), "document")
    added = count - sum(len(clash.new) for clash in replacing)
    if not replacing:
        return f"Added {counted(added, 'document')}"
    if not added:
        return f"Replaced {replaced}"
    return f"Added {counted(added, 'document')}, and replaced {replaced}"


def _link_to_addition(view: View, corpus: Corpus, label: str, description: str) -> str:
    """The heatmap, on the same settings, with no filter or set that could hide the new documents."""
    view = view.but(**filter_params([], view.params), **set_params(None), b=None, zoom=None, near=None)
    column = source_column(corpus)
    if column is None:  # Every document was replaced.
        return view.link("", a=None)
    is_new = corpus.column(column) == label
    comparison = reminders.comparison_link(view, corpus, column, label, "Compare only the new with all")
    reminders.leave_remark(f"{description}. ", comparison, ".")
    if is_new.sum() > 1:  # The first may share nothing, which would read as if none did.
        return view.link("", a=None)
    return view.link("", a=corpus.ids[is_new.argmax()])
