"""How many words of each text of a pair lie in its alignments."""

from typing import NamedTuple

import numpy as np

from simcore.alignment.aligner import Alignments
from simcore.alignment.ranges import newly_covered, opens_run
from simcore.alignment.words import Words

_MOST_TEXTS = 2**31


class Covered(NamedTuple):
    """For each pair that has an alignment, its texts and their covered words. They are in order of a, then of b."""

    a: np.ndarray
    b: np.ndarray
    a_words: np.ndarray
    b_words: np.ndarray

    def of_pairs(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The covered words of the first and of the second text of each of any pairs."""
        keys = pair_keys(self.a, self.b)
        wanted_keys = pair_keys(first, second)
        places = np.searchsorted(keys, wanted_keys)
        # A pair with no alignment reads the spare entry at the end.
        places[np.append(keys, -1)[places] != wanted_keys] = len(keys)
        of_smaller = np.append(self.a_words, 0)[places]
        of_larger = np.append(self.b_words, 0)[places]
        is_in_order = first < second
        return np.where(is_in_order, of_smaller, of_larger), np.where(is_in_order, of_larger, of_smaller)


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One number for each pair of texts, whichever way round it is given."""
    return np.minimum(first, second).astype(np.int64) * _MOST_TEXTS + np.maximum(first, second)


class _Spans(NamedTuple):
    """One side of the alignments, in counted words, in order of pair and then of start."""

    pair: np.ndarray
    start: np.ndarray
    stop: np.ndarray
    length: np.ndarray


class CoverageTable:
    """Sorts alignments once, and then gives the coverage for any shortest passage at little cost."""

    def __init__(self, words: Words, alignments: Alignments) -> None:
        alignments = alignments.counted(0)
        alignments = alignments.turned(alignments.a > alignments.b)
        distinct_keys, pairs = np.unique(pair_keys(alignments.a, alignments.b), return_inverse=True)
        self._a, self._b = np.divmod(distinct_keys, _MOST_TEXTS)

        self._sides = []
        for starts, stops in ((alignments.a_start, alignments.a_stop), (alignments.b_start, alignments.b_stop)):
            order = np.argsort(pairs * len(words.codes) + starts)
            spans = (pairs, words.counted_before(starts), words.counted_before(stops), alignments.length)
            self._sides.append(_Spans(*(column[order].astype(np.int32) for column in spans)))

    def at(self, min_words: int) -> Covered:
        """The coverage by alignments of this many words or more. In each pair, a is the smaller number."""
        totals = []
        for spans in self._sides:
            is_long = spans.length >= min_words
            pairs = spans.pair[is_long]
            new_words = newly_covered(pairs, spans.start[is_long], spans.stop[is_long])
            firsts = np.flatnonzero(opens_run(pairs))
            totals.append(np.add.reduceat(new_words, firsts))
        pairs = pairs[firsts]
        return Covered(self._a[pairs], self._b[pairs], *totals)
