"""Which pairs are wanted. No work is spent on the others."""

from dataclasses import dataclass

import numpy as np

from simcore.engine.grid import NO_PLACE, Grid

NO_GROUP = -1


@dataclass(frozen=True)
class Region:
    """Column j is scored against the rows from `starts[j]` up to `stops[j]`.

    `rows` and `columns` give each one's position in the corpus. A document that is scored against several stretches
    of rows is a column for each. With five documents in groups a a b b b:

        all pairs     across        within
        . x x x x     . . x x x     . x . . .
        . . x x x     . . x x x     . . . . .
        . . . x x     . . . . .     . . . x x
        . . . . x     . . . . .     . . . . x
        . . . . .     . . . . .     . . . . .
    """

    rows: np.ndarray
    columns: np.ndarray
    starts: np.ndarray
    stops: np.ndarray

    @property
    def pair_count(self) -> int:
        """How many pairs there are."""
        return int((self.stops - self.starts).sum())

    @property
    def is_square(self) -> bool:
        """Whether the rows and the columns are the same documents."""
        return self.rows is self.columns


def all_pairs(size: int) -> Region:
    """Every pair of this many documents, once."""
    everyone = np.arange(size)
    return Region(everyone, everyone, starts=np.zeros(size, dtype=int), stops=everyone)


def rectangle(rows: np.ndarray, columns: np.ndarray) -> Region:
    """Each of the documents at `rows` against each of those at `columns`."""
    return Region(rows, columns, starts=np.zeros(len(columns), dtype=int), stops=np.full(len(columns), len(rows)))


def across_groups(groups: np.ndarray) -> Region:
    """The pairs whose documents are in different groups. `groups` has a number for each document, or NO_GROUP."""
    documents, group_starts = _sorted_by_group(groups)
    # The first group is only ever rows, and the last only columns.
    has_earlier_groups = group_starts > 0
    stops = group_starts[has_earlier_groups]
    rows = documents[: stops.max(initial=0)]
    return Region(rows, documents[has_earlier_groups], starts=np.zeros(len(stops), dtype=int), stops=stops)


def within_groups(groups: np.ndarray) -> Region:
    """The pairs whose documents are in one group."""
    documents, group_starts = _sorted_by_group(groups)
    return Region(documents, documents, starts=group_starts, stops=np.arange(len(documents)))


def grid_within_groups(grid: Grid, groups: np.ndarray) -> Region:
    """The pairs of a row and a column of the grid that are in one group, each once.

    In each group, the rows that are also columns come last, and as columns they stop short of themselves. With one
    group, the rows 0 1 2 and the columns 1 2 3:

            1 2 3
        0   x x x
        1   . x x
        2   . . x
    """
    rows = _having_group(grid.rows, groups)
    is_also_column = grid.column_places[rows] != NO_PLACE
    rows = rows[np.lexsort((is_also_column, groups[rows]))]
    columns = _having_group(grid.columns, groups)

    starts = np.searchsorted(groups[rows], groups[columns])
    group_ends = np.searchsorted(groups[rows], groups[columns], side="right")
    own_places = Grid(rows, columns, grid.corpus_size).row_places[columns]
    stops = np.where(own_places == NO_PLACE, group_ends, own_places)
    return _of_stretches(rows, columns, starts, stops)


def grid_across_groups(grid: Grid, groups: np.ndarray) -> Region:
    """The pairs of a row and a column of the grid that are in different groups, each once.

    The rows that are also columns stand below the others, and each part is in order of group. So a column of
    group b has three stretches. It leaves the third to the later groups if it is a row too.

        rows        a b c | a b c
        stretches   1 . 2   2 . 3
    """
    rows = _having_group(grid.rows, groups)
    rows = rows[np.argsort(groups[rows], kind="stable")]
    is_also_column = grid.column_places[rows] != NO_PLACE
    upper = rows[~is_also_column]
    lower = rows[is_also_column]
    columns = _having_group(grid.columns, groups)

    own_upper_start = np.searchsorted(groups[upper], groups[columns])
    own_upper_stop = np.searchsorted(groups[upper], groups[columns], side="right")
    own_lower_start = len(upper) + np.searchsorted(groups[lower], groups[columns])
    own_lower_stop = len(upper) + np.searchsorted(groups[lower], groups[columns], side="right")
    last_stop = np.where(grid.row_places[columns] == NO_PLACE, len(rows), own_lower_stop)

    starts = np.concatenate([np.zeros(len(columns), dtype=int), own_upper_stop, own_lower_stop])
    stops = np.concatenate([own_upper_start, own_lower_start, last_stop])
    return _of_stretches(np.concatenate([upper, lower]), np.tile(columns, 3), starts, stops)


def _having_group(documents: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return documents[groups[documents] != NO_GROUP]


def _of_stretches(rows: np.ndarray, columns: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> Region:
    """Columns with no rows are dropped, and those with like stretches put together, so that tiles waste little."""
    order = np.lexsort((stops, starts))
    order = order[starts[order] < stops[order]]
    return Region(rows, columns[order], starts[order], stops[order])


def _sorted_by_group(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The documents that have a group, group by group, and where each one's group starts in that order.

    groups         1  0  -1  1  0
    documents      1  4  0  3
    group starts   0  0  2  2
    """
    grouped = np.flatnonzero(groups != NO_GROUP)
    documents = grouped[np.argsort(groups[grouped], kind="stable")]
    sorted_groups = groups[documents]
    return documents, np.searchsorted(sorted_groups, sorted_groups)
