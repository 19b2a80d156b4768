"""Charts on a page, and the menu that saves a figure."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from simcore.render import captions, selection_charts
from simcore.render.charts import Chart
from simcore.render.figures.chart import chart_figure
from simcore.render.figures.figure import LONGEST_TITLE, MEDIA_TYPES, Figure
from simcore.render.plotted import USUAL_HEIGHT, plotted
from simcore.render.publishing import Publication
from simcore.selection import Selection
from simcore.ui.downloads import script


def chart(
    key: str,
    drawn: Chart,
    description: str,
    source: tuple[Selection, Publication] | None = None,
    height: int = USUAL_HEIGHT,
) -> None:
    """A chart that can be saved. A screen reader gives the description. `source` is the call that makes it again."""
    config = {"displayModeBar": False, "showSendToCloud": False}
    st.plotly_chart(plotted(drawn, height), key=f"chart-{key}", config=config, alt=description)
    _menu("Save chart", key, lambda: chart_figure(drawn), source)


def pair_chart(selection: Selection, a: str, b: str, which: str, description: str) -> None:
    """One of the charts of a pair that render/selection_charts.py has."""
    call = Publication("pair_chart", (a, b), {"chart": which})
    chart(which, selection_charts.pair_chart(selection, a, b, which), description, (selection, call))


def figure_menu(selection: Selection, call: Publication, label: str = "Save figure") -> None:
    """The menu that saves this figure of the selection."""
    _menu(label, call.name, lambda: call.make(selection), (selection, call))


def _menu(label: str, name: str, make: Callable[[], Figure], source: tuple[Selection, Publication] | None) -> None:
    popover = st.popover(label, key=f"save-{name}", on_change="rerun")
    if popover.open:
        with popover:
            _contents(name, make(), source)


@st.fragment
def _contents(name: str, figure: Figure, source: tuple[Selection, Publication] | None) -> None:
    """A fragment, so that typing a title does not draw the page again."""
    key = f"title-{name}-{figure.title}"
    title = st.text_input("Title", figure.title, LONGEST_TITLE, key, live="0ms", persist_state="session")
    st.text(figure.caption)
    stem = name
    if source:
        stem = captions.file_stem(name, source[0])

    with st.container(horizontal=True):
        for file_format in MEDIA_TYPES:
            _button(figure.titled(title), stem, file_format)
    if source:
        selection, call = source
        if title != figure.title:
            call = replace(call, own_keywords={**call.own_keywords, "title": title})
        st.text("The same from a script:")
        script(selection, call, f"{stem}.svg")


def _button(figure: Figure, stem: str, file_format: str) -> None:
    st.download_button(
        file_format.upper(),
        lambda: figure.to_bytes(file_format),
        f"{stem}.{file_format}",
        MEDIA_TYPES[file_format],
        key=f"save-{stem}.{file_format}",
        on_click="ignore",
    )
