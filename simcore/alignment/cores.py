"""Which passages convince, and what is left of the others.

Two texts on one topic string the same words together by chance, with long gaps between them. Such a passage is dropped,
but it may have a core that is a real echo:

    the tabernacle of David that  is fallen, and close up the breaches thereof; and I will raise up
    the tabernacle of David which is fallen down; and I will build again the ruins thereof, and I will set it up
    ---------------------------------------
"""

import numpy as np

from simcore.alignment.chains import LEAST_LEAD, SHORT_REACH, Chains, grow_chains
from simcore.alignment.glances import Starts
from simcore.alignment.merging import are_new
from simcore.alignment.ranges import spread
from simcore.alignment.seeds import SURE_LEAD_OF_TWO
from simcore.alignment.sequences import Sequences

# A passage must beat chance by so many points for each of its words: a part of chance itself, within these bounds.
LEAST_LEAD_FOR_A_WORD = 10
MOST_LEAD_FOR_A_WORD = 15
_PART_OF_CHANCE = 9
# If this share of its words match, a large corpus asks no more of it than two texts would.
CLOSE_SHARE = 0.4


def is_convincing(passages: Chains, sequences: Sequences) -> np.ndarray:
    """Which passages chance would hardly give. A long and loose one needs more than a short and close one."""
    length = np.maximum(passages.a_stop - passages.a_start, passages.b_stop - passages.b_start)
    for_a_word = np.clip(passages.chance // _PART_OF_CHANCE, LEAST_LEAD_FOR_A_WORD, MOST_LEAD_FOR_A_WORD)
    is_close = passages.matches >= CLOSE_SHARE * length
    sure_lead = np.where(is_close, SURE_LEAD_OF_TWO, sequences.scale.sure_lead)
    needed = np.clip(for_a_word * length, LEAST_LEAD, sure_lead)
    return passages.score - passages.chance >= needed


def cores_of(loose: Chains, kept: Chains, starts: Starts, sequences: Sequences) -> Chains:
    """The close chains within loose passages that convince or are verbatim, and that echo no passage which is kept."""
    place_count = len(sequences.terms)
    is_inside = _starts_inside(loose, starts, place_count)
    # A long chain may stray from the verbatim run that it started at, and leave it in no passage at all.
    is_left_behind = starts.is_verbatim & ~_starts_in_either_text(kept, starts, place_count)
    is_wanted = is_inside | is_left_behind
    if not is_wanted.any():
        return loose.take(slice(0))

    # These grow apart, or a chain that is then dropped could cover a verbatim run and keep it from growing.
    verbatim = grow_chains(sequences, starts.take(is_wanted & starts.is_verbatim), SHORT_REACH)
    others = grow_chains(sequences, starts.take(is_wanted & ~starts.is_verbatim), SHORT_REACH)
    cores = verbatim.followed_by(others.take(is_convincing(others, sequences)))
    return cores.take(are_new(cores, kept, place_count))


def _starts_in_either_text(passages: Chains, starts: Starts, place_count: int) -> np.ndarray:
    """Which starts lie within a passage of their pair, in one text or in both."""
    # Lifting each pair above all before it lays them on one line. A point is within as many passages as have begun
    # there, less those that have ended.
    lift = passages.pair * place_count
    beginnings = np.sort(np.concatenate([lift + passages.a_start, lift + passages.b_start]))
    ends = np.sort(np.concatenate([lift + passages.a_stop, lift + passages.b_stop]))
    points = starts.pair * place_count + np.stack([starts.a_place, starts.b_place])
    is_within = np.searchsorted(beginnings, points, side="right") > np.searchsorted(ends, points, side="right")
    return is_within[0] | is_within[1]


def _starts_inside(passages: Chains, starts: Starts, place_count: int) -> np.ndarray:
    """Which starts lie within a passage in both texts."""
    # These ascend, so those in a passage's stretch of text a are one range of the starts.
    keys = starts.pair * place_count + starts.a_place
    firsts = np.searchsorted(keys, passages.pair * place_count + passages.a_start)
    counts = np.searchsorted(keys, passages.pair * place_count + passages.a_stop) - firsts
    inside_a = spread(firsts, counts)

    b_places = starts.b_place[inside_a]
    is_inside_b = (b_places >= np.repeat(passages.b_start, counts)) & (b_places < np.repeat(passages.b_stop, counts))
    is_inside = np.zeros(len(keys), dtype=bool)
    is_inside[inside_a[is_inside_b]] = True
    return is_inside
