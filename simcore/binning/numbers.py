"""Numbers as people write them, and the ranges that they fall in."""

import math
import re

import numpy as np
import pandas as pd

from simcore.binning.characters import plainly_typed
from simcore.errors import SimcoreError

LARGEST = 1e100
_MOST_RANGES = 12
# The name of a range has twelve digits, which cannot tell apart the ranges past this one.
_LAST_RANGE = 1e11
_LONGEST_NUMBER = 60
_SIGNS = "[$£€¥₹₩₽%]"
_SPACE_FOR_THOUSANDS = r"[ '’](\d{3})\b"
_UNIT = re.compile(r"\d ?((?:[^\W\d]|°)\D*)$")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_WITH_DECIMAL_POINT = rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:,\d\d\d?)*,\d{{3}}|\d+)(?:\.\d*)?|\.\d+){_EXPONENT}"
_WITH_DECIMAL_COMMA = rf"[-+]?(?:[1-9]\d{{0,2}}(?:\.\d{{3}})+|\d+)(?:,\d+)?{_EXPONENT}"
_ACCOUNTANTS_NEGATIVE = r"^\(([\d.,]+)\)$|^([\d.,]+)-$"
_YEAR_WITH_MARKS = r"\(?(?:1\d|20)\d\d[-)]"


def read_numbers(cells: np.ndarray) -> np.ndarray:
    """NaN for a cell that is no number. One cell such as 3,5 tells what 1,200 and 1.200 are in all the others."""
    written = _bare(cells)
    fits_point = written.str.fullmatch(_WITH_DECIMAL_POINT)
    fits_comma = written.str.fullmatch(_WITH_DECIMAL_COMMA)
    needs_point = fits_point & ~fits_comma
    needs_comma = fits_comma & ~fits_point
    is_doubtful = fits_point & fits_comma & written.str.contains("[.,]")
    if needs_point.any() and needs_comma.any() and is_doubtful.any():
        raise SimcoreError(
            f"A column has a decimal point in {cells[needs_point.argmax()]} and a decimal comma in "
            f"{cells[needs_comma.argmax()]}, so {cells[is_doubtful.argmax()]} could be either. Write them all one way."
        )

    plain = written.str.replace(",", "").where(fits_point)
    if needs_comma.any():
        plain = plain.mask(fits_comma, written.str.replace(".", "").str.replace(",", "."))
    numbers = plain.to_numpy(dtype=object, na_value=np.nan).astype(float)
    return np.where(np.abs(numbers) <= LARGEST, numbers, np.nan)


def _bare(cells: np.ndarray) -> pd.Series:
    """The cells without signs of currency, spaces and a unit that all share. (12) and 12- become -12."""
    written = plainly_typed(cells).astype("string[pyarrow]")
    written = written.where(written.str.len() <= _LONGEST_NUMBER, "")
    written = written.str.replace(_SIGNS, "", regex=True).str.strip()
    written = _without_shared_unit(written)
    written = written.str.replace(_SPACE_FOR_THOUSANDS, r"\1", regex=True)
    written = written.str.replace(r"^- +", "-", regex=True)
    signed = written.str.replace(_ACCOUNTANTS_NEGATIVE, r"-\1\2", regex=True)
    return signed.mask(written.str.fullmatch(_YEAR_WITH_MARKS), "")


def _without_shared_unit(written: pd.Series) -> pd.Series:
    """12 kg and 3 kg are numbers. Beside 300 g, or beside a bare 300, they could only be misread."""
    measures = written[written.str.match(r"[-+]?\d")]
    if measures.empty:
        return written
    unit = _UNIT.search(measures.iloc[0])
    if unit is None or not measures.str.endswith(unit[1]).all():
        return written
    return written.str.removesuffix(unit[1]).str.strip()


def usual_width(numbers: np.ndarray) -> float:
    """The least of 1, 2, 5, 10, 20 and so on that covers the numbers in about a dozen ranges."""
    least = (np.nanmax(numbers) - np.nanmin(numbers)) / _MOST_RANGES or 1
    least = max(least, 100 * np.nanmax(np.abs(numbers)) / _LAST_RANGE, 100 / LARGEST)
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def range_numbers(numbers: np.ndarray, width: float) -> np.ndarray:
    """Range 0 starts at 0. Rounding keeps 0.3 in the range from 0.3, though 0.3 ÷ 0.1 is a little under 3."""
    is_too_far = np.abs(numbers) > _LAST_RANGE * width
    if is_too_far.any():
        raise SimcoreError(f"Steps of {width:g} are too small for {numbers[is_too_far][0]:g}. Give a larger width.")
    return np.floor(np.round(numbers / width, 9))


def range_name(number: float, width: float) -> str:
    """Range 2 of width 10 is "20 to under 30"."""
    return f"{number * width + 0:.12g} to under {(number + 1) * width + 0:.12g}"
