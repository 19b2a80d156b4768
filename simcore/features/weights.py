"""TF-IDF weights, and each document's top N words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simcore.runtime.lazy import cached_property


class Formula(NamedTuple):
    """A formula as it is printed in the methods paragraph, and as it is computed."""

    printed: str
    compute: Callable[..., np.ndarray]


TF = {
    "log": Formula("1 + ln count", lambda count, length: 1 + np.log(count)),
    "share": Formula("count ÷ words in the text", lambda count, length: count / length),
    "binary": Formula("1", lambda count, length: np.ones(len(count))),
    "count": Formula("count", lambda count, length: count.astype(float)),
}

IDF = {
    "smooth": Formula("ln((D + 1) ÷ df)", lambda df, documents: np.log((documents + 1) / df)),
    "textbook": Formula("ln(D ÷ df)", lambda df, documents: np.log(documents / df)),
    "sklearn": Formula("ln((D + 1) ÷ (df + 1)) + 1", lambda df, documents: np.log((documents + 1) / (df + 1)) + 1),
    "none": Formula("1", lambda df, documents: np.ones(len(df))),
}


@dataclass(frozen=True)
class Weighting:
    """What the corpus says about each term: `df` of its `corpus_size` documents have it."""

    tf_name: str
    idf_name: str
    corpus_size: int
    df: np.ndarray

    @classmethod
    def fit(cls, counts: sparse.csr_array, tf: str, idf: str) -> "Weighting":
        """Learn the terms' rarity from a corpus's counts. `tf` and `idf` name the formulas."""
        corpus_size, term_count = counts.shape
        df = np.bincount(counts.indices, minlength=term_count)
        return cls(tf, idf, corpus_size, df)

    @property
    def tf_formula(self) -> Formula:
        """How a count becomes a term frequency."""
        return TF[self.tf_name]

    @property
    def idf_formula(self) -> Formula:
        """How a document frequency becomes a rarity."""
        return IDF[self.idf_name]

    @cached_property
    def idf(self) -> np.ndarray:
        """Each term's inverse document frequency. Samples may miss a word of the corpus, which then has df 0."""
        return self.idf_formula.compute(np.maximum(self.df, 1), self.corpus_size)

    def weigh_unknown(self, counts: np.ndarray, length: int) -> np.ndarray:
        """The weights of words that the corpus lacks. Each is as rare as a word that one document has."""
        tf = self.tf_formula.compute(counts, length)
        idf = self.idf_formula.compute(np.ones(1), self.corpus_size)
        return tf * idf


@dataclass(frozen=True)
class Weights:
    """The counts of some texts, and their weights. `lengths` has each text's number of words.

    An entry is one term of one text. `tf`, `values` and `places` have a number for each entry, in the order of
    `counts.data`:

        texts         "a b b", "b c"
        entry_rows    0  0  1  1
        entry_terms   0  1  1  2
        counts.data   1  2  1  1
    """

    counts: sparse.csr_array
    lengths: np.ndarray
    weighting: Weighting

    def take(self, rows: np.ndarray) -> "Weights":
        """Some of the texts, still with the whole corpus's idf."""
        return replace(self, counts=self.counts[rows], lengths=self.lengths[rows])

    @property
    def distinct_terms(self) -> np.ndarray:
        """How many different terms each text has."""
        return np.diff(self.counts.indptr)

    @property
    def entry_rows(self) -> np.ndarray:
        """The text that each entry is in."""
        return self.for_each_entry(np.arange(len(self.lengths)))

    @property
    def entry_terms(self) -> np.ndarray:
        """The term that each entry counts."""
        return self.counts.indices

    def for_each_entry(self, value_of_text: np.ndarray) -> np.ndarray:
        """Repeat each text's value once for each of its entries."""
        return np.repeat(value_of_text, self.distinct_terms)

    def as_matrix(self, entry_values: np.ndarray) -> sparse.csr_array:
        """Texts by terms, holding those of the values that are not 0."""
        matrix = sparse.csr_array((entry_values, self.counts.indices, self.counts.indptr), self.counts.shape)
        if not entry_values.all():
            matrix = matrix.copy()
            matrix.eliminate_zeros()
        return matrix

    @property
    def tf(self) -> np.ndarray:
        """Each entry's term frequency."""
        return self.weighting.tf_formula.compute(self.counts.data, self.for_each_entry(self.lengths))

    @cached_property
    def values(self) -> np.ndarray:
        """Each entry's weight, tf × idf."""
        return self.tf * self.weighting.idf[self.entry_terms]

    @cached_property
    def most_terms(self) -> int:
        """The most distinct terms in one text, which is the N at which all words count."""
        return int(self.distinct_terms.max())

    @cached_property
    def places(self) -> np.ndarray:
        """Each entry's place in its text, from 0: heaviest first, and equal weights in code point order.

        entry_rows   0    0    0    1    1
        values       0.2  0.9  0.2  0.5  0.7
        places       1    0    2    1    0
        """
        distinct_weights, weight_of_entry = np.unique(self.values, return_inverse=True)
        # Weights that differ only by rounding error are equal.
        to_12_digits = np.array([float(f"{weight:.11e}") for weight in distinct_weights.tolist()])
        _, lightness_of_weight = np.unique(-to_12_digits, return_inverse=True)
        lightness = lightness_of_weight[weight_of_entry]

        rows = self.entry_rows
        order = np.argsort(rows * len(distinct_weights) + lightness, kind="stable")
        first_entries = self.counts.indptr[rows]
        places = np.empty(len(order), dtype=np.int32)
        places[order] = np.arange(len(order)) - first_entries
        return places

    def is_in_top(self, top_n: int | None) -> np.ndarray:
        """Which entries are among their text's N heaviest. None takes all."""
        if top_n is None or top_n >= self.most_terms:
            return np.ones(self.counts.nnz, dtype=bool)
        return self.places < top_n
