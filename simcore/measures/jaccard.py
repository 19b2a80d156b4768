"""The share of two texts' distinct words that both have."""

import numpy as np

from simcore.features.weights import Weights
from simcore.measures.overlap import OverlapMeasure


class Jaccard(OverlapMeasure):
    """With every value 1, a dot product counts the shared words, and a squared length a text's words."""

    label = "Jaccard: words in common"
    definition = "the Jaccard index: words in both documents ÷ words in either"

    def values(self, weights: Weights) -> np.ndarray:
        """1 for each word that a text has."""
        return np.ones(weights.counts.nnz)

    def ratio(self, dot: np.ndarray, row_squares: np.ndarray, column_squares: np.ndarray) -> np.ndarray:
        """Words in both ÷ words in either."""
        in_either = row_squares
        in_either += column_squares
        in_either -= dot
        np.maximum(in_either, 1.0, out=in_either)  # Two blank texts score 0.
        dot /= in_either
        return dot
