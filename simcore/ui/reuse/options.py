"""The Options menu under Passages: templates, quoted matter, and what counts as the same word."""

from collections.abc import Callable

import streamlit as st

from simcore.errors import SimcoreError
from simcore.render.html import tag
from simcore.render.reuse.widespread import about_widespread, widespread
from simcore.render.templates import digest, opening_words
from simcore.render.wording import LABELS
from simcore.results.alignments import scores_by_passages
from simcore.ui import address, template_store
from simcore.ui.components import notice
from simcore.ui.controls import MOST_LISTED, bound, pick
from simcore.ui.counting_controls import word_lists
from simcore.ui.view import View
from simcore.words.languages import languages

_WAYS = ("Paste", "Upload", "Choose a document")
_REFUSAL = "template refusal"
_TURN = "templates added"


def passage_options(view: View) -> None:
    """All that changes an alignment."""
    options = view.request.options
    _templates(view)
    bound(st.checkbox, "Leave out matter in quotation marks", "skip_quotes", options.skip_quotes)
    with st.container(horizontal=True):
        pick("Words", "words", options.words, LABELS["words"])
        pick("Language", "language", options.language, languages())
    bound(st.checkbox, "Leave out stop words (the, and, thou)", "stop_words", options.stop_words)
    word_lists(options)


def _templates(view: View) -> None:
    """Those in force, each with a way to remove it; then the three ways to name one."""
    st.html(str(tag("div.sc", tag("b", "Templates"), " never count as shared: a prompt, a licence, a letterhead.")))
    for text in view.request.options.template:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(str(tag("div.sc", tag("bdi.quote", opening_words(text)))))
            st.button("Remove", key=f"remove-{digest(text)}", on_click=_remove, args=(text,))

    way = st.radio("Name a template", _WAYS, horizontal=True, key="template-way", on_change=address.stay)
    key = f"template-{way}-{st.session_state.get(_TURN, 0)}"  # A new key empties the field.
    if way == "Paste":
        with st.form("pasted-template", border=False):
            st.text_area("Text of the template", key=key, max_chars=template_store.LONGEST, height=90)
            st.form_submit_button("Leave this text out", on_click=_add, args=(lambda: [st.session_state[key]],))
    elif way == "Upload":
        st.file_uploader("File of the template", key=key, on_change=_add, args=(lambda: _uploaded(key),))
    else:
        _document_chooser(view, key)
    if _REFUSAL in st.session_state:
        notice(st.session_state.pop(_REFUSAL), is_error=True)


def _uploaded(key: str) -> list[str]:
    from simcore.loading import Upload, load

    file = st.session_state[key]
    if file is None:
        return []
    return ["\n\n".join(load(Upload(file.name, file.getvalue()), split="none").texts)]


def _document_chooser(view: View, key: str) -> None:
    corpus = view.whole_corpus

    def chosen() -> list[str]:
        return [corpus.texts[corpus.position(st.session_state[key])]]

    label = f"The {corpus.noun} that is the template"
    if len(corpus) <= MOST_LISTED:
        st.selectbox(label, corpus.ids, index=None, key=key, on_change=_add, args=(chosen,))
    else:
        st.text_input(f"{label}: its id", key=key, on_change=_add, args=(chosen,))


def _add(read: Callable[[], list[str]]) -> None:
    """Add templates to the latest view, or else keep the reason to show."""
    view = address.latest_view()
    try:
        texts = [text.strip() for text in read()]
        if not any(texts):
            raise SimcoreError("That has no text. Give the words to leave out.")
        templates = [*view.request.options.template, *filter(None, texts)]
        view = view.but(template=template_store.keep(templates, view.launch.visitor))
        view.check()
    except SimcoreError as error:
        st.session_state[_REFUSAL] = str(error)
        address.stay()
    else:
        st.session_state[_TURN] = st.session_state.get(_TURN, 0) + 1
        address.go_to(view)


def _remove(text: str) -> None:
    view = address.latest_view()
    others = [other for other in view.request.options.template if other != text]
    address.go_to(view.but(template=template_store.keep(others, view.launch.visitor)))


def suggest_template(view: View) -> None:
    """Where most documents share a passage, say so. It stays in the scores until the visitor asks."""
    selection = view.selection
    if not scores_by_passages(selection.comparison):
        return
    suggested = widespread(selection)
    if suggested.empty:
        return
    text = suggested.text.iloc[0]
    with st.container(horizontal=True, vertical_alignment="center", key="suggested-template"):
        notice(about_widespread(selection))
        st.button("Leave it out as a template", on_click=_add, args=(lambda: [text],))
    if _REFUSAL in st.session_state:
        notice(st.session_state.pop(_REFUSAL), is_error=True)
