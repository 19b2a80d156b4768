"""Burrows's Delta: the mean distance between two texts' z-scores."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simcore.engine.scale import Scale
from simcore.engine.scorer import Block, Scorer
from simcore.features.documents import Documents
from simcore.features.frequent import FrequentTerms
from simcore.measures.delta import Delta

# Z-scores are made for this many cells at a time, since those of a large corpus would not fit in memory.
_MOST_CELLS = 2**20


class BurrowsDelta(Delta):
    """0 where two texts use every word equally often. Two long texts taken at random are about 1 apart."""

    label = "Burrows’s Delta: a distance"
    scale = Scale(0, 2, is_distance=True, is_open=True)
    definition = "Burrows's Delta, a distance: the mean absolute difference between the two documents' z-scores"

    def scorer(self, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """See `Measure`."""
        frequent = self.compared_terms(rows, top_n)
        row_shares = frequent.shares(rows.weights)
        column_shares = row_shares
        if columns is not rows:
            column_shares = frequent.shares(columns.weights)
        return _DistanceScorer(frequent, row_shares, column_shares)

    def parts(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The words that part the texts most add the most."""
        return np.abs(first - second)


@dataclass(frozen=True)
class _DistanceScorer:
    frequent: FrequentTerms
    row_shares: sparse.csr_array
    column_shares: sparse.csr_array

    @property
    def multiplications(self) -> int:
        return self.row_shares.shape[0] * self.column_shares.shape[0] * len(self.frequent)

    def against(self, columns: slice, compiled: bool) -> Block:
        column_shares = self.column_shares[columns]

        def block(rows: slice) -> np.ndarray:
            row_shares = self.row_shares[rows]
            sums = np.empty((row_shares.shape[0], column_shares.shape[0]))
            for some_columns in self._batches(column_shares):
                column_scores = self.frequent.z_scores(column_shares[some_columns])
                for some_rows in self._batches(row_shares):
                    row_scores = self.frequent.z_scores(row_shares[some_rows])
                    sums[some_rows, some_columns] = _summed_gaps(row_scores, column_scores, compiled)
            return sums / max(self.frequent.varying_count, 1)

        return block

    def _batches(self, shares: sparse.csr_array) -> list[slice]:
        step = _MOST_CELLS // (len(self.frequent) + 1) + 1
        return [slice(start, start + step) for start in range(0, shares.shape[0], step)]


def _summed_gaps(rows: np.ndarray, columns: np.ndarray, compiled: bool) -> np.ndarray:
    """Both ways add the terms in the same order, and so give the same bits."""
    if compiled:
        from simcore.measures.burrows_delta_loop import summed_gaps

        return summed_gaps(rows, columns)

    sums = np.zeros((len(rows), len(columns)))
    for in_rows, in_columns in zip(rows.T, np.ascontiguousarray(columns.T), strict=True):
        sums += np.abs(in_rows[:, None] - in_columns)
    return sums
