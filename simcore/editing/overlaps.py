"""Two readings of the same files: which documents of one share text, or a row, with which of the other."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from simcore.corpus import Corpus, Trace

_OPENING = 60
_TELLING = 30  # A shorter text, such as "Chapter 2", could be found anywhere, so it is looked for only nearby.
_NEARBY = 300


def overlaps(before: Corpus, after: Corpus) -> list[list[int]]:
    """For each document of `after`, the positions of those of `before` that it overlaps."""
    old_units = _units(before)
    found: list[list[int]] = [[] for _ in after.ids]
    for unit, new in _units(after).items():
        old = old_units.get(unit, [])
        if len(old) <= 1 or len(new) == 1:
            for position in new:
                found[position] = old
            continue

        # Two stretches of one text overlap if either starts inside the other.
        old_texts = [_squeezed(before.texts[position]) for position in old]
        new_texts = [_squeezed(after.texts[position]) for position in new]
        pairs = set(_starts(new_texts, old_texts))
        pairs.update((new_place, old_place) for old_place, new_place in _starts(old_texts, new_texts))
        for new_place, old_place in sorted(pairs):
            found[new[new_place]].append(old[old_place])
    return found


def _units(corpus: Corpus) -> dict[tuple[str, ...], list[int]]:
    """The documents of each file of running text, and of each row of a table."""
    units = defaultdict(list)
    traces = (Trace.FILE, Trace.SHEET, Trace.ROWS_BELOW)
    for position, unit in enumerate(zip(*map(corpus.traced, traces), strict=True)):
        units[unit].append(position)
    return units


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _starts(texts: list[str], others: list[str]) -> Iterator[tuple[int, int]]:
    """The place of each text that can be found in the others, with the place of the one in which it starts.

    texts     ab   cde   f
    others    abcd       ef       gives (0, 0), (1, 0) and (2, 1)
    """
    whole = "".join(others)
    ends = list(accumulate(map(len, others)))
    cursor = 0
    for place, text in enumerate(texts):
        opening = text[:_OPENING]
        farthest = len(whole)
        if len(opening) < _TELLING:
            farthest = cursor + _NEARBY
        start = whole.find(opening, cursor, farthest)
        if start < 0:
            continue
        yield place, bisect_right(ends, start)
        if whole.startswith(text, start):
            cursor = start + len(text)
        else:
            cursor = start + len(opening)
