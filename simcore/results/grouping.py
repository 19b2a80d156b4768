"""The ways to group documents: by a column of the metadata, by its dates or numbers in bins, or by cluster."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.binning.columns import FEW_VALUES, Binning, binnings
from simcore.binning.dates import DAY_FIRST, MONTH_FIRST, UNITS, AmbiguousDates
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.results.values import ordered_groups

ORDER_LABELS = {DAY_FIRST: "day first", MONTH_FIRST: "month first"}
MAX_GROUPS = 500

# In the place of a column's name.
CLUSTERS = ":clusters"
SELECTION = ":selection"


class Grouping(NamedTuple):
    """`numbers` has each document's place among `names`, or -1 if it is in no group."""

    numbers: np.ndarray
    names: list[str]

    @classmethod
    def by_column(cls, corpus: Corpus, column: str) -> "Grouping":
        """The values of a column, in their order."""
        cells = corpus.column(grouping_column(corpus, column))
        numbers, names = ordered_groups(cells, cells)
        check_group_count(len(names))
        return cls(numbers, names)

    @classmethod
    def by_clusters(cls, clusters: pd.DataFrame) -> "Grouping":
        """From the table of `Analysis.clusters`. A name begins with its cluster's number, so no two are the same."""
        inside = clusters[clusters.cluster.fillna(0) > 0].drop_duplicates("cluster").sort_values("cluster")
        names = [f"{number}. {name}".strip() for number, name in zip(inside.cluster, inside["name"], strict=True)]
        return cls(pd.Index(inside.cluster).get_indexer(pd.Index(clusters.cluster)), names)

    def members(self, name: str) -> np.ndarray:
        """The positions of one group's documents."""
        return np.flatnonzero(self.numbers == self.names.index(name))


def check_group_count(count: int) -> None:
    """Refuse a column that has no values, or too many to be groups."""
    if not 1 <= count <= MAX_GROUPS:
        raise SimcoreError(f"This column has {count:,} values. Choose one with 1 to {MAX_GROUPS} groups.")


def grouping_column(corpus: Corpus, column: str) -> str:
    """The column itself or, where it has too many dates or numbers to be groups, its most suitable binning."""
    cells = corpus.column(column)
    if column not in corpus.metadata or len(set(cells)) <= MAX_GROUPS:
        return column
    found = binnings(column, cells)
    if not found:
        return column
    return found[0].name


def column_label(corpus: Corpus, column: str) -> str:
    """How a sentence calls a column, which may be a binned one."""
    binning = Binning.named(column, corpus.metadata.columns)
    if binning is None:
        return column
    return binning.label


def column_choices(corpus: Corpus) -> dict[str, str]:
    """The name and label of each column, and after one with many dates or numbers, of its binnings."""
    choices = {}
    for column in map(str, corpus.metadata):
        choices[column] = column
        if corpus.metadata[column].nunique() > FEW_VALUES:
            choices |= _binned_choices(corpus, column).labels
    return choices


class TrendColumns(NamedTuple):
    """The name and label of all that a trend can run along, and the first of them that is of dates."""

    choices: dict[str, str]
    first_of_dates: str | None


def trend_columns(corpus: Corpus) -> TrendColumns:
    """Dates that can be read two ways come first under their column's own name, which leads to the question."""
    choices: dict[str, str] = {}
    of_dates: list[str] = []
    for column in map(str, corpus.metadata):
        found = _binned_choices(corpus, column)
        labels = found.labels
        if found.is_doubtful:
            labels = {column: column, **labels}
        choices |= labels
        if found.is_of_dates:
            of_dates += labels
    return TrendColumns(choices, next(iter(of_dates), None))


class _Binnings(NamedTuple):
    labels: dict[str, str]
    is_of_dates: bool
    is_doubtful: bool


def _binned_choices(corpus: Corpus, column: str) -> _Binnings:
    """The name and label of each binning of one column. Dates that can be read two ways are offered both ways."""
    cells = corpus.column(column)
    try:
        found = binnings(column, cells)
    except AmbiguousDates:
        labels: dict[str, str] = {}
        for order, label in ORDER_LABELS.items():
            labels |= {each.name: f"{each.label} ({label})" for each in binnings(column, cells, order)}
        return _Binnings(labels, is_of_dates=True, is_doubtful=True)
    except SimcoreError:  # Dates that contradict each other. Whoever chooses their column is told.
        return _Binnings({}, is_of_dates=False, is_doubtful=True)
    is_of_dates = any(each.size in UNITS for each in found)
    return _Binnings({each.name: each.label for each in found}, is_of_dates, is_doubtful=False)
