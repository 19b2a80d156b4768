"""A binned column's name, its cells, and the bins that suit a column."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.binning import dates, numbers
from simcore.errors import SimcoreError

# A column with more values than this is worth binning.
FEW_VALUES = 24
_MOST_PERIODS = 60
_LEAST_SHARE_READ = 0.9
_CELLS_TRIED = 50
# Past this, the bins that hold no document are not listed.
_MOST_BINS_WITH_GAPS = 2_000


class Bins(NamedTuple):
    """`numbers` has each cell's bin, or -1. `names` are in rising order, and include the empty bins between."""

    numbers: np.ndarray
    names: list[str]

    @property
    def cells(self) -> np.ndarray:
        """Each cell's bin by name, or ""."""
        return np.array([*self.names, ""], dtype=object)[self.numbers]


class Binning(NamedTuple):
    """`size` is a unit of time, or the width of a range. `order` says whether a date's day or month is first."""

    column: str
    size: str
    order: str | None = None

    @classmethod
    def named(cls, name: str, columns: Collection[str]) -> "Binning | None":
        """What COLUMN:SIZE or COLUMN:SIZE:ORDER stands for. None for a column's own name, and for any other."""
        if name in columns:
            return None
        column, _, size = name.rpartition(":")
        order = None
        if size in dates.ORDERS:
            order = size
            column, _, size = column.rpartition(":")
        if column not in columns:
            return None
        if size not in dates.UNITS and not _is_a_width(size):
            units = ", ".join(dates.UNITS)
            raise SimcoreError(f"{column} cannot be binned by {size!r}. Give a width, such as 10, or one of {units}.")
        return cls(column, size, order)

    @property
    def name(self) -> str:
        """As it is typed."""
        return ":".join(part for part in self if part)

    @property
    def label(self) -> str:
        """As a list of columns shows it."""
        if self.size not in dates.UNITS:
            return f"{self.column}, in steps of {self.size}"
        return f"{self.column}, by {self.size}"

    def bins(self, cells: np.ndarray) -> Bins:
        """The bins of the column's cells."""
        if self.size in dates.UNITS:
            periods = dates.Dates(self.column, cells).periods(self.size, self.order)
            places, ordinals = _places(np.where(periods.isna(), np.nan, periods.asi8))
            every_period = pd.PeriodIndex.from_ordinals(ordinals.astype(int), freq=periods.freq)
            return Bins(places, dates.period_names(every_period, self.size))
        width = float(self.size)
        places, ranges = _places(numbers.range_numbers(numbers.read_numbers(cells), width))
        return Bins(places, [numbers.range_name(number, width) for number in ranges])


def binnings(column: str, cells: np.ndarray, order: str | None = None) -> list[Binning]:
    """The ways to bin a column, the most suitable first; none unless it holds dates or numbers.

    It raises AmbiguousDates where they need an `order`.
    """
    filled = cells[cells != ""]
    tried = filled[:: len(filled) // _CELLS_TRIED + 1]
    if not len(tried):
        return []
    are_numbers = _is_mostly(~np.isnan(numbers.read_numbers(tried)))
    tried_dates = dates.Dates(column, tried, reads_counts=False)
    have_months = [tried_dates.periods("month", each).notna() for each in dates.ORDERS]
    if _is_mostly(np.logical_or(*have_months)) and not (are_numbers and "." in "".join(tried)):
        return _by_time(column, filled, order)
    if are_numbers:
        width = numbers.usual_width(numbers.read_numbers(filled))
        return [Binning(column, f"{each:.12g}") for each in (width, width / 2, width / 10, width * 2)]
    if _is_mostly(tried_dates.periods("year").notna()):
        return [Binning(column, "year")]
    return []


def _by_time(column: str, filled: np.ndarray, order: str | None) -> list[Binning]:
    """The units that the dates are exact enough for. First is the finest with few periods, most of them filled."""
    read = dates.Dates(column, filled)
    order = order or read.order()
    found: list[str] = []
    usual = "year"
    for unit in dates.UNITS:
        periods = read.periods(unit, order)
        if not _is_mostly(periods.notna()) and found:
            break
        found.append(unit)
        span = np.ptp(periods.dropna().asi8) + 1
        if span <= min(_MOST_PERIODS, 2 * periods.nunique()):
            usual = unit
    found.remove(usual)
    return [Binning(column, unit, order) for unit in [usual, *found]]


def _is_mostly(is_read: np.ndarray) -> bool:
    return bool(is_read.mean() >= _LEAST_SHARE_READ)


def _is_a_width(size: str) -> bool:
    try:
        return 1 / numbers.LARGEST <= float(size) <= 10 * numbers.LARGEST
    except ValueError:
        return False


def _places(ordinals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each ordinal's place among all those from the least to the greatest, or -1 for NaN; and all of those.

    5, NaN, 8 have the places 0, -1, 3 among 5, 6, 7, 8.
    """
    is_known = ~np.isnan(ordinals)
    every = np.unique(ordinals[is_known])
    if len(every) and np.ptp(every) < _MOST_BINS_WITH_GAPS:
        every = np.arange(every[0], every[-1] + 1)
    return np.where(is_known, np.searchsorted(every, ordinals), -1), every
