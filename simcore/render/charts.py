"""Plotly charts. Plotly reads its labels as HTML, so users' words are escaped on the way in."""

from collections.abc import Sequence
from html import escape

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from simcore.render.legend import score_noun
from simcore.render.palette import FIRST_SERIES, QUIET_SERIES, SECOND_SERIES
from simcore.results.spread import Spread

_BINS = 50


def _figure(traces: list[dict], x: dict, y: dict, at: float | None = None, label: str = "") -> go.Figure:
    """`at` is marked on the x axis with `label`."""
    layout: dict = {"height": 260, "margin": {"l": 8, "r": 8, "t": 24, "b": 8}, "showlegend": len(traces) > 1}
    layout |= {"xaxis": x | {"fixedrange": True}, "yaxis": y | {"fixedrange": True}, "template": "none"}
    layout["legend"] = {"orientation": "h", "y": 1.15}
    if at is not None:
        line = {"color": SECOND_SERIES, "width": 2}
        layout["shapes"] = [{"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1, "line": line}]
        place = np.log10(at) if x.get("type") == "log" else at
        layout["annotations"] = [
            {"x": place, "yref": "paper", "y": 1, "yanchor": "bottom", "text": label, "showarrow": False}
        ]
    return go.Figure(traces, layout)


def histogram(spread: Spread, at: float, label: str) -> go.Figure:
    """How many pairs have each score, with the score `at` marked."""
    middles, counts = spread.histogram(_BINS, including=at)
    bars: dict = {"type": "bar", "x": middles, "y": counts}
    bars |= {"marker_color": FIRST_SERIES, "hovertemplate": "%{y:,} pairs near %{x:.3f}<extra></extra>"}
    y = {"title": "Pairs (log scale)", "type": "log", "dtick": 1, "minor": {"showgrid": False}}
    return _figure([bars], {"title": score_noun(spread.scale).capitalize()}, y, at, label)


def over_n(stops: Sequence[int], values: Sequence[float], top_n: int, slider: str, is_rank: bool) -> go.Figure:
    """A pair's score, or its rank, at each stop of the slider with this label."""
    shown = "Rank %{y:,}" if is_rank else "Score %{y:.4f}"
    line = {"type": "scatter", "x": stops, "y": values, "line_color": FIRST_SERIES}
    line["hovertemplate"] = f"{shown} at %{{x}}<extra></extra>"
    x = {"title": slider, "type": "log" if stops[-1] > 2 * len(stops) else "linear"}
    if x["type"] == "log":
        x["dtick"] = "1"
    ranks = {
        "title": "Rank (log scale)",
        "type": "log",
        "dtick": 1,
        "range": [np.log10(max(max(values), 10)) + 0.1, -0.1],
    }
    y = ranks if is_rank else {"title": "Score", "rangemode": "tozero"}
    return _figure([line], x, y, top_n, f"N = {top_n:,}")


def vector_bars(vectors: pd.DataFrame) -> go.Figure:
    """Two texts' vectors, word by word. Rows are texts."""
    words = [escape(word, quote=False) for word in vectors.columns]
    traces = [
        {"type": "bar", "name": str(name), "x": words, "y": row.to_numpy(), "marker_color": colour}
        | {"hovertemplate": "%{x}: %{y:.3f}<extra></extra>"}
        for (name, row), colour in zip(vectors.iterrows(), (FIRST_SERIES, SECOND_SERIES), strict=True)
    ]
    return _figure(traces, {"type": "category"}, {"title": "Count ÷ length"})


def repetition(scores: pd.DataFrame, at: int) -> go.Figure:
    """Each measure (a column) as a word's count (the index) grows."""
    colours, dashes = (FIRST_SERIES, QUIET_SERIES), ("solid", "dash")
    traces = [
        {"type": "scatter", "mode": "lines", "name": str(name), "x": scores.index, "y": column.to_numpy()}
        | {"line": {"color": colour, "dash": dash}, "hovertemplate": "%{y:.3f}"}
        for (name, column), colour, dash in zip(scores.items(), colours, dashes, strict=True)
    ]
    return _figure(traces, {"title": "Times in the first text"}, {"title": "Score", "range": [0, 1.02]}, at)
