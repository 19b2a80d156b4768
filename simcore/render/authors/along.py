"""A rolling view on a page: a picture and a table, whose parts lead to their places in the text."""

from typing import Any

from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import shorten
from simcore.render.authors.lanes import PALE, Lanes
from simcore.render.authors.sentences import percent, verdict
from simcore.render.diagrams import colour_class, swatch
from simcore.render.html import Linker, join, link, table, tag

_WIDTH = 1200
_LEFT = 170
_BAND_HEIGHT = 16
_LANE_HEIGHT = 56
_GAP = 10
_AXIS_HEIGHT = 26
_LONGEST_LABEL = 24
_LONGEST_OPENING = 70
_TICKS = 5


def picture(lanes: Lanes, linker: Linker) -> Markup:
    """The stretches as a band, and under it a row of bars for each label."""
    parts = [_label("Likeliest", _BAND_HEIGHT - 3)]
    for stretch in lanes.rolling.stretches.itertuples():
        across = _across(lanes, stretch.first_word - 1, stretch.last_word)
        colour = colour_class(lanes.colour_of(stretch.label))
        parts.append(tag(f"rect.{colour}", **across, y=0, height=_BAND_HEIGHT, opacity=_opacity(stretch)))

    foot = _BAND_HEIGHT
    for lane in lanes.lanes:
        foot += _GAP + _LANE_HEIGHT
        parts.append(_label(shorten(lane.label, _LONGEST_LABEL), foot - _LANE_HEIGHT // 2 + 4))
        room = {"x": _LEFT, "width": _WIDTH - _LEFT, "y": foot - _LANE_HEIGHT, "height": _LANE_HEIGHT}
        parts.append(tag("rect.ungrouped", **room, opacity=0.08))
        for number, window in enumerate(lanes.rolling.windows.itertuples()):
            height = lane.chances[number] * _LANE_HEIGHT
            box = _across(lanes, *lanes.edges[number : number + 2]) | {"y": f"{foot - height:.1f}"}
            parts.append(
                tag(f"rect.{colour_class(lane.colour)}", **box, height=f"{height:.1f}", opacity=_opacity(window))
            )

    parts += _ticks(lanes, foot + _AXIS_HEIGHT - 8) + _links(lanes, foot, linker)
    size = f"0 0 {_WIDTH} {foot + _AXIS_HEIGHT}"
    drawn = tag("svg.diagram", *parts, viewBox=size, shape_rendering="crispEdges", aria_hidden="true")
    description = "The chances along the text. The table below lists its stretches"
    return tag("div.wide", drawn, role="group", aria_label=description, tabindex=0, data_testid="rolling")


def _x_of(lanes: Lanes, word: float) -> float:
    return _LEFT + (_WIDTH - _LEFT) * word / lanes.edges[-1]


def _across(lanes: Lanes, first: float, last: float) -> dict[str, str]:
    left = _x_of(lanes, first)
    return {"x": f"{left:.2f}", "width": f"{_x_of(lanes, last) - left:.2f}"}


def _opacity(row: Any) -> float | None:
    if row.like_none:
        return PALE
    return None


def _label(text: str, y: int) -> Markup:
    return tag("text", text, x=_LEFT - _GAP, y=y, text_anchor="end", font_size=13)


def _ticks(lanes: Lanes, y: int) -> list[Markup]:
    ticks = [_label("Word", y)]
    anchors = ["start", *["middle"] * (_TICKS - 2), "end"]
    for number, anchor in enumerate(anchors):
        word = max(round(lanes.edges[-1] * number / (_TICKS - 1)), 1)
        ticks.append(tag("text", f"{word:,}", x=f"{_x_of(lanes, word):.1f}", y=y, text_anchor=anchor))
    return ticks


def _links(lanes: Lanes, height: int, linker: Linker) -> list[Markup]:
    """An unseen column over each window's bars."""
    links = []
    for number, window in enumerate(lanes.rolling.windows.itertuples()):
        tooltip = tag("title", f"Words {_extent(window)}: {window.label}, {percent(window.confidence)}")
        column = tag("rect.ungrouped", **_across(lanes, *lanes.edges[number : number + 2]), height=height, opacity=0)
        address = _address(lanes, window, linker)
        links.append(tag("a", tooltip, column, href=address, tabindex=-1, data_testid="window"))
    return links


def _extent(row: Any) -> str:
    return f"{row.first_word:,} to {row.last_word:,}"


def _address(lanes: Lanes, row: Any, linker: Linker) -> str:
    document = lanes.rolling.document
    return linker("document", doc=document, at=f"{row.start}-{row.end}-{document}")


def stretch_table(lanes: Lanes, corpus: Corpus, linker: Linker) -> Markup:
    """A row for each stretch."""
    text = corpus.texts[corpus.position(lanes.rolling.document)]
    rows = []
    for stretch in lanes.rolling.stretches.itertuples():
        place = link(_extent(stretch), _address(lanes, stretch, linker))
        label = join([swatch(lanes.colour_of(stretch.label)), tag("bdi", stretch.label)])
        confidence = f"{percent(stretch.confidence)}, {verdict(stretch.confidence, stretch.like_none)}"
        rows.append((place, label, confidence, shorten(text[stretch.start : stretch.end], _LONGEST_OPENING)))
    return table("Stretches", ["Words", "Likeliest", "Mean confidence", "Begins"], rows)
