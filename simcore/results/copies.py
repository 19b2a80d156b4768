"""Identical texts, of which one can stand for all. Ten thousand answers of "N/A" would be fifty million pairs."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.results.comparison import Comparison
from simcore.results.pair_limit import PairLimit


class Copies(NamedTuple):
    """For each document, the position of the first with its text, and of the first that can stand in for it.

    A stand-in has the same text and makes the same pairs under a pair limit:

        text        x  x  y  x
        group       a  b  a  b     with pairs across groups
        first       0  0  2  0
        stand-in    0  1  2  1
    """

    first: np.ndarray
    stand_in: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, limit: PairLimit | None) -> "Copies":
        """Find the identical texts."""
        texts, _ = pd.factorize(np.array(corpus.texts, dtype=object))
        traits = [texts]
        if limit is not None:
            traits.append(limit.groups(corpus))
            if limit.sets is not None:
                traits += limit.sets.members(corpus)
        return cls(_first_alike([texts]), _first_alike(traits))

    @property
    def stand_ins(self) -> np.ndarray:
        """The positions of the documents that stand for themselves, and perhaps for others."""
        return np.unique(self.stand_in)

    def among(self, comparison: Comparison) -> Comparison:
        """The comparison of the stand-ins alone."""
        stand_ins = self.stand_ins
        if len(stand_ins) == len(comparison):
            return comparison
        return comparison.take(stand_ins)

    @property
    def counts(self) -> np.ndarray:
        """At the position of the first document with each text, how many have it. Elsewhere 0."""
        return np.bincount(self.first, minlength=len(self.first))


def _first_alike(traits: list[np.ndarray]) -> np.ndarray:
    _, firsts, kinds = np.unique(np.column_stack(traits), axis=0, return_index=True, return_inverse=True)
    return firsts[kinds.ravel()]
