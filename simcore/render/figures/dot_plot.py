"""The dot plot of a pair's passages as a figure."""

from functools import partial
from typing import TYPE_CHECKING

from simcore.phrases import counted
from simcore.render import captions
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import plain
from simcore.render.palette import FIRST_SERIES
from simcore.render.reuse.dot_plot import HOW_TO_READ, Stroke, axis_names, strokes
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In points.
_SIDE = 280


def dot_plot_figure(selection: Selection, a: str, b: str, title: str | None = None) -> Figure:
    """Where the passages of a and b lie in both texts."""
    why = selection.explain(a, b)
    passages = strokes(why)
    first, second = axis_names(why)
    count = counted(len(why.alignments), "passage")
    if len(passages) < len(why.alignments):
        count = f"the strongest {len(passages):,} of {count}"
    caption = f"{captions.scores(selection)} This shows {count}. {HOW_TO_READ}"
    draw = partial(_draw, passages, first, second)
    return Figure(f"Where the passages lie: {first} and {second}", caption, _SIDE, _SIDE, draw).titled(title)


def _draw(passages: list[Stroke], first: str, second: str, axes: "Axes") -> None:
    from matplotlib.collections import LineCollection
    from matplotlib.ticker import PercentFormatter

    lines = [[(stroke.x1, stroke.y1), (stroke.x2, stroke.y2)] for stroke in passages]
    axes.add_collection(LineCollection(lines, colors=FIRST_SERIES, linewidths=3, capstyle="round"))
    axes.set(xlim=(0, 1), ylim=(1, 0), xlabel=plain(f"Place in {first}"), ylabel=plain(f"Place in {second}"))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
