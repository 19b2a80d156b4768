"""What became of each word between two passages: kept, changed, dropped or added."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from simcore.features.documents import Features
from simcore.features.vocabulary import NOT_COUNTED

# The longest common subsequence takes a bit of memory for each pair of words.
_MOST_WORD_PAIRS = 100_000_000


class Edit(IntEnum):
    """A dropped word is only in the first passage, and an added one only in the second."""

    KEPT = 0
    CHANGED = 1
    DROPPED = 2
    ADDED = 3


@dataclass(frozen=True)
class Words:
    """Word i stands at `text[starts[i]:ends[i]]`, is spelled `spellings[i]` and counts as `terms[i]`."""

    starts: np.ndarray
    ends: np.ndarray
    spellings: np.ndarray
    terms: np.ndarray

    @classmethod
    def of(cls, features: Features, text: str, start: int = 0, end: int | None = None) -> "Words":
        """The words of `text[start:end]`, with their places in the whole text."""
        tokens, terms = features.locate(text[start:end])
        spellings = np.array(tokens.spellings, dtype=object)[tokens.ids]
        return cls(tokens.starts + start, tokens.ends + start, spellings, terms)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.starts[part], self.ends[part], self.spellings[part], self.terms[part])

    def within(self, start: int, end: int) -> slice:
        """The words that have a character from `start` up to `end`.

        words    0-3  4-9  10-12      from 4 to 11 gives slice(1, 3)
        """
        first = np.searchsorted(self.ends, start, side="right")
        stop = np.searchsorted(self.starts, end, side="left")
        return slice(int(first), int(stop))


def word_edits(first: Words, second: Words) -> tuple[np.ndarray, np.ndarray]:
    """The `Edit` of each word of both passages. Words are paired by their terms, and kept if they are spelled alike.

    first    the   king     sat      down     there
    second   the   kings    rested            there   alone
             KEPT  CHANGED  CHANGED  CHANGED  KEPT    ADDED
    """
    first_edits = np.full(len(first), Edit.DROPPED, dtype=np.int8)
    second_edits = np.full(len(second), Edit.ADDED, dtype=np.int8)
    first_done = second_done = 0
    for first_start, second_start, length in _runs_in_common(first, second):
        if _is_replacement(first_start - first_done, second_start - second_done):
            first_edits[first_done:first_start] = Edit.CHANGED
            second_edits[second_done:second_start] = Edit.CHANGED
        first_done = first_start + length
        second_done = second_start + length

        is_spelled_alike = first.spellings[first_start:first_done] == second.spellings[second_start:second_done]
        edits = np.where(is_spelled_alike, Edit.KEPT, Edit.CHANGED)
        first_edits[first_start:first_done] = edits
        second_edits[second_start:second_done] = edits
    return first_edits, second_edits


def _runs_in_common(first: Words, second: Words) -> list[tuple[int, int, int]]:
    """Each run's start in both, and its length. The last is an empty one at the ends."""
    from rapidfuzz.distance import Indel, Levenshtein

    code_of: dict[object, int] = {}
    first_codes = _codes(first, code_of)
    second_codes = _codes(second, code_of)
    if len(first) * len(second) <= _MOST_WORD_PAIRS:
        steps = Indel.editops(first_codes, second_codes)
    else:  # It may pair slightly fewer words, but its memory is linear, and the hint makes near copies quick.
        steps = Levenshtein.editops(first_codes, second_codes, score_hint=abs(len(first) - len(second)))
    return [(run.a, run.b, run.size) for run in steps.as_matching_blocks()]


def _codes(words: Words, code_of: dict[object, int]) -> list[int]:
    """A number for each word's term or, where the word is not counted, for its spelling."""
    keys = np.where(words.terms == NOT_COUNTED, words.spellings, words.terms)
    return [code_of.setdefault(key, len(code_of)) for key in keys.tolist()]


def _is_replacement(first_count: int, second_count: int) -> bool:
    """Whether so many words stand for so many others. One word may become four, but not a whole sentence."""
    fewer, more = sorted([first_count, second_count])
    return fewer > 0 and more <= 2 * fewer + 2
