"""The values of a metadata column: their order, and ranges of them such as Mat..Rev."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from natsort import natsorted, ns

THROUGH = ".."

_DIGITS = re.compile(r"\d+")
_UPPER_END = re.compile(r" to under \S+$")  # Of a bin of numbers.
# One number, as in "Week 3"; or several that begin with a year, as in "2024-03-01".
_SORTS_BY_ITS_DIGITS = re.compile(r"\D*\d+\D*|\d{4}\D.*")
_SHORTEST_RANGE = 3
# A few values may come back, as the Fair Youth does after the Rival Poet.
_MOST_RUNS_PER_VALUE = 1.5


def ordered_values(cells: np.ndarray) -> list[str]:
    """The values that a column has, without the blank.

    Numbers, their bins, dates and values that differ only in a number rise. Others stand as they first appear if the
    documents come value by value, as the books of a Bible do, and otherwise in the order of the alphabet.
    """
    filled = cells[cells != ""]
    values = list(pd.unique(filled))
    lower_ends = [_UPPER_END.sub("", value) for value in values]
    numbers = pd.to_numeric(pd.Series(lower_ends, dtype=object), errors="coerce")
    if numbers.notna().all():
        return [values[place] for place in np.argsort(numbers.to_numpy(), kind="stable")]

    shapes = {_DIGITS.sub("0", value) for value in values}
    is_numbered = len(shapes) == 1 and all(map(_SORTS_BY_ITS_DIGITS.fullmatch, values))
    run_count = 1 + np.count_nonzero(filled[1:] != filled[:-1])
    comes_value_by_value = run_count <= _MOST_RUNS_PER_VALUE * len(values)
    if comes_value_by_value and not is_numbered:
        return values
    return natsorted(values, alg=ns.IGNORECASE)


def ordered_groups(cells: np.ndarray, whole_column: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Each cell's group, or -1 for a blank; and the groups' names, in the order that the whole column gives them."""
    present = set(cells)
    names = [value for value in ordered_values(whole_column) if value in present]
    return pd.Index(names, dtype=object).get_indexer(pd.Index(cells, dtype=object)), names


def expand_ranges(named: Iterable[str], choices: Sequence[str]) -> list[str]:
    """With each FIRST..LAST as the choices from one to the other. A choice that looks like a range is itself."""
    place_of = {choice: place for place, choice in enumerate(choices)}
    values: list[str] = []
    for name in named:
        first, last = ends_of(name, place_of)
        if first == last:
            values.append(first)
        else:
            start, end = sorted([place_of[first], place_of[last]])
            values += choices[start : end + 1]
    return values


def ends_of(name: str, choices: Collection[str]) -> tuple[str, str]:
    """The two ends of a range of the choices. Anything else is both its own ends."""
    if name in choices:
        return name, name
    # A value may end in a full stop, as in "Matt...Rev.", so each place where the mark could stand is tried.
    for start in range(len(name)):
        if name.startswith(THROUGH, start):
            first = name[:start]
            last = name[start + len(THROUGH) :]
            if first in choices and last in choices:
                return first, last
    return name, name


def split_at_column(typed: str, columns: Iterable[str]) -> tuple[str, str]:
    """The two parts of COLUMN=VALUE. A column's name may hold an equals sign, so the longest that fits is taken."""
    fitting = [column for column in columns if typed.startswith(f"{column}=")]
    column = max(fitting, key=len, default=typed.partition("=")[0])
    return column, typed[len(column) + 1 :]


def as_ranges(values: Collection[str], choices: Sequence[str]) -> list[str]:
    """The inverse of `expand_ranges`. Of the choices a to g, the values a, b, c and f give a..c and f."""
    wanted = set(values)
    named = []
    for is_wanted, members in groupby(choices, key=wanted.__contains__):
        if not is_wanted:
            continue
        run = list(members)
        as_range = f"{run[0]}{THROUGH}{run[-1]}"
        if len(run) >= _SHORTEST_RANGE and expand_ranges([as_range], choices) == run:
            named.append(as_range)
        else:
            named += run
    return named
