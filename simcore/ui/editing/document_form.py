"""One document, open to be renamed, corrected, replaced or removed."""

import secrets
from collections.abc import Callable
from functools import partial

import streamlit as st

from simcore import editing
from simcore.corpus import Corpus
from simcore.editing.originals import contents_of_uploads
from simcore.loading import Upload
from simcore.loading.preview import preview
from simcore.phrases import counted, first_line
from simcore.projects.store import Contents
from simcore.render.html import note, tag
from simcore.ui import address
from simcore.ui.cache import remember
from simcore.ui.components import notice, show
from simcore.ui.editing import changes
from simcore.ui.view import View

_LONGEST_TEXT = 2_000_000
_WHOLE = {"split": "none"}


def document_form(view: View, corpus: Corpus, opened: changes.Opened) -> None:
    """Draw the fields. What is typed into them is still there after a visit to another page."""
    _, document, text, turn = opened
    name_key = f"document-name-{turn}"
    text_key = f"unsaved-text-{turn}"
    with st.container(key="remarks-changed-text"):
        if text != corpus.texts[corpus.position(document)]:
            notice("This text has changed since you opened it. Saving a correction here would undo that change.")
    typed_name = st.text_input("Name", document, key=name_key, on_change=address.stay, persist_state="session")
    typed_text = text
    if len(text) > _LONGEST_TEXT:
        notice("This text is too long to correct here. Correct its file, and put that in its place.")
    else:
        typed_text = st.text_area("Text", text, 360, key=text_key, on_change=address.stay, persist_state="session")

    remove = partial(editing.remove, documents=[document])
    with st.container(horizontal=True):
        changes.button("Save", "save", is_main=True, on_click=_save, args=(view, opened, name_key, text_key))
        st.button("Cancel", on_click=_close)
        st.space("stretch")
        removal = partial(changes.apply, view, remove, f"Removed “{corpus.name(document)}”")
        changes.button("Remove this document", "remove", on_click=_close_after, args=(removal,))
    _replacement(view, document, turn)
    if (typed_name, typed_text) != (document, text):
        show("unsaved-document", tag("span", data_unsaved=""))


def _close() -> None:
    changes.desk().opened = None
    address.stay()


def _close_after(change: Callable[[], None]) -> None:
    """If the change is refused, the fields stay as they are."""
    desk = changes.desk()
    change()
    if not desk.refusal:
        desk.opened = None


def _save(view: View, opened: changes.Opened, name_key: str, text_key: str) -> None:
    corpus = changes.editable_corpus(view)
    _, document, text, _ = opened
    typed_text = st.session_state.get(text_key, text)
    typed_name = st.session_state[name_key]

    def edit(corpus: Corpus) -> Corpus:
        if typed_text != text:
            corpus = editing.correct(corpus, document, typed_text)
        if typed_name != document:
            corpus = editing.rename(corpus, document, typed_name)
        return corpus

    name = corpus.name(document)
    if typed_name == document:
        description = f"Corrected “{name}”"
    elif typed_text == text:
        description = f"Renamed “{name}” to “{typed_name.strip()}”"
    else:
        description = f"Corrected “{name}”, and renamed it to “{typed_name.strip()}”"
    _close_after(partial(changes.apply, view, edit, description))


def _replacement(view: View, document: str, turn: int) -> None:
    file = st.file_uploader("Or put a file in its place", key=f"replacement-{turn}", on_change=address.stay)
    if file is None:
        return
    uploads = [Upload(file.name, file.getvalue())]
    found = remember(("replacement", file.file_id), lambda: preview(uploads, is_among_others=True, split="none"))
    new = found.corpus
    if found.tables or (new and len(new) > 1):
        notice("That file holds several documents. Bring it under “Bring your own documents”.", is_error=True)
    elif new is None:
        notice(str(found.error), is_error=True)
    else:
        about = f"{counted(len(new.texts[0]), 'character')}, starting “{first_line(new.texts[0])}”."
        show("replacement", note(about, " The document keeps its name and its metadata."))
        change = partial(changes.finish, view, partial(_replace, view, document, new, uploads))
        changes.button("Replace the text", "replace", is_main=True, on_click=_close_after, args=(change,))


def _replace(view: View, document: str, new: Corpus, uploads: list[Upload]) -> View:
    corpus = changes.editable_corpus(view)
    brought = contents_of_uploads(new, uploads, _WHOLE, secrets.token_hex(8))
    contents = Contents(editing.replace(corpus, document, brought.corpus), brought.imports, brought.originals)
    return changes.save(view, contents, f"Replaced “{corpus.name(document)}”")
