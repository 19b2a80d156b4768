"""Where the parts of a network stand, on a page and in a file: in a square of SIDE, with y running down."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from simcore.corpus import Corpus
from simcore.render.colouring import Colouring
from simcore.results.network import Network, usual_threshold
from simcore.selection import Selection

SIDE = 700
LABEL_SIZE = 10
_MARGIN = 40
_NAMING_WORDS = 2
_LONGEST_LABEL = 14
_LETTER_WIDTH = 0.62 * LABEL_SIZE
_SMALLEST_RADIUS = 2.5
_LARGEST_RADIUS = 9

Point = tuple[float, float]


class Edge(NamedTuple):
    """A pair, by its documents' positions."""

    first: int
    second: int
    score: float
    ends: tuple[Point, Point]
    width: float


class Dot(NamedTuple):
    """A document, by its position. One with no edge stays in its place, faint."""

    position: int
    centre: Point
    is_linked: bool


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
    radius: float
    label_of: dict[int, Label]
    colouring: Colouring

    @classmethod
    def of(cls, selection: Selection, group_column: str | None = None, k: int | None = None) -> "NetworkShape":
        """The selection's strongest pairs, as far as they pass its threshold, coloured by a column or by k clusters."""
        threshold = threshold_of(selection)

        def lay_out() -> Network:
            return Network.of(selection.best_pairs, selection.comparison.scale)

        network = selection.remember("network", ["top_n", "pair_limit"], lay_out)
        points = (_MARGIN + network.points * (SIDE - 2 * _MARGIN)).round(1)
        centre_of = {node: (x, y) for node, (x, y) in zip(network.nodes.tolist(), points.tolist(), strict=True)}
        edges = _edges(network, threshold, centre_of)

        # The documents of the strongest pairs come first, and so have first choice of room for a label.
        linked = dict.fromkeys(position for edge in edges for position in (edge.first, edge.second))
        dot_of = {node: Dot(node, centre, is_linked=node in linked) for node, centre in centre_of.items()}

        radius = float(np.clip(70 / math.sqrt(max(len(centre_of), 1)), _SMALLEST_RADIUS, _LARGEST_RADIUS))
        label_of = _labels([dot_of[position] for position in linked], radius, selection.corpus)
        every_link = zip(network.pairs.first.tolist(), network.pairs.second.tolist(), strict=True)
        colouring = _colouring(selection, group_column, k).apart(every_link)
        return cls(threshold, edges[::-1], list(dot_of.values()), radius, label_of, colouring)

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
    if selection.is_too_large_to_draw:
        return Colouring.by_nothing(selection)
    return Colouring.by_cluster(selection, k, _NAMING_WORDS)


def _edges(network: Network, threshold: float, centre_of: dict[int, Point]) -> list[Edge]:
    pairs = network.edges(threshold)
    edges = []
    for number, score in enumerate(pairs.scores.tolist()):
        first = int(pairs.first[number])
        second = int(pairs.second[number])
        width = 0.5 + 2.5 * float(network.strengths[number]) ** 2
        edges.append(Edge(first, second, score, (centre_of[first], centre_of[second]), width))
    return edges


def _labels(dots: list[Dot], radius: float, corpus: Corpus) -> dict[int, Label]:
    """Each label goes above, below or beside its dot: in the first place where it covers no label and no dot.

    A box is its centre and its half size. Two overlap where, both ways, their centres are nearer than the halves' sum.
    """
    centres = np.array([dot.centre for dot in dots]).reshape(-1, 2)
    halves = np.full_like(centres, radius)
    label_of = {}
    for dot in dots:
        text = corpus.short(corpus.ids[dot.position], _LONGEST_LABEL)
        half = np.array([cell_len(text) * _LETTER_WIDTH, LABEL_SIZE]) / 2
        reach = half + radius + 1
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
