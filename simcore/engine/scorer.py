"""What the engine asks of a measure, and the sparse product that most measures are built on."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from scipy import sparse

# Given a range of rows, gives their scores against the columns that were prepared, as a new array.
Block = Callable[[slice], np.ndarray]


class Scorer(Protocol):
    """Scores some documents, the rows, against others or the same, the columns."""

    @property
    def multiplications(self) -> int:
        """Roughly the work of scoring every row against every column."""

    def against(self, columns: slice, compiled: bool) -> Block:
        """Prepare for a range of columns. `compiled` says whether the job is large enough for compiled loops."""


class SparseProduct:
    """A scorer whose scores are `rows @ columns.T`. Both matrices have a row for each document."""

    def __init__(self, rows: sparse.csr_array, columns: sparse.csr_array) -> None:
        self.rows = rows
        self.columns = columns
        self.uses_in_columns = np.bincount(columns.indices, minlength=columns.shape[1])

    @property
    def multiplications(self) -> int:
        """One for each time that a term is in both a row and a column, if rows use terms as often as columns do."""
        among_columns = int(self.uses_in_columns @ self.uses_in_columns)
        return among_columns * self.rows.shape[0] // self.columns.shape[0]

    def against(self, columns: slice, compiled: bool) -> Block:
        """See `Scorer`."""
        if compiled:
            from simcore.engine.compiled.product import prepare_product

            return prepare_product(self.rows, self.columns, columns, self.uses_in_columns)

        postings = _some_rows(self.columns, columns).T.tocsr()

        def block(rows: slice) -> np.ndarray:
            return (_some_rows(self.rows, rows) @ postings).toarray()

        return block


def _some_rows(matrix: sparse.csr_array, rows: slice) -> sparse.csr_array:
    """Slicing copies, which small jobs, done in one block, can do without."""
    if rows.stop - rows.start == matrix.shape[0]:
        return matrix
    return matrix[rows]
