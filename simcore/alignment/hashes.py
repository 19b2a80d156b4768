"""Phrases as numbers of 64 bits."""

import numpy as np
import pandas as pd

from simcore.alignment.ranges import opens_run

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
# For more hashes than this, a hash table repays its making.
_MOST_SEARCHED = 50_000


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


def places_among(hashes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each hash's place among the known ones, which are distinct and in ascending order; or -1."""
    if not len(known):
        return np.full(len(hashes), -1)
    if len(hashes) > _MOST_SEARCHED:
        return pd.Index(known, copy=False).get_indexer(pd.Index(hashes, copy=False))
    places = np.searchsorted(known[:-1], hashes)
    return np.where(known[places] == hashes, places, -1)


def is_among(hashes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Which of the hashes are among the known ones, which are distinct and in ascending order."""
    return places_among(hashes, known) >= 0


def distinct(hashes: np.ndarray) -> np.ndarray:
    """Each hash once, in ascending order."""
    in_order = np.sort(hashes)
    return in_order[opens_run(in_order)]
