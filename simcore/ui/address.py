"""Changing the visitor's URL.

Widgets, links and the heatmap each send only what they change, and that is applied to the latest view, which the
session keeps. The browser's own URL can be a step behind: a click that ends the typing in a field is sent before
the answer to that field has come.
"""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from simcore.ui.view import View


def arrive(view: View) -> None:
    """Begin a run of the page, on the view that its URL holds. While that is the same, what was pinned stays."""
    query = dict(view.params.texts)
    params = view.params
    if query == st.session_state.get("latest query"):
        params = latest_view().params
    st.session_state["latest view"] = View(params, view.launch)
    st.session_state["latest query"] = query
    st.session_state["drawn view"] = view


def pin(view: View) -> None:
    """Go on with this view, which names what the URL left to default, such as the open pair."""
    st.session_state["latest view"] = view
    st.session_state["drawn view"] = view


def drawn_view() -> View:
    """The view that the links being drawn are made from."""
    view: View = st.session_state["drawn view"]
    return view


def latest_view() -> View:
    """The view that the next change starts from."""
    view: View = st.session_state["latest view"]
    return view


def go_to(view: View) -> None:
    """Put a view in the URL."""
    st.session_state["latest view"] = view
    st.session_state["latest query"] = dict(view.params.texts)
    stay()


def stay() -> None:
    """The callback of a widget that changes nothing in the URL, and must not undo the change just before it."""
    st.query_params.from_dict(st.session_state["latest query"])


def follow(page: str | None, changes: Mapping[str, Any]) -> None:
    """Change the view. A page's name is left in the session as a link, since a callback cannot switch pages."""
    view = latest_view().changed(changes)
    if page is None:
        go_to(view)
    else:
        st.session_state["link"] = view.link(page)
