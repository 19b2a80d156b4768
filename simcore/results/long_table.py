"""A table that is made a few rows at a time, so that it can be written without ever being held."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.results.own_table import check_characters, lengths_of, with_texts
from simcore.runtime import progress

PART_CELLS = 1_000_000
_CHARACTERS_IN_A_CELL = 16


@dataclass(frozen=True)
class LongTable:
    """`take` makes the rows in a slice. A row takes about as much memory as `row_cells` numbers.

    Where it `is_matrix`, every column is of scores, and the rows' ids are the index of what `take` gives.
    `prepare` does the long work that all rows share, such as sorting, unless that is done already.
    """

    row_count: int
    row_cells: int
    take: Callable[[slice], pd.DataFrame]
    is_matrix: bool = False
    prepare: Callable[[], object] = lambda: None

    @classmethod
    def of(cls, table: pd.DataFrame) -> "LongTable":
        """A table that is already made. Its text, which is several times larger, is still written in parts."""
        return cls(len(table), table.shape[1], lambda rows: table.iloc[rows])

    def parts(self, task: str = "Writing") -> Iterator[pd.DataFrame]:
        """All the rows, in order. There is always a first part, which has the columns even if it has no row."""
        self.prepare()
        height = max(PART_CELLS // max(self.row_cells, 1), 1)
        for start in range(0, max(self.row_count, 1), height):
            stop = min(start + height, self.row_count)
            with progress.unheard():  # A part's own steps would run from 0 to 100% again and again.
                part = self.take(slice(start, stop))
            yield part
            progress.report(task, stop, self.row_count)

    def first(self, row_count: int) -> "LongTable":
        """The table without its later rows, which are then never made."""
        return replace(self, row_count=min(row_count, self.row_count))

    def with_texts(self, corpus: Corpus, id_columns: list[str], uses: np.ndarray) -> "LongTable":
        """See `own_table.with_texts`. `uses` says how often each document is named in those columns."""
        lengths = lengths_of(corpus.texts)
        check_characters(self.row_count, int(lengths @ uses))
        longest = int(lengths[uses > 0].max(initial=0))
        cells_of_a_document = longest // _CHARACTERS_IN_A_CELL + corpus.metadata.shape[1] + 1

        def take(rows: slice) -> pd.DataFrame:
            return with_texts(self.take(rows), corpus, id_columns)

        return replace(self, row_cells=self.row_cells + len(id_columns) * cells_of_a_document, take=take)
