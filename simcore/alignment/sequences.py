"""Texts made ready for aligning, and what a corpus teaches about its words."""

import zlib
from dataclasses import dataclass

import numpy as np

from simcore.alignment.ranges import spread
from simcore.alignment.seeds import CommonPhrases, first_hashes, longer_hashes
from simcore.alignment.words import SKIPPED, UNKNOWN, Words
from simcore.runtime.lazy import cached_property

# Weights are whole numbers, in tenths of a natural logarithm.
POINTS = 10
# Words are weighed as if the corpus had this many more, so that in two short texts not every word looks common.
_UNSEEN_WORDS = 2000
# One shared name must not outweigh the gaps around it, nor a stop word look rare in a small corpus.
_HEAVIEST = 70
_HEAVIEST_STOP_WORD = 25
_FORMULA_WORDS = 3
_DISCOUNT = 0.5


@dataclass(frozen=True, eq=False)
class Sequences:
    """The words that are not skipped. Text d has the places from `offsets[d]` up to `offsets[d + 1]`.

    Each text ends in a place that holds no word and matches nothing:

        texts     "the rose red", "rose"       with "the" skipped
        terms     7  5  -1  7  -1
        at_word   1  2   3  3   4              the place in `words.codes`
        offsets   0         3      5

    `weights` say what a match adds to a chain's score, and `values` what it adds to a passage's strength.
    """

    words: Words
    terms: np.ndarray
    at_word: np.ndarray
    offsets: np.ndarray
    weights: np.ndarray
    values: np.ndarray
    seeds: np.ndarray
    longest_seed: int

    def __len__(self) -> int:
        return len(self.words)

    def followed_by(self, others: "Sequences") -> "Sequences":
        """These texts, and then those."""
        return Sequences(
            self.words.followed_by(others.words),
            np.concatenate([self.terms, others.terms]),
            np.concatenate([self.at_word, len(self.words.codes) + others.at_word]),
            np.concatenate([self.offsets, len(self.terms) + others.offsets[1:]]),
            np.concatenate([self.weights, others.weights]),
            np.concatenate([self.values, others.values]),
            np.concatenate([self.seeds, others.seeds]),
            self.longest_seed,
        )

    def places_of(self, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """All the places of these texts, and the text that each is in."""
        lengths = self.offsets[texts + 1] - self.offsets[texts]
        places = spread(self.offsets[texts], lengths).astype(np.int32)
        return places, np.repeat(texts.astype(np.int32), lengths)

    @cached_property
    def fingerprints(self) -> np.ndarray:
        """A number for each text that depends on its terms alone. Ties are broken by it, never by a text's position."""
        bounds = self.offsets.tolist()
        checksums = [zlib.crc32(self.terms[bounds[text] : bounds[text + 1]].data) for text in range(len(self))]
        return (np.diff(self.offsets) << 32) + np.array(checksums, dtype=np.int64)


@dataclass(frozen=True)
class Rarity:
    """How rare each term and phrase of a corpus is. The tables have a spare last entry, for words with no term."""

    weight_of_term: np.ndarray
    value_of_term: np.ndarray
    common: CommonPhrases

    @classmethod
    def fit(cls, words: Words, is_stop_term: np.ndarray) -> tuple["Rarity", Sequences]:
        """Learn from a corpus, and make the corpus itself ready."""
        terms, at_word, offsets = _laid_out(words)
        uses = np.bincount(terms[terms >= 0], minlength=len(is_stop_term))
        rarity = POINTS * np.log((len(words.codes) + _UNSEEN_WORDS) / np.maximum(uses, 1))
        rarity[is_stop_term] = np.minimum(rarity[is_stop_term], _HEAVIEST_STOP_WORD)
        value_of_term = np.append(rarity, 0).astype(np.uint8)
        weight_of_term = np.minimum(value_of_term, _HEAVIEST)

        common, seeds = CommonPhrases.fit(terms, is_stop_term)
        values = _discounted(value_of_term[terms], terms)
        sequences = Sequences(words, terms, at_word, offsets, weight_of_term[terms], values, seeds, common.longest_seed)
        return cls(weight_of_term, value_of_term, common), sequences

    def prepare(self, words: Words) -> Sequences:
        """Make any other texts ready. They change nothing that was learnt."""
        terms, at_word, offsets = _laid_out(words)
        weights = self.weight_of_term[terms]
        values = self.value_of_term[terms]
        seeds = self.common.seeds(terms)
        return Sequences(words, terms, at_word, offsets, weights, values, seeds, self.common.longest_seed)


def _laid_out(words: Words) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The `terms`, `at_word` and `offsets` of `Sequences`."""
    kept = np.flatnonzero(words.codes != SKIPPED).astype(np.int32)
    kept_before = np.searchsorted(kept, words.offsets.astype(np.int32))
    terms = np.insert(np.maximum(words.codes[kept], UNKNOWN), kept_before[1:], UNKNOWN)
    at_word = np.insert(kept, kept_before[1:], words.offsets[1:])
    return terms, at_word, kept_before + np.arange(len(kept_before))


def _discounted(values: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Each word's value, lessened where it and its two neighbours make a phrase that the corpus often uses."""
    hashes = first_hashes(np.roll(terms, 1))
    hashes = longer_hashes(hashes, terms)
    hashes = longer_hashes(hashes, np.roll(terms, -1))
    _, phrases, uses = np.unique(hashes, return_inverse=True, return_counts=True)
    # Two uses are those of the pair itself.
    discount = (2 / np.maximum(uses, 2)) ** _DISCOUNT
    return np.ceil(values * discount.astype(np.float32)[phrases]).astype(np.uint8)
