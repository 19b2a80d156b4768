"""A table's columns as JSON values, and back, with their types."""

import math
import re
from typing import Any

import numpy as np
import pandas as pd

from simcore.errors import SimcoreError

# The types of format 1. They are named as pandas 3 names them, and must be read whatever it calls them later.
_TEXT = re.compile(r"str|string")
_WHOLE = re.compile(r"(u?int|U?Int)(8|16|32|64)")
_REAL = re.compile(r"[Ff]loat(32|64)")
_TRUTH = re.compile(r"bool|boolean")
_TIME = re.compile(r"datetime64\[(s|ms|us|ns)(, (UTC[-+:\d]*|[A-Z][\w+-]*(/[\w+-]+)*))?\]")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MIXED = re.compile(r"object")

SCALARS: set[type] = {str, int, float, bool, type(None)}
_VALUES_OF: dict[re.Pattern[str], set[type]] = {
    _TEXT: {str},
    _WHOLE: {int},
    _REAL: {int, float, str},
    _TRUTH: {bool},
    _TIME: {str},
    _MIXED: SCALARS,
}


def to_json(name: Any, cells: pd.Series | pd.Index) -> tuple[dict[str, Any], list[Any]]:
    """What the file says of a column, and its values, with None for each that is missing."""
    if not isinstance(name, str):
        raise SimcoreError(f"The column {name!r} cannot be saved under that name. Name it with a string.")
    if isinstance(cells.dtype, pd.CategoricalDtype):
        about, categories = to_json(name, cells.dtype.categories)
        about |= {"categories": categories, "ordered": bool(cells.dtype.ordered)}
        value_of_code = dict(enumerate(categories))  # A missing value has the code -1.
        return about, [value_of_code.get(code) for code in cells.array.codes]

    type_name = str(cells.dtype)
    values = cells.astype(object).tolist()
    for position in np.flatnonzero(cells.isna()):
        values[position] = None
    if _TIME.fullmatch(type_name):
        values = [time and time.isoformat() for time in values]
    elif _REAL.fullmatch(type_name):
        values = [_finite_or_named(number) for number in values]

    has_infinity = _MIXED.fullmatch(type_name) and (math.inf in values or -math.inf in values)
    if has_infinity or not _fit(type_name, values):
        raise SimcoreError(
            f"The column {name!r} holds values that cannot be saved. Turn them into text, with astype(str)."
        )
    return {"name": name, "type": type_name}, values


def from_json(about: dict[str, Any], values: list[Any]) -> pd.Series:
    """The column again. Raises ValueError, or the like, if the values are not of its type."""
    type_name = about["type"]
    if "categories" not in about:
        return _typed(type_name, values)
    categories = pd.Index(_typed(type_name, about["categories"]))
    code_of = {category: code for code, category in enumerate(about["categories"])} | {None: -1}
    codes = [code_of[value] for value in values]
    return pd.Series(pd.Categorical.from_codes(codes, categories, about["ordered"]))


def _typed(type_name: str, values: list[Any]) -> pd.Series:
    if not _fit(type_name, values):
        raise ValueError("The values are not of the column's type.")
    if _REAL.fullmatch(type_name):
        values = [_number(value) for value in values]
    if _TIME.fullmatch(type_name):
        return _times(type_name, values)
    if type_name == "bool" and None in values:
        raise ValueError("A value is missing.")
    with np.errstate(over="ignore"):
        return pd.Series(values, dtype=type_name)


def _times(type_name: str, values: list[str | None]) -> pd.Series:
    if not all(value is None or _ISO_DATE.match(value) for value in values):
        raise ValueError("A time is not in ISO 8601.")  # pandas would take "now".
    try:
        return pd.Series(values, dtype=type_name)
    except OSError as error:
        raise ValueError("There is no such time zone.") from error


def _fit(type_name: str, values: list[Any]) -> bool:
    """Whether the format has this type, and these values are of it."""
    for pattern, kinds in _VALUES_OF.items():
        if pattern.fullmatch(type_name):
            return set(map(type, values)) <= {*kinds, type(None)}
    return False


def _finite_or_named(number: float | None) -> float | str | None:
    """JSON has no infinity, so that is written as "inf" or "-inf"."""
    if number is not None and math.isinf(number):
        return str(number)
    return number


def _number(value: float | str | None) -> float | None:
    if value is None:
        return None
    if isinstance(value, str) and value not in ("inf", "-inf"):
        raise ValueError("It is not a number.")
    return float(value)
