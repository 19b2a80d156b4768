"""Texts made ready for aligning, and what a corpus teaches about its words."""

import zlib
from dataclasses import dataclass

import numpy as np

from simcore.alignment.ranges import spread
from simcore.alignment.seeds import CommonPhrases, CorpusScale
from simcore.alignment.strength import POINTS, surprises
from simcore.alignment.words import SKIPPED, UNKNOWN, Words
from simcore.runtime.lazy import cached_property

# Words are weighed as if the corpus had this many more, so that in two short texts not every word looks common.
_UNSEEN_WORDS = 2000
# One shared name must not outweigh the gaps around it, nor a stop word look rare in a small corpus.
_HEAVIEST = 70
_HEAVIEST_STOP_WORD = 25
# Even in texts of one word over and over, a match must lengthen a chain.
_LIGHTEST = 1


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
    scale: CorpusScale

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
            self.scale,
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
    """How rare each term and phrase of a corpus is. The weights have a spare last entry, for words with no term."""

    weight_of_term: np.ndarray
    common: CommonPhrases

    @classmethod
    def fit(cls, words: Words, is_stop_term: np.ndarray) -> tuple["Rarity", Sequences]:
        """Learn from a corpus, and make the corpus itself ready."""
        terms, at_word, offsets = _laid_out(words)
        uses = np.bincount(terms[terms >= 0], minlength=len(is_stop_term))
        chances = np.maximum(uses, 1) / (len(words.codes) + _UNSEEN_WORDS)
        heaviest = np.where(is_stop_term, _HEAVIEST_STOP_WORD, _HEAVIEST)
        weights = np.clip(-POINTS * np.log(chances), _LIGHTEST, heaviest)
        weight_of_term = np.append(weights, 0).astype(np.uint8)

        common, seeds = CommonPhrases.fit(terms, is_stop_term, CorpusScale.of(len(terms), len(words)))
        values = surprises(terms, uses, chances, is_stop_term)
        sequences = Sequences(words, terms, at_word, offsets, weight_of_term[terms], values, seeds, common.scale)
        return cls(weight_of_term, common), sequences

    def prepare(self, words: Words) -> Sequences:
        """Make any other texts ready. They change nothing that was learnt."""
        terms, at_word, offsets = _laid_out(words)
        weights = self.weight_of_term[terms]
        seeds = self.common.seeds(terms)
        return Sequences(words, terms, at_word, offsets, weights, weights, seeds, self.common.scale)


def _laid_out(words: Words) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The `terms`, `at_word` and `offsets` of `Sequences`."""
    kept = np.flatnonzero(words.codes != SKIPPED).astype(np.int32)
    kept_before = np.searchsorted(kept, words.offsets.astype(np.int32))
    terms = np.insert(np.maximum(words.codes[kept], UNKNOWN), kept_before[1:], UNKNOWN)
    at_word = np.insert(kept, kept_before[1:], words.offsets[1:])
    return terms, at_word, kept_before + np.arange(len(kept_before))
