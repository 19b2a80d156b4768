"""The fields of a lesson, and what the reader has put in them.

The session holds the edits, and assets/web/edits.js keeps a copy in the browser's tab to hand back after a reload.
They stay out of the link, which would take them into histories and servers' logs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from simcore.results.examples.texts import without_words
from simcore.ui.components import mount, notice

LONGEST_TEXT = 3_000
_EDITS = "lesson-edits"
_KEY_PREFIX = "lesson-field-"


def keep_across_reloads() -> None:
    """Give the browser this session's edits or, if it has none yet, ask for those of the last one."""

    def take_back(saved: object) -> None:
        if isinstance(saved, dict) and _EDITS not in st.session_state:
            st.session_state[_EDITS] = saved
            _redraw(saved)

    data = {"edits": st.session_state.get(_EDITS), "keyPrefix": _KEY_PREFIX}
    mount("edits", "kept-edits", data, on_value=take_back)


def field(widget: Callable[..., Any], label: str, name: str, example: Any, **settings: Any) -> Any:
    """Draw a widget that holds the example until the reader changes it, and return its value."""
    key = _KEY_PREFIX + name

    def record() -> None:
        st.session_state.setdefault(_EDITS, {})[name] = st.session_state[key]

    # Setting the value on every run would wipe out what is being typed.
    if key not in st.session_state:
        st.session_state[key] = _edit_or(name, example, settings.get("options"))
    return widget(label, key=key, on_change=record, **settings)


def _edit_or(name: str, example: Any, choices: Sequence[Any] | None) -> Any:
    """What the browser handed back may be anything, so it counts only if it is of the example's kind."""
    edit = st.session_state.get(_EDITS, {}).get(name)
    if type(edit) is not type(example):
        return example
    if choices is not None and edit not in choices:
        return example
    if isinstance(edit, str):
        return edit[:LONGEST_TEXT]
    return edit


def editable_texts(lesson: str, examples: Mapping[str, str], height: int) -> dict[str, str] | None:
    """The texts as the reader has edited them. If one has no word, this says so and returns None."""
    texts = {}
    for column, (name, example) in zip(st.columns(len(examples)), examples.items(), strict=True):
        settings: dict[str, Any] = {"height": height, "max_chars": LONGEST_TEXT}
        texts[name] = field(column.text_area, f"Text {name}", f"{lesson}-{name}", example, **settings)

    blank = without_words(texts)
    for name in blank:
        notice(f"Text {name} needs at least one word. Type one above.", is_error=True)
        restore_button(f"Put the example back in text {name}", [f"{lesson}-{name}"])
    if blank:
        return None
    return texts


def start_again_button(lesson: str) -> None:
    """Undoes all the edits to a lesson, whose fields' names start with its own."""
    edited = [name for name in st.session_state.get(_EDITS, {}) if name.startswith(f"{lesson}-")]
    restore_button("Start again", edited)


def restore_button(label: str, names: list[str]) -> None:
    """A button that puts the examples back in these fields."""

    def restore() -> None:
        for name in names:
            st.session_state.get(_EDITS, {}).pop(name, None)
        _redraw(names)

    st.button(label, on_click=restore, disabled=not names)


def _redraw(names: Iterable[str]) -> None:
    """Make `field` set these widgets afresh."""
    for name in names:
        st.session_state.pop(_KEY_PREFIX + name, None)
