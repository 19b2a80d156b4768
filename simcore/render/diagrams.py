"""Diagrams as SVG, whose parts are links: the dendrogram, the network, and two overlapping sets."""

from collections.abc import Sequence

from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import counted, first_line, shorten
from simcore.render.html import Linker, join, tag
from simcore.render.network_shape import LABEL_SIZE, SIDE, Dot, Edge, NetworkShape
from simcore.render.templates import after_templates
from simcore.render.tree_shape import Band, TreeShape

_MOST_IN_A_KEY = 24

# The dendrogram, from the top: its branches, the clusters' bands and numbers, and the leaves' labels.
_TREE_WIDTH = 1200
_TREE_TOP = 8
_TREE_FOOT = 230
_LEAF_LABELS_TOP = _TREE_FOOT + 29
_MOST_LABELLED = 160
_LONGEST_LABEL = 14
_LETTER_WIDTH = 7
_LEAF_HEIGHT = 10


def colour_class(colour: int) -> str:
    """The stylesheet's class for a colour of the palette, by its number; -1 is that of no group."""
    if colour < 0:
        return "ungrouped"
    return f"g{colour}"


def swatch(colour: int) -> Markup:
    """A small square of a colour."""
    return tag(f"span.swatch.{colour_class(colour)}")


def key(names_and_colours: Sequence[tuple[str, int]]) -> Markup:
    """What each colour stands for."""
    items = []
    for name, colour in names_and_colours[:_MOST_IN_A_KEY]:
        items.append(tag("li", swatch(colour), tag("bdi", shorten(name, 40))))
    left_out = len(names_and_colours) - len(items)
    if left_out:
        items.append(tag("li", f"and {left_out:,} more"))
    return tag("ul.key", *items)


def dendrogram(shape: TreeShape, corpus: Corpus, linker: Linker) -> Markup:
    """A join takes the colour of its leaves, if they have one. The dashed line is the cut."""
    leaf_width = _TREE_WIDTH / len(corpus)
    parts = _branches(shape, leaf_width)
    parts.append(tag("path.cut", d=f"M0 {_y_of(shape.cut_rise):.1f}H{_TREE_WIDTH}"))
    bands = shape.bands()
    for band in bands:
        parts += _band(band, leaf_width)

    height = _LEAF_LABELS_TOP
    if shape.column is not None:
        parts += _leaf_colours(shape, corpus, leaf_width)
        height += _LEAF_HEIGHT + 4
    if len(corpus) <= _MOST_LABELLED:
        for place, name in enumerate(corpus.ids_at(shape.tree.order)):
            label = _leaf_label(corpus.short(name, _LONGEST_LABEL), place, leaf_width, height)
            parts.append(tag("a", label, href=linker("document", doc=name), tabindex=-1))
        longest_id = max(map(len, corpus.ids))
        height += _LETTER_WIDTH * min(longest_id, _LONGEST_LABEL)

    picture = tag("svg.diagram", *parts, viewBox=f"0 0 {_TREE_WIDTH} {height}", aria_hidden="true")
    description = f"Dendrogram, cut into {len(bands)}"
    return tag("div.wide", picture, role="group", aria_label=description, tabindex=0, data_testid="dendrogram")


def _y_of(rise: float) -> float:
    return _TREE_FOOT - rise * (_TREE_FOOT - _TREE_TOP)


def _branches(shape: TreeShape, leaf_width: float) -> list[Markup]:
    """One path for each colour, since a browser is slow with thousands."""
    strokes_of: dict[tuple[int, bool], list[str]] = {}
    numbers = []
    for branch in shape.branches():
        corners = [f"{place * leaf_width:.1f} {_y_of(rise):.1f}" for place, rise in branch.corners]
        strokes_of.setdefault((branch.colour, branch.is_shaky), []).append("M" + "L".join(corners))
        if branch.number:
            place, rise = branch.middle
            at = {"x": f"{place * leaf_width + 2:.1f}", "y": f"{_y_of(rise) - 2:.1f}"}
            numbers.append(tag("text", branch.number, **at, font_size=9, data_testid="agreeing"))

    paths = []
    for (colour, is_shaky), strokes in strokes_of.items():
        dots = None
        if is_shaky:
            dots = "1.5 2.5"
        paths.append(tag(f"path.branch.{colour_class(colour)}", d="".join(strokes), stroke_dasharray=dots))
    return paths + numbers


