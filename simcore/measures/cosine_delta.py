"""Cosine Delta: the cosine of two texts' z-scores."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simcore.engine.scale import Scale
from simcore.engine.scorer import Block, Scorer, SparseProduct
from simcore.features.documents import Documents
from simcore.features.frequent import FrequentTerms
from simcore.features.weights import Weights
from simcore.measures.delta import Delta

# A squared length below this is rounding error: the text is the corpus's mean, and has no direction.
_NO_LENGTH = 1e-12


class CosineDelta(Delta):
    """1 where two texts depart from the corpus in the same ways, and -1 where in opposite ways."""

    label = "Cosine Delta: a likeness"
    scale = Scale(-1, 1)
    definition = "Cosine Delta as a similarity: the cosine of the two documents' z-scores, which is 1 − their distance"

    def scorer(self, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """See `Measure`."""
        frequent = self.compared_terms(rows, top_n)
        lifted_rows = _Lifted.of(rows.weights, frequent)
        lifted_columns = lifted_rows
        if columns is not rows:
            lifted_columns = _Lifted.of(columns.weights, frequent)
        return _CosineScorer(SparseProduct(lifted_rows.values, lifted_columns.values), lifted_rows, lifted_columns)

    def parts(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Positive where both texts are on the same side of the corpus's mean."""
        return first * second

    def z_scores(self, documents: Documents, top_n: int | None) -> np.ndarray:
        """A blank text has no habits, not even that of shunning every word."""
        z_scores = super().z_scores(documents, top_n)
        z_scores[documents.weights.lengths == 0] = 0
        return z_scores

    @property
    def effect_of_blank(self) -> str:
        """See `Measure`."""
        return "scores 0 against the others"


@dataclass(frozen=True)
class _Lifted:
    """Z-scores in a sparse matrix, so that many short texts take no more memory or time than their words need.

    All the texts that lack a word have the same z-score for it, −lift. So `values` = z + lift is 0 in all of them, and

        z·z′ = values·values′ + correction + correction′,   where   correction = lift·lift ÷ 2 − values·lift

    Most texts have a word whose lift would pass 1. It gets no lift, since a large one would cost precision.
    """

    values: sparse.csr_array
    corrections: np.ndarray
    unit_factors: np.ndarray

    @classmethod
    def of(cls, weights: Weights, frequent: FrequentTerms) -> "_Lifted":
        lifts = frequent.means / frequent.deviations
        is_common = lifts > 1
        every_text = sparse.csr_array(np.ones((len(weights.lengths), 1)))
        common_means = every_text @ sparse.csr_array([np.where(is_common, frequent.means, 0)])
        values = (frequent.shares(weights) - common_means).sorted_indices()
        values.data /= frequent.deviations[values.indices]
        lifts[is_common] = 0

        corrections = lifts @ lifts / 2 - values @ lifts
        squares = values.power(2).sum(axis=1) + 2 * corrections
        squares[weights.lengths == 0] = 0
        return cls(values, corrections, _unit_factors(squares))


def _unit_factors(squares: np.ndarray) -> np.ndarray:
    """What scales vectors of these squared lengths to length 1; 0 for those of no length."""
    has_length = squares > _NO_LENGTH
    factors = np.zeros(squares.shape)
    factors[has_length] = 1 / np.sqrt(squares[has_length])
    return factors


@dataclass(frozen=True)
class _CosineScorer:
    product: SparseProduct
    rows: _Lifted
    columns: _Lifted

    @property
    def multiplications(self) -> int:
        return self.product.multiplications

    def against(self, columns: slice, compiled: bool) -> Block:
        products_of = self.product.against(columns, compiled)

        def block(rows: slice) -> np.ndarray:
            scores = products_of(rows)
            scores += np.add.outer(self.rows.corrections[rows], self.columns.corrections[columns])
            scores *= np.outer(self.rows.unit_factors[rows], self.columns.unit_factors[columns])
            return np.clip(scores, -1, 1, out=scores)

        return block
