"""Tells a footnote's mark from other raised text."""

import re

_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡§]{1,3})(?:[,;–-] ?\d{1,3})*[\])]?")
# What takes a power: a digit or 10, a one-letter variable or a unit.
_BASE = re.compile(
    r"(?:(?<!\d[.,])(?<!['’])\b(?:\d|10|[b-zA-HJ-Zα-ω]|[kcdmµn]m|ft|yd|mi|sin|cos|tan)|\d[a-rt-z]{1,2})\Z"
)


def is_note_mark(raised: str, before: str) -> bool:
    """True for the 1 of "Otters¹". The raised parts of "19ᵗʰ", "km²" and "10⁶" belong to their words."""
    return bool(_MARK.fullmatch(raised.strip())) and not _BASE.search(before[-20:])
