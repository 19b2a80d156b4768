"""The many ways to type a digit, a dash or a space."""

import unicodedata

import numpy as np
import pandas as pd

_DASHES = "−–‐‑"
_FULL_WIDTH = range(0xFF01, 0xFFE7)


def plainly_typed(cells: np.ndarray) -> pd.Series:
    """The cells with the digits and signs of ASCII: −１２ becomes -12. A power such as ² is no digit."""
    written = pd.Series(cells, dtype=object)
    joined = "".join(cells)
    if joined.isascii():
        return written
    return written.str.translate({ord(character): _plain(character) for character in set(joined)})


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if character in _DASHES:
        return "-"
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf":  # Such as the direction marks in a date from Windows.
        return ""
    if ord(character) in _FULL_WIDTH:
        return unicodedata.normalize("NFKC", character)
    return character
