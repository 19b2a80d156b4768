"""Diagrams as SVG, whose parts are links: the dendrogram, the network, and two overlapping sets."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import first_line, shorten
from simcore.render import palette
from simcore.render.html import Linker, join, tag
from simcore.results.clusters import Tree
from simcore.results.network import Network


def colour_class(group: int) -> str:
    """The stylesheet's class for a group numbered from 0; -1 is no group."""
    if group < 0:
        return "ungrouped"
    return f"g{group % len(palette.GROUPS)}"


def key(names: Sequence[str], most: int = 24) -> Markup:
    items = [
        tag("li", tag(f"span.swatch.{colour_class(i)}"), tag("bdi", shorten(n, 40))) for i, n in enumerate(names[:most])
    ]
    rest = tag("li", f"and {len(names) - most:,} more") if len(names) > most else None
    return tag("ul.key", *items, rest)


def dendrogram(tree: Tree, labels: np.ndarray, corpus: Corpus, linker: Linker) -> Markup:
    """Merges inside a cluster take its colour. The dashed line is the cut."""
    size, k, width, height = tree.size, labels.max(), 1200, 230
    x, heights = np.zeros(2 * size - 1), np.append(np.zeros(size), tree.links[:, 2])
    x[tree.order] = (np.arange(size) + 0.5) * width / size
    # Leaves hang from just under the lowest tenth of the merges, where most of the height would be empty.
    floor = 0.9 * np.quantile(heights[size:], 0.1) if size > 20 else 0
    y = 8 + (height - 8) * (1 - (np.maximum(heights - floor, 0) / (heights.max() - floor or 1)) ** 0.7)
    cluster, paths = [*(labels - 1).tolist()], dict[int, list[str]]()
    for node, (left, right) in enumerate(tree.links[:, :2].astype(int).tolist(), start=size):
        x[node] = (x[left] + x[right]) / 2
        cluster.append(cluster[left] if node < 2 * size - k else -1)
        paths.setdefault(cluster[node], []).append(
            f"M{x[left]:.1f} {y[left]:.1f}V{y[node]:.1f}H{x[right]:.1f}V{y[right]:.1f}"
        )
    parts = [tag(f"path.branch.{colour_class(number)}", d="".join(path)) for number, path in paths.items()]
    cut = (y[2 * size - k - 1] + (y[2 * size - k] if k > 1 else 0)) / 2
    parts.append(tag("path.cut", d=f"M0 {cut:.1f}H{width}"))

    for number in range(1, k + 1):
        places = x[:size][labels == number]
        left, extent = places.min() - width / size / 2, np.ptp(places) + width / size
        parts.append(
            tag(f"rect.{colour_class(number - 1)}", x=f"{left:.1f}", y=height + 2, width=f"{extent:.1f}", height=6)
        )
        if extent > 14:
            parts.append(tag("text", number, x=f"{left + extent / 2:.1f}", y=height + 23, text_anchor="middle"))
    for position in range(size if size <= 160 else 0):
        name, turn = corpus.ids[position], f"translate({x[position] + 2.5:.1f} {height + 29}) rotate(-90)"
        leaf = tag(
            "text", corpus.short(name, 14), transform=turn, text_anchor="end", font_size=min(width // size + 1, 12)
        )
        parts.append(tag("a", leaf, href=linker("document", doc=name), tabindex=-1))
    room = 30 + (min(max(map(len, corpus.ids)), 14) * 7 if size <= 160 else 0)
    picture = tag("svg.diagram", *parts, viewBox=f"0 0 {width} {height + room}", aria_hidden="true")
    return tag(
        "div.wide", picture, role="group", aria_label=f"Dendrogram, cut into {k}", tabindex=0, data_testid="dendrogram"
    )


def network(laid_out: Network, min_score: float, groups: np.ndarray, corpus: Corpus, linker: Linker) -> Markup:
    """`groups` has a number for each document of the corpus. Nodes with no edge stay in place, faint."""
    nodes = laid_out.nodes
    points = laid_out.points
    edges = laid_out.edges(min_score)
    side, radius = 700, float(np.clip(70 / np.sqrt(max(len(nodes), 1)), 2.5, 9))
    place = dict(zip(nodes.tolist(), (40 + points * (side - 80)).round(1).tolist(), strict=True))
    parts = []
    lines = zip(edges.first.tolist(), edges.second.tolist(), edges.scores, laid_out.strengths, strict=False)
    for first, second, score, strength in reversed(list(lines)):
        a, b, line = (corpus.ids[first], corpus.ids[second], "M{} {}L{} {}".format(*place[first], *place[second]))
        strokes = (tag("path.hit", d=line), tag("path.edge", d=line, stroke_width=f"{0.5 + 2.5 * strength**2:.1f}"))
        title = tag("title", f"{corpus.name(a)} and {corpus.name(b)}: {score:.4f}")
        parts.append(tag("a", title, *strokes, href=linker("compare", a=a, b=b), tabindex=-1, data_testid="edge"))
    linked = {*edges.first.tolist(), *edges.second.tolist()}
    for node, (x, y) in place.items():
        name, faint = corpus.ids[node], "" if node in linked else ".faint"
        dot = tag(f"circle.{colour_class(groups[node])}{faint}", cx=x, cy=y, r=f"{radius:.1f}")
        named = node in linked and len(linked) <= 160
        label = (
            tag("text", corpus.short(name, 14), x=x, y=f"{y - radius - 2:.1f}", text_anchor="middle") if named else None
        )
        title = tag("title", f"{corpus.name(name)}: {first_line(corpus.texts[node])}")
        parts.append(tag("a", title, dot, label, href=linker("document", doc=name), tabindex=-1, data_testid="node"))
    picture = tag("svg.diagram.network", *parts, viewBox=f"0 0 {side} {side}", aria_hidden="true")
    return tag(
        "div", picture, role="group", aria_label=f"Network of {len(edges.scores):,} pairs, also listed beside it"
    )


def overlap(first: Sequence[str], both: Sequence[str], second: Sequence[str]) -> Markup:
    """Two sets of words, and the words that they share."""
    regions = {"Only the first": first, "Both": both, "Only the second": second}
    cells = (
        tag("div", tag("b", f"{name} ({len(words)})"), tag("p", join((tag("bdi", word) for word in words), ", ")))
        for name, words in regions.items()
    )
    return tag("div.venn", tag("span.left"), tag("span.right"), *cells)
