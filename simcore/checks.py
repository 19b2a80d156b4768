"""Checks of the numbers that callers give."""

import math
from numbers import Integral, Real
from typing import Any

from simcore.errors import SimcoreError


def whole_number(name: str, value: Any, least: int = 1) -> int:
    """The value, if it is a whole number of `least` or more."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise SimcoreError(f"{name} cannot be {value!r}. Give a whole number, {least} or more.")
    return int(value)


def optional_whole_number(name: str, value: Any, least: int = 1) -> int | None:
    """As `whole_number`, but None stays None."""
    if value is None:
        return None
    return whole_number(name, value, least)


def switch(name: str, value: Any) -> bool:
    """The value, if it is True or False."""
    if not isinstance(value, bool):
        raise SimcoreError(f"{name} cannot be {value!r}. Give True or False.")
    return value


def number_between(name: str, value: Any, low: float, high: float) -> float:
    """The value, if it is a number from `low` to `high`."""
    is_number = isinstance(value, Real) and not isinstance(value, bool) and not math.isnan(value)
    if not is_number or not low <= value <= high:
        raise SimcoreError(f"{name} cannot be {value!r}. Give a number from {low:g} to {high:g}.")
    return float(value)
