"""Whole texts in modern spelling, for a sentence model, which reads texts and not terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simcore.words.early_modern import is_modern_word, modern_spellings
from simcore.words.spelling import fold

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


class Respelled(NamedTuple):
    """A text with its old spellings replaced. `ends` is where each ended, and `shifts` how far that moved.

    "my selfe doe" becomes "my self do", with the ends [0, 8, 12] and the shifts [0, -1, -2].
    """

    text: str
    ends: list[int]
    shifts: list[int]

    def moved(self, places: np.ndarray) -> np.ndarray:
        """Where these places of the original text, between its words, are in this one."""
        last_change = np.searchsorted(self.ends, places, side="right") - 1
        return places + np.array(self.shifts)[last_change]


def respell(texts: Sequence[str]) -> list[Respelled]:
    """Each text in modern spelling. A word that leads to no modern one stays as it is."""
    written = list({word for text in texts for word in _WORD.findall(text)})
    folded = [fold(word) for word in written]
    modern_of = {}
    for word, lowercase, modern in zip(written, folded, modern_spellings(folded), strict=True):
        if modern != lowercase and is_modern_word(modern):
            modern_of[word] = modern
    return [_replace(text, modern_of) for text in texts]


def _replace(text: str, modern_of: dict[str, str]) -> Respelled:
    pieces = []
    ends = [0]
    shifts = [0]
    for match in _WORD.finditer(text):
        modern = modern_of.get(match[0])
        if modern is None:
            continue
        if match[0][0].isupper():
            modern = modern.capitalize()
        pieces += [text[ends[-1] : match.start()], modern]
        ends.append(match.end())
        shifts.append(shifts[-1] + len(modern) - len(match[0]))
    pieces.append(text[ends[-1] :])
    return Respelled("".join(pieces), ends, shifts)
