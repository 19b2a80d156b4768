"""Chains: runs of matching words, in order, with gaps between them. Each grows both ways from a hit.

A chain's score is the weight of its matches, less the cost of its gaps. The functions after `grow_chains` are kernels.
"""

from typing import NamedTuple

import numpy as np

from simcore.alignment.hits import Hits
from simcore.alignment.kernels import Kernel
from simcore.alignment.ranges import opens_run
from simcore.alignment.sequences import Sequences
from simcore.alignment.strength import POINTS

# A gap costs this much, and more for each word that is changed and for each that is added or dropped.
GAP_COST = 15
CHANGE_COST = 10
SHIFT_COST = 6
# The next match is sought this many words ahead, in both texts.
REACH = 24
# A chain must score this much more than the best that chance gives two texts of their lengths.
LEAST_LEAD = 40
LEAST_MATCHES = 3

# A chain is given up where its score has fallen this far below its best.
_GREATEST_FALL = 150
# A word that was moved may lead the chain astray, so matches are also sought this far behind the best one.
_LOOK_BACK = 8
# A match may follow any of this many before it. It is a power of two.
_TRAIL = 16
# Whether a hit is worth growing is judged by these words around it, each of which may have shifted a little.
_GLANCE_BACK = 4
_GLANCE_AHEAD = 10
_GLANCE_SHIFT = 2
# Their weight must beat chance, and reach this.
_LEAST_GLANCE = 120
# Growing a chain is about as much work as so many glances.
_GROWING_WORK = 12


class Chains(NamedTuple):
    """Chain i has the places from `a_start[i]` up to `a_stop[i]` of `Sequences`, and likewise for b.

    `chance` is the best score to expect of unrelated texts. `matches` counts its matching words, and `strength` is the sum of their
    values, less half the cost of the gaps. It `is_verbatim` if it has a run as long as the longest seed. Pairs are numbered within a batch of hits.
    """

    pair: np.ndarray
    a_start: np.ndarray
    a_stop: np.ndarray
    b_start: np.ndarray
    b_stop: np.ndarray
    score: np.ndarray
    chance: np.ndarray
    matches: np.ndarray
    strength: np.ndarray
    is_verbatim: np.ndarray

    def take(self, which: np.ndarray | slice) -> "Chains":
        """Some of the chains."""
        return Chains(*(column[which] for column in self))


class _Texts(NamedTuple):
    """What the kernels read of `Sequences`."""

    terms: np.ndarray
    weights: np.ndarray
    values: np.ndarray
    offsets: np.ndarray


class _Trail(NamedTuple):
    """The latest matches of a growing chain: how far each is from the start, and the best chain that ends in it."""

    a_steps: np.ndarray
    b_steps: np.ndarray
    score: np.ndarray
    matches: np.ndarray
    strength: np.ndarray


def grow_chains(sequences: Sequences, hits: Hits, reach: int = REACH) -> Chains:
    """The chains of some hits, in order of pair. Which text is a depends on the two texts, not on their order."""
    texts = _Texts(sequences.terms, sequences.weights, sequences.values, sequences.offsets)
    hits = _turned(hits, sequences.fingerprints)
    log_lengths = (POINTS * np.log(np.diff(sequences.offsets))).astype(np.int32)
    chance = log_lengths[hits.a_text] + log_lengths[hits.b_text]

    glances = np.zeros(len(chance), dtype=np.int32)
    is_verbatim = np.zeros(len(chance), dtype=bool)
    _GLANCE.run(texts, hits, sequences.scale.longest_seed, glances, is_verbatim, work=len(chance))
    kept = np.flatnonzero(is_verbatim | (glances >= np.maximum(chance + sequences.scale.glance_lead, _LEAST_GLANCE)))

    pairs = hits.a_text[kept].astype(np.int64) * len(sequences) + hits.b_text[kept]
    places = hits.a_place[kept].astype(np.int64) * len(sequences.terms) + hits.b_place[kept]
    order = np.lexsort((places, pairs))
    kept = kept[order]
    hits = Hits(*(column[kept] for column in hits))

    chains = Chains(*np.zeros((len(Chains._fields), len(kept)), dtype=np.int64))
    chains.pair[:] = np.cumsum(opens_run(pairs[order]))
    chains.chance[:] = chance[kept]
    chains.is_verbatim[:] = is_verbatim[kept]
    trail = _Trail(*np.zeros((len(_Trail._fields), _TRAIL), dtype=np.int64))
    covered_in_pair = np.zeros(len(sequences.terms), dtype=np.int32)
    _GROW.run(texts, hits, reach, trail, covered_in_pair, chains, work=_GROWING_WORK * len(kept))
    return chains.take(np.flatnonzero(chains.matches))


