"""Discount what all the embeddings of a corpus share, as idf does for words."""

from dataclasses import dataclass

import numpy as np

from simcore.embedding.unit_vectors import unit_rows

# The mean of this many documents is half trusted.
_FEW_DOCUMENTS = 10


@dataclass(frozen=True)
class Centre:
    """A share of the corpus's mean embedding m: min(1/2, 1 - |m|²) × D / (D + 10) of it, for D documents.

    The whole mean would make half of all cosines negative. 1 - |m|² is the corpus's variance, so drafts of one
    text stay alike. And the mean of a few documents says little.
    """

    shift: np.ndarray

    @classmethod
    def fit(cls, vectors: np.ndarray) -> "Centre":
        """Find the centre of a corpus's unit vectors. Blank documents, whose vectors are zero, do not count."""
        count = int(vectors.any(axis=1).sum())
        mean = vectors.sum(axis=0, dtype=np.float64) / max(count, 1)
        variance = 1 - mean @ mean
        share = np.clip(variance, 0, 0.5) * count / (count + _FEW_DOCUMENTS)
        return cls((share * mean).astype(np.float32))

    def subtract_from(self, vectors: np.ndarray) -> np.ndarray:
        """The unit vectors that are compared. Those of blank documents stay zero."""
        is_filled = vectors.any(axis=-1, keepdims=True)
        return unit_rows(np.where(is_filled, vectors - self.shift, 0))

    def subtract_from_parts(self, parts: np.ndarray, vector: np.ndarray) -> np.ndarray:
        """Turn parts of a unit vector into parts of the centred one.

        Each bears as much of the shift as it gives of the vector's length, so all of them together bear it once.
        """
        shares = parts @ vector
        length = np.linalg.norm(vector - self.shift)
        return (parts - np.outer(shares, self.shift)) / (length or 1)
