"""The dendrogram as a figure. It lies on its side, so that the labels and the clusters' names read across."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from simcore.errors import SimcoreError
from simcore.phrases import counted, shorten
from simcore.render import captions, palette
from simcore.render.colouring import Colouring
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import INK, LONGEST_LABEL, Rows, group_key, write
from simcore.render.structure_findings import about_stability
from simcore.render.tree_shape import Band, TreeShape
from simcore.results.stability import is_style
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NAMING_WORDS = 3
_MOST_IN_THE_KEY = 36
_HIGHEST_RISE = 1.04
_LINE_STYLE_IF_SHAKY = {True: "dotted", False: "solid"}
# In points.
_WIDTH = 330
_TALLEST_ROW = 16
_GAP = 3
_BAND_WIDTH = 5
_LEADER_WIDTH = 12
_NAME_HEIGHT = 9.5
_NUMBER_SIZE = 5
_KEY_WIDTH = 150


def dendrogram_figure(
    selection: Selection, k: int | None = None, title: str | None = None, group_column: str | None = None
) -> Figure:
    """The selection's tree, cut into k clusters or into the suggested number."""
    corpus = selection.corpus
    if len(corpus) < 2:
        raise SimcoreError(f"One {corpus.noun} makes no dendrogram. Give two or more.")
    shape = TreeShape.of(selection, Colouring.by_cluster(selection, k, _NAMING_WORDS), group_column)
    rows = Rows.of(len(corpus))
    height = min(rows.length, _TALLEST_ROW * len(corpus))
    labels = [corpus.short(name, LONGEST_LABEL) for name in corpus.ids_at(selection.tree.order)]

    sentences = [
        captions.scores(selection),
        f"Ward’s linkage, cut at the dashed line into {counted(len(shape.colouring.names), 'cluster')}.",
    ]
    named_count = len(_with_names(shape.bands(), height))
    if named_count < len(shape.colouring.names):
        sentences.append(f"The {named_count} largest are named by the words that most set them apart.")
    else:
        sentences.append("Each is named by the words that most set it apart.")
    if shape.foot > selection.tree.links[0, 2]:
        sentences.append(f"Joins below {shape.foot:.2f} are drawn at the leaves.")
    if shape.column is not None:
        sentences.append(f"Leaves have the colours of {shape.column}.")
    if len(shape.key()) > _MOST_IN_THE_KEY:
        sentences.append(f"The key has the first {_MOST_IN_THE_KEY} of {len(shape.key()):,}.")
    if is_style(selection.comparison):
        sentences.append(about_stability(shape, selection.comparison.measure.slider))
    sentences.append(rows.remark())
    draw = partial(_draw, shape, labels, rows)
    return Figure(f"Clusters of {corpus.noun}s", " ".join(sentences).strip(), _WIDTH, height, draw).titled(title)


def _draw(shape: TreeShape, labels: list[str], rows: Rows, axes: "Axes") -> None:
    from matplotlib.collections import LineCollection

    branches = shape.branches()
    lines = [[(rise, place) for place, rise in branch.corners] for branch in branches]
    colours = [palette.group_colour(branch.colour) for branch in branches]
    line_width = np.clip(0.5 * rows.length / len(labels), 0.3, 1)
    styles = [_LINE_STYLE_IF_SHAKY[branch.is_shaky] for branch in branches]
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=line_width, linestyles=styles, clip_on=False))
    axes.axvline(shape.cut_rise, color=INK, linewidth=0.7, linestyle="dashed")
    axes.set(xlim=(_HIGHEST_RISE, 0), ylim=(len(labels), 0), yticks=[])
    axes.spines[["top", "left", "right"]].set_visible(False)
    _draw_height_axis(shape, axes)

    indent: float = _GAP
    if shape.column is not None:
        _colour_leaves(shape, axes)
        indent += _BAND_WIDTH
    for place in range(0, len(labels), rows.stride):
        write(axes, labels[place], (0, place + 0.5), (indent, 0), size=rows.label_size, va="center_baseline")
    _name_clusters(shape, axes, indent)
    for branch in branches:
        if branch.number:
            along, rise = branch.middle
            write(axes, branch.number, (rise, along), (-1, 1), size=_NUMBER_SIZE, ha="right")


