"""A rolling view as a figure."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from simcore.phrases import shorten
from simcore.render import palette
from simcore.render.authors import sentences
from simcore.render.authors.lanes import PALE, Lanes, rolling_of
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import write
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In points.
_WIDTH = 440
_LANE_HEIGHT = 38
_GAP = 5
# In lanes.
_BAND_HEIGHT = 0.25
_FULL_BAR = 0.85


def rolling_figure(
    selection: Selection,
    document: str,
    column: str,
    window: int | None = None,
    work_column: str | None = None,
    words_only: bool = False,
    title: str | None = None,
) -> Figure:
    """Each likely label's chance along one document."""
    rolling = rolling_of(selection, document, column, window, work_column, words_only)
    lanes = Lanes.of(rolling, selection.corpus)
    caption = [*rolling.notes, sentences.method(selection, words_only=words_only)]
    caption += [sentences.about_the_changes(rolling), sentences.about_the_windows(rolling), lanes.remark()]
    own_title = f"The likeliest {shorten(column, 40)} along {selection.corpus.short_name(rolling.document, 60)}"
    height = _LANE_HEIGHT * (len(lanes.lanes) + _BAND_HEIGHT)
    return Figure(own_title, " ".join(caption).strip(), _WIDTH, height, partial(_draw, lanes)).titled(title)


def _draw(lanes: Lanes, axes: "Axes") -> None:
    """Heights run down the page: the band lies above 0, and lane i stands on i + 1."""
    axes.set(xlim=(0, lanes.edges[-1]), ylim=(len(lanes.lanes), -_BAND_HEIGHT), yticks=[], xlabel="Word")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "left", "right"]].set_visible(False)

    write(axes, "Likeliest", (0, -_BAND_HEIGHT / 2), (-_GAP, 0), ha="right", va="center")
    for stretch in lanes.rolling.stretches.itertuples():
        colour = palette.group_colour(lanes.colour_of(stretch.label))
        opacity = 1.0
        if stretch.like_none:
            opacity = PALE
        axes.fill_between([stretch.first_word - 1, stretch.last_word], -_BAND_HEIGHT, 0, fc=colour, alpha=opacity)

    is_pale = lanes.rolling.windows.like_none.to_numpy()
    for foot, lane in enumerate(lanes.lanes, start=1):
        write(axes, shorten(lane.label, 30), (0, foot - _FULL_BAR / 2), (-_GAP, 0), ha="right", va="center")
        axes.axhspan(foot - _FULL_BAR, foot, facecolor=palette.THEMED["panel"].light, zorder=0)
        for is_drawn, opacity in ((~is_pale, 1.0), (is_pale, PALE)):
            tops = foot - _FULL_BAR * np.where(is_drawn, lane.chances, 0)
            colour = palette.group_colour(lane.colour)
            axes.stairs(tops, lanes.edges, baseline=foot, fill=True, facecolor=colour, alpha=opacity)
