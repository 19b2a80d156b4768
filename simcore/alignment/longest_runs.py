"""The runs that texts share word for word, so chosen that every shared word is in one: its longest."""

from typing import NamedTuple

import numpy as np

from simcore.alignment.repeats import sorted_suffixes


class _Match(NamedTuple):
    """A run of `length` words that starts at both `here` and `there`, which count words through all the texts."""

    here: int
    there: int
    length: int


def longest_runs(words: np.ndarray, text_of: np.ndarray, min_words: int) -> np.ndarray:
    """Rows of the earlier start, the later start and the length, longest first.

    A line that is repeated many times gives a row for each repeat at most, not for each pair of them.
    """
    partners, lengths = _longest_matches(words, text_of)
    matches = np.array(_cover(partners, lengths, min_words), dtype=np.int64).reshape(-1, 3)
    here, there, length = matches.T
    return matches[np.lexsort((there, here, -length))]


def _longest_matches(words: np.ndarray, text_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each position, where the longest run that starts there recurs in another text, and its length.

    That is the nearest suffix from another text in the suffix array, above or below.
    """
    suffixes, shared_with_next = sorted_suffixes(words)
    partners = np.zeros(len(words), np.int64)
    lengths = np.zeros(len(words), np.int64)
    for order, shared in ((suffixes, shared_with_next), (suffixes[::-1], shared_with_next[::-1])):
        nearest, length = _nearest_earlier_in_another_text(text_of[order], shared)
        positions = order[1:]
        is_longer = (nearest >= 0) & (length > lengths[positions])
        partners[positions[is_longer]] = order[nearest[is_longer]]
        lengths[positions[is_longer]] = length[is_longer]
    return partners, lengths


def _nearest_earlier_in_another_text(texts: np.ndarray, shared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sorted suffix but the first: the nearest earlier one from another text, or -1, and their shared words.

    texts     0  1  1  1  0
    shared       4  2  3  5      with the suffix before
    nearest      0  0  0  3
    length       4  2  2  5      the least of `shared` since then
    """
    is_new_text = np.diff(texts) != 0
    nearest = np.maximum.accumulate(np.where(is_new_text, np.arange(len(shared)), -1))
    # Lowering each stretch below all before it makes a running minimum start afresh there.
    lowering = np.cumsum(is_new_text) * len(texts)
    length = np.minimum.accumulate(shared - lowering) + lowering
    return nearest, length


def _cover(partners: np.ndarray, lengths: np.ndarray, min_words: int) -> list[_Match]:
    """Enough maximal matches to cover all matched words. In each, `here` is the earlier start."""
    # A match that is one word shorter than the one before it is only that one's tail.
    is_maximal = np.diff(lengths, prepend=0) >= 0
    starts = np.flatnonzero((lengths >= min_words) & is_maximal)
    matches = list(map(_Match, starts.tolist(), partners[starts].tolist(), lengths[starts].tolist()))
    is_covered = bytearray(len(lengths))
    chosen = []

    def choose(match: _Match) -> None:
        for start in (match.here, match.there):
            is_covered[start : start + match.length] = b"\1" * match.length
        chosen.append(_Match(min(match.here, match.there), max(match.here, match.there), match.length))

    # Taking every match would be quadratic on a repeated line, so pass over those that are mostly covered.
    for match in sorted(matches, key=lambda match: -match.length):
        if not is_covered[match.here + match.length // 2]:
            choose(match)

    next_starts = [*starts[1:].tolist(), len(lengths)]
    for match, next_start in zip(matches, next_starts, strict=False):
        own_end = min(match.here + match.length, next_start)
        has_uncovered_word = is_covered.find(0, match.here, own_end) >= 0
        if has_uncovered_word:
            choose(match)
    return chosen
