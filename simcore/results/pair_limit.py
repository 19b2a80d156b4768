"""Keeping only some pairs: those across groups or within them, those of one set against another, or both."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.corpus import Corpus, number_groups
from simcore.engine import regions
from simcore.engine.grid import NO_PLACE, Grid
from simcore.engine.pairs import Pairs
from simcore.engine.regions import NO_GROUP, Region
from simcore.errors import SimcoreError
from simcore.results.sets import Sets, grid_of


class Batch(NamedTuple):
    """Some documents' positions, in the corpus's order, and a number for each: the side that it is on."""

    documents: np.ndarray
    sides: np.ndarray


class PairLimit(NamedTuple):
    """Pairs "across" or "within" the groups of a metadata column. A document with no value there is in none.

    With `sets`, a pair must also be of one of their rows and one of their columns. Where that is the only limit,
    `kind` and `column` are empty.
    """

    kind: str = ""
    column: str = ""
    sets: Sets | None = None

    @classmethod
    def of(cls, across: str | None, within: str | None, sets: Sets | None = None) -> "PairLimit | None":
        """From the two keywords of the public calls, and the sets that the analysis compares."""
        if across is not None and within is not None:
            raise SimcoreError("Both across and within are given. Give one of them.")
        if across is not None:
            return cls("across", across, sets)
        if within is not None:
            return cls("within", within, sets)
        if sets is not None:
            return cls(sets=sets)
        return None

    def region(self, corpus: Corpus) -> Region:
        """The pairs that are kept, each once."""
        groups = self.groups(corpus)
        if self.sets is None and self.kind == "across":
            return regions.across_groups(groups)
        if self.sets is None:
            return regions.within_groups(groups)
        if self.kind == "across":
            return regions.grid_across_groups(self.sets.grid(corpus), groups)
        return regions.grid_within_groups(self.sets.grid(corpus), groups)

    def groups(self, corpus: Corpus) -> np.ndarray:
        """A number for each document's group, or NO_GROUP. With no `kind`, all are in one group."""
        if not self.kind:
            return np.zeros(len(corpus), dtype=int)
        groups, _ = number_groups(corpus.column(self.column))
        return groups

    def keeps(self, corpus: Corpus, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Which of the pairs at these positions are kept. Either document of a pair may come first."""
        groups = self.groups(corpus)
        is_kept = (groups[first] != NO_GROUP) & (groups[second] != NO_GROUP) & (first != second)
        if self.kind == "across":
            is_kept &= groups[first] != groups[second]
        else:
            is_kept &= groups[first] == groups[second]

        if self.sets is not None:
            is_row, is_column = self.sets.members(corpus)
            is_kept &= (is_row[first] & is_column[second]) | (is_row[second] & is_column[first])
        return is_kept

    def batches(self, corpus: Corpus) -> list[Batch]:
        """The kept pairs, as those that are on different sides in any of some batches. A pair may be in several.

        This suits a search of many texts at once, which can pass over a text's own side but knows no other limit.
        """
        groups = self.groups(corpus)
        grid = grid_of(corpus, self.sets)
        documents = grid.documents[groups[grid.documents] != NO_GROUP]
        if self.kind != "across":
            batches = _within_groups(grid, documents, groups)
        elif self.sets is None:
            batches = [Batch(documents, groups[documents])]
        else:
            batches = _across_groups(grid, documents, groups)
        return [batch for batch in batches if len(np.unique(batch.sides)) > 1]


def _within_groups(grid: Grid, documents: np.ndarray, groups: np.ndarray) -> list[Batch]:
    """Those that are only rows are one side, and those that are only columns another. Each other is a side alone."""
    sides = np.arange(grid.corpus_size)
    sides[grid.column_places == NO_PLACE] = -1
    sides[grid.row_places == NO_PLACE] = -2
    places_of_group = pd.Series(documents).groupby(groups[documents]).indices
    return [Batch(documents[places], sides[documents[places]]) for places in places_of_group.values()]


def _across_groups(grid: Grid, documents: np.ndarray, groups: np.ndarray) -> list[Batch]:
    """Two groups' numbers differ in some binary digit, so two batches for each digit hold all the pairs.

    With groups 0 to 3, the last digit gives the rows of 0 and 2 against the columns of 1 and 3, and the reverse.
    """
    is_row = grid.row_places[documents] != NO_PLACE
    is_column = grid.column_places[documents] != NO_PLACE
    batches = []
    for digit in range(int(groups.max()).bit_length()):
        has_digit = (groups[documents] >> digit) % 2 == 1
        for is_on_the_left in (has_digit, ~has_digit):
            takes_part = np.where(is_on_the_left, is_row, is_column)
            batches.append(Batch(documents[takes_part], is_on_the_left[takes_part].astype(int)))
    return batches


def sets_of(limit: PairLimit | None) -> Sets | None:
    """The sets of a limit, if there is one and it has any."""
    if limit is None:
        return None
    return limit.sets


def rows_first(corpus: Corpus, pairs: Pairs, limit: PairLimit | None) -> Pairs:
    """The pairs, each turned if need be so that its first document is a row of the sets and its second a column."""
    sets = sets_of(limit)
    if sets is None:
        return pairs
    is_row, is_column = sets.members(corpus)
    stays = is_row[pairs.first] & is_column[pairs.second]
    return Pairs(np.where(stays, pairs.first, pairs.second), np.where(stays, pairs.second, pairs.first), pairs.scores)
