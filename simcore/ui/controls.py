"""Widgets that show the view and write their changes back to the URL."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from markupsafe import Markup

from simcore.errors import SimcoreError
from simcore.loading.parts import distinct
from simcore.options import ALL_WORDS, PRESETS
from simcore.render.html import tag
from simcore.ui import address
from simcore.ui.components import mount, notice
from simcore.ui.privacy import shown_error
from simcore.ui.view import View

MOST_LISTED = 5_000
_LONGEST_FIELD = 5_000
_SLIDER_WIDTH = 190

# Maps a widget's new value to the parameters that change, where the widget's own is not the only one.
Changes = Callable[[Any], Mapping[str, Any]]


def bound(
    widget: Callable[..., Any], label: str, name: str, value: Any, changes: Changes | None = None, **settings: Any
) -> None:
    """A widget for the URL's parameter `name`.

    A value that cannot work is refused with its reason: the view stays, and so does what was typed.
    """
    key = f"control-{name}"
    if any(name in options for options in PRESETS.values()):
        # A menu that is closed before it hears of a new preset sends its old values, which must not count as changes.
        key += f"-{address.drawn_view().params.text('preset')}"

    last_values = st.session_state.setdefault("last values of controls", {})

    def apply() -> None:
        new_value = st.session_state[key]
        if new_value == last_values[key]:  # Streamlit can report every widget of a menu that has just been closed.
            address.stay()
            return
        last_values[key] = new_value
        changed: Mapping[str, Any] = {name: new_value}
        if changes:
            changed = changes(new_value)
        view = address.latest_view().changed(changed)
        try:
            view.check()
        except SimcoreError as error:
            st.session_state["refused"] = key, shown_error(error, view.launch)
            address.stay()
        else:
            address.go_to(view)

    refused_key, reason = st.session_state.get("refused", (None, ""))
    keeps_what_was_entered = refused_key == key and widget in (st.text_input, st.multiselect)
    if not keeps_what_was_entered:
        st.session_state[key] = value
    last_values[key] = st.session_state.get(key)
    widget(label, key=key, on_change=apply, **settings)
    if refused_key == key:
        notice(reason, is_error=True)
        del st.session_state["refused"]


def pick(
    label: str, name: str, value: Any, labels: Mapping[Any, str], changes: Changes | None = None, **settings: Any
) -> None:
    """A bound list of choices, each with its label. Streamlit finds a choice by its label, so repeats are numbered."""
    labels = dict(zip(labels, distinct(list(labels.values())), strict=True))
    bound(st.selectbox, label, name, value, changes, options=list(labels), format_func=labels.get, **settings)


def field(label: str, name: str, value: str, changes: Changes | None = None, **settings: Any) -> None:
    """A bound line of text."""
    bound(st.text_input, label, name, value, changes, max_chars=_LONGEST_FIELD, **settings)


def top_n_slider(view: View) -> None:
    """The measure's own slider. The page follows it during a drag, which Streamlit's sliders cannot do."""
    if len(view.stops) == 1:
        return
    label = view.selection.comparison.measure.slider.label
    data = {"html": str(slider("top", label)), "stops": stop_list(view), "n": stop_parameter(view.selection.top_n)}
    with st.container(width=_SLIDER_WIDTH, key="top-n"):
        mount("page-slider", "top-n-slider", data)


def slider(part: str, name: str, **attributes: Any) -> Markup:
    """A label, a place for the value, and a handle, for the classes of assets/web/sliders.js."""
    handle = tag("input", type="range", aria_label=name, data_part=part, **attributes).removesuffix("</input>")
    return tag("div.slider", tag("span", name), tag("span", data_part=f"{part}Value"), Markup(handle))


def stop_list(view: View) -> list[dict[str, str]]:
    """For each stop of the measure's slider, its `n` as the URL holds it, and its `label`."""
    top_slider = view.selection.comparison.measure.slider
    if top_slider.why_fixed:  # The link keeps its N, for when the slider applies again.
        return [{"n": stop_parameter(view.selection.top_n), "label": top_slider.value_label(None)}]
    values = [view.selection.comparison.checked_top_n(stop) for stop in view.stops]
    return [{"n": stop_parameter(value), "label": top_slider.value_label(value)} for value in values]


def stop_parameter(top_n: int | None) -> str:
    """N as the URL holds it."""
    return str(top_n or ALL_WORDS)
