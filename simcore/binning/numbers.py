"""Numbers as people write them, and the ranges that they fall in."""

import math

import numpy as np
import pandas as pd

_MOST_RANGES = 12
_SIGNS_AROUND = "$£€¥% \u00a0\u202f"
_WITH_COMMAS_FOR_THOUSANDS = r"-?\d{1,3}(?:,\d{3})*(?:\.\d+)?|[^,]*"


def read_numbers(cells: np.ndarray) -> np.ndarray:
    """NaN for a cell that is no number. A comma is a decimal one, unless all the column's could mark thousands."""
    written = pd.Series(cells, dtype="str").str.strip(_SIGNS_AROUND).str.replace("−", "-")
    written = written.str.replace("[ \u00a0\u202f]", "", regex=True)
    numeric = written[written.str.fullmatch(r"[-\d.,]*")]
    if numeric.str.fullmatch(_WITH_COMMAS_FOR_THOUSANDS).all():
        written = written.str.replace(",", "")
    else:
        written = written.str.replace(r"\.(\d{3})\b", r"\1", regex=True).str.replace(",", ".")
    numbers = pd.to_numeric(written, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def usual_width(numbers: np.ndarray) -> float:
    """The least of 1, 2, 5, 10, 20 and so on that covers the numbers in about a dozen ranges."""
    least = (np.nanmax(numbers) - np.nanmin(numbers)) / _MOST_RANGES or 1
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def range_numbers(numbers: np.ndarray, width: float) -> np.ndarray:
    """Range 0 starts at 0. Rounding keeps 0.3 in the range from 0.3, though 0.3 ÷ 0.1 is a little under 3."""
    return np.floor(np.round(numbers / width, 9))


def range_name(number: float, width: float) -> str:
    """Range 2 of width 10 is "20 to under 30"."""
    return f"{number * width + 0:.12g} to under {(number + 1) * width + 0:.12g}"
