"""Families of documents, by Ward's linkage."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from simcore.checks import whole_number
from simcore.engine.matrix import full_matrix
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.membership import membership

MAX_CLUSTERED = 10_000
# Finding the optimal leaf order takes cubic time.
MAX_OPTIMALLY_ORDERED = 500
MOST_SUGGESTED = 20


@dataclass(frozen=True)
class Tree:
    """The dendrogram. `links` is SciPy's linkage matrix, and `suggested` the k with the best `silhouette`."""

    links: np.ndarray
    suggested: int
    silhouette: float = 0.0

    @property
    def size(self) -> int:
        """The number of documents."""
        return len(self.links) + 1

    @property
    def most_tried(self) -> int:
        """The suggestion is the best of the cuts from 2 clusters to this many."""
        return _most_tried(self.size)

    @property
    def order(self) -> np.ndarray:
        """The documents' positions, leaf by leaf."""
        if self.size == 1:
            return np.arange(1)
        return hierarchy.leaves_list(self.links)

    def cut(self, k: int | None = None) -> np.ndarray:
        """Each document's cluster. Clusters are numbered from 1 as they first appear in the corpus."""
        if k is None:
            k = self.suggested
        if whole_number("k", k) > self.size:
            raise SimcoreError(f"{self.size:,} documents cannot make {k:,} clusters. Give a smaller k.")
        return _cut(self.links, k)


def grow_tree(comparison: Comparison, top_n: int | None) -> Tree:
    """Ward's linkage on the measure's distances, which for a cosine are √(2 − 2 × score)."""
    size = len(comparison)
    if size > MAX_CLUSTERED:
        raise SimcoreError(
            f"Clustering takes up to {MAX_CLUSTERED:,} documents, and these are {size:,}. "
            "Filter them by a column first (under Arrange, or with --only)."
        )
    distances = _distances(comparison, top_n)
    if size == 1:
        return Tree(np.empty((0, 4)), suggested=1)
    links = _ward(distances, comparison, is_ordered=size <= MAX_OPTIMALLY_ORDERED)

    suggested = 1
    best_fit = 1e-9
    for k in range(2, _most_tried(size) + 1):
        fit = _silhouette(distances, _cut(links, k) - 1)
        if fit > best_fit:
            suggested = k
            best_fit = fit
    return Tree(links, suggested, best_fit)


def links_at(comparison: Comparison, top_n: int | None) -> np.ndarray:
    """The joins of `grow_tree`, without the work of ordering or cutting them."""
    return _ward(_distances(comparison, top_n), comparison, is_ordered=False)


def _distances(comparison: Comparison, top_n: int | None) -> np.ndarray:
    distances = comparison.scale.as_distances(full_matrix(comparison.job(top_n)))
    np.fill_diagonal(distances, 0)
    return distances


def _ward(distances: np.ndarray, comparison: Comparison, *, is_ordered: bool) -> np.ndarray:
    """Ward's linkage needs straight-line distances. Burrows's Delta is not one, but its square root is."""
    condensed = squareform(distances, checks=False)
    if comparison.scale.is_distance:
        condensed = np.sqrt(condensed)
    return hierarchy.linkage(condensed, "ward", optimal_ordering=is_ordered)


def _most_tried(size: int) -> int:
    return min(MOST_SUGGESTED, size - 1)


def _cut(links: np.ndarray, k: int) -> np.ndarray:
    size = len(links) + 1
    if k == size:
        return np.arange(1, k + 1)
    # Cutting by the order of the merges, not by their heights, gives k clusters even where heights tie.
    merge_numbers = np.arange(len(links), dtype=float)
    last_merge = size - 1 - k
    labels = hierarchy.fcluster(links, last_merge, "monocrit", monocrit=merge_numbers)
    numbers, _ = pd.factorize(labels)
    return numbers + 1


def _silhouette(distances: np.ndarray, clusters: np.ndarray) -> float:
    """The mean over documents of how much nearer each is to its own cluster than to the next, from -1 to 1."""
    everyone = np.arange(len(clusters))
    sizes = np.bincount(clusters)
    sums_to_clusters = membership(clusters, len(sizes)) @ distances
    companions = sizes[clusters] - 1
    to_own = sums_to_clusters[clusters, everyone] / np.maximum(companions, 1)

    sums_to_clusters[clusters, everyone] = np.inf
    to_next = (sums_to_clusters / sizes[:, None]).min(axis=0)
    widths = (to_next - to_own) / np.maximum(np.maximum(to_own, to_next), 1e-12)
    return float(np.mean(np.where(companions > 0, widths, 0)))
