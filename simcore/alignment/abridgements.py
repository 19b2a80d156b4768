"""Abridgements: sentences from all over one text that follow each other in another, as in a summary."""

import numpy as np

from simcore.alignment.chains import Chains
from simcore.alignment.ranges import opens_run, run_bounds

LEAST_PARTS = 3
# In the short text no more words than this lie between two parts, and in the long one no more than that.
NEAR = 10
FAR = 600
# The long stretch has at least this many times the words of the short one.
LEAST_RATIO = 2
# Parts are no longer than a paragraph, and each beats chance by this much.
LONGEST_PART = 120
LEAST_LEAD = 100

NO_ABRIDGEMENT = -1


def abridgement_numbers(passages: Chains, is_repeat: np.ndarray) -> np.ndarray:
    """For each passage, a number that it shares with the other parts of its abridgement, or NO_ABRIDGEMENT."""
    numbers = np.full(len(passages.pair), NO_ABRIDGEMENT)
    lengths = np.minimum(passages.a_stop - passages.a_start, passages.b_stop - passages.b_start)
    could_be_part = ~is_repeat & (lengths <= LONGEST_PART)
    could_be_part &= passages.score - passages.chance >= LEAST_LEAD
    could_be_part &= np.bincount(passages.pair, could_be_part)[passages.pair] >= LEAST_PARTS

    in_a = np.stack([passages.a_start, passages.a_stop])
    in_b = np.stack([passages.b_start, passages.b_stop])
    for short, long in ((in_a, in_b), (in_b, in_a)):
        free = np.flatnonzero(could_be_part & (numbers == NO_ABRIDGEMENT))
        if not len(free):
            break
        free = free[np.lexsort((short[0, free], passages.pair[free]))]
        opens = opens_run(passages.pair[free])
        opens[1:] |= (_gaps(short[:, free]) > NEAR) | (_gaps(long[:, free]) > FAR)

        bounds = run_bounds(opens)
        firsts = bounds[:-1]
        sizes = np.diff(bounds)
        is_shortened = _extents(long[:, free], firsts) >= LEAST_RATIO * _extents(short[:, free], firsts)
        is_abridgement = is_shortened & (sizes >= LEAST_PARTS)
        numbers[free] = np.repeat(np.where(is_abridgement, free[firsts], NO_ABRIDGEMENT), sizes)
    return numbers


def wholes(parts: Chains, firsts: np.ndarray) -> Chains:
    """One passage for each run of parts, which start at `firsts`."""
    return parts.take(firsts)._replace(
        a_start=np.minimum.reduceat(parts.a_start, firsts),
        a_stop=np.maximum.reduceat(parts.a_stop, firsts),
        b_start=np.minimum.reduceat(parts.b_start, firsts),
        b_stop=np.maximum.reduceat(parts.b_stop, firsts),
        score=np.add.reduceat(parts.score, firsts),
        matches=np.add.reduceat(parts.matches, firsts),
        strength=np.add.reduceat(parts.strength, firsts),
    )


def _gaps(spans: np.ndarray) -> np.ndarray:
    """The words between each span and the next, whichever of them is the earlier in its text."""
    starts, stops = spans
    return np.maximum(starts[1:], starts[:-1]) - np.minimum(stops[1:], stops[:-1])


def _extents(spans: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    starts, stops = spans
    return np.maximum.reduceat(stops, firsts) - np.minimum.reduceat(starts, firsts)
