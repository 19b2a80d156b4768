"""Arithmetic on many ranges of whole numbers at once."""

from itertools import pairwise

import numpy as np


def spread(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The numbers of all the ranges, one after another. Starts 7 and 2 with lengths 2 and 3 give 7 8 2 3 4."""
    earlier = np.cumsum(lengths) - lengths
    numbers = np.repeat(starts - earlier, lengths)
    numbers += np.arange(len(numbers))
    return numbers


def sums_before(values: np.ndarray) -> np.ndarray:
    """The sum of the values before each one, and last their total. 2 3 1 gives 0 2 5 6."""
    sums = np.zeros(len(values) + 1, dtype=np.int64)
    np.cumsum(values, out=sums[1:])
    return sums


def opens_run(*columns: np.ndarray) -> np.ndarray:
    """Where a run of equal rows starts. The one column 4 4 7 4 gives True False True True."""
    is_first = np.zeros(len(columns[0]), dtype=bool)
    is_first[:1] = True
    for column in columns:
        is_first[1:] |= column[1:] != column[:-1]
    return is_first


def run_bounds(is_first: np.ndarray) -> np.ndarray:
    """Where each run starts, and last where they end. True False True True gives 0 2 3 4."""
    return np.append(np.flatnonzero(is_first), len(is_first))


def place_in_run(is_first: np.ndarray) -> np.ndarray:
    """Each entry's place in its run. True False True True gives 0 1 0 0."""
    bounds = run_bounds(is_first)
    return np.arange(len(is_first)) - np.repeat(bounds[:-1], np.diff(bounds))


def batches(sizes: np.ndarray, most: int) -> list[slice]:
    """Runs of items whose sizes add up to about `most`. Sizes 2 2 9 1 and a `most` of 4 give 0:2, 2:3 and 3:4."""
    batch_of_item = sums_before(sizes)[:-1] // most
    bounds = run_bounds(opens_run(batch_of_item))
    return [slice(start, stop) for start, stop in pairwise(bounds.tolist())]


def newly_covered(groups: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """How much of each range no earlier one of its group covers. They are in order of group, then of start.

    groups   0    0    0    1
    ranges   0:5  3:8  4:6  2:4
    new      5    3    0    2
    """
    # Lifting each group above all before it makes a running maximum start afresh there.
    lift = groups.astype(np.int64) * (int(stops.max(initial=0)) + 1)
    reached = np.maximum.accumulate(stops + lift)
    reached_before = np.concatenate([[0], reached[:-1]])
    return reached - np.maximum(reached_before, starts + lift)
