"""Spherical k-means: begun along the leading directions, and finished on the points themselves."""

import numpy as np

from simcore.embedding.unit_vectors import unit_rows
from simcore.measures.vectors import Vectors
from simcore.results.clustering.directions import evened, leading_directions
from simcore.results.clustering.partition import Partition
from simcore.results.membership import membership

_MOST_DIRECTIONS = 128
_STARTS = 3
_CANDIDATES = 6
_MOST_ROUNDS = 20
# The work ends when fewer than this share of the points would move.
_SETTLED = 0.003
# The start is found on a sample of this many points, or of so many for each cluster if that is more.
_SAMPLE = 5_000
_SAMPLE_PER_CLUSTER = 50


def direction_count(k: int) -> int:
    """How many directions the start for k clusters looks along."""
    return min(k + k // 2 + 2, _MOST_DIRECTIONS)


def directions_for(points: Vectors, k: int, random: np.random.Generator) -> np.ndarray:
    """The directions for k clusters, which serve for fewer too."""
    return leading_directions(evened(points), direction_count(k), random)


def divide(points: Vectors, k: int, random: np.random.Generator, directions: np.ndarray | None = None) -> Partition:
    """The points in k clusters, or in fewer if they stand in fewer than k places."""
    if directions is None:
        directions = directions_for(points, k, random)
    directions = directions[:, : direction_count(k)]
    places = unit_rows(directions / np.sqrt(np.linalg.norm(directions, axis=0))).astype(np.float32)

    sample = places[: max(_SAMPLE, _SAMPLE_PER_CLUSTER * k)]
    starts = [_settle(sample, _spread_centres(sample, k, random)) for _ in range(_STARTS)]
    centres = max(starts, key=lambda centres: (sample @ centres.T).max(axis=1).sum())
    return refined(Partition.of(points, (places @ centres.T).argmax(axis=1)))


def _spread_centres(places: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: each centre is the best of a few points that are far from the centres so far."""
    chosen = [random.integers(len(places))]
    gaps = np.maximum(1 - places @ places[chosen[0]], 0)
    for _ in range(k - 1):
        running_total = np.cumsum(gaps, dtype=float)
        candidates = np.searchsorted(running_total, random.random(_CANDIDATES) * running_total[-1])
        gaps_with_each = np.clip(1 - places[candidates] @ places.T, 0, gaps)
        best = gaps_with_each.sum(axis=1).argmin()
        chosen.append(candidates[best])
        gaps = gaps_with_each[best]
    return places[chosen]


def _settle(places: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Lloyd's rounds: each point goes to its nearest centre, and each centre to the middle of its points."""
    labels = np.full(len(places), -1)
    for _ in range(_MOST_ROUNDS):
        nearest = (places @ centres.T).argmax(axis=1)
        if np.mean(nearest != labels) <= _SETTLED:
            break
        labels = nearest
        centres = unit_rows(membership(labels, len(centres)) @ places).astype(np.float32)
    return centres


def refined(partition: Partition) -> Partition:
    """Move points to the clusters that they would lengthen most, for as long as that lengthens the whole.

    A short text is much of its own cluster's weight on its rare words, so by nearness alone it would never leave.
    Here its own cluster is measured without it, as in Hartigan's method.
    """
    for _ in range(_MOST_ROUNDS):
        labels = _best_clusters(partition)
        moved = Partition(partition.points, labels)
        if moved.k < partition.k or not moved.sizes.all() or moved.lengths.sum() <= partition.lengths.sum():
            break
        is_settled = np.mean(labels != partition.labels) <= _SETTLED
        partition = moved
        if is_settled:
            break
    return partition


def _best_clusters(partition: Partition) -> np.ndarray:
    """For a sum s and a unit vector x, |s + x|² is |s|² + 2 s·x + 1, and |s − x|² is |s|² − 2 s·x + 1."""
    labels = partition.labels
    lengths = partition.lengths.astype(np.float32)
    gains = 2 * partition.to_clusters + (lengths**2 + 1)
    np.sqrt(np.maximum(gains, 0, out=gains), out=gains)
    gains -= lengths

    own_lengths = lengths[labels]
    without_itself = np.sqrt(np.maximum(own_lengths**2 - 2 * partition.to_own + 1, 0))
    gains[np.arange(len(labels)), labels] = own_lengths - without_itself
    return gains.argmax(axis=1)
