"""Keeping only the pairs across groups, or within them."""

from typing import NamedTuple

import numpy as np

from simcore.corpus import Corpus, number_groups
from simcore.engine.regions import NO_GROUP, Region, across_groups, within_groups
from simcore.errors import SimcoreError


class PairLimit(NamedTuple):
    """Pairs "across" or "within" the groups of a metadata column. A document with no value there is in none."""

    kind: str
    column: str

    @classmethod
    def of(cls, across: str | None, within: str | None) -> "PairLimit | None":
        """From the two keywords of the public calls."""
        if across is not None and within is not None:
            raise SimcoreError("Both across and within are given. Give one of them.")
        if across is not None:
            return cls("across", across)
        if within is not None:
            return cls("within", within)
        return None

    def region(self, corpus: Corpus) -> Region:
        """The pairs that are kept."""
        groups, _ = number_groups(corpus.column(self.column))
        if self.kind == "across":
            return across_groups(groups)
        return within_groups(groups)

    def keeps(self, corpus: Corpus, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Which of the pairs at these positions are kept."""
        groups, _ = number_groups(corpus.column(self.column))
        have_groups = (groups[first] != NO_GROUP) & (groups[second] != NO_GROUP)
        share_a_group = groups[first] == groups[second]
        if self.kind == "across":
            return have_groups & ~share_a_group
        return have_groups & share_a_group
