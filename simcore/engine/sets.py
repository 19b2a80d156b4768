"""The sets of documents that close pairs connect."""

import threading

import numpy as np
from scipy import sparse

from simcore.engine.job import Job
from simcore.engine.pairs import pairs_from
from simcore.engine.sweep import Tile, sweep


def connected_sets(job: Job, corpus_size: int, min_score: float | None) -> np.ndarray:
    """A label for each document, shared by those that pairs as alike as `min_score` connect."""
    joiner = _Joiner(job, corpus_size, min_score)
    sweep(job, [joiner])
    joiner.merge()
    return joiner.labels


class _Joiner:
    """A reducer that merges sets as it goes, so that memory stays linear even where every pair is close."""

    def __init__(self, job: Job, corpus_size: int, min_score: float | None) -> None:
        self.labels = np.arange(corpus_size)
        self._region = job.region
        self._floor = job.scale.floor(min_score)
        self._links: list[np.ndarray] = []  # Each has two rows, of the labels that are to be joined.
        self._link_count = 0
        self._lock = threading.Lock()

    def __call__(self, tile: Tile) -> None:
        pairs = pairs_from(self._region, tile, self._floor)
        with self._lock:
            ends = self.labels[np.vstack([pairs.first, pairs.second])]
            links = ends[:, ends[0] != ends[1]]
            if links.size:
                self._links.append(links)
                self._link_count += links.shape[1]
            if self._link_count > len(self.labels):
                self.merge()

    def merge(self) -> None:
        """Give one label to the sets that the waiting links join."""
        from scipy.sparse.csgraph import connected_components  # It brings all of SciPy's linear algebra.

        if not self._links:
            return
        first, second = np.hstack(self._links)
        size = len(self.labels)
        graph = sparse.coo_array((np.ones(len(first), bool), (first, second)), (size, size))
        _, new_label_of_old = connected_components(graph, directed=False)
        self.labels = new_label_of_old[self.labels]
        self._links = []
        self._link_count = 0
