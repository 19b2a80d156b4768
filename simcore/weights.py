"""TF-IDF weights, and each document's top N words."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from simcore.runtime.lazy import cached_property

Formula = Callable[..., np.ndarray]

TF: dict[str, Formula] = {
    "log": lambda count, length: 1 + np.log(count),
    "share": lambda count, length: count / length,
    "binary": lambda count, length: np.ones(len(count)),
    "count": lambda count, length: count.astype(float),
}

IDF: dict[str, Formula] = {
    "smooth": lambda df, documents: np.log((documents + 1) / df),
    "textbook": lambda df, documents: np.log(documents / df),
    "sklearn": lambda df, documents: np.log((documents + 1) / (df + 1)) + 1,
    "none": lambda df, documents: np.ones(len(df)),
}


@dataclass(frozen=True)
class Weights:
    """Counts and how they are weighted. `tf`, `values` and `places` run parallel to `counts.data`."""

    counts: sparse.csr_array
    lengths: np.ndarray
    tf_formula: str
    documents: int
    df: np.ndarray
    idf: np.ndarray

    @classmethod
    def of(cls, counts: sparse.csr_array, lengths: np.ndarray, tf: str, idf: str) -> "Weights":
        df = np.bincount(counts.indices, minlength=counts.shape[1])
        return cls(counts, lengths, tf, counts.shape[0], df, IDF[idf](df, counts.shape[0]))

    def take(self, rows: np.ndarray) -> "Weights":
        """Some of the documents, still with the whole corpus's idf."""
        return replace(self, counts=self.counts[rows], lengths=self.lengths[rows])

    def followed_by(self, more: "Weights") -> "Weights":
        """With more documents at the end, which do not change the idf."""
        stacked = sparse.vstack([self.counts, more.counts], format="csr")
        return replace(self, counts=stacked, lengths=np.append(self.lengths, more.lengths))

    def per_entry(self, per_document: np.ndarray) -> np.ndarray:
        return np.repeat(per_document, np.diff(self.counts.indptr))

    def matrix(self, values: np.ndarray) -> sparse.csr_array:
        """Documents by terms, holding those of `values` that are not 0."""
        matrix = sparse.csr_array((values, self.counts.indices, self.counts.indptr), self.counts.shape)
        if not values.all():
            matrix = matrix.copy()
            matrix.eliminate_zeros()
        return matrix

    @property
    def tf(self) -> np.ndarray:
        return TF[self.tf_formula](self.counts.data, self.per_entry(self.lengths))

    @cached_property
    def values(self) -> np.ndarray:
        return self.tf * self.idf[self.counts.indices]

    @cached_property
    def longest(self) -> int:
        """The most distinct terms in one document: the N at which all words count."""
        return int(np.diff(self.counts.indptr).max())

    @cached_property
    def places(self) -> np.ndarray:
        """Each word's place in its document, from 0: heaviest first, then in code point order."""
        distinct, which = np.unique(self.values, return_inverse=True)
        to_12_digits = np.array([float(f"{weight:.11e}") for weight in distinct.tolist()])
        lightness = np.unique(-to_12_digits, return_inverse=True)[1][which]
        rows = self.per_entry(np.arange(len(self.lengths)))
        order = np.argsort(rows * len(distinct) + lightness, kind="stable")
        places = np.empty(len(order), dtype=np.int32)
        places[order] = np.arange(len(order)) - self.counts.indptr[rows]
        return places

    def top(self, top_n: int | None) -> np.ndarray:
        """Which entries are in their document's top N."""
        if top_n is None or top_n >= self.longest:
            return np.ones(self.counts.nnz, dtype=bool)
        return self.places < top_n
