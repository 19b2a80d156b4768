"""What pages put on the screen. Streamlit reads labels as Markdown, so users' text goes through here."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from simcore.render import web
from simcore.render.html import join, tag
from simcore.ui import address, static

# Streamlit runs a component's script from a blob: URL, to which nothing is relative. So that script only imports
# the real module. It asks for all the imported modules at once, which saves a round trip for each level of imports.
_LOADER = """
const urls = %s.map((path) => new URL(path, document.baseURI));
const [entry] = await Promise.all(urls.map((url) => import(url)));
export default entry.default;
"""


@cache
def _component(name: str) -> Any:
    urls = [static.module_url(module) for module in web.modules_needed(f"{name}.js")]
    loader = _LOADER % json.dumps(urls)
    return st.components.v2.component(f"simcore_{name}", js=loader, isolate_styles=False)


def mount(name: str, key: str, data: dict[str, Any], on_value: Callable[[Any], None] | None = None) -> None:
    """Run the component of assets/web/NAME.js. It is told the view, so that it can say what a link changes.

    `on_value` is called, before the page runs again, with whatever the component sends as its trigger "value".
    """

    def follow() -> None:
        move = st.session_state[key].go
        address.follow(move["page"], move["changes"])

    def receive() -> None:
        if on_value:
            on_value(st.session_state[key].value)

    drawn_for = urlencode(address.drawn_view().params.texts)
    _component(name)(key=key, data=data | {"drawnFor": drawn_for}, on_go_change=follow, on_value_change=receive)


def show(key: str, *parts: Any, subject: str | None = None) -> None:
    """Markup, with its links and reading aids. Plain strings are escaped.

    `subject` says what the markup is about, such as a pair's ids. When a link changes that, the page scrolls here.
    """
    mount("markup", key, {"html": str(join(parts)), "subject": subject})


def notice(*parts: Any, is_error: bool = False) -> None:
    """A message in a box. Plain strings are escaped."""
    role = "status"
    if is_error:
        role = "alert"
    st.html(str(tag("div.sc-notice", *parts, role=role)))


def add_styles() -> None:
    """The fonts, colours and styles of every page."""
    font_urls = {name: static.font_url(name) for name in web.FONTS}
    st.html(str(web.styles("app.css", font_urls)))
