"""The cosine of two texts' weights."""

from typing import Any

import numpy as np
from scipy import sparse

from simcore.engine.ratio import Formula
from simcore.engine.scorer import Scorer, SparseProduct
from simcore.features.weights import Weights
from simcore.measures.overlap import OverlapMeasure, SplitValues

# Stands in for a squared length of 0, so that a blank text scores 0.
_TINY = 1e-300


def cosine(dot: Any, first_square: Any, second_square: Any) -> Any:
    """The cosine of two vectors, from their dot product and their squared lengths."""
    return dot / np.sqrt(np.maximum(first_square * second_square, _TINY))


class Cosine(OverlapMeasure):
    """1 where two texts weigh their words alike, and 0 where they share none."""

    label = "Cosine: weighted words"
    definition = "the cosine of the two documents' weights"

    def values(self, weights: Weights) -> np.ndarray:
        """tf × idf."""
        return weights.values

    @property
    def ratio(self) -> Formula:
        """See `OverlapMeasure`."""
        return cosine

    def own_scorer(self, rows: SplitValues, columns: SplitValues) -> Scorer:
        """Divide each text by its length once, beforehand. The cosine is then a plain product."""
        unit_rows = unit_length(rows.top)
        if columns is rows:
            return SparseProduct(unit_rows, unit_rows)
        return SparseProduct(unit_rows, unit_length(columns.top))


def unit_length(matrix: sparse.csr_array) -> sparse.csr_array:
    """The matrix with each row scaled to length 1."""
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    factors = 1 / np.sqrt(squares.sum(axis=1) + _TINY)
    values = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
