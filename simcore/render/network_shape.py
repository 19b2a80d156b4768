"""Where the parts of a network stand, on a page and in a file: in a square of SIDE, with y running down."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from simcore.corpus import Corpus
from simcore.phrases import counted, first_line
from simcore.render import captions
from simcore.render.colouring import Colouring
from simcore.render.theme_colours import theme_colouring
from simcore.results.network import Network, usual_threshold
from simcore.selection import Selection

SIDE = 700
LABEL_SIZE = 10
_MARGIN = 40
_LONGEST_LABEL = 14
_LETTER_WIDTH = 0.62 * LABEL_SIZE
_SMALLEST_RADIUS = 2.5
_LARGEST_RADIUS = 9
_MOST_GROWTH = 3

Point = tuple[float, float]


class Edge(NamedTuple):
    """A pair, by its documents' positions."""

    first: int
    second: int
    score: float
    ends: tuple[Point, Point]
    width: float


class Dot(NamedTuple):
    """A document, by its position, or several identical ones. One with no edge stays in its place, faint."""

    position: int
    centre: Point
    is_linked: bool
    count_of_texts: int
    radius: float


class Label(NamedTuple):
    """A dot's name."""

    text: str
    centre: Point


@dataclass(frozen=True)
class NetworkShape:
    """`edges` are in the order of drawing, so that the strongest lie on top."""

    threshold: float
    edges: list[Edge]
    dots: list[Dot]
    label_of: dict[int, Label]
    colouring: Colouring
    may_be_cut_short: bool

    @classmethod
    def of(cls, selection: Selection, group_column: str | None = None, k: int | None = None) -> "NetworkShape":
        """The selection's strongest pairs, as far as they pass its threshold, coloured by a column or by k clusters."""
        threshold = threshold_of(selection)

        def lay_out() -> Network:
            return Network.of(selection.comparison, selection.best_pairs, selection.top_n, selection.request.pair_limit)

        network = selection.remember("network", ["top_n", "pair_limit"], lay_out)
        points = (_MARGIN + network.points * (SIDE - 2 * _MARGIN)).round(1)
        centre_of = {node: (x, y) for node, (x, y) in zip(network.nodes.tolist(), points.tolist(), strict=True)}
        edges = _edges(network, threshold, centre_of)

        # Repeated texts come first, then those of the strongest pairs, and so have first choice of room for a label.
        count_of = dict(zip(network.nodes.tolist(), network.counts.tolist(), strict=True))
        repeated = sorted((node for node in count_of if count_of[node] > 1), key=count_of.__getitem__, reverse=True)
        linked = dict.fromkeys([*repeated, *(position for edge in edges for position in (edge.first, edge.second))])

        radius = float(np.clip(70 / math.sqrt(max(len(centre_of), 1)), _SMALLEST_RADIUS, _LARGEST_RADIUS))
        dot_of = {}
        for node, centre in centre_of.items():
            growth = min(count_of[node] ** 0.25, _MOST_GROWTH)
            dot_of[node] = Dot(node, centre, node in linked, count_of[node], radius * growth)
        label_of = _labels([dot_of[position] for position in linked], selection.corpus)
        every_link = zip(network.pairs.first.tolist(), network.pairs.second.tolist(), strict=True)
        colouring = _colouring(selection, group_column, k).apart(every_link)
        may_be_cut_short = network.is_cut_short and len(edges) == len(network.strengths)
        return cls(threshold, edges[::-1], list(dot_of.values()), label_of, colouring, may_be_cut_short)

    def lines(self, selection: Selection) -> str:
        """Which pairs the lines stand for."""
        if all(dot.count_of_texts == 1 for dot in self.dots):
            return captions.edges(selection, self.threshold, len(self.edges))
        every_pair = captions.edges(selection, self.threshold, selection.survey.spread.reaching(self.threshold))
        drawn = counted(len(self.edges), "line")
        if self.may_be_cut_short:
            drawn = f"the strongest {drawn}"
        return f"{every_pair}. Identical texts are one dot with their count, so it draws {drawn}"

    def key(self) -> list[tuple[str, int]]:
        """The name and colour of each group that has a linked dot."""
        colouring = self.colouring
        groups = {int(colouring.groups[dot.position]) for dot in self.dots if dot.is_linked}
        return [(colouring.names[group], colouring.colours[group]) for group in sorted(groups) if group >= 0]


def threshold_of(selection: Selection) -> float:
    """The request's threshold or, where it has none, one that leaves about an edge for each document."""
    threshold = selection.comparison.checked_threshold(selection.request.min_score)
    if threshold is None:
        return usual_threshold(selection.survey.spread, len(selection.corpus))
    return threshold


def _colouring(selection: Selection, group_column: str | None, k: int | None) -> Colouring:
    if group_column is not None:
        return Colouring.by_column(selection, group_column)
    if selection.request.sets is not None:
        return Colouring.by_set(selection)
    if selection.is_too_large_for_all_pairs:
        return Colouring.by_nothing(selection)
    return theme_colouring(selection, k)


def _edges(network: Network, threshold: float, centre_of: dict[int, Point]) -> list[Edge]:
    pairs = network.edges(threshold)
    edges = []
    for number, score in enumerate(pairs.scores.tolist()):
        first = int(pairs.first[number])
        second = int(pairs.second[number])
        width = 0.5 + 2.5 * float(network.strengths[number]) ** 2
        edges.append(Edge(first, second, score, (centre_of[first], centre_of[second]), width))
    return edges


def _labels(dots: list[Dot], corpus: Corpus) -> dict[int, Label]:
    """Each label goes above, below or beside its dot: in the first place where it covers no label and no dot.

    A box is its centre and its half size. Two overlap where, both ways, their centres are nearer than the halves' sum.
    """
    centres = np.array([dot.centre for dot in dots]).reshape(-1, 2)
    halves = np.array([(dot.radius, dot.radius) for dot in dots]).reshape(-1, 2)
    label_of = {}
    for dot in dots:
        text = corpus.short(corpus.ids[dot.position], _LONGEST_LABEL)
        if dot.count_of_texts > 1:
            opening = first_line(corpus.texts[dot.position], _LONGEST_LABEL)
            text = f"{opening} ×{dot.count_of_texts:,}"
        half = np.array([cell_len(text) * _LETTER_WIDTH, LABEL_SIZE]) / 2
        reach = half + dot.radius + 1
        for direction in ((0, -1), (0, 1), (1, 0), (-1, 0)):
            centre = dot.centre + reach * direction
            overlaps = (np.abs(centres - centre) < halves + half).all(axis=1)
            is_inside = (centre >= half).all() and (centre + half <= SIDE).all()
            if is_inside and not overlaps.any():
                label_of[dot.position] = Label(text, (float(centre[0]), float(centre[1])))
                centres = np.vstack([centres, centre])
                halves = np.vstack([halves, half])
                break
    return label_of
