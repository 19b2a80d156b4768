"""Where the parts of a dendrogram stand, on a page and in a file.

A *place* runs along the leaves: leaf i spans i to i + 1. A *rise* runs from 0 at the leaves to 1 at the last join.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore.render.colouring import NO_COLOUR, Colouring
from simcore.render.picture import default_group
from simcore.results.stability import Stability, is_style, stability_of
from simcore.selection import Selection

if TYPE_CHECKING:
    from simcore.results.clusters import Tree

_FEW_LEAVES = 20
# With more leaves, there is no room for a number at each join.
_MOST_NUMBERED = 120
# A power below 1 gives more room to the low joins, which are the many.
_STRETCH = 0.7


class Branch(NamedTuple):
    """One join, as four (place, rise) corners: up from one side, across, and down to the other.

    `number` is how many trees agree with it, where that is shown.
    """

    corners: list[tuple[float, float]]
    colour: int
    is_shaky: bool = False
    number: str = ""

    @property
    def middle(self) -> tuple[float, float]:
        """Where its own stem starts."""
        (left, rise), (right, _) = self.corners[1:3]
        return (left + right) / 2, rise


class Band(NamedTuple):
    """The places of one cluster, which is numbered from 0."""

    cluster: int
    start: int
    end: int
    colour: int


@dataclass(frozen=True)
class TreeShape:
    """Rise 0 stands for the height `foot`, and rise 1 for the height `top`.

    `colouring` is that of the clusters. Where a `column` gives the `leaves` colours, the clusters have none.
    """

    tree: "Tree"
    colouring: Colouring
    foot: float
    top: float
    column: str | None
    leaves: Colouring
    stability: Stability | None

    @classmethod
    def of(cls, selection: Selection, colouring: Colouring, column: str | None = None) -> "TreeShape":
        """Leaves hang from just under the lowest join or, if many, under the lowest tenth: below that is empty.

        Under style, they take the colours of the best fitting column if none is named.
        """
        tree = selection.tree
        comparison = selection.comparison
        stability = selection.remember("stability", ["top_n"], lambda: stability_of(comparison, tree))
        if column is None and is_style(comparison):
            column = default_group(selection.corpus)
        leaves = colouring
        if column is not None:
            leaves = Colouring.by_column(selection, column)
            colouring = replace(colouring, colours=[NO_COLOUR] * len(colouring.colours))

        heights = tree.links[:, 2]
        low_join = heights.min()
        if tree.size > _FEW_LEAVES:
            low_join = np.quantile(heights, 0.1)
        foot = 0.9 * float(low_join)
        return cls(tree, colouring, foot, float(heights.max()), column, leaves, stability)

    @property
    def is_numbered(self) -> bool:
        """Whether each join says how many trees agree with it."""
        return self.stability is not None and self.tree.size <= _MOST_NUMBERED

    def key(self) -> list[tuple[str, int]]:
        """The values of the column, with their colours."""
        if self.column is None:
            return []
        key = list(zip(self.leaves.names, self.leaves.colours, strict=True))
        if (self.leaves.groups < 0).any():
            key.append(("no value", NO_COLOUR))
        return key

    def rises_of(self, heights: np.ndarray) -> np.ndarray:
        """The rises of joins at these heights."""
        extent = (self.top - self.foot) or 1
        return (np.maximum(heights - self.foot, 0) / extent) ** _STRETCH

    @property
    def joins_in_clusters(self) -> int:
        """Joins come lowest first, and this many are made before the cut."""
        return self.tree.size - len(self.colouring.names)

    @property
    def cut_rise(self) -> float:
        """Halfway between the last join inside a cluster and the first between clusters."""
        rises = [0, *self.rises_of(self.tree.links[:, 2]), 1.04]
        return (rises[self.joins_in_clusters] + rises[self.joins_in_clusters + 1]) / 2

    def branches(self) -> list[Branch]:
        """Nodes are numbered as SciPy has them: of 3 documents, 0 to 2 are the leaves, and 3 and 4 the joins."""
        tree = self.tree
        places = (np.argsort(tree.order) + 0.5).tolist()
        rises = [0.0] * tree.size + self.rises_of(tree.links[:, 2]).tolist()
        groups = self.leaves.groups.tolist()

        branches = []
        for join, (left, right) in enumerate(tree.links[:, :2].astype(int).tolist()):
            group = -1
            colour = NO_COLOUR
            if groups[left] == groups[right] >= 0:
                group = groups[left]
                colour = self.leaves.colours[group]
            groups.append(group)
            places.append((places[left] + places[right]) / 2)

            rise = rises[tree.size + join]
            up = [(places[left], rises[left]), (places[left], rise)]
            down = [(places[right], rise), (places[right], rises[right])]
            branches.append(self._with_stability(Branch(up + down, colour), join))
        return branches

    def _with_stability(self, branch: Branch, join: int) -> Branch:
        is_last = join == self.tree.size - 2  # It holds every document, so every tree has it.
        if self.stability is None or is_last:
            return branch
        branch = branch._replace(is_shaky=bool(self.stability.is_shaky[join]))
        if not self.is_numbered:
            return branch
        return branch._replace(number=str(self.stability.agreeing[join]))

    def bands(self) -> list[Band]:
        """The clusters, along the leaves."""
        cluster_of_leaf = self.colouring.groups[self.tree.order]
        clusters, starts, sizes = np.unique(cluster_of_leaf, return_index=True, return_counts=True)
        bands = []
        for cluster, start, size in zip(clusters.tolist(), starts.tolist(), sizes.tolist(), strict=True):
            bands.append(Band(cluster, start, start + size, self.colouring.colours[cluster]))
        return sorted(bands, key=lambda band: band.start)
