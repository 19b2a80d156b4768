"""Dates as people write them, and the periods that they fall in. A time is taken as written, in its own zone."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.binning.characters import plainly_typed
from simcore.errors import SimcoreError

DAY_FIRST = "dmy"
MONTH_FIRST = "mdy"
ORDERS = (DAY_FIRST, MONTH_FIRST)
# From coarse to fine, each with pandas's name for it.
UNITS = {"year": "Y", "quarter": "Q", "month": "M", "week": "W", "day": "D", "hour": "h"}

_LONGEST_DATE = 60
_TIME = re.compile(
    r"(?:(?<=\d)T|\bat |(?<![\d:]))(?P<hour>\d{1,2}):\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?:\s*(?:Z|[A-Z]{2,3}T|UTC)\b)?(?:\s*[+-]\d\d?(?::?\d\d)?\b)?"
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)(?:月?$|[-/.月] ?(\d\d?)[日.]?))?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_MONTH_NAME = re.compile(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_WEEKDAY = re.compile(r"(?i)\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?")
# Counts of days from 1927 to 2173, as a spreadsheet keeps dates, and of seconds or milliseconds from 2001 to 2033.
_SERIAL = re.compile(r"[1-9]\d{4}(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?(?:\.\d+)?")
_SMALL_NUMBER = re.compile(r"-?\d{1,4}(?:[.,]\d+)?")
# As in POSIX, 68 is 2068 and 69 is 1969.
_LAST_YEAR_AFTER_2000 = 68


class AmbiguousDates(SimcoreError):
    """Every date of a column could have its day first, or its month."""

    def __init__(self, column: str, example: str) -> None:
        super().__init__(
            f"In the column {column}, {example} could have its day or its month first. Say which, as in "
            f"{column}:month:{DAY_FIRST} for the day first, or {column}:month:{MONTH_FIRST} for the month."
        )
        self.column = column
        self.example = example


class _Day(NamedTuple):
    """0 stands for a part that is not given."""

    year: int = 0
    month: int = 0
    day: int = 0


class Dates:
    """The cells of a column, read as dates. `reads_counts` takes a number such as 45306 for one too."""

    def __init__(self, column: str, cells: np.ndarray, *, reads_counts: bool = True) -> None:
        self._column = column
        written = plainly_typed(cells).str.strip().str.slice(0, _LONGEST_DATE)
        # Among years or small amounts, a number of five digits is no date.
        if reads_counts and any(map(_is_count, written)) and not any(map(_SMALL_NUMBER.fullmatch, written)):
            written = written.map(_count_as_date)
        self._hours = _hours(written)
        without_times = written.str.replace(_TIME, " ", regex=True).str.strip(" ,")
        self._day_of_cell, days = pd.factorize(without_times)
        self._written_days = [_WEEKDAY.sub("", day).strip(" ,()") for day in days]

    def order(self) -> str | None:
        """Whether the day or the month comes first in dates such as 3/4/2015. None where that makes no difference."""
        example_of: dict[str, str] = {}
        doubtful = None
        has_full_stops = False
        for written in self._written_days:
            match = _YEAR_LAST.fullmatch(written)
            if match is None:
                continue
            possible = [order for order in ORDERS if _is_real(_read(written, order))]
            if len(possible) == 1:
                example_of.setdefault(possible[0], written)
            elif possible and match[2] == ".":
                has_full_stops = True
            elif possible and int(match[1]) != int(match[3]):
                doubtful = written

        if len(example_of) > 1:
            raise SimcoreError(
                f"The column {self._column} has dates with the day first, such as {example_of[DAY_FIRST]}, and with "
                f"the month first, such as {example_of[MONTH_FIRST]}. Write them all one way."
            )
        if has_full_stops and not example_of:
            return DAY_FIRST
        if doubtful and not example_of:
            raise AmbiguousDates(self._column, doubtful)
        return next(iter(example_of), None)

    def periods(self, unit: str, order: str | None = None) -> pd.PeriodIndex:
        """Each cell's period, or NaT for one that is no date, or too rough a date: 1815 has no month."""
        if order is None and unit != "year":
            order = self.order()
        days = [_read_either_way(written, order) for written in self._written_days]
        years, months, days_of_month = np.array(days, dtype=int).reshape(-1, 3)[self._day_of_cell].T

        needed = {"year": years, "quarter": months, "month": months, "week": days_of_month, "day": days_of_month}
        is_known = needed.get(unit, days_of_month * (self._hours >= 0)) > 0
        first_of_month = (12 * (years - 1970) + np.maximum(months - 1, 0)).astype("datetime64[M]")
        hours_into_month = 24 * np.maximum(days_of_month - 1, 0) + np.maximum(self._hours, 0)
        moments = first_of_month.astype("datetime64[s]") + hours_into_month.astype("timedelta64[h]")
        return pd.DatetimeIndex(moments).where(is_known).to_period(UNITS[unit])


