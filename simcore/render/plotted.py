"""A chart as Plotly draws it on a page. Plotly reads its labels as HTML, so users' words are escaped on the way in."""

import math
from html import escape
from typing import Any

import plotly.graph_objects as go

from simcore.render.charts import Axis, Chart, Mark, Series
from simcore.render.palette import SECOND_SERIES

USUAL_HEIGHT = 260


def plotted(chart: Chart, height: int = USUAL_HEIGHT) -> go.Figure:
    """The chart, with tooltips and without zoom."""
    layout: dict[str, Any] = {
        "template": "none",
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 24, "b": 8},
        "showlegend": len(chart.series) > 1,
        "legend": {"orientation": "h", "y": 1.15},
        "xaxis": _axis(chart.x),
        "yaxis": _axis(chart.y),
    }
    if chart.mark:
        layout |= _marking(chart.mark, chart.x)
    return go.Figure([_trace(series, chart) for series in chart.series], layout)


def _trace(series: Series, chart: Chart) -> dict[str, Any]:
    x = series.x
    if chart.x.has_words:
        x = [escape(word, quote=False) for word in x]
    name = escape(series.name, quote=False)
    trace = {"name": name, "x": x, "y": series.y, "hovertemplate": f"{series.tooltip}<extra>{name}</extra>"}
    if chart.has_bars:
        return trace | {"type": "bar", "marker": {"color": series.colour}}

    line = {"color": series.colour}
    if series.is_dashed:
        line["dash"] = "dash"
    mode = "lines"
    if series.has_dots:
        mode += "+markers"
    return trace | {"type": "scatter", "mode": mode, "line": line}


def _axis(axis: Axis) -> dict[str, Any]:
    settings: dict[str, Any] = {"title": axis.title, "fixedrange": True}
    if axis.has_words:
        settings["type"] = "category"
    if axis.is_log:
        settings |= {"type": "log", "dtick": 1, "minor": {"showgrid": False}}
    if axis.ends:
        settings["range"] = [_place(end, axis) for end in axis.ends]
    return settings


def _marking(mark: Mark, axis: Axis) -> dict[str, Any]:
    stroke = {"color": SECOND_SERIES, "width": 2}
    line = {"type": "line", "x0": mark.at, "x1": mark.at, "yref": "paper", "y0": 0, "y1": 1, "line": stroke}
    above_the_chart = {"x": _place(mark.at, axis), "yref": "paper", "y": 1, "yanchor": "bottom"}
    label = above_the_chart | {"text": mark.label, "showarrow": False}
    return {"shapes": [line], "annotations": [label]}


def _place(value: float, axis: Axis) -> float:
    """On a log axis, Plotly takes the places of ends and annotations as powers of ten."""
    if axis.is_log:
        return math.log10(value)
    return value
