"""Which documents are the rows of a table, and which its columns."""

from dataclasses import dataclass

import numpy as np

from simcore.runtime.lazy import cached_property

NO_PLACE = -1


@dataclass(frozen=True, eq=False)
class Grid:
    """`rows` and `columns` are positions in a corpus of `corpus_size` documents. A document may be in both.

    With five documents:

        rows         3   1
        row_places  -1   1  -1   0  -1
    """

    rows: np.ndarray
    columns: np.ndarray
    corpus_size: int

    @classmethod
    def square(cls, order: np.ndarray) -> "Grid":
        """All the documents on both axes, in this order."""
        return cls(order, order, len(order))

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows and columns there are."""
        return len(self.rows), len(self.columns)

    @property
    def cell_count(self) -> int:
        """Rows times columns."""
        return len(self.rows) * len(self.columns)

    @cached_property
    def row_places(self) -> np.ndarray:
        """For each document of the corpus, the row that it is, or NO_PLACE."""
        return self._places_along(self.rows)

    @cached_property
    def column_places(self) -> np.ndarray:
        """The same for columns."""
        return self._places_along(self.columns)

    @cached_property
    def in_both(self) -> np.ndarray:
        """The positions of the documents that are both a row and a column."""
        return self.rows[self.column_places[self.rows] != NO_PLACE]

    @cached_property
    def documents(self) -> np.ndarray:
        """The positions of those that are either, in the corpus's order."""
        return np.union1d(self.rows, self.columns)

    def has_cell(self, first: int, second: int) -> bool:
        """Whether the first of these positions is a row, and the second a column."""
        return bool(self.row_places[first] != NO_PLACE and self.column_places[second] != NO_PLACE)

    def transposed(self) -> "Grid":
        """With the rows as columns."""
        return Grid(self.columns, self.rows, self.corpus_size)

    def _places_along(self, axis: np.ndarray) -> np.ndarray:
        places = np.full(self.corpus_size, NO_PLACE)
        places[axis] = np.arange(len(axis))
        return places
