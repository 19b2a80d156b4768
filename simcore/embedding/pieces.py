"""Cutting a text that is too long for a model into pieces that fit."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simcore.words.sentences import sentences

# The number of tokens in each of some texts.
Count = Callable[[list[str]], list[int]]
# Splits a text into parts that join up to it.
Split = Callable[[str], Iterable[str]]


class _Part(NamedTuple):
    text: str
    tokens: int


def cut(text: str, count: Count, room: int) -> list[str]:
    """Pieces of about equal size that join up to the text, each of at most `room` tokens by `count`."""
    parts = list(_parts(text, count, room, [sentences, _lines, _words]))
    boundaries = np.cumsum([0, *(part.tokens for part in parts)])
    pieces = []
    start = 0
    while start < len(parts):
        stop = _end_of_piece(boundaries, start, room)
        pieces.append("".join(part.text for part in parts[start:stop]))
        start = stop

    # Parts can take more tokens joined than apart, so the pieces are counted again.
    fitting = []
    for piece, tokens in zip(pieces, count(pieces), strict=True):
        if tokens <= room:
            fitting.append(piece)
        else:
            fitting += [part.text for part in _parts(piece, count, room, [])]
    return fitting


def _end_of_piece(boundaries: np.ndarray, start: int, room: int) -> int:
    """The boundary, after `start`, that best shares what is left evenly. `boundaries[i]` tokens precede part i.

    With boundaries [0, 4, 7, 12], start 0 and room for 10, two pieces are needed, so the goal is 6.
    That lies between the boundaries 4 and 7. As 7 is nearer, and fits, the answer is its index, 2.
    """
    tokens_left = int(boundaries[-1] - boundaries[start])
    pieces_left = max(math.ceil(tokens_left / room), 1)
    goal = boundaries[start] + tokens_left / pieces_left

    before_goal = int(np.searchsorted(boundaries, goal, side="right")) - 1
    stop = max(before_goal, start + 1)
    if stop + 1 == len(boundaries):
        return stop
    next_fits = boundaries[stop + 1] - boundaries[start] <= room
    next_is_nearer = boundaries[stop + 1] - goal < goal - boundaries[stop]
    if next_fits and next_is_nearer:
        return stop + 1
    return stop


def _parts(text: str, count: Count, room: int, splits: Sequence[Split]) -> Iterator[_Part]:
    """The text by the first of the splits. A part that is too long goes on to the next, and at last to halves."""
    split: Split = _halves
    if splits:
        split = splits[0]
    parts = list(split(text))
    for part, tokens in zip(parts, count(parts), strict=True):
        if tokens > room and len(part) > 1:
            yield from _parts(part, count, room, splits[1:])
        else:
            yield _Part(part, tokens)


def _lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def _words(text: str) -> list[str]:
    return re.findall(r"\S+\s*|\s+", text)


def _halves(text: str) -> list[str]:
    middle = len(text) // 2
    return [text[:middle], text[middle:]]
