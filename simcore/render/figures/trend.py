"""A trend as a figure."""

from dataclasses import replace
from typing import Any

from simcore.calls import Call
from simcore.render import captions
from simcore.render.figures.chart import chart_figure
from simcore.render.figures.figure import Figure
from simcore.render.trends import trend_chart
from simcore.selection import Selection


def trend_figure(selection: Selection, title: str | None = None, **keywords: Any) -> Figure:
    """`keywords` are those of `Analysis.trend`."""
    table = selection.answer(Call("trend", own_keywords=keywords))
    chart = trend_chart(table, selection.corpus, is_of_words=keywords.get("terms") is not None)
    return chart_figure(replace(chart, caption=f"{captions.documents(selection)}. {chart.caption}"), title)