def period_names(periods: pd.PeriodIndex, unit: str) -> list[str]:
    """Names that sort as the periods do. A week is named by its Monday."""
    if unit == "week":
        return [f"{monday} week" for monday in periods.asfreq("D", how="start")]
    return [str(period).replace("Q", " Q") for period in periods]


def _is_count(written: str) -> bool:
    return bool(_SERIAL.fullmatch(written) or _UNIX_TIME.fullmatch(written))


def _count_as_date(written: str) -> str:
    """45306.5 is 2024-01-15 12:00, as is 1705320000 in UTC. Any other cell stays as it is."""
    unix_time = _UNIX_TIME.fullmatch(written)
    if unix_time:
        moment = datetime(1970, 1, 1) + timedelta(seconds=int(unix_time[1]))
    elif _SERIAL.fullmatch(written):
        days = float(written.replace(",", "."))
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 24 * 60 * 60))
    else:
        return written
    if len(written) == 5:  # A whole day has no time.
        return moment.date().isoformat()
    return moment.isoformat(" ")


def _hours(written: pd.Series) -> np.ndarray:
    """From 0 to 23, or -1 where there is no time."""
    times = written.str.extract(_TIME)
    hours = pd.to_numeric(times.hour).fillna(-1).to_numpy(dtype=int)
    half = times.half.fillna("").str.lower().to_numpy()
    hours = np.where(half == "a", hours % 12, hours)
    hours = np.where(half == "p", hours % 12 + 12, hours)
    return np.where(hours < 24, hours, -1)


def _read_either_way(written: str, order: str | None) -> _Day:
    """With no order, either reading serves: it is the same day, or only the year is wanted."""
    for each in [order] if order else ORDERS:
        day = _read(written, each)
        if _is_real(day):
            return day
    return _Day()


def _read(written: str, order: str) -> _Day:
    match = _YEAR_FIRST.fullmatch(written)
    if match:
        return _Day(*(int(part) for part in match.groups() if part))
    match = _MONTH_AND_YEAR.fullmatch(written)
    if match:
        return _Day(int(match[2]), int(match[1]))
    match = _YEAR_LAST.fullmatch(written)
    if match and order == DAY_FIRST:
        return _Day(_full_year(match[4]), int(match[3]), int(match[1]))
    if match:
        return _Day(_full_year(match[4]), int(match[1]), int(match[3]))
    if _MONTH_NAME.search(written):
        return _read_with_month_name(written)
    return _Day()


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) > 2:
        return year
    if year <= _LAST_YEAR_AFTER_2000:
        return 2000 + year
    return 1900 + year


def _read_with_month_name(written: str) -> _Day:
    """dateutil fills in what is not given. Read twice with other fillings, the parts that agree are the given ones."""
    from dateutil.parser import parse

    try:
        first = parse(written, default=datetime(2000, 1, 1), ignoretz=True)
        second = parse(written, default=datetime(2004, 3, 15), ignoretz=True)
    except (ValueError, ArithmeticError):
        return _Day()
    if first.year != second.year or first.month != second.month:
        return _Day()
    year = first.year
    if str(year) not in written:
        year = _full_year(str(year)[-2:])  # dateutil's own century depends on today's date.
    if first.day != second.day:
        return _Day(year, first.month)
    return _Day(year, first.month, first.day)


def _is_real(day: _Day) -> bool:
    if day.day and not day.month:
        return False
    try:
        datetime(day.year, day.month or 1, day.day or 1)
    except ValueError:
        return False
    return True
