"""Seeds: at each word, the shortest phrase that starts there and is rare in the corpus.

A rare word is its own seed. A common one needs the next word too, or several. So a seed is in few places however
large the corpus is, and the work of pairing those places grows with the corpus and not with its square.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simcore.alignment.ranges import opens_run
from simcore.runtime import progress

NO_SEED = 0
# A phrase is rare if the corpus has it no more often than this.
MOST_USES = 30
MOST_USES_IN_A_LARGE_CORPUS = 12
# A phrase of this length is a seed however common it is. A large corpus has millions of five-word stock phrases.
LONGEST_SEED = 5
LONGEST_SEED_IN_A_LARGE_CORPUS = 8
LARGE_CORPUS = 2_000_000

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@dataclass(frozen=True)
class CommonPhrases:
    """`hashes[n]` are those of the corpus's common phrases of n + 1 words, in ascending order."""

    hashes: list[np.ndarray]
    longest_seed: int

    @classmethod
    def fit(cls, terms: np.ndarray, is_stop_term: np.ndarray) -> tuple["CommonPhrases", np.ndarray]:
        """Those of a corpus, and its seeds. A stop word is common even where it is seldom used."""
        most_uses, longest_seed = MOST_USES, LONGEST_SEED
        if len(terms) > LARGE_CORPUS:
            most_uses, longest_seed = MOST_USES_IN_A_LARGE_CORPUS, LONGEST_SEED_IN_A_LARGE_CORPUS
        learnt = []

        def common_among(length: int, hashes: np.ndarray) -> np.ndarray:
            progress.report("Finding rare phrases", length, longest_seed)
            common = recurring_more_than(most_uses, np.sort(hashes))
            if length == 1:
                common = np.sort(np.concatenate([common, first_hashes(np.flatnonzero(is_stop_term))]))
            learnt.append(common)
            return common

        seeds = _seeds(terms, longest_seed, common_among)
        return cls(learnt, longest_seed), seeds

    def seeds(self, terms: np.ndarray) -> np.ndarray:
        """The seeds of any other texts."""
        return _seeds(terms, self.longest_seed, lambda length, _: self.hashes[length - 1])


def _seeds(terms: np.ndarray, longest_seed: int, common_among: Callable[[int, np.ndarray], np.ndarray]) -> np.ndarray:
    """The hash of each place's seed, or NO_SEED. No phrase reaches over a negative term, and the last term is one."""
    seeds = np.full(len(terms), NO_SEED, dtype=np.uint64)
    places = np.flatnonzero(terms >= 0)
    hashes = first_hashes(terms[places])
    for length in range(1, longest_seed):
        is_common = is_among(hashes, common_among(length, hashes))
        seeds[places[~is_common]] = hashes[~is_common]
        goes_on = is_common & (terms[length:][places] >= 0)
        places = places[goes_on]
        hashes = longer_hashes(hashes[goes_on], terms[length:][places])
    seeds[places] = hashes
    return seeds


def first_hashes(terms: np.ndarray) -> np.ndarray:
    """The hashes of phrases of one word."""
    return longer_hashes(np.full(len(terms), _MULTIPLIER), terms)


def longer_hashes(hashes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """The hashes of phrases with one more term each. Arithmetic wraps around at 64 bits."""
    longer = terms.astype(np.uint64)
    longer += hashes
    longer *= _MULTIPLIER
    longer ^= longer >> _HALF
    return longer


def recurring_more_than(uses: int, in_order: np.ndarray) -> np.ndarray:
    """The distinct hashes that a sorted array has more than so many times."""
    earlier = in_order[:-uses]
    recurring = earlier[earlier == in_order[uses:]]
    return recurring[opens_run(recurring)]


def is_among(hashes: np.ndarray, in_order: np.ndarray) -> np.ndarray:
    """Which of the hashes are in a sorted array."""
    if not len(in_order):
        return np.zeros(len(hashes), dtype=bool)
    return in_order.take(np.searchsorted(in_order, hashes), mode="clip") == hashes
