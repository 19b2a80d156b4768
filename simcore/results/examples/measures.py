"""Jaccard beside the cosine of the counts, for two texts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.features.documents import Documents
from simcore.results.comparison import score_block
from simcore.results.examples.texts import by_word, compare


class Scores(NamedTuple):
    """One pair under both measures."""

    cosine: float
    jaccard: float


class Overlap(NamedTuple):
    """The words of two texts, by where they occur."""

    only_first: list[str]
    both: list[str]
    only_second: list[str]


class MeasuresExample:
    """`counts` is the two texts by their words. Each text needs a word."""

    def __init__(self, texts: Mapping[str, str], merges: Mapping[str, str], has_lemmas: bool) -> None:
        words = "exact"
        if has_lemmas:
            words = "lemma"
        self._comparison = compare(texts, merge=merges, words=words)
        self.counts = by_word(self._comparison, "count")
        self._first = self.counts.iloc[0]
        self._second = self.counts.iloc[1]

    @property
    def scores(self) -> Scores:
        """Those of the texts as they are."""
        scores = self._against_second(self._comparison.documents.take([0]))
        return Scores(float(scores.Cosine[0]), float(scores.Jaccard[0]))

    @property
    def overlap(self) -> Overlap:
        """What Jaccard counts."""
        first = set(self._first.index[self._first > 0])
        second = set(self._second.index[self._second > 0])
        return Overlap(sorted(first - second), sorted(first & second), sorted(second - first))

    @property
    def dot(self) -> int:
        """The dot product of the counts."""
        return int(self._first @ self._second)

    @property
    def squared_lengths(self) -> pd.Series:
        """That of each text's vector of counts."""
        return (self.counts**2).sum(axis=1)

    @property
    def unit_vectors(self) -> pd.DataFrame:
        """`counts`, with each text scaled to length 1."""
        return self.counts.div(np.sqrt(self.squared_lengths), axis=0)

    @property
    def counts_of_first(self) -> pd.Series:
        """How often the first text has each of its words."""
        return self._first[self._first > 0]

    def with_repeats(self, word: str, times: range) -> pd.DataFrame:
        """Cosine and Jaccard, if the first text had one of its words each of these numbers of times."""
        versions = self._comparison.documents.take([0] * len(times))
        names = self._comparison.features.vocabulary.names
        counts = versions.weights.counts.copy()
        counts.data[names[counts.indices] == word] = times
        weights = replace(versions.weights, counts=counts, lengths=counts.sum(axis=1))
        return self._against_second(replace(versions, weights=weights)).set_axis(times)

    def _against_second(self, versions: Documents) -> pd.DataFrame:
        second = self._comparison.documents.take([1])
        scores = {}
        for label, name in (("Cosine", "count-cosine"), ("Jaccard", "jaccard")):
            measure = self._comparison.under_measure(name).measure
            scores[label] = score_block(measure, versions, second, None)[:, 0]
        return pd.DataFrame(scores)
