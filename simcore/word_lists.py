"""Lists of words and merges, as they are typed in a field, a flag or a link."""

import re
from collections.abc import Iterable, Mapping

from simcore.errors import SimcoreError

# A comma between digits is part of a number.
_SEPARATOR = re.compile(r"[;，、]|(?<!\d),|,(?!\d)")


def parse_words(text: str) -> list[str]:
    """`the, and of` gives three words."""
    return _SEPARATOR.sub(" ", text).split()


def parse_merges(text: str) -> dict[str, str]:
    """`has=have, friendly = friend` gives two merges."""
    without_gaps = "=".join(part.strip() for part in text.split("="))
    merges = {}
    for item in parse_words(without_gaps):
        old, _, new = item.partition("=")
        if not old or not new or "=" in new:
            raise SimcoreError(f"{item!r} is not a merge. Write has=have, with commas between merges.")
        merges[old] = new
    return merges


def typed_words(words: Iterable[str]) -> str:
    """The inverse of `parse_words`."""
    return " ".join(words)


def typed_merges(merges: Mapping[str, str]) -> str:
    """The inverse of `parse_merges`."""
    return ", ".join(f"{old}={new}" for old, new in merges.items())
