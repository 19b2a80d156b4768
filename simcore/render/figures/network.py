"""The network as a figure."""

from functools import partial
from typing import TYPE_CHECKING

from simcore.phrases import counted
from simcore.render import captions, palette
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import SOFT, group_key, write
from simcore.render.network_shape import LABEL_SIZE, SIDE, NetworkShape
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINTS_PER_UNIT = 0.75
_MOST_IN_THE_KEY = 36
_EDGE_OPACITY = 0.45
_FAINT_OPACITY = 0.16


def network_figure(
    selection: Selection, group_column: str | None = None, k: int | None = None, title: str | None = None
) -> Figure:
    """The pairs that pass the request's threshold. Dots have the colours of a metadata column, or of k clusters."""
    shape = NetworkShape.of(selection, group_column, k)
    noun = selection.corpus.noun
    lines = shape.lines(selection)
    sentences = [captions.pairs(selection), f"Lines: {lines}; thicker is more alike."]
    if group_column is not None:
        sentences.append(f"Colours: {group_column}.")
    elif selection.request.sets is not None:
        sentences.append("Colours: the two sets.")
    elif shape.colouring.names:
        sentences.append(f"Colours: {counted(len(shape.colouring.names), 'cluster')}.")
    if len(shape.key()) > _MOST_IN_THE_KEY:
        sentences.append(f"The key has the first {_MOST_IN_THE_KEY} of {len(shape.key()):,}.")

    linked_count = sum(dot.is_linked for dot in shape.dots)
    if linked_count < len(shape.dots):
        sentences.append(f"A faint dot is a {noun} with only weaker pairs.")
    undrawn_count = len(selection.corpus) - sum(dot.count_of_texts for dot in shape.dots)
    if undrawn_count:
        sentences.append(f"Not drawn: {counted(undrawn_count, noun)} with no pair among the strongest.")
    if len(shape.label_of) < linked_count:
        sentences.append(f"{len(shape.label_of):,} of the {linked_count:,} linked {noun}s have room for a label.")
    side = SIDE * _POINTS_PER_UNIT
    return Figure(f"The closest pairs of {noun}s", " ".join(sentences), side, side, partial(_draw, shape)).titled(title)


def _draw(shape: NetworkShape, axes: "Axes") -> None:
    from matplotlib.collections import LineCollection, PatchCollection
    from matplotlib.patches import Circle

    axes.set(xlim=(0, SIDE), ylim=(SIDE, 0))
    axes.set_axis_off()
    lines = [edge.ends for edge in shape.edges]
    widths = [edge.width * _POINTS_PER_UNIT for edge in shape.edges]
    axes.add_collection(LineCollection(lines, linewidths=widths, colors=SOFT, alpha=_EDGE_OPACITY, zorder=1))

    circles = []
    for dot in shape.dots:
        colour = palette.group_colour(shape.colouring.colour_of(dot.position))
        circle = Circle(dot.centre, dot.radius, facecolor=colour)
        if not dot.is_linked:
            circle.set_alpha(_FAINT_OPACITY)
        circles.append(circle)
    axes.add_collection(PatchCollection(circles, match_original=True, zorder=2))

    for text, centre in shape.label_of.values():
        write(axes, text, centre, (0, 0), size=LABEL_SIZE * _POINTS_PER_UNIT, ha="center", va="center")
    key = shape.key()[:_MOST_IN_THE_KEY]
    group_key(axes, [name for name, _ in key], [palette.group_colour(colour) for _, colour in key], (1, 0.97))
