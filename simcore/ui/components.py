"""What pages put on the screen. Streamlit reads labels as Markdown, so users' text goes through here."""

from functools import cache
from typing import TYPE_CHECKING, Any

import streamlit as st

from simcore.render import web
from simcore.render.html import join, tag

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_SCRIPTS = {
    "markup": ("reading.js", "component.js", "markup.js"),
    "heatmap": ("reading.js", "component.js", "paint.js", "plot.js", "heatmap.js"),
}


@cache
def _component(name: str) -> Any:
    return st.components.v2.component(f"simcore_{name}", js=web.source(*_SCRIPTS[name]), isolate_styles=False)


def mount(name: str, key: str, data: dict[str, Any]) -> None:
    """A link that is followed in the component is left in the session, for the shell."""

    def follow() -> None:
        st.session_state["link"] = st.session_state[key].go

    _component(name)(key=key, data=data, on_go_change=follow)


def show(key: str, *parts: Any) -> None:
    """Markup, with its links and reading aids. Plain strings are escaped."""
    mount("markup", key, {"html": str(join(parts))})


def notice(*parts: Any, is_error: bool = False) -> None:
    st.html(str(tag("div.sc-notice", *parts, role="alert" if is_error else "status")))


def chart(key: str, figure: "Figure", description: str) -> None:
    config = {"displayModeBar": False, "showSendToCloud": False}
    st.plotly_chart(figure, key=key, config=config, alt=description)


def add_styles() -> None:
    plain, extended = (f"_simcore/fonts/{name}" for name in web.FONTS)
    fonts = web.font_face(plain) + web.font_face(extended, web.EXTENDED_LATIN)
    st.html(f"<style>{fonts}{web.source('reading.css', 'app.css')}</style>")
