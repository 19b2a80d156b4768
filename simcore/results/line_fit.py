"""How well the best stretch of a text fits a line that someone half remembers.

A line gives clues: each of its words, and each pair of words that stand next to each other or next but one. A word
weighs its rarity, and a pair half that of its commoner word. A stretch is a little longer than the line, and its fit
is the share of the clues' weight that it holds. So a word may be wrong, missing or out of place, and costs only
its own clues.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simcore.features.vocabulary import NOT_COUNTED
from simcore.results.word_order import WordOrder

_PAIR_GAPS = (1, 2)
_PAIR_WEIGHT = 0.5
_SPARE_WORDS = 3
# Weights are whole numbers of this many parts, so that their sums are exact and equal fits tie.
_PARTS = 1000


class _Finds(NamedTuple):
    """Clue `clues[i]` stands from place `firsts[i]` to place `lasts[i]`."""

    clues: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray


@dataclass(frozen=True)
class Line:
    """Clue c is term `first_terms[c]` and then term `last_terms[c]`, or one word where the last is NOT_COUNTED.

    The clues are in the order of their `_codes`. `width` is the length of a stretch, in counted words.
    """

    first_terms: np.ndarray
    last_terms: np.ndarray
    weights: np.ndarray
    width: int

    @classmethod
    def of(cls, terms: np.ndarray, order: WordOrder) -> "Line":
        """From the terms of the line's words, in order. At least one must be counted."""
        counted = terms[terms != NOT_COUNTED]
        firsts = [counted]
        lasts = [np.full(len(counted), NOT_COUNTED)]
        for gap in _PAIR_GAPS:
            firsts.append(counted[:-gap])
            lasts.append(counted[gap:])
        first_terms, last_terms = np.concatenate(firsts), np.concatenate(lasts)
        _, distinct = np.unique(_codes(first_terms, last_terms), return_index=True)
        first_terms, last_terms = first_terms[distinct], last_terms[distinct]

        weights = order.rarity(first_terms)
        is_pair = last_terms != NOT_COUNTED
        weights[is_pair] = _PAIR_WEIGHT * np.minimum(weights[is_pair], order.rarity(last_terms[is_pair]))
        return cls(first_terms, last_terms, np.ceil(weights * _PARTS), len(counted) + _SPARE_WORDS)

    @property
    def terms(self) -> np.ndarray:
        """The line's distinct terms, in order of number."""
        return self.first_terms[self.last_terms == NOT_COUNTED]

    def most_possible(self, counts: sparse.csr_array) -> np.ndarray:
        """The fit that each text would have if its words stood in the best order. `counts` is texts by `terms`."""
        has_term = counts.astype(bool).T.toarray()
        first_rows = np.searchsorted(self.terms, self.first_terms)
        last_rows = np.where(self.last_terms == NOT_COUNTED, first_rows, np.searchsorted(self.terms, self.last_terms))
        held = np.zeros(counts.shape[0])
        for first_row, last_row, weight in zip(first_rows, last_rows, self.weights, strict=True):
            held += weight * (has_term[first_row] & has_term[last_row])
        return held / self.weights.sum()

    def best_fits(self, terms: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """The fit of each text's best stretch, from `WordOrder.terms_of`. Each text must have a word of the line."""
        is_counted = terms != NOT_COUNTED
        terms, owners = terms[is_counted], owners[is_counted]
        hits = np.flatnonzero(np.isin(terms, self.terms, kind="table"))
        # A stretch's worth of room between texts keeps any stretch from reaching into the next.
        places = hits + self.width * owners[hits]
        held = self._held_from(places, terms[hits])
        first_hits = np.flatnonzero(np.diff(owners[hits], prepend=-1))
        return np.maximum.reduceat(held, first_hits) / self.weights.sum()

    def best_words(self, terms: np.ndarray) -> np.ndarray:
        """Which words of one text, given by their terms, are the line's words in its best stretch."""
        counted = np.flatnonzero(terms != NOT_COUNTED)
        places = np.flatnonzero(np.isin(terms[counted], self.terms))
        if not len(places):
            return places
        held = self._held_from(places, terms[counted[places]])
        # A stretch that starts one word later and holds as much has only shed a word that did not matter.
        start = int(held.argmax())
        reach = places[start] + self.width
        while start + 1 < len(held) and held[start + 1] == held[start] and places[start + 1] < reach:
            start += 1
        stop = np.searchsorted(places, places[start] + self.width)
        return counted[places[start:stop]]

    def _held_from(self, places: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """The weight that a stretch holds if it starts at each of these places, where the line's words stand.

        A find counts for the stretches that reach its last word and start by its first, but not for those that hold
        the clue's previous find, since a clue counts once. With a width of 4:

            a word's places    2     4     9
            starts it serves   0-2   3-4   6-9
        """
        finds = self._find_clues(places, terms)
        earliest_starts = finds.lasts - self.width + 1
        repeats = np.flatnonzero(np.diff(finds.clues) == 0) + 1
        earliest_starts[repeats] = np.maximum(earliest_starts[repeats], finds.firsts[repeats - 1] + 1)

        weights = self.weights[finds.clues]
        gains = np.bincount(np.searchsorted(places, earliest_starts), weights, len(places) + 1)
        losses = np.bincount(np.searchsorted(places, finds.firsts, side="right"), weights, len(places) + 1)
        return np.cumsum(gains - losses)[:-1]

    def _find_clues(self, places: np.ndarray, terms: np.ndarray) -> _Finds:
        """Every find, by clue and then by place."""
        codes = [_codes(terms, np.full(len(terms), NOT_COUNTED))]
        firsts = [places]
        lasts = [places]
        for step in _PAIR_GAPS:
            is_near = places[step:] - places[:-step] <= max(_PAIR_GAPS)
            codes.append(_codes(terms[:-step][is_near], terms[step:][is_near]))
            firsts.append(places[:-step][is_near])
            lasts.append(places[step:][is_near])
        found_codes = np.concatenate(codes)
        first_places = np.concatenate(firsts)
        last_places = np.concatenate(lasts)

        clue_codes = _codes(self.first_terms, self.last_terms)
        clues = np.searchsorted(clue_codes, found_codes).clip(max=len(clue_codes) - 1)
        real = np.flatnonzero(clue_codes[clues] == found_codes)
        in_order = real[np.lexsort((first_places[real], clues[real]))]
        return _Finds(clues[in_order], first_places[in_order], last_places[in_order])


def _codes(first_terms: np.ndarray, last_terms: np.ndarray) -> np.ndarray:
    """One number for each pair of terms, which sorts by the first and then by the last."""
    return first_terms.astype(np.int64) * 2**32 + last_terms
