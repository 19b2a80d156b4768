"""From chains to passages: drop the chains that only echo a better one, and join those that lie close."""

from typing import NamedTuple

import numpy as np

from simcore.alignment.chains import Chains
from simcore.alignment.kernels import Kernel

# Two chains are joined across this many words, and one more for so many points by which the weaker beats chance.
NEAR = 10
POINTS_FOR_A_WORD = 22
FARTHEST = 40
# The gap may be this many times as wide in the other text.
LOPSIDED = 2
# A short chain brings in no long gap: so many words for each of its matches, and fewer if the two changed places.
GAP_FOR_A_MATCH = 4
CROSSED_GAP_FOR_A_MATCH = 2

# A chain echoes better ones if they cover this percentage of it, in either text.
_ECHO = 65
# An echo is a repeat, and stays, if this percentage of its words match, or it has that of the better one's score.
_REPEAT = 90


class _Marks(NamedTuple):
    """What becomes of each chain. A repeat is kept, but is joined to no other."""

    is_kept: np.ndarray
    is_repeat: np.ndarray


def merge(chains: Chains, place_count: int) -> tuple[Chains, np.ndarray]:
    """The passages, and which of them are repeats: further places for words that a better passage holds."""
    marks = _without_echoes(chains, place_count)
    free = np.flatnonzero(_has_company(chains) & marks.is_kept & ~marks.is_repeat)
    in_text_order = free[np.lexsort((chains.a_start[free], chains.pair[free]))]
    _JOIN_NEIGHBORS.run(chains, in_text_order, marks, work=len(free))
    return chains.take(marks.is_kept), marks.is_repeat[marks.is_kept]


def are_new(chains: Chains, passages: Chains, place_count: int) -> np.ndarray:
    """Which of the chains echo neither one of the passages nor a better chain."""
    rivals = passages.take(np.isin(passages.pair, chains.pair))
    marks = _without_echoes(rivals.followed_by(chains), place_count)
    return marks.is_kept[len(rivals.pair) :]


def _without_echoes(chains: Chains, place_count: int) -> _Marks:
    """Marks for the chains. One that is kept may be widened, in place, over its echoes."""
    marks = _Marks(np.ones(len(chains.pair), dtype=bool), np.zeros(len(chains.pair), dtype=bool))
    # The chains of a pair come in the order of their starts, which breaks ties.
    rivals = np.flatnonzero(_has_company(chains))
    best_first = rivals[np.lexsort((-chains.score[rivals], chains.pair[rivals]))]
    _DROP_ECHOES.run(chains, best_first, np.zeros(place_count, dtype=np.int32), marks, work=len(rivals))
    return marks


def _has_company(chains: Chains) -> np.ndarray:
    """Which chains are not the only one of their pair."""
    return np.bincount(chains.pair)[chains.pair] > 1


def _drop_echoes(chains: Chains, best_first: np.ndarray, holders: np.ndarray, marks: _Marks) -> None:
    """Each kept chain writes its number + 1 into `holders`, at those of its places that its pair has left free."""
    for chain in best_first:
        a_length = chains.a_stop[chain] - chains.a_start[chain]
        b_length = chains.b_stop[chain] - chains.b_start[chain]
        a_held, a_rival = _held(chains, holders, chain, chains.a_start[chain], chains.a_stop[chain])
        b_held, b_rival = _held(chains, holders, chain, chains.b_start[chain], chains.b_stop[chain])
        echoes_in_a = 100 * a_held > _ECHO * a_length
        echoes_in_b = 100 * b_held > _ECHO * b_length

        if echoes_in_a and echoes_in_b:
            marks.is_kept[chain] = False
            if a_rival == b_rival:
                _widen(chains, a_rival, chain)
        elif echoes_in_a or echoes_in_b:
            rival = b_rival
            if echoes_in_a:
                rival = a_rival
            is_close = 100 * chains.matches[chain] >= _REPEAT * max(a_length, b_length)
            is_as_good = 100 * chains.score[chain] >= _REPEAT * chains.score[rival]
            marks.is_kept[chain] = is_close or is_as_good
            marks.is_repeat[chain] = True

        if marks.is_kept[chain]:
            _hold(chains, holders, chain, chains.a_start[chain], chains.a_stop[chain])
            _hold(chains, holders, chain, chains.b_start[chain], chains.b_stop[chain])


