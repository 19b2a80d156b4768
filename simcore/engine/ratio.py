"""Scores that are a formula of a dot product and two squared lengths."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.engine.scorer import Block, SparseProduct

# Takes a dot product and the squared lengths of its two vectors. NumPy gives it arrays, and Numba single numbers.
Formula = Callable[[Any, Any, Any], Any]


@dataclass(frozen=True)
class RatioScorer:
    """`row_squares` and `column_squares` have each document's own squared length.

    Where a document's length depends on its partner, `more` gives what each pair adds: to the row's square, and to
    the column's.
    """

    formula: Formula
    dot: SparseProduct
    row_squares: np.ndarray
    column_squares: np.ndarray
    more: tuple[SparseProduct, SparseProduct] | tuple[()] = ()

    @property
    def multiplications(self) -> int:
        """See `Scorer`."""
        return sum(product.multiplications for product in (self.dot, *self.more))

    def against(self, columns: slice, compiled: bool) -> Block:
        """See `Scorer`."""
        dot_of = self.dot.against(columns, compiled)
        more_blocks = [product.against(columns, compiled) for product in self.more]
        apply = self._apply
        if compiled:
            apply = self._apply_compiled

        def block(rows: slice) -> np.ndarray:
            more = [more_of(rows) for more_of in more_blocks]
            return apply(dot_of(rows), self.row_squares[rows], self.column_squares[columns], more)

        return block

    def _apply(self, dot: np.ndarray, rows: np.ndarray, columns: np.ndarray, more: list[np.ndarray]) -> np.ndarray:
        rows = rows[:, None]
        if more:
            rows = rows + more[0]
            columns = columns + more[1]
        return self.formula(dot, rows, columns)

    def _apply_compiled(
        self, dot: np.ndarray, rows: np.ndarray, columns: np.ndarray, more: list[np.ndarray]
    ) -> np.ndarray:
        from simcore.engine.compiled.ratio import compiled_ratio

        apply = compiled_ratio(self.formula)
        if more:
            return apply(dot, rows, columns, more[0], more[1], True)
        return apply(dot, rows, columns, dot, dot, False)  # Arrays in both places let one compilation serve.
