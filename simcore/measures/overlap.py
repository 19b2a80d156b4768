"""What cosine and Jaccard share: each is a ratio of a dot product and two squared lengths, on the top N words."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simcore.engine.ratio import Formula, RatioScorer
from simcore.engine.scorer import Scorer, SparseProduct
from simcore.features.documents import Documents, Features
from simcore.features.weights import Weights
from simcore.measures.measure import Measure
from simcore.measures.sliders import TopWords
from simcore.measures.vectors import Vectors
from simcore.options import Options
from simcore.runtime.lazy import cached_property


@dataclass(frozen=True)
class SplitValues:
    """Some texts' values, split into the top N and the rest. For one text, with N = 2:

    whole   3  1  2  0
    top     3  0  2  0
    rest    0  1  0  0
    mask    1  0  1  0
    """

    weights: Weights
    values: np.ndarray
    is_top: np.ndarray

    @cached_property
    def whole(self) -> sparse.csr_array:
        """All the values."""
        return self.weights.as_matrix(self.values)

    @cached_property
    def top(self) -> sparse.csr_array:
        """Those in the top N."""
        if self.is_top.all():
            return self.whole
        return self.weights.as_matrix(self.values * self.is_top)

    @cached_property
    def rest(self) -> sparse.csr_array:
        """Those outside it."""
        return self.weights.as_matrix(self.values * ~self.is_top)

    @cached_property
    def rest_squared(self) -> sparse.csr_array:
        """The squares of those outside it."""
        return self.rest.power(2)

    @cached_property
    def mask(self) -> sparse.csr_array:
        """1 for each word in the top N."""
        return self.weights.as_matrix(self.is_top.astype(float))

    @cached_property
    def top_squares(self) -> np.ndarray:
        """The squared length of each text's top N."""
        return self.top.power(2).sum(axis=1)

    def top_beside_rest(self) -> sparse.csr_array:
        """`top` and `rest` side by side, with each text's entries still in the order of their terms."""
        text_count, term_count = self.weights.counts.shape
        columns = self.weights.entry_terms + np.int32(term_count) * ~self.is_top
        return sparse.csr_array((self.values, columns, self.weights.counts.indptr), (text_count, 2 * term_count))

    def whole_beside_top(self) -> sparse.csr_array:
        """`whole` and `top` side by side."""
        return sparse.hstack([self.whole, self.top], format="csr")


class OverlapMeasure(Measure):
    """A subclass says which values are compared, and by what ratio."""

    definition: str  # Completes "The word score is".
    why_no_reasons = "No word that is compared is in both texts, so the score is 0."
    counting_options = ("features",)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if not options.gram_rule.is_single_words:
            self.slider = TopWords(noun=options.gram_rule.short_noun)

    @abstractmethod
    def values(self, weights: Weights) -> np.ndarray:
        """What is compared: a value for each entry."""

    @property
    @abstractmethod
    def ratio(self) -> Formula:
        """The score, as a function of a dot product and two squared lengths."""

    def scorer(self, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """See `Measure`."""
        row_values = self._split(rows, top_n)
        column_values = row_values
        if columns is not rows:
            column_values = self._split(columns, top_n)
        if self._needs_the_rest(row_values, column_values):
            return self._union_scorer(row_values, column_values)
        return self.own_scorer(row_values, column_values)

    def own_scorer(self, rows: SplitValues, columns: SplitValues) -> Scorer:
        """Compares each text's own top N, so that its length is the same against every other text."""
        return RatioScorer(self.ratio, SparseProduct(rows.top, columns.top), rows.top_squares, columns.top_squares)

    def _union_scorer(self, rows: SplitValues, columns: SplitValues) -> Scorer:
        """Compares a pair on every word that is in either text's top N, by three products.

        The dot product is top·wholeᵀ + rest·topᵀ. A row's squared length against a column is that of its own top N,
        and of its other words that are in the column's top N: rest²·maskᵀ. A column's is the mirror of that.
        """
        dot = SparseProduct(rows.top_beside_rest(), columns.whole_beside_top())
        more_in_rows = SparseProduct(rows.rest_squared, columns.mask)
        more_in_columns = SparseProduct(rows.mask, columns.rest_squared)
        return RatioScorer(self.ratio, dot, rows.top_squares, columns.top_squares, (more_in_rows, more_in_columns))

    def reasons(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """Each word's term of the dot product."""
        values = self._split(documents, top_n)
        if self._needs_the_rest(values, values):
            return values.top[first] * values.whole[second] + values.rest[first] * values.top[second]
        return values.top[first] * values.top[second]

    def vectors(self, documents: Documents, top_n: int | None) -> Vectors:
        """The values of each text's own top N."""
        return Vectors.of_words(self._split(documents, top_n).top)

    def _split(self, documents: Documents, top_n: int | None) -> SplitValues:
        weights = documents.weights
        return SplitValues(weights, self.values(weights), weights.is_in_top(top_n))

    def _needs_the_rest(self, rows: SplitValues, columns: SplitValues) -> bool:
        """Whether a word outside one text's top N can count, by being in the other's."""
        has_rest = not (rows.is_top.all() and columns.is_top.all())
        return self.options.scope == "union" and has_rest

    def methods(self, features: Features, top_n: int | None) -> str:
        """See `Measure`."""
        tf = features.weighting.tf_formula.printed
        idf = features.weighting.idf_formula.printed
        if top_n is None:
            words = "all words"
        elif self.options.scope == "union":
            words = f"every word in either document's top {top_n:,} by weight, with ties in code point order"
        else:
            words = f"each document's own top {top_n:,} by weight, with ties in code point order"
        return (
            f"A word weighs tf × idf, with tf = {tf} and idf = {idf}, for D documents of which df contain it. "
            f"The word score is {self.definition}, on {words}."
        )

    def blank_documents(self, documents: Documents) -> dict[str, np.ndarray]:
        """See `Measure`."""
        weights = documents.weights
        return causes_of_blanks(weights, self.values(weights), self.options.gram_rule.noun)

    @property
    def effect_of_blank(self) -> str:
        """See `Measure`."""
        return "scores 0 against the others"


def causes_of_blanks(weights: Weights, values: np.ndarray, noun: str = "word") -> dict[str, np.ndarray]:
    """Which texts have no value but 0, by cause."""
    is_blank = weights.as_matrix(values).sum(axis=1) == 0
    has_words = weights.lengths > 0
    has_terms = weights.distinct_terms > 0
    weightless = "every word occurs in every document, so the textbook idf weighs it 0; the standard preset does not"
    return {
        f"there is no {noun} to count": ~has_words,
        "every word is a stop word or ignored": has_words & ~has_terms,
        weightless: has_terms & is_blank,
    }
