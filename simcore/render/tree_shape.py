"""Where the parts of a dendrogram stand, on a page and in a file.

A *place* runs along the leaves: leaf i spans i to i + 1. A *rise* runs from 0 at the leaves to 1 at the last join.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore.render.colouring import NO_COLOUR, Colouring

if TYPE_CHECKING:
    from simcore.results.clusters import Tree

_FEW_LEAVES = 20
# A power below 1 gives more room to the low joins, which are the many.
_STRETCH = 0.7


class Branch(NamedTuple):
    """One join, as four (place, rise) corners: up from one side, across, and down to the other."""

    corners: list[tuple[float, float]]
    colour: int


class Band(NamedTuple):
    """The places of one cluster, which is numbered from 0."""

    cluster: int
    start: int
    end: int
    colour: int


@dataclass(frozen=True)
class TreeShape:
    """Rise 0 stands for the height `foot`, and rise 1 for the height `top`."""

    tree: "Tree"
    colouring: Colouring
    foot: float
    top: float

    @classmethod
    def of(cls, tree: "Tree", colouring: Colouring) -> "TreeShape":
        """Leaves hang from just under the lowest join or, if many, under the lowest tenth: below that is empty."""
        heights = tree.links[:, 2]
        low_join = heights.min()
        if tree.size > _FEW_LEAVES:
            low_join = np.quantile(heights, 0.1)
        foot = 0.9 * float(low_join)
        return cls(tree, colouring, foot, float(heights.max()))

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
        colours = [self.colouring.colour_of(position) for position in range(tree.size)]

        branches = []
        for join, (left, right) in enumerate(tree.links[:, :2].astype(int).tolist()):
            colour = NO_COLOUR
            if join < self.joins_in_clusters:
                colour = colours[left]
            colours.append(colour)
            places.append((places[left] + places[right]) / 2)

            rise = rises[tree.size + join]
            up = [(places[left], rises[left]), (places[left], rise)]
            down = [(places[right], rise), (places[right], rises[right])]
            branches.append(Branch(up + down, colour))
        return branches

    def bands(self) -> list[Band]:
        """The clusters, along the leaves."""
        cluster_of_leaf = self.colouring.groups[self.tree.order]
        clusters, starts, sizes = np.unique(cluster_of_leaf, return_index=True, return_counts=True)
        bands = []
        for cluster, start, size in zip(clusters.tolist(), starts.tolist(), sizes.tolist(), strict=True):
            bands.append(Band(cluster, start, start + size, self.colouring.colours[cluster]))
        return sorted(bands, key=lambda band: band.start)
