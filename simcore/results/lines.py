"""The lines and sentences of a text."""

import numpy as np

from simcore.words.sentences import sentences

_VERSE_WIDTH = 62
_SAMPLE = 20_000


def is_verse(text: str) -> bool:
    """Whether a text's line breaks are its author's: several lines, and short ones."""
    lines = [line.strip() for line in text[:_SAMPLE].split("\n")]
    lengths = [len(line) for line in lines if line]
    if len(lengths) < 2:
        return False
    return bool(np.quantile(lengths, 0.8) <= _VERSE_WIDTH)


def line_numbers(text: str, places: np.ndarray) -> np.ndarray:
    """The line that each place is on, from 1. Blank lines are not counted, as in printed verse."""
    lines = text.split("\n")
    line_ends = np.cumsum([len(line) + 1 for line in lines])
    numbers = np.cumsum([bool(line.strip()) for line in lines])
    return numbers[np.searchsorted(line_ends, places, side="right")]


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