def _turned(hits: Hits, fingerprints: np.ndarray) -> Hits:
    """The hits, with the text of the smaller fingerprint as a."""
    stays = fingerprints[hits.a_text] <= fingerprints[hits.b_text]
    return Hits(
        np.where(stays, hits.a_place, hits.b_place),
        np.where(stays, hits.b_place, hits.a_place),
        np.where(stays, hits.a_text, hits.b_text),
        np.where(stays, hits.b_text, hits.a_text),
    )


def _glance(texts: _Texts, hits: Hits, longest_seed: int, glances: np.ndarray, is_verbatim: np.ndarray) -> None:
    """For each hit, write the weight of the words around it that match, and whether a verbatim run starts at it."""
    terms, weights, _, offsets = texts
    for hit in range(len(glances)):
        a = hits.a_place[hit]
        b = hits.b_place[hit]
        run = 0
        while run < longest_seed and terms[a + run] >= 0 and terms[a + run] == terms[b + run]:
            run += 1
        is_verbatim[hit] = run == longest_seed
        if run == 0 or run == longest_seed:
            continue

        first_a = max(a - _GLANCE_BACK, offsets[hits.a_text[hit]])
        stop_a = min(a + _GLANCE_AHEAD, offsets[hits.a_text[hit] + 1])
        first_b = offsets[hits.b_text[hit]]
        stop_b = offsets[hits.b_text[hit] + 1]
        weight = 0
        for here in range(first_a, stop_a):
            term = terms[here]
            opposite = here + b - a
            for there in range(max(opposite - _GLANCE_SHIFT, first_b), min(opposite + _GLANCE_SHIFT + 1, stop_b)):
                if terms[there] == term:
                    weight += weights[here]
                    break
        glances[hit] = weight


def _grow(texts: _Texts, hits: Hits, reach: int, trail: _Trail, covered_in_pair: np.ndarray, chains: Chains) -> None:
    """Write each hit's chain, unless it is too weak or earlier chains of the pair cover both of the hit's places."""
    offsets = texts.offsets
    for hit in range(len(chains.pair)):
        pair = chains.pair[hit]
        a = hits.a_place[hit]
        b = hits.b_place[hit]
        if covered_in_pair[a] == pair and covered_in_pair[b] == pair:
            continue

        # The chain is followed to its end, and back from there, so that it need not pass through the hit itself.
        a_room = offsets[hits.a_text[hit] + 1] - 1 - a
        b_room = offsets[hits.b_text[hit] + 1] - 1 - b
        a_steps, b_steps, _, _, _ = _follow(texts, a, b, 1, a_room, b_room, reach, trail)
        last_a = a + a_steps
        last_b = b + b_steps
        a_room = last_a - offsets[hits.a_text[hit]]
        b_room = last_b - offsets[hits.b_text[hit]]
        a_steps, b_steps, score, matches, strength = _follow(texts, last_a, last_b, -1, a_room, b_room, reach, trail)
        is_strong = matches >= LEAST_MATCHES and score >= chains.chance[hit] + LEAST_LEAD
        if not is_strong and not chains.is_verbatim[hit]:
            continue

        chains.a_start[hit] = last_a - a_steps
        chains.a_stop[hit] = last_a + 1
        chains.b_start[hit] = last_b - b_steps
        chains.b_stop[hit] = last_b + 1
        chains.score[hit] = score
        chains.matches[hit] = matches
        chains.strength[hit] = strength
        for place in range(last_a - a_steps, last_a + 1):
            covered_in_pair[place] = pair
        for place in range(last_b - b_steps, last_b + 1):
            covered_in_pair[place] = pair