def _colour_leaves(shape: TreeShape, axes: "Axes") -> None:
    """A square for each leaf, and a key to the left of the tree."""
    positions = shape.tree.order
    colours = [palette.group_colour(shape.leaves.colour_of(position)) for position in positions]
    width = -_BAND_WIDTH * _HIGHEST_RISE / _WIDTH
    axes.barh(range(len(positions)), width, height=1, align="edge", color=colours, clip_on=False)

    key = shape.key()[:_MOST_IN_THE_KEY]
    key_colours = [palette.group_colour(colour) for _, colour in key]
    group_key(axes, [name for name, _ in key], key_colours, (-_KEY_WIDTH / _WIDTH, 1), str(shape.column))


def _draw_height_axis(shape: TreeShape, axes: "Axes") -> None:
    from matplotlib.ticker import MaxNLocator

    round_heights = np.array(MaxNLocator(6).tick_values(shape.foot, shape.top or 1))
    heights = round_heights[(round_heights >= shape.foot) & (round_heights <= shape.top)]
    axes.set_xticks(shape.rises_of(heights), [f"{height:g}" for height in heights])
    axes.set_xlabel("Ward’s distance at which branches join")
    axes.spines["bottom"].set_position(("outward", _GAP))


def _name_clusters(shape: TreeShape, axes: "Axes", indent: float) -> None:
    """A band for each cluster, to the right of the labels, and a line from it to the cluster's name."""
    from matplotlib.patches import Rectangle

    labels_width = max(label.get_window_extent().width for label in axes.texts)
    rise_per_point = -_HIGHEST_RISE / _WIDTH
    band_left = (indent + labels_width + _GAP) * rise_per_point
    band_right = band_left + _BAND_WIDTH * rise_per_point
    name_left = band_right + _LEADER_WIDTH * rise_per_point

    bands = shape.bands()
    for band in bands:
        colour = palette.group_colour(band.colour)
        box = Rectangle((band_left, band.start), band_right - band_left, band.end - band.start, facecolor=colour)
        box.set(edgecolor=palette.PRINT_PAPER, linewidth=0.6)
        axes.add_patch(box).set_clip_on(False)

    named = _with_names(bands, axes.bbox.height)
    middles = [(band.start + band.end) / 2 for band in named]
    places_per_name = _NAME_HEIGHT * shape.tree.size / axes.bbox.height
    places = _spread(middles, places_per_name, shape.tree.size)
    for band, middle, place in zip(named, middles, places, strict=True):
        colour = palette.group_colour(band.colour)
        axes.plot([band_right, name_left], [middle, place], color=colour, linewidth=0.7, clip_on=False)
        name = shorten(shape.colouring.names[band.cluster], 40)
        write(axes, name, (name_left, place), (_GAP, 0), va="center_baseline")


def _with_names(bands: list[Band], height: float) -> list[Band]:
    """The largest clusters, as many as have room for a name, in their order."""
    largest_first = sorted(bands, key=lambda band: band.start - band.end)
    room = int(height // _NAME_HEIGHT)
    return sorted(largest_first[:room], key=lambda band: band.start)


def _spread(wanted: list[float], distance: float, end: float) -> list[float]:
    """Places near these rising ones, `distance` apart and short of `end`: 3, 4 and 9 with 2 and 9 give 3, 5 and 8."""
    places = list(wanted)
    for number in range(1, len(places)):
        places[number] = max(places[number], places[number - 1] + distance)
    limit = end - distance / 2
    for number in reversed(range(len(places))):
        places[number] = min(places[number], limit)
        limit = places[number] - distance
    return places
