"""Joining clusters that are pieces of one theme.

k-means likes clusters of equal size, so it cuts up a large theme before it sets a small one apart. Asking it for
too many, and joining the pieces, finds both.
"""

import numpy as np

from simcore.results.clustering.partition import Partition

# Two clusters are one theme if their texts are at least this much as alike across them as within them.
_SAME_THEME = 0.5
_BACKGROUND_QUANTILE = 0.1


def joined(partition: Partition, fewest: int = 2, least_kinship: float = _SAME_THEME) -> Partition:
    """Join the two clusters that are most akin, again and again, while they are akin enough and more than `fewest`."""
    if partition.k <= fewest:
        return partition
    pieces = _Pieces(partition)
    kinship = np.array([pieces.kinship(cluster) for cluster in range(partition.k)])
    for _ in range(partition.k - fewest):
        kept, gone = divmod(int(kinship.argmax()), partition.k)
        if kinship[kept, gone] < least_kinship:
            break
        pieces.join(kept, gone)
        kinship[gone] = kinship[:, gone] = -np.inf
        kinship[kept] = kinship[:, kept] = pieces.kinship(kept)
    if pieces.is_left.all():
        return partition
    return Partition.of(partition.points, pieces.cluster_of_piece[partition.labels])


class _Pieces:
    """The sizes of clusters, and the sums of the likeness of their pairs, as they are joined.

    Likeness is counted from the background, which is what even unrelated clusters have.
    """

    def __init__(self, partition: Partition) -> None:
        self.cluster_of_piece = np.arange(partition.k)
        self.is_left = np.ones(partition.k, dtype=bool)
        self._sizes = partition.sizes.astype(float)
        self._sums = partition.between - np.diag(self._sizes)
        means = self._sums / np.outer(self._sizes, self._sizes)
        self._background = np.quantile(means[np.triu_indices(partition.k, 1)], _BACKGROUND_QUANTILE)
        self._usual_within = np.median(partition.to_companions)

    def kinship(self, cluster: int) -> np.ndarray:
        """With each other cluster: the mean likeness across the two, over the geometric mean of that within each."""
        sizes = self._sizes
        pairs = sizes * (sizes - 1)
        within = np.where(pairs > 0, self._sums.diagonal() / np.maximum(pairs, 1), self._usual_within)
        within = np.maximum(within - self._background, 1e-6)
        across = self._sums[cluster] / (sizes[cluster] * sizes) - self._background

        kinship = across / np.sqrt(within[cluster] * within)
        kinship[cluster] = -np.inf
        kinship[~self.is_left] = -np.inf
        return kinship

    def join(self, kept: int, gone: int) -> None:
        """Put one cluster's members in another."""
        self._sums[kept] += self._sums[gone]
        self._sums[:, kept] += self._sums[:, gone]
        self._sizes[kept] += self._sizes[gone]
        self.cluster_of_piece[self.cluster_of_piece == gone] = kept
        self.is_left[gone] = False
