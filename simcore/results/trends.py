"""How a word's share of the words, or a group's share of the documents, changes along a column or the corpus."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.binning.columns import Binning, Bins, binnings
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.phrases import counted
from simcore.results.comparison import Comparison
from simcore.results.concordance import Concordance
from simcore.results.grouping import Grouping

MOST_PERIODS = 2_000
MOST_WORDS = 20
_STRETCHES = 30
_FEW_NUMBERS = 60


class Periods(NamedTuple):
    """The steps of a trend. `along` is the column or binning that they are of, or None for the corpus's order."""

    along: str | None
    bins: Bins

    @classmethod
    def of(cls, corpus: Corpus, along: str | None) -> "Periods":
        """A column that is named without a binning gets the one that suits it."""
        if along is None:
            return cls(None, _stretches(corpus))
        binning = Binning.named(along, corpus.metadata.columns) or _usual_binning(corpus, along)
        bins = binning.bins(corpus.column(binning.column))
        if not bins.names:
            raise SimcoreError(f"No value of {binning.column} can be binned by {binning.size}. Choose another unit.")
        if len(bins.names) > MOST_PERIODS:
            raise SimcoreError(
                f"{binning.name} has {len(bins.names):,} periods; the limit is {MOST_PERIODS:,}. Choose a larger unit."
            )
        return cls(binning.name, bins)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each period, the sum of these values of its documents."""
        has_period = self.bins.numbers >= 0
        return np.bincount(self.bins.numbers[has_period], values[has_period], len(self.bins.names)).astype(np.int64)


def word_trend(comparison: Comparison, terms: str | Iterable[str], periods: Periods) -> pd.DataFrame:
    """A series for each word or phrase. Its total is all the words of a period, stop words too."""
    if isinstance(terms, str):
        terms = terms.split(",")
    words = [str(term).strip() for term in terms if str(term).strip()]
    if not 1 <= len(words) <= MOST_WORDS:
        raise SimcoreError(f"A trend takes 1 to {MOST_WORDS} words or phrases, and these are {len(words):,}.")
    uses_of = {}
    for word in words:
        found = Concordance.of(comparison, word)
        if found is None:
            raise SimcoreError(f"{word!r} has no word in it. Give a word or a phrase.")
        uses_of[word] = found.uses
    order = comparison.word_order
    table = _trend(uses_of, np.diff(order.stream.offsets)[order.rows], periods)
    table.attrs["missing"] = [word for word, uses in uses_of.items() if not uses.any()]
    return table


def group_trend(grouping: Grouping, periods: Periods) -> pd.DataFrame:
    """A series for each group. Its total is all the documents of a period, also those in no group."""
    members_of = {name: grouping.numbers == number for number, name in enumerate(grouping.names)}
    return _trend(members_of, np.ones(len(grouping.numbers)), periods)


def _trend(counts_of: dict[str, np.ndarray], totals: np.ndarray, periods: Periods) -> pd.DataFrame:
    names = periods.bins.names
    table = pd.DataFrame(
        {
            "series": np.repeat(list(counts_of), len(names)),
            "period": names * len(counts_of),
            "count": np.concatenate([periods.sums(counts) for counts in counts_of.values()]),
            "total": np.tile(periods.sums(totals), len(counts_of)),
        }
    )
    table["share"] = table["count"] / table.total.where(table.total > 0)
    table["documents"] = np.tile(periods.sums(np.ones(len(totals))), len(counts_of))
    table.attrs["along"] = periods.along
    undated = int(np.count_nonzero(periods.bins.numbers < 0))
    table.attrs["undated"] = undated
    if undated:
        table.attrs["notes"] = [f"Left out {counted(undated, 'document')} with no value in a bin of {periods.along}."]
    return table


def _usual_binning(corpus: Corpus, column: str) -> Binning:
    found = binnings(column, corpus.column(column))
    if not found:
        raise SimcoreError(f"The column {column} holds neither dates nor numbers. Choose another, or none.")
    return found[0]


def _stretches(corpus: Corpus) -> Bins:
    """Each document by itself or, if they are many, runs of about equal numbers, named by their first and last."""
    size = len(corpus)
    if size <= _FEW_NUMBERS:
        return Bins(np.arange(size), list(corpus.ids))
    numbers = np.arange(size) * _STRETCHES // size
    firsts = np.searchsorted(numbers, np.arange(_STRETCHES))
    lasts = np.append(firsts[1:], size) - 1
    names = [f"{corpus.ids[first]} to {corpus.ids[last]}" for first, last in zip(firsts, lasts, strict=True)]
    return Bins(numbers, names)
