"""Which pairs of texts are to be aligned."""

import hashlib
from dataclasses import dataclass

import numpy as np

from simcore.runtime.lazy import cached_property

NOT_A_ROW = -1


@dataclass(frozen=True, eq=False)
class Wanted:
    """Text `columns[j]` is aligned with each of `rows[starts[j]:stops[j]]`, as in a region of the engine.

    No text is a row twice, and none is aligned with itself.
    """

    rows: np.ndarray
    columns: np.ndarray
    starts: np.ndarray
    stops: np.ndarray

    @classmethod
    def among(cls, texts: np.ndarray) -> "Wanted":
        """Every pair of these texts."""
        texts = np.unique(texts)
        return cls(texts, texts, np.zeros(len(texts), dtype=int), np.arange(len(texts)))

    @classmethod
    def between(cls, rows: np.ndarray, columns: np.ndarray) -> "Wanted":
        """Each of these rows with each of those columns."""
        return cls(rows, columns, np.zeros(len(columns), dtype=int), np.full(len(columns), len(rows)))

    @cached_property
    def digest(self) -> bytes:
        """The same for the same pairs, if they are given in the same way."""
        numbers = np.concatenate([[len(self.rows)], self.rows, self.columns, self.starts, self.stops])
        return hashlib.sha256(numbers.astype(np.int64).data).digest()

    def row_places(self, text_count: int) -> np.ndarray:
        """For each of so many texts, its place among the rows, or NOT_A_ROW."""
        places = np.full(text_count, NOT_A_ROW)
        places[self.rows] = np.arange(len(self.rows))
        return places

    def holds(self, first: np.ndarray, second: np.ndarray, text_count: int) -> np.ndarray:
        """Which of these pairs of texts are wanted, either way round."""
        row_places = self.row_places(text_count)
        # The rows of all the columns are laid on one line, where each column's stretch is a range of its own.
        width = len(self.rows) + 1
        lows = np.sort(self.columns * width + self.starts)
        highs = np.sort(self.columns * width + self.stops)
        is_held = np.zeros(len(first), dtype=bool)
        for row, column in ((first, second), (second, first)):
            points = column * width + row_places[row]
            is_held |= np.searchsorted(lows, points, side="right") > np.searchsorted(highs, points, side="right")
        return is_held