def _follow(
    texts: _Texts, a: int, b: int, direction: int, a_room: int, b_room: int, reach: int, trail: _Trail
) -> tuple[int, int, int, int, int]:
    """The best chain from the match at a and b: its steps in each text, its score, its matches and its strength.

    Each word of a gets at most one match, the one that ends the best chain. Match n is kept in slot n % _TRAIL.
    """
    terms, weights, values, _ = texts
    best_a = best_b = 0
    best_score = int(weights[a])
    best_matches = 1
    best_strength = int(min(values[a], values[b]))
    _note(trail, 0, 0, 0, best_score, best_matches, best_strength)
    noted = 1

    a_steps = 0
    while a_steps < min(a_room, best_a + reach):
        a_steps += 1
        here = a + direction * a_steps
        term = terms[here]
        if term < 0:
            continue

        # The score to beat is that below which the chain is given up.
        score = max(best_score - _GREATEST_FALL, 0) - weights[here]
        b_steps = before = -1
        if a_steps == best_a + 1 and best_b < b_room and terms[b + direction * (best_b + 1)] == term:
            score = best_score
            b_steps = best_b + 1
            before = (noted - 1) % _TRAIL
        else:
            for steps in range(max(best_b - _LOOK_BACK, 1), min(best_b + reach, b_room) + 1):
                if terms[b + direction * steps] == term:
                    its_score, its_before = _best_before(trail, noted, a_steps, steps, score)
                    if its_before >= 0:
                        score, b_steps, before = its_score, steps, its_before
        if before < 0:
            continue

        gap_cost = trail.score[before] - score
        value = min(values[here], values[b + direction * b_steps])
        score += weights[here]
        matches = trail.matches[before] + 1
        strength = trail.strength[before] + value - gap_cost // 2
        _note(trail, noted % _TRAIL, a_steps, b_steps, score, matches, strength)
        noted += 1
        if score > best_score:
            best_a, best_b, best_score, best_matches, best_strength = a_steps, b_steps, score, matches, strength
    return best_a, best_b, best_score, best_matches, best_strength


def _best_before(trail: _Trail, noted: int, a_steps: int, b_steps: int, to_beat: int) -> tuple[int, int]:
    """The best score with which a noted match reaches this one, and its slot; or -1 if none beats `to_beat`."""
    best_slot = -1
    for number in range(max(noted - _TRAIL, 0), noted):
        slot = number % _TRAIL
        a_gap = a_steps - trail.a_steps[slot] - 1
        b_gap = b_steps - trail.b_steps[slot] - 1
        if b_gap < 0:
            continue
        score = trail.score[slot]
        if a_gap or b_gap:
            score -= GAP_COST + CHANGE_COST * min(a_gap, b_gap) + SHIFT_COST * abs(a_gap - b_gap)
        if score > to_beat:
            to_beat = score
            best_slot = slot
    return to_beat, best_slot


def _note(trail: _Trail, slot: int, a_steps: int, b_steps: int, score: int, matches: int, strength: int) -> None:
    trail.a_steps[slot] = a_steps
    trail.b_steps[slot] = b_steps
    trail.score[slot] = score
    trail.matches[slot] = matches
    trail.strength[slot] = strength


_GLANCE = Kernel(_glance)
_GROW = Kernel(_grow, helpers=[_follow, _best_before, _note])