def _held(chains: Chains, holders: np.ndarray, chain: int, start: int, stop: int) -> tuple[int, int]:
    """How many of these places better chains of the pair hold, and the best of those chains."""
    count = 0
    rival = -1
    for place in range(start, stop):
        holder = holders[place] - 1
        if holder >= 0 and chains.pair[holder] == chains.pair[chain]:
            count += 1
            if rival < 0 or chains.score[holder] > chains.score[rival]:
                rival = holder
    return count, rival


def _hold(chains: Chains, holders: np.ndarray, chain: int, start: int, stop: int) -> None:
    for place in range(start, stop):
        holder = holders[place] - 1
        if holder < 0 or chains.pair[holder] != chains.pair[chain]:
            holders[place] = chain + 1


def _join_neighbors(chains: Chains, in_text_order: np.ndarray, marks: _Marks) -> None:
    """Let each chain take in the later ones that are near it, until none is."""
    has_changed = True
    while has_changed:
        has_changed = False
        for first in range(len(in_text_order)):
            chain = in_text_order[first]
            if not marks.is_kept[chain]:
                continue
            for second in range(first + 1, len(in_text_order)):
                other = in_text_order[second]
                is_out_of_reach = chains.a_start[other] - chains.a_stop[chain] > LOPSIDED * FARTHEST
                if chains.pair[other] != chains.pair[chain] or is_out_of_reach:
                    break
                if marks.is_kept[other] and _are_near(chains, chain, other):
                    _widen(chains, chain, other)
                    chains.score[chain] += chains.score[other]
                    chains.matches[chain] += chains.matches[other]
                    chains.strength[chain] += chains.strength[other]
                    marks.is_kept[other] = False
                    has_changed = True


def _are_near(chains: Chains, chain: int, other: int) -> bool:
    """Whether the two chains are one passage. The words between them would count as shared."""
    a_gap = max(chains.a_start[chain], chains.a_start[other]) - min(chains.a_stop[chain], chains.a_stop[other])
    b_gap = max(chains.b_start[chain], chains.b_start[other]) - min(chains.b_stop[chain], chains.b_stop[other])
    narrower_gap = min(a_gap, b_gap)
    wider_gap = max(a_gap, b_gap)

    lead = min(chains.score[chain], chains.score[other]) - chains.chance[chain]
    allowed = min(NEAR + lead // POINTS_FOR_A_WORD, FARTHEST)
    if narrower_gap > allowed or wider_gap > LOPSIDED * allowed:
        return False

    matches = min(chains.matches[chain], chains.matches[other])
    is_first_in_a = chains.a_start[chain] < chains.a_start[other]
    is_first_in_b = chains.b_start[chain] < chains.b_start[other]
    if is_first_in_a == is_first_in_b:
        return wider_gap <= GAP_FOR_A_MATCH * matches
    return wider_gap <= CROSSED_GAP_FOR_A_MATCH * matches


def _widen(chains: Chains, chain: int, other: int) -> None:
    """Stretch a chain over another."""
    chains.a_start[chain] = min(chains.a_start[chain], chains.a_start[other])
    chains.a_stop[chain] = max(chains.a_stop[chain], chains.a_stop[other])
    chains.b_start[chain] = min(chains.b_start[chain], chains.b_start[other])
    chains.b_stop[chain] = max(chains.b_stop[chain], chains.b_stop[other])


_DROP_ECHOES = Kernel(_drop_echoes, helpers=[_held, _hold, _widen])
_JOIN_NEIGHBORS = Kernel(_join_neighbors, helpers=[_are_near, _widen])