def _leaf_colours(shape: TreeShape, corpus: Corpus, leaf_width: float) -> list[Markup]:
    """A square for each leaf."""
    value_of_group = dict(enumerate(shape.leaves.names))
    squares = []
    for place, position in enumerate(shape.tree.order.tolist()):
        value = value_of_group.get(shape.leaves.groups[position], "no value")
        tooltip = tag("title", f"{corpus.name(corpus.ids[position])}: {value}")
        box = {"x": f"{place * leaf_width:.2f}", "width": f"{leaf_width:.2f}", "height": _LEAF_HEIGHT}
        colour = colour_class(shape.leaves.colour_of(position))
        squares.append(tag(f"rect.{colour}", tooltip, **box, y=_LEAF_LABELS_TOP))
    return squares


def _band(band: Band, leaf_width: float) -> list[Markup]:
    left = band.start * leaf_width
    width = (band.end - band.start) * leaf_width
    box = {"x": f"{left:.1f}", "y": _TREE_FOOT + 2, "width": f"{max(width - 2, width / 2):.1f}", "height": 6}
    parts = [tag(f"rect.{colour_class(band.colour)}", **box)]
    if width > 2 * _LETTER_WIDTH:
        middle = f"{left + width / 2:.1f}"
        parts.append(tag("text", band.cluster + 1, x=middle, y=_TREE_FOOT + 23, text_anchor="middle"))
    return parts


def _leaf_label(text: str, place: int, leaf_width: float, top: int) -> Markup:
    turn = f"translate({(place + 0.5) * leaf_width:.1f} {top}) rotate(-90)"
    size = min(int(leaf_width) + 1, 12)
    return tag("text", text, transform=turn, text_anchor="end", dominant_baseline="central", font_size=size)


def network(shape: NetworkShape, corpus: Corpus, linker: Linker, templates: Sequence[str]) -> Markup:
    """A line leads to its pair, and a dot to its document."""
    parts = [_edge(edge, corpus, linker) for edge in shape.edges]
    parts += [_dot(dot, shape, corpus, linker, templates) for dot in shape.dots]
    centred = {"text_anchor": "middle", "dominant_baseline": "central", "font_size": LABEL_SIZE}
    for text, (x, y) in shape.label_of.values():
        parts.append(tag("text", text, x=f"{x:.1f}", y=f"{y:.1f}", **centred))

    picture = tag("svg.diagram.network", *parts, viewBox=f"0 0 {SIDE} {SIDE}", aria_hidden="true")
    description = f"Network of {counted(len(shape.edges), 'pair')}, also listed beside it"
    return tag("div", picture, role="group", aria_label=description)


def _edge(edge: Edge, corpus: Corpus, linker: Linker) -> Markup:
    a = corpus.ids[edge.first]
    b = corpus.ids[edge.second]
    tooltip = tag("title", f"{corpus.name(a)} and {corpus.name(b)}: {edge.score:.4f}")
    (x1, y1), (x2, y2) = edge.ends
    line = f"M{x1} {y1}L{x2} {y2}"
    easy_to_hit = tag("path.hit", d=line)
    visible = tag("path.edge", d=line, stroke_width=f"{edge.width:.1f}")
    return tag("a", tooltip, easy_to_hit, visible, href=linker("compare", a=a, b=b), tabindex=-1, data_testid="edge")


def _dot(dot: Dot, shape: NetworkShape, corpus: Corpus, linker: Linker, templates: Sequence[str]) -> Markup:
    name = corpus.ids[dot.position]
    heading = corpus.name(name)
    if dot.count_of_texts > 1:
        heading = f"{dot.count_of_texts:,} identical texts, from {heading}"
    opening = first_line(after_templates(corpus.texts[dot.position], templates))
    tooltip = tag("title", f"{heading}: {opening}")
    classes = colour_class(shape.colouring.colour_of(dot.position))
    if not dot.is_linked:
        classes += ".faint"
    x, y = dot.centre
    circle = tag(f"circle.{classes}", cx=x, cy=y, r=f"{dot.radius:.1f}")
    return tag("a", tooltip, circle, href=linker("document", doc=name), tabindex=-1, data_testid="node")


def overlap(first: Sequence[str], both: Sequence[str], second: Sequence[str]) -> Markup:
    """Two sets of words, and the words that they share."""
    regions = []
    for name, words in {"Only the first": first, "Both": both, "Only the second": second}.items():
        listing = join([tag("bdi", word) for word in words], ", ")
        regions.append(tag("div", tag("b", f"{name} ({len(words)})"), tag("p", listing)))
    return tag("div.venn", tag("span.left"), tag("span.right"), *regions)
