"""Most hits are one word that two texts share by chance. A glance at the words around them leaves the few to grow."""

from typing import NamedTuple

import numpy as np

from simcore.alignment.hits import Hits
from simcore.alignment.kernels import Kernel
from simcore.alignment.ranges import opens_run
from simcore.alignment.sequences import Sequences
from simcore.alignment.strength import POINTS

# A glance takes in these words around a hit, each of which may have shifted a little.
_WORDS_BACK = 4
_WORDS_AHEAD = 10
_MOST_SHIFT = 2
# The weight of those that match must beat chance, and reach this.
_LEAST_WEIGHT = 120


class Starts(NamedTuple):
    """The hits that chains start from, in order of pair and then of place. Pairs are numbered from 1 in each batch.

    `chance` is the best score to expect of unrelated texts of these lengths. A hit `is_verbatim` if the texts go on
    from it word for word, for as long as the longest seed.
    """

    a_place: np.ndarray
    b_place: np.ndarray
    a_text: np.ndarray
    b_text: np.ndarray
    pair: np.ndarray
    chance: np.ndarray
    is_verbatim: np.ndarray

    def take(self, which: np.ndarray) -> "Starts":
        """Some of the starts."""
        return Starts(*(column[which] for column in self))


def promising(sequences: Sequences, hits: Hits) -> Starts:
    """The hits that pass a glance."""
    hits = _turned(hits, sequences.fingerprints)
    chance = chance_of(sequences, hits)
    scale = sequences.scale
    glances = np.zeros(len(chance), dtype=np.int32)
    is_verbatim = np.zeros(len(chance), dtype=bool)
    texts = (sequences.terms, sequences.weights, sequences.offsets)
    _GLANCE.run(*texts, hits, scale.longest_seed, glances, is_verbatim, work=len(chance))

    needed = np.maximum(chance + scale.glance_lead, _LEAST_WEIGHT)
    kept = np.flatnonzero(is_verbatim | (glances >= needed))
    return in_order(sequences, Hits(*(column[kept] for column in hits)), is_verbatim[kept])


def in_order(sequences: Sequences, hits: Hits, is_verbatim: np.ndarray) -> Starts:
    """All these hits as starts."""
    pairs = hits.a_text.astype(np.int64) * len(sequences) + hits.b_text
    places = hits.a_place.astype(np.int64) * len(sequences.terms) + hits.b_place
    order = np.lexsort((places, pairs))
    hits = Hits(*(column[order] for column in hits))
    pair_numbers = np.cumsum(opens_run(pairs[order]))
    return Starts(*hits, pair_numbers, chance_of(sequences, hits), is_verbatim[order])


def chance_of(sequences: Sequences, hits: Hits) -> np.ndarray:
    """The logarithm, in points, of the number of ways to set a word of one text against a word of the other."""
    log_lengths = (POINTS * np.log(np.diff(sequences.offsets))).astype(np.int32)
    return log_lengths[hits.a_text] + log_lengths[hits.b_text]


def _turned(hits: Hits, fingerprints: np.ndarray) -> Hits:
    """The hits, with the text of the smaller fingerprint as a. So no result depends on the order of the texts."""
    stays = fingerprints[hits.a_text] <= fingerprints[hits.b_text]
    return Hits(
        np.where(stays, hits.a_place, hits.b_place),
        np.where(stays, hits.b_place, hits.a_place),
        np.where(stays, hits.a_text, hits.b_text),
        np.where(stays, hits.b_text, hits.a_text),
    )


def _glance(
    terms: np.ndarray,
    weights: np.ndarray,
    offsets: np.ndarray,
    hits: Hits,
    longest_seed: int,
    glances: np.ndarray,
    is_verbatim: np.ndarray,
) -> None:
    """For each hit, write the weight of the words around it that match, and whether a verbatim run starts at it."""
    for hit in range(len(glances)):
        a = hits.a_place[hit]
        b = hits.b_place[hit]
        run = 0
        while run < longest_seed and terms[a + run] >= 0 and terms[a + run] == terms[b + run]:
            run += 1
        is_verbatim[hit] = run == longest_seed
        # A run of no words means that two different seeds had one hash.
        if run == 0 or run == longest_seed:
            continue

        first_a = max(a - _WORDS_BACK, offsets[hits.a_text[hit]])
        stop_a = min(a + _WORDS_AHEAD, offsets[hits.a_text[hit] + 1])
        first_b = offsets[hits.b_text[hit]]
        stop_b = offsets[hits.b_text[hit] + 1]
        weight = 0
        for here in range(first_a, stop_a):
            term = terms[here]
            opposite = here + b - a
            for there in range(max(opposite - _MOST_SHIFT, first_b), min(opposite + _MOST_SHIFT + 1, stop_b)):
                if terms[there] == term:
                    weight += weights[here]
                    break
        glances[hit] = weight


_GLANCE = Kernel(_glance)
