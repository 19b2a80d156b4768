"""Counts, lists and long texts as they stand in a sentence."""

from collections.abc import Sequence

NAMED = 10
_LONGEST_OPENING = 2000


def counted(count: int, noun: str) -> str:
    """A count with its noun: 1 word, 1,200 words."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def listed(names: Sequence[object]) -> str:
    """The first few names, and how many others there are."""
    first_few = ", ".join(map(str, names[:NAMED]))
    if len(names) <= NAMED:
        return first_few
    return f"{first_few} and {len(names) - NAMED:,} more"


def shorten(text: str, most: int) -> str:
    """The start of a text, on one line."""
    text = " ".join(text[: 20 * most].split())
    if len(text) <= most:
        return text
    return text[: most - 1].rstrip() + "…"


def short_id(name: str, most: int) -> str:
    """Long ids tend to differ at their ends, so the middle goes."""
    if len(name) <= most:
        return name
    start_length = most // 2 - 1
    end_length = most - start_length - 1
    return f"{name[:start_length]}…{name[-end_length:]}"


def first_line(text: str, most: int = 60) -> str:
    """The first line that is not blank, shortened."""
    line, _, _ = text[:_LONGEST_OPENING].strip().partition("\n")
    return shorten(line, most)
