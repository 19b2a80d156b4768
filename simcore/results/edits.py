"""What became of each word between two passages: kept, changed, dropped or added."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.features.documents import Features
from simcore.features.vocabulary import NOT_COUNTED

# The longest common subsequence takes a bit of memory for each pair of words.
_MOST_WORD_PAIRS = 100_000_000
_IN_NO_PASSAGE = -1


class Edit(IntEnum):
    """A dropped word is only in the first passage, and an added one only in the second."""

    KEPT = 0
    CHANGED = 1
    DROPPED = 2
    ADDED = 3


class Run(NamedTuple):
    """Neighbouring words with the same edit, from the first one's start to the last one's end."""

    start: int
    end: int
    edit: Edit


@dataclass(frozen=True)
class Words:
    """Word i stands at `text[starts[i]:ends[i]]`, is spelled `spellings[i]` and counts as `terms[i]`."""

    starts: np.ndarray
    ends: np.ndarray
    spellings: np.ndarray
    terms: np.ndarray

    @classmethod
    def of(cls, features: Features, text: str, spans: Iterable[tuple[int, int]]) -> "Words":
        """The words in these spans of a text. The spans are read as one text, since each reading has a fixed cost.

        spans            10-13  50-54
        joined starts    0      4        with a line break after each
        shifts           10     46       from a place in the joined text to one in the whole
        """
        starts, ends = np.array(merged(spans), dtype=np.intp).reshape(-1, 2).T
        joined = "\n".join(text[start:end] for start, end in zip(starts, ends, strict=True))
        lengths = ends - starts + 1
        joined_starts = np.cumsum(lengths) - lengths

        tokens, terms = features.locate(joined)
        span_of_word = np.searchsorted(joined_starts, tokens.starts, side="right") - 1
        shifts = (starts - joined_starts)[span_of_word]
        spellings = np.array(tokens.spellings, dtype=object)[tokens.ids]
        return cls(tokens.starts + shifts, tokens.ends + shifts, spellings, terms)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, part: slice | np.ndarray) -> "Words":
        return Words(self.starts[part], self.ends[part], self.spellings[part], self.terms[part])

    def within(self, start: int, end: int) -> slice:
        """The words that have a character from `start` up to `end`.

        words    0-3  4-9  10-12      from 4 to 11 gives slice(1, 3)
        """
        first = np.searchsorted(self.ends, start, side="right")
        stop = np.searchsorted(self.starts, end, side="left")
        return slice(int(first), int(stop))


def merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans in order, with those that overlap or touch made one."""
    apart: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if apart and start <= apart[-1][1]:
            earlier_start, earlier_end = apart.pop()
            apart.append((earlier_start, max(end, earlier_end)))
        else:
            apart.append((start, end))
    return apart


def spans_of(alignments: pd.DataFrame, side: str) -> list[tuple[int, int]]:
    """Where each alignment starts and ends in text "a" or "b"."""
    return list(zip(alignments[f"{side}_start"].tolist(), alignments[f"{side}_end"].tolist(), strict=True))


def edit_runs(first: Words, second: Words, alignments: pd.DataFrame) -> tuple[list[Run], list[Run]]:
    """The edits of both texts. A word that lies in several alignments has its edit from the earliest row."""
    first_edits = np.full(len(first), _IN_NO_PASSAGE, dtype=np.int8)
    second_edits = np.full(len(second), _IN_NO_PASSAGE, dtype=np.int8)
    first_starts_a_run = np.zeros(len(first) + 1, dtype=bool)
    second_starts_a_run = np.zeros(len(second) + 1, dtype=bool)
    last_first = alignments[::-1]
    for first_span, second_span in zip(spans_of(last_first, "a"), spans_of(last_first, "b"), strict=True):
        in_first = first.within(*first_span)
        in_second = second.within(*second_span)
        first_edits[in_first], second_edits[in_second] = word_edits(first[in_first], second[in_second])
        first_starts_a_run[[in_first.start, in_first.stop]] = True
        second_starts_a_run[[in_second.start, in_second.stop]] = True
    return _runs(first, first_edits, first_starts_a_run), _runs(second, second_edits, second_starts_a_run)


def _runs(words: Words, edits: np.ndarray, starts_a_run: np.ndarray) -> list[Run]:
    """A run also ends where the edit changes. `starts_a_run` has an entry past the last word."""
    is_edge = starts_a_run.copy()
    is_edge[1:-1] |= edits[1:] != edits[:-1]
    runs = []
    for first_word, stop in pairwise(np.flatnonzero(is_edge).tolist()):
        if edits[first_word] != _IN_NO_PASSAGE:
            runs.append(Run(int(words.starts[first_word]), int(words.ends[stop - 1]), Edit(edits[first_word])))
    return runs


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
