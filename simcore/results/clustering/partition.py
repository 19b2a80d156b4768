"""Points divided into clusters, and how alike those are within and between them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simcore.measures.vectors import Vectors
from simcore.results.clustering.points import likeness_times
from simcore.results.membership import membership
from simcore.runtime.lazy import cached_property


@dataclass(frozen=True, eq=False)
class Partition:
    """`points` have length 1, so their likeness is their cosine. `labels` has every number from 0 to k − 1."""

    points: Vectors
    labels: np.ndarray

    @classmethod
    def of(cls, points: Vectors, labels: np.ndarray) -> "Partition":
        """From labels that may skip numbers."""
        _, without_gaps = np.unique(labels, return_inverse=True)
        return cls(points, without_gaps)

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many points each cluster has."""
        return np.bincount(self.labels)

    @property
    def k(self) -> int:
        """The number of clusters."""
        return len(self.sizes)

    @cached_property
    def _members(self) -> sparse.csr_array:
        return membership(self.labels, self.k)

    @cached_property
    def to_clusters(self) -> np.ndarray:
        """Points by clusters: the sum of a point's likeness to the members. It has 1 for the point itself."""
        return likeness_times(self.points, self._members.T)

    @property
    def to_own(self) -> np.ndarray:
        """That sum for each point's own cluster."""
        return self.to_clusters[np.arange(len(self.labels)), self.labels]

    @cached_property
    def between(self) -> np.ndarray:
        """Clusters by clusters: the sum of the likeness of each member of one to each of the other."""
        return (self._members @ self.to_clusters).astype(float)

    @property
    def lengths(self) -> np.ndarray:
        """The length of the sum of each cluster's points. Spherical k-means makes their total as large as it can."""
        return np.sqrt(np.maximum(self.between.diagonal(), 0))

    @property
    def to_companions(self) -> np.ndarray:
        """Each point's mean likeness to the others of its cluster, or 0 if there are none."""
        companions = self.sizes[self.labels] - 1
        return (self.to_own - 1) / np.maximum(companions, 1)

    @property
    def to_strangers(self) -> np.ndarray:
        """Each point's mean likeness to those outside its cluster, or 0 if there are none."""
        strangers = len(self.labels) - self.sizes[self.labels]
        return (self.to_clusters.sum(axis=1) - self.to_own) / np.maximum(strangers, 1)

    @property
    def surplus(self) -> float:
        """How much more likeness the pairs within clusters have than their texts' likeness to all would give them.

        It is 0 for one cluster, and for a cluster to each point. But for its unit, it is the modularity of the
        network of all pairs.
        """
        size = len(self.labels)
        if size < 2:
            return 0.0
        within = self.between.diagonal() - self.sizes
        to_all = (self.between.sum(axis=1) - self.sizes) / (size - 1)
        overall = to_all.sum() / size
        expected = (self.sizes - 1) * (2 * to_all - self.sizes * overall)
        return float((within - expected).sum())

    @property
    def silhouettes(self) -> np.ndarray:
        """How much nearer each point is to its own cluster than to the next, from -1 to 1, by 1 − cosine."""
        if self.k == 1:
            return np.zeros(len(self.labels))
        means = self.to_clusters / self.sizes.astype(np.float32)
        means[np.arange(len(self.labels)), self.labels] = -np.inf
        from_next = 1 - means.max(axis=1)
        from_own = 1 - self.to_companions
        widths = (from_next - from_own) / np.maximum(np.maximum(from_own, from_next), 1e-6)
        return np.where(self.sizes[self.labels] > 1, widths, 0)
