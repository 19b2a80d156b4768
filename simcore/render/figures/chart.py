"""A chart as a figure."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from simcore.phrases import shorten
from simcore.render import selection_charts
from simcore.render.charts import Axis, Chart, Series
from simcore.render.figures.dot_plot import dot_plot_figure
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import LONGEST_LABEL, Rows, plain
from simcore.render.palette import SECOND_SERIES
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis as PrintedAxis

# In points.
_WIDTH = 420
_HEIGHT = 220
_BARS_SHARE_OF_ROOM = 0.85


def chart_figure(chart: Chart, title: str | None = None) -> Figure:
    """The chart, under its own title or this one."""
    width: float = _WIDTH
    if chart.x.has_words and chart.series[0].x:
        width = Rows.of(len(chart.series[0].x)).length
    return Figure(chart.title, chart.caption, width, _HEIGHT, partial(_draw, chart)).titled(title)


def histogram_figure(selection: Selection, title: str | None = None) -> Figure:
    """The scores of all the selection's pairs."""
    return chart_figure(selection_charts.histogram(selection), title)


def pair_figure(selection: Selection, a: str, b: str, chart: str = "words", title: str | None = None) -> Figure:
    """One of the charts of a pair."""
    if chart == "places":
        return dot_plot_figure(selection, a, b, title)
    return chart_figure(selection_charts.pair_chart(selection, a, b, chart), title)


def _draw(chart: Chart, axes: "Axes") -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(xlabel=chart.x.title, ylabel=chart.y.title)
    if chart.y.ends:
        axes.set_ylim(chart.y.ends)
    if chart.x.is_log:
        axes.set_xscale("log")
    if chart.y.is_log:
        axes.set_yscale("log")
    _set_ticks(axes.xaxis, chart.x, chart.series[0].x)
    _set_ticks(axes.yaxis, chart.y, chart.series[0].y)

    for number, series in enumerate(chart.series):
        if chart.has_bars:
            _draw_bars(axes, chart, number)
        else:
            _draw_line(axes, series)
    if len(chart.series) > 1:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    if chart.mark:
        axes.axvline(chart.mark.at, color=SECOND_SERIES)
        axes.text(chart.mark.at, 1.01, chart.mark.label, transform=axes.get_xaxis_transform(), ha="center", va="bottom")


def _set_ticks(printed: "PrintedAxis", axis: Axis, values: list) -> None:
    if axis.is_log:
        # Matplotlib's own labels for powers of ten are formulas.
        printed.set_major_formatter("{x:,.0f}")
        printed.set_minor_formatter("")
    if axis.has_words:
        layout = Rows.of(max(len(values), 1))
        places = range(0, len(values), layout.stride)
        labels = [plain(shorten(values[place], LONGEST_LABEL)) for place in places]
        printed.set_ticks(places, labels, size=layout.label_size, rotation=60, ha="right", rotation_mode="anchor")


def _draw_bars(axes: "Axes", chart: Chart, number: int) -> None:
    """The series share the room around each x. Of two, the first stands left of it and the second right."""
    series = chart.series[number]
    if chart.x.has_words:
        places = np.arange(len(series.x))
        room = 1.0
    else:
        places = np.array(series.x)
        room = places[1] - places[0]
    width = _BARS_SHARE_OF_ROOM * abs(room) / len(chart.series)
    middle_number = (len(chart.series) - 1) / 2
    shift = (number - middle_number) * width
    axes.bar(places + shift, series.y, width, color=series.colour, label=plain(series.name))


def _draw_line(axes: "Axes", series: Series) -> None:
    [line] = axes.plot(series.x, series.y, color=series.colour, label=plain(series.name))
    if series.is_dashed:
        line.set_linestyle("dashed")
    if series.has_dots or len(series.x) == 1:
        line.set(marker="o", markersize=3)
