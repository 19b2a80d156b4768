"""The lines and sentences of a text."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from simcore.words.sentences import sentences

_VERSE_WIDTH = 62
_SAMPLE = 20_000
# The most characters that a quotation adds on either side to reach the end of a line.
_CONTEXT = 70
# A line is cut after this many characters, and lines are joined up to this many, so that a page can come in parts.
_LINE = re.compile(r"\S.{0,20000}\S*")
_LONGEST_JOINED = 4_000
_WIDEST_MARGIN = 125
# A line that a margin has ended fills this much of the width, and in wrapped prose this share of lines run on.
_FULL_LINE = 0.6
_RUNNING_ON = 0.4
_CLAUSE_END = re.compile(r"[.!?:;…。！？।؟][\"'”’»)\]]*$")


class Quotation(NamedTuple):
    """`text[start:end]`, which starts on this line, and whether it leaves out the start or the end of a line."""

    line: int
    start: int
    end: int
    is_cut_before: bool
    is_cut_after: bool

    def words_in(self, text: str) -> str:
        """The quotation on one line."""
        return " ".join(text[self.start : self.end].split())


def is_verse(text: str) -> bool:
    """Whether a text's line breaks are its author's: several lines, and short ones."""
    lines = [line.strip() for line in text[:_SAMPLE].split("\n")]
    lengths = [len(line) for line in lines if line]
    if len(lengths) < 2:
        return False
    return bool(np.quantile(lengths, 0.8) <= _VERSE_WIDTH)


def wrapping_width(text: str) -> float | None:
    """The width at which prose was wrapped; None where the line breaks are the author's.

    A margin breaks lines in mid-sentence. An author mostly ends them with a stop, or starts the next with a capital.
    """
    lines = [line.strip() for line in text[:_SAMPLE].split("\n")]
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    if not breaks or is_verse(text):
        return None
    width = float(np.quantile([len(line) for line, _ in breaks], 0.9))
    if width > _WIDEST_MARGIN:
        return None

    running_on = 0
    for line, following in breaks:
        is_full = len(line) >= _FULL_LINE * width
        if is_full and not _CLAUSE_END.search(line[-8:]) and not following[:2].istitle():
            running_on += 1
    if running_on < _RUNNING_ON * len(breaks):
        return None
    return width


def paragraphs(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Where the lines of `text[start:end]` start and end in the text. Those that a margin broke are joined."""
    lines = [line.span() for line in _LINE.finditer(text, start, end)]
    width = wrapping_width(text)
    if width is None:
        return lines
    joined = lines[:1]
    for (previous_start, previous_end), (line_start, line_end) in pairwise(lines):
        follows_directly = text.count("\n", previous_end, line_start) == 1
        was_full = previous_end - previous_start >= _FULL_LINE * width
        paragraph_start, _ = joined[-1]
        if follows_directly and was_full and line_end - paragraph_start < _LONGEST_JOINED:
            joined[-1] = (paragraph_start, line_end)
        else:
            joined.append((line_start, line_end))
    return joined


def excerpt_around(text: str, place: int, length: int) -> tuple[int, int]:
    """The start and end of about so many characters, with the place in their first part, cut at lines or words."""
    start = max(min(place - length // 4, len(text) - length), 0)
    end = start + length
    if start > 0:
        start = _break_between(text, start, place)
    if end < len(text):
        end = _break_between(text, end, end + length // 10)
    return start, min(end, len(text))


def _break_between(text: str, start: int, end: int) -> int:
    """The first line break, or else the first space, or else the start."""
    for separator in "\n ":
        place = text.find(separator, start, end)
        if place >= 0:
            return place
    return start


def line_numbers(text: str, places: np.ndarray) -> np.ndarray:
    """The line that each place is on, from 1. Blank lines are not counted, as in printed verse."""
    lines = text.split("\n")
    line_ends = np.cumsum([len(line) + 1 for line in lines])
    numbers = np.cumsum([bool(line.strip()) for line in lines])
    return numbers[np.searchsorted(line_ends, places, side="right")]


def quotation(text: str, start: int, end: int, line: int) -> Quotation:
    """The whole lines around `text[start:end]`, which is on this line. Long lines are cut between words."""
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    is_cut_before = len(before) == _CONTEXT and start > _CONTEXT
    is_cut_after = len(after) == _CONTEXT and end + _CONTEXT < len(text)
    if is_cut_before and " " in before:
        before = before.partition(" ")[2]
    if is_cut_after and " " in after:
        after = after.rpartition(" ")[0]
    return Quotation(line, start - len(before.lstrip()), end + len(after.rstrip()), is_cut_before, is_cut_after)


def reading_units(text: str) -> list[tuple[int, int]]:
    """Where the lines of verse, or the sentences of prose, start and end, without the space around them."""
    if is_verse(text):
        pieces = text.splitlines(keepends=True)
    else:
        pieces = list(sentences(text))

    spans = []
    piece_start = 0
    for piece in pieces:
        if any(character.isalnum() for character in piece):
            indent = len(piece) - len(piece.lstrip())
            spans.append((piece_start + indent, piece_start + len(piece.rstrip())))
        piece_start += len(piece)
    return spans
