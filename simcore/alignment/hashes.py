"""Phrases as numbers of 64 bits."""

import numpy as np

from simcore.alignment.ranges import opens_run

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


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
