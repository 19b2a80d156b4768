"""Seeds: at each word, the shortest phrase that starts there and is rare in the corpus.

A rare word is its own seed. A common one needs the next word too, or several. So a seed is in few places however
large the corpus is, and the work of pairing those places grows with the corpus and not with its square.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simcore.alignment.hashes import distinct, first_hashes, is_among, longer_hashes, recurring_more_than
from simcore.alignment.strength import POINTS
from simcore.runtime import progress

NO_SEED = 0
SMALL_CORPUS = 10_000
LARGE_CORPUS = 2_000_000
# The sure lead of two texts, what it gains each time their number doubles, and the most that it comes to.
SURE_LEAD_OF_TWO = 350
_SURE_LEAD_FOR_DOUBLING = 60
_MOST_SURE_LEAD = 600


class CorpusScale(NamedTuple):
    """What depends on the size of the corpus, since a larger one has more matches by chance.

    A phrase is rare if it has no more than `most_uses`. One of `longest_seed` words is a seed however common it is.
    The words around a hit must beat chance by `glance_lead` points. A passage that beats it by `sure_lead` is kept,
    however loose it is.
    """

    most_uses: int
    longest_seed: int
    glance_lead: int
    sure_lead: int

    @classmethod
    def of(cls, words: int, texts: int) -> "CorpusScale":
        """For a corpus of so many words and texts. A large one has millions of stock phrases of five words."""
        glance_lead = round(POINTS * math.log(max(words / SMALL_CORPUS, 1)))
        doublings = math.log2(max(texts / 2, 1))
        sure_lead = min(SURE_LEAD_OF_TWO + round(_SURE_LEAD_FOR_DOUBLING * doublings), _MOST_SURE_LEAD)
        if words > LARGE_CORPUS:
            return cls(most_uses=12, longest_seed=8, glance_lead=glance_lead, sure_lead=sure_lead)
        return cls(most_uses=30, longest_seed=5, glance_lead=glance_lead, sure_lead=sure_lead)


@dataclass(frozen=True)
class CommonPhrases:
    """`hashes[n]` are those of the corpus's common phrases of n + 1 words, in ascending order."""

    hashes: list[np.ndarray]
    scale: CorpusScale

    @classmethod
    def fit(cls, terms: np.ndarray, is_stop_term: np.ndarray, scale: CorpusScale) -> tuple["CommonPhrases", np.ndarray]:
        """Those of a corpus, and its seeds. A stop word is common even where it is seldom used."""
        learnt = []

        def common_among(length: int, hashes: np.ndarray) -> np.ndarray:
            progress.report("Finding rare phrases", length, scale.longest_seed)
            common = recurring_more_than(scale.most_uses, np.sort(hashes))
            if length == 1:
                common = distinct(np.concatenate([common, first_hashes(np.flatnonzero(is_stop_term))]))
            learnt.append(common)
            return common

        seeds = _seeds(terms, scale.longest_seed, common_among)
        return cls(learnt, scale), seeds

    def seeds(self, terms: np.ndarray) -> np.ndarray:
        """The seeds of any other texts."""
        return _seeds(terms, self.scale.longest_seed, lambda length, _: self.hashes[length - 1])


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
