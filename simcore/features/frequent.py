"""A corpus's most frequent terms, and how much its documents vary in their use."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simcore.features.weights import Weights

# Equal shares can differ from their mean by rounding error, which is no variance.
_ROUNDING_ERROR = 1e-12


@dataclass(frozen=True, eq=False)
class FrequentTerms:
    """`terms` are term numbers, most frequent first. `means` and `deviations` are those of their shares.

    A term's share in a text is its count ÷ the text's length. A deviation of 0 is held as infinity, which makes
    every z-score of that term 0.
    """

    terms: np.ndarray
    means: np.ndarray
    deviations: np.ndarray
    document_count: int

    @classmethod
    def fit(cls, corpus: Weights, culling: float) -> "FrequentTerms":
        """Rank the terms that `culling` per cent of the documents have, by their uses and then in code point order.

        The deviation is the sample's, which divides by D − 1. Documents with nothing to count have no part in it.
        """
        document_count = int(np.count_nonzero(corpus.lengths))
        df = corpus.weighting.df
        entry_terms = corpus.entry_terms
        uses = np.bincount(entry_terms, corpus.counts.data, len(df))
        kept = np.flatnonzero((df > 0) & (100 * df >= culling * document_count))
        terms = kept[np.argsort(-uses[kept], kind="stable")]

        shares = corpus.counts.data / corpus.for_each_entry(corpus.lengths)
        means = np.bincount(entry_terms, shares, len(df)) / max(document_count, 1)
        squares_where_used = np.bincount(entry_terms, (shares - means[entry_terms]) ** 2, len(df))
        squares_where_unused = (document_count - df) * means**2
        deviations = np.sqrt((squares_where_used + squares_where_unused) / max(document_count - 1, 1))
        deviations[deviations <= _ROUNDING_ERROR * means] = np.inf
        return cls(terms, means[terms], deviations[terms], document_count)

    def __len__(self) -> int:
        return len(self.terms)

    @property
    def varying_count(self) -> int:
        """How many of the terms have any variance."""
        return int(np.isfinite(self.deviations).sum())

    def first(self, count: int | None) -> "FrequentTerms":
        """The most frequent of them."""
        return FrequentTerms(self.terms[:count], self.means[:count], self.deviations[:count], self.document_count)

    def shares(self, weights: Weights) -> sparse.csr_array:
        """Texts by these terms."""
        counts = weights.counts[:, self.terms].sorted_indices()
        lengths = np.repeat(weights.lengths, np.diff(counts.indptr))
        return sparse.csr_array((counts.data / lengths, counts.indices, counts.indptr), counts.shape)

    def z_scores(self, shares: sparse.csr_array) -> np.ndarray:
        """How many deviations each of those shares lies above its mean."""
        return (shares.toarray() - self.means) / self.deviations
