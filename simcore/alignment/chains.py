"""Chains: runs of matching words, in order, with gaps between them. Each grows both ways from a hit.

A chain's score is the weight of its matches, less the cost of its gaps. The functions after `grow_chains` are kernels.
"""

from typing import NamedTuple

import numpy as np

from simcore.alignment.glances import Starts
from simcore.alignment.kernels import Kernel
from simcore.alignment.sequences import Sequences

# A gap costs this much, and more for each word that is changed and for each that is added or dropped.
GAP_COST = 15
CHANGE_COST = 10
SHIFT_COST = 6
# The next match is sought this many words ahead, in both texts.
REACH = 24
# A close chain reaches over no more words than a name or a date has.
SHORT_REACH = 4
# A chain must score this much more than the best that chance gives two texts of their lengths.
LEAST_LEAD = 40
LEAST_MATCHES = 3

# A chain is given up where its score has fallen this far below its best.
_GREATEST_FALL = 150
# A word that was moved may lead the chain astray, so matches are also sought this far behind the best one.
_LOOK_BACK = 8
# A match may follow any of this many before it. It is a power of two.
_TRAIL = 16
# Growing a chain is as much work as one glance for every so many words of its reach.
_REACH_IN_A_GLANCE = 2


class Chains(NamedTuple):
    """Chain i has the places from `a_start[i]` up to `a_stop[i]` of `Sequences`, and likewise for b.

    `matches` counts its matching words, and `strength` is the sum of their values, less half the cost of the gaps.
    `pair`, `chance` and `is_verbatim` are those of its start.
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

    def followed_by(self, others: "Chains") -> "Chains":
        """These chains, and then those."""
        return Chains(*(np.concatenate(columns) for columns in zip(self, others, strict=True)))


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


def grow_chains(sequences: Sequences, starts: Starts, reach: int = REACH) -> Chains:
    """The chains that grow from these starts, in order of pair."""
    count = len(starts.pair)
    chains = Chains(*np.zeros((len(Chains._fields), count), dtype=np.int64))
    chains.pair[:] = starts.pair
    chains.chance[:] = starts.chance
    chains.is_verbatim[:] = starts.is_verbatim

    texts = _Texts(sequences.terms, sequences.weights, sequences.values, sequences.offsets)
    trail = _Trail(*np.zeros((len(_Trail._fields), _TRAIL), dtype=np.int64))
    last_pair_at = np.zeros(len(sequences.terms), dtype=np.int32)
    _GROW.run(texts, starts, reach, trail, last_pair_at, chains, work=count * reach // _REACH_IN_A_GLANCE)
    return chains.take(np.flatnonzero(chains.matches))


def _grow(texts: _Texts, starts: Starts, reach: int, trail: _Trail, last_pair_at: np.ndarray, chains: Chains) -> None:
    """Write each start's chain, unless it is too weak or earlier chains of the pair cover the start in both texts.

    `last_pair_at` has, for each place, the last pair whose chains covered it.
    """
    offsets = texts.offsets
    for chain in range(len(chains.pair)):
        pair = chains.pair[chain]
        a = starts.a_place[chain]
        b = starts.b_place[chain]
        if last_pair_at[a] == pair and last_pair_at[b] == pair:
            continue

        # The chain is followed to its end, and back from there, so that it need not pass through its start.
        a_room = offsets[starts.a_text[chain] + 1] - 1 - a
        b_room = offsets[starts.b_text[chain] + 1] - 1 - b
        a_steps, b_steps, _, _, _ = _follow(texts, a, b, 1, a_room, b_room, reach, trail)
        last_a = a + a_steps
        last_b = b + b_steps
        a_room = last_a - offsets[starts.a_text[chain]]
        b_room = last_b - offsets[starts.b_text[chain]]
        a_steps, b_steps, score, matches, strength = _follow(texts, last_a, last_b, -1, a_room, b_room, reach, trail)
        is_strong = matches >= LEAST_MATCHES and score >= chains.chance[chain] + LEAST_LEAD
        if not is_strong and not chains.is_verbatim[chain]:
            continue

        chains.a_start[chain] = last_a - a_steps
        chains.a_stop[chain] = last_a + 1
        chains.b_start[chain] = last_b - b_steps
        chains.b_stop[chain] = last_b + 1
        chains.score[chain] = score
        chains.matches[chain] = matches
        chains.strength[chain] = strength
        for place in range(last_a - a_steps, last_a + 1):
            last_pair_at[place] = pair
        for place in range(last_b - b_steps, last_b + 1):
            last_pair_at[place] = pair


def _follow(
    texts: _Texts, a: int, b: int, direction: int, a_room: int, b_room: int, reach: int, trail: _Trail
) -> tuple[int, int, int, int, int]:
    """The best chain from the match at a and b: its steps in each text, its score, its matches and its strength.

    Each word of a gets at most one match, the one that ends the best chain. Match n is kept in slot n % _TRAIL.

        a       otters  returned        to
        b       otters  came      back  to     2 steps on in a, and 3 in b: one word is changed and one added
        score   70                      64     70 - (15 + 10 + 6) + 25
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
        # A match that follows the best one with no gap cannot be bettered. Any other is sought within reach.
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


_GROW = Kernel(_grow, helpers=[_follow, _best_before, _note])
