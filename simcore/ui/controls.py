"""Widgets that show the view and write their changes back to the URL."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from simcore.errors import SimcoreError
from simcore.ui.components import notice
from simcore.ui.link_format import ALL
from simcore.ui.shell import current_view
from simcore.ui.view import View

MOST_LISTED = 5_000
_LONGEST_FIELD = 5_000

# Maps a widget's new value to the parameters that change, where the widget's own is not the only one.
Changes = Callable[[Any], Mapping[str, Any]]


def bound(
    widget: Callable[..., Any], label: str, name: str, value: Any, changes: Changes | None = None, **settings: Any
) -> None:
    """A widget for the URL's parameter `name`.

    A value that cannot work is refused with its reason: the view stays, and so does what was typed.
    """
    key = f"control-{name}"

    def apply() -> None:
        new_value = st.session_state[key]
        changed: Mapping[str, Any] = {name: new_value}
        if changes:
            changed = changes(new_value)
        view = current_view().but(**changed)
        try:
            view.check()
        except SimcoreError as error:
            st.session_state["refused"] = key, str(error)
        else:
            st.query_params.from_dict(dict(view.params.texts))

    refused_key, reason = st.session_state.get("refused", (None, ""))
    keeps_typed_text = refused_key == key and widget is st.text_input
    if not keeps_typed_text:
        st.session_state[key] = value
    widget(label, key=key, on_change=apply, **settings)
    if refused_key == key:
        notice(reason, is_error=True)
        del st.session_state["refused"]


def pick(
    label: str, name: str, value: Any, labels: Mapping[Any, str], changes: Changes | None = None, **settings: Any
) -> None:
    """A bound list of choices, each with its label."""
    bound(st.selectbox, label, name, value, changes, options=list(labels), format_func=labels.get, **settings)


def field(label: str, name: str, value: str, changes: Changes | None = None, **settings: Any) -> None:
    """A bound line of text."""
    bound(st.text_input, label, name, value, changes, max_chars=_LONGEST_FIELD, **settings)


def top_n_slider(view: View, pinned: Mapping[str, Any]) -> None:
    """The measure's own slider. `pinned` are the parameters that must not follow it, such as the open pair."""
    stops = view.stops
    if len(stops) == 1:
        return
    highest = stops[-1]

    def changes(stop: int) -> dict[str, Any]:
        if stop == highest:
            return {"n": ALL, **pinned}
        return {"n": stop, **pinned}

    def stop_label(stop: int) -> str:
        if stop == highest:
            return ALL
        return f"{stop:,}"

    label = view.selection.comparison.measure.slider.label
    value = view.selection.top_n or highest
    bound(st.select_slider, label, "n", value, changes, options=stops, format_func=stop_label, width=150)
