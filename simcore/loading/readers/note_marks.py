"""Tells a footnote's mark from other raised text."""

import re
import unicodedata

_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡§]{1,3})(?:[,;–-] ?\d{1,3})*[\])]?")
# What takes a power: a digit or 10, a one-letter variable or a unit.
_BASE = re.compile(
    r"(?:(?<!\d[.,])(?<!['’])\b(?:\d|10|[b-zA-HJ-Zα-ω]|[kcdmµn]m|ft|yd|mi|sin|cos|tan)|\d[a-rt-z]{1,2})\Z"
)
_RAISED_DIGITS = re.compile(r"[⁰¹²³⁴-⁹](?<=[^\s⁰¹²³⁴-⁹].)[⁰¹²³⁴-⁹]*+(?!\w)")


def is_note_mark(raised: str, before: str) -> bool:
    """True for the 1 of "Otters¹". The raised parts of "19ᵗʰ", "km²" and "10⁶" belong to their words."""
    return bool(_MARK.fullmatch(raised.strip())) and not _BASE.search(before[-20:])


def without_note_marks(text: str) -> str:
    """The text without the marks that are typed as raised digits after a word."""
    if text.isascii():
        return text

    def unless_mark(raised: re.Match[str]) -> str:
        before = text[max(0, raised.start() - 20) : raised.start()]
        is_in_formula = before.endswith(("⁻", "⁺", ")"))
        if is_note_mark(unicodedata.normalize("NFKC", raised[0]), before) and not is_in_formula:
            return ""
        return raised[0]

    return _RAISED_DIGITS.sub(unless_mark, text)
