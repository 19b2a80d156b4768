"""The dendrogram as a figure. It lies on its side, so that the labels and the clusters' names read across."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from simcore.errors import SimcoreError
from simcore.phrases import counted, shorten
from simcore.render import captions, palette
from simcore.render.colouring import Colouring
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import INK, LONGEST_LABEL, Rows, text_size, write
from simcore.render.tree_shape import TreeShape
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NAMING_WORDS = 3
# In points.
_WIDTH = 330
_TALLEST_ROW = 16
_GAP = 3
_BAND_WIDTH = 5


def dendrogram_figure(selection: Selection, k: int | None = None, title: str | None = None) -> Figure:
    """The selection's tree, cut into k clusters or into the suggested number."""
    corpus = selection.corpus
    if len(corpus) < 2:
        raise SimcoreError(f"One {corpus.noun} makes no dendrogram. Give two or more.")
    shape = TreeShape.of(selection.tree, Colouring.by_cluster(selection, k, _NAMING_WORDS))
    rows = Rows.of(len(corpus))
    height = min(rows.length, _TALLEST_ROW * len(corpus))
    labels = [corpus.short(name, LONGEST_LABEL) for name in corpus.ids_at(selection.tree.order)]

    sentences = [
        captions.scores(selection),
        f"Ward’s linkage, cut at the dashed line into {counted(len(shape.colouring.names), 'cluster')}.",
        "Each is named by the words that most set it apart.",
    ]
    if shape.foot > selection.tree.links[0, 2]:
        sentences.append(f"Joins below {shape.foot:.2f} are drawn at the leaves.")
    sentences.append(rows.remark())
    draw = partial(_draw, shape, labels, rows)
    return Figure(f"Clusters of {corpus.noun}s", " ".join(sentences).strip(), _WIDTH, height, draw).titled(title)


def _draw(shape: TreeShape, labels: list[str], rows: Rows, axes: "Axes") -> None:
    from matplotlib.collections import LineCollection

    branches = shape.branches()
    lines = [[(rise, place) for place, rise in branch.corners] for branch in branches]
    colours = [palette.group_colour(branch.colour) for branch in branches]
    line_width = np.clip(0.5 * rows.length / len(labels), 0.3, 1)
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=line_width, clip_on=False))
    axes.axvline(shape.cut_rise, color=INK, linewidth=0.7, linestyle="dashed")
    axes.set(xlim=(1.04, 0), ylim=(len(labels), 0), yticks=[])
    axes.spines[["top", "left", "right"]].set_visible(False)
    _draw_height_axis(shape, axes)

    for place in range(0, len(labels), rows.stride):
        write(axes, labels[place], (0, place + 0.5), (_GAP, 0), size=rows.label_size, va="center_baseline")
    _name_clusters(shape, axes)


def _draw_height_axis(shape: TreeShape, axes: "Axes") -> None:
    from matplotlib.ticker import MaxNLocator

    round_heights = np.array(MaxNLocator(6).tick_values(shape.foot, shape.top or 1))
    heights = round_heights[(round_heights >= shape.foot) & (round_heights <= shape.top)]
    axes.set_xticks(shape.rises_of(heights), [f"{height:g}" for height in heights])
    axes.set_xlabel("Ward’s distance at which branches join")
    axes.spines["bottom"].set_position(("outward", _GAP))


def _name_clusters(shape: TreeShape, axes: "Axes") -> None:
    """A band for each cluster, to the right of the labels, and its name unless that would touch the one above."""
    from matplotlib.patches import Rectangle

    labels_width = max(label.get_window_extent().width for label in axes.texts)
    band_offset = labels_width + 2 * _GAP
    rise_per_point = 1.04 / _WIDTH
    size = text_size(_WIDTH)
    places_per_name = size * shape.tree.size / axes.bbox.height

    last_named = -places_per_name
    for band in shape.bands():
        corner = (-band_offset * rise_per_point, band.start)
        colour = palette.group_colour(band.colour)
        width = -_BAND_WIDTH * rise_per_point
        axes.add_patch(Rectangle(corner, width, band.end - band.start, facecolor=colour, clip_on=False))

        middle = (band.start + band.end) / 2
        if middle - last_named >= places_per_name:
            name = shorten(shape.colouring.names[band.cluster], 40)
            write(axes, name, (0, middle), (band_offset + _BAND_WIDTH + _GAP, 0), size=size, va="center_baseline")
            last_named = middle
