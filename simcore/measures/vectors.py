"""Texts as points in space, which is what clusters and the map are made from."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

# Cosines of embeddings spread far wider than those of words, so at equal weights the words would decide nothing.
_WORDS_TO_MEANING = 4


@dataclass(frozen=True)
class Vectors:
    """A row for each text, in two parts that stand side by side. Alike texts point the same way.

    `words` is mostly zeros, and `dense` is not. Either may have no columns. Where the columns of `dense` are
    z-scores, `terms` has the term that each stands for.
    """

    words: sparse.csr_array
    dense: np.ndarray
    terms: np.ndarray | None = None

    @classmethod
    def of_words(cls, words: sparse.csr_array) -> "Vectors":
        """Vectors with no dense part."""
        return cls(words, np.zeros((words.shape[0], 0)))

    @classmethod
    def of_z_scores(cls, z_scores: np.ndarray, terms: np.ndarray) -> "Vectors":
        """Vectors that say how far above or below the usual rate each text uses these terms."""
        return cls(sparse.csr_array((len(z_scores), 0)), z_scores, terms)

    def __len__(self) -> int:
        return len(self.dense)

    @property
    def squared_lengths(self) -> np.ndarray:
        """Of each row."""
        return self.words.power(2).sum(axis=1) + np.einsum("ij,ij->i", self.dense, self.dense)

    def take(self, rows: np.ndarray) -> "Vectors":
        """Some of the rows."""
        return Vectors(self.words[rows], self.dense[rows], self.terms)

    def scaled(self, factors: np.ndarray) -> "Vectors":
        """Each row times its factor, in single precision."""
        factors = factors.astype(np.float32)
        values = self.words.data.astype(np.float32) * np.repeat(factors, np.diff(self.words.indptr))
        words = sparse.csr_array((values, self.words.indices, self.words.indptr), self.words.shape)
        return Vectors(words, self.dense.astype(np.float32) * factors[:, np.newaxis], self.terms)

    def at_unit_length(self) -> "Vectors":
        """Each row scaled to length 1. A row of zeros stays one."""
        lengths = np.sqrt(self.squared_lengths)
        return self.scaled(1 / np.where(lengths > 0, lengths, 1))

    def beside_meaning(self, embeddings: np.ndarray, mix: float) -> "Vectors":
        """These words, and the same texts' embeddings, which count for nothing at a mix of 0 and for all at 1."""
        word_weight = _WORDS_TO_MEANING * (1 - mix)
        return Vectors(self.at_unit_length().words * np.sqrt(word_weight), embeddings * np.sqrt(mix))
