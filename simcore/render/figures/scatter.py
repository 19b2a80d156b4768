"""The map as a figure."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from simcore.phrases import shorten
from simcore.render import captions, palette
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import INK, PAGE_WIDTH, group_key, plain
from simcore.render.map_shape import MOST_IN_THE_KEY, MapShape
from simcore.render.theme_colours import Names
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INK_FOR_ALL_DOTS = 25_000  # In square points.
_DOT_AREAS = (1, 30)
_LIT_OPACITY = 0.85
_FAINT_OPACITY = 0.12
_LABEL_SIZE = 7
_LONGEST_LABEL = 32
# Past this, the dots of an SVG are one embedded picture. Its text stays text.
_MOST_SHAPES = 10_000


def scatter_figure(
    selection: Selection,
    group_column: str | None = None,
    k: int | None = None,
    names: Names = None,
    title: str | None = None,
) -> Figure:
    """The selection's map. Dots have the colours of a metadata column, or of the clusters."""
    shape = MapShape.of(selection, group_column, k, names)
    noun = selection.corpus.noun
    method = "Laid out by t-SNE."
    if shape.map.axes:
        method = "The first principal components of the z-scores."
    sentences = [captions.scores(selection), method, *shape.map.notes]
    sentences.append(f"Colours: {group_column or 'clusters'}.")
    if (shape.colouring.groups < 0).any():
        sentences.append("A grey dot has none.")
    if len(shape.colouring.names) > MOST_IN_THE_KEY:
        sentences.append(f"The key has the largest {MOST_IN_THE_KEY} of {len(shape.colouring.names):,}.")
    if not shape.is_lit.all():
        sentences.append(f"A faint dot is a {noun} that is not picked.")
    figure = Figure(f"A map of the {noun}s", " ".join(sentences), PAGE_WIDTH, PAGE_WIDTH, partial(_draw, shape))
    return figure.titled(title)


def _draw(shape: MapShape, axes: "Axes") -> None:
    places = shape.map.places
    area = np.clip(_INK_FOR_ALL_DOTS / len(places), *_DOT_AREAS)
    colours = np.array([palette.group_colour(colour) for colour in shape.colours])
    for is_drawn, opacity in ((~shape.is_lit, _FAINT_OPACITY), (shape.is_lit, _LIT_OPACITY)):
        x, y = places[is_drawn].T
        dots = axes.scatter(x, y, area, list(colours[is_drawn]), alpha=opacity, linewidths=0)
        dots.set_rasterized(len(places) > _MOST_SHAPES)
    axes.set_aspect("equal", adjustable="datalim")

    titles = shape.axis_titles()
    if not titles:
        axes.set_axis_off()
    for axis, title in zip((axes.xaxis, axes.yaxis), titles, strict=False):
        axis.set_label_text(plain(title))

    _write_labels(shape, axes)
    groups = shape.keyed_groups
    key_colours = [palette.group_colour(shape.colouring.colours[group]) for group in groups]
    group_key(axes, [shape.colouring.names[group] for group in groups], key_colours, (1.02, 1))


def _write_labels(shape: MapShape, axes: "Axes") -> None:
    """Each label that does not cover an earlier one."""
    from matplotlib.transforms import Bbox

    axes.autoscale_view()
    axes.apply_aspect()
    backing = None
    if not shape.names_each_dot:
        backing = {"facecolor": palette.PRINT_PAPER, "alpha": 0.75, "linewidth": 0, "pad": 1}
    taken: list[Bbox] = []
    for text, x, y in shape.labels():
        words = plain(shorten(text, _LONGEST_LABEL))
        style: dict[str, Any] = {"size": _LABEL_SIZE, "color": INK, "ha": "center", "bbox": backing}
        label = axes.annotate(words, (x, y), (0, 4), textcoords="offset points", **style)
        room = label.get_window_extent()
        if room.count_overlaps(taken):
            label.remove()
        else:
            taken.append(room)
