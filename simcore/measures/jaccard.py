"""The share of two texts' distinct words that both have."""

from typing import Any

import numpy as np

from simcore.engine.ratio import Formula
from simcore.features.weights import Weights
from simcore.measures.overlap import OverlapMeasure


def jaccard(in_both: Any, in_first: Any, in_second: Any) -> Any:
    """Words in both ÷ words in either. Two blank texts score 0."""
    in_either = in_first + in_second - in_both
    return in_both / np.maximum(in_either, 1.0)


class Jaccard(OverlapMeasure):
    """With every value 1, a dot product counts the shared words, and a squared length a text's words."""

    label = "Jaccard: words in common"
    definition = "the Jaccard index: words in both documents ÷ words in either"

    def values(self, weights: Weights) -> np.ndarray:
        """1 for each word that a text has."""
        return np.ones(weights.counts.nnz)

    @property
    def ratio(self) -> Formula:
        """See `OverlapMeasure`."""
        return jaccard
