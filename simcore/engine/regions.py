"""Which pairs are wanted. No work is spent on the others."""

from dataclasses import dataclass

import numpy as np

NO_GROUP = -1


@dataclass(frozen=True)
class Region:
    """Column j is scored against the rows from `starts[j]` up to `stops[j]`.

    `rows` and `columns` give each one's position in the corpus. With five documents in groups a a b b b:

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
