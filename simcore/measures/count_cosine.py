"""The cosine of two texts' raw counts."""

import numpy as np

from simcore.features.weights import Weights
from simcore.measures.cosine import Cosine


class CountCosine(Cosine):
    """The weights only pick the top N words."""

    label = "Count-cosine: raw counts"
    definition = "the cosine of the two documents' raw counts"

    def values(self, weights: Weights) -> np.ndarray:
        """The counts."""
        return weights.counts.data.astype(float)
