"""Every run of words that recurs word for word in different texts, found in a suffix array.

The texts are one array of numbers, and each ends in a number that is nowhere else. Sorted, the suffixes that start with
one run stand together, as a block. Blocks nest: that of "a b" holds that of "a b c".
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simcore.alignment.kernels import Kernel
from simcore.alignment.ranges import batches, opens_run, place_in_run, run_bounds, spread, sums_before
from simcore.alignment.working import while_reporting
from simcore.runtime import progress

# A run in more texts than this is listed once. One in fewer is listed for each pair of them.
FEW_TEXTS = 6
# Of the places in one text where the same words start a run, only so many are looked at.
MOST_REPEATS = 50

_BATCH_PLACES = 200_000
_SORTING = "Sorting phrases"
# A step of the kernel is this many times less work than a glance at a hit.
_STEPS_IN_A_GLANCE = 8


class Repeats(NamedTuple):
    """Row i is a run of `length[i]` words that starts at `here[i]` and, in a later text, at `there[i]`.

    The texts that have it are `holders[holder_starts[run[i]] : holder_starts[run[i] + 1]]`.
    """

    here: np.ndarray
    there: np.ndarray
    length: np.ndarray
    run: np.ndarray
    holders: np.ndarray
    holder_starts: np.ndarray


class _Blocks(NamedTuple):
    """The suffixes from `start[i]` up to `stop[i]` share their first `length[i]` words."""

    start: np.ndarray
    stop: np.ndarray
    length: np.ndarray


def sorted_suffixes(words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each suffix starts, in sorted order, and how many words each but the last shares with the next."""
    from pydivsufsort import divsufsort, kasai

    suffixes = while_reporting(lambda: divsufsort(words), _SORTING, 0)
    progress.report(_SORTING, 3, 4)
    shared = kasai(words, suffixes)[:-1].astype(np.int64)
    progress.report(_SORTING, 4, 4)
    return suffixes, shared


def find_repeats(words: np.ndarray, text_of: np.ndarray, sides: np.ndarray, min_words: int) -> Iterator[Repeats]:
    """The runs that two texts on different sides share and cannot lengthen, in batches, longest first."""
    suffixes, shared = _suffixes_that_recur(words, text_of, min_words)
    blocks = while_reporting(lambda: _blocks(shared, min_words), "Finding passages", 0)
    # If the same word stands before all of a block's suffixes, its run is only the tail of a longer one.
    is_wanted = _differ_within(words[suffixes - 1], blocks) & _differ_within(sides[text_of[suffixes]], blocks)
    wanted = np.flatnonzero(is_wanted)
    wanted = wanted[np.argsort(-blocks.length[wanted], kind="stable")]
    sizes = (blocks.stop - blocks.start)[wanted]

    for some in batches(sizes, _BATCH_PLACES):
        progress.report("Finding passages", some.start, len(wanted))
        places = suffixes[spread(blocks.start[wanted[some]], sizes[some])]
        runs = np.repeat(np.arange(some.stop - some.start), sizes[some])
        places = places[np.lexsort((places, runs))]
        yield _Places(words, text_of, sides, places, runs, blocks.length[wanted[some]]).repeats()


def _suffixes_that_recur(words: np.ndarray, text_of: np.ndarray, min_words: int) -> tuple[np.ndarray, np.ndarray]:
    """Those that share `min_words` with another, less a text's late repeats; and what each shares with the next."""
    suffixes, shared = sorted_suffixes(words)
    shared = np.append(shared, 0)
    joins_next = shared >= min_words
    joins_last = np.roll(joins_next, 1)
    kept = np.flatnonzero(joins_next | joins_last)
    openings = np.cumsum(~joins_last[kept])

    order = np.lexsort((suffixes[kept], openings))
    repeat_numbers = place_in_run(opens_run(openings[order], text_of[suffixes[kept[order]]]))
    kept = np.sort(kept[order[repeat_numbers < MOST_REPEATS]])
    return suffixes[kept], np.minimum.reduceat(shared, kept)


def _blocks(shared: np.ndarray, min_words: int) -> _Blocks:
    blocks = _Blocks(*np.zeros((3, len(shared)), dtype=np.int64))
    open_blocks = _Blocks(*np.zeros((3, len(shared) + 1), dtype=np.int64))
    count = _FIND_BLOCKS.run(shared, min_words, open_blocks, blocks, work=len(shared) // _STEPS_IN_A_GLANCE)
    return _Blocks(*(column[:count] for column in blocks))


def _find_blocks(shared: np.ndarray, min_words: int, open_blocks: _Blocks, blocks: _Blocks) -> int:
    """A kernel that writes the blocks and returns their number. `open_blocks` is a stack, with the longest on top.

    shared with the next   5  7  5  0
    blocks                 1:3 share 7 words, and 0:4 share 5
    """
    count = 0
    top = 0
    for suffix in range(len(shared)):
        start = suffix
        while open_blocks.length[top] > shared[suffix]:
            start = open_blocks.start[top]
            blocks.start[count] = start
            blocks.stop[count] = suffix + 1
            blocks.length[count] = open_blocks.length[top]
            count += 1
            top -= 1
        if shared[suffix] >= min_words and shared[suffix] > open_blocks.length[top]:
            top += 1
            open_blocks.start[top] = start
            open_blocks.length[top] = shared[suffix]
    return count


_FIND_BLOCKS = Kernel(_find_blocks)


def _differ_within(values: np.ndarray, blocks: _Blocks) -> np.ndarray:
    """For each block, whether its suffixes' values are not all the same."""
    changes_so_far = np.cumsum(opens_run(values))
    return changes_so_far[blocks.stop - 1] > changes_so_far[blocks.start]


class _Places:
    """All the places of some runs, in order of run and then of place. Pairs of places are given by their indices."""

    def __init__(
        self,
        words: np.ndarray,
        text_of: np.ndarray,
        sides: np.ndarray,
        places: np.ndarray,
        runs: np.ndarray,
        lengths: np.ndarray,
    ) -> None:
        self._places = places
        self._runs = runs
        self._lengths = lengths
        self._texts = text_of[places]
        self._sides = sides[self._texts]
        self._word_before = words[places - 1]
        self._word_after = words[places + lengths[runs]]
        self._run_bounds = run_bounds(opens_run(runs))

    def repeats(self) -> Repeats:
        """The rows of these runs."""
        opens_text = opens_run(self._runs, self._texts)
        holder_counts = np.bincount(self._runs[opens_text])
        has_few = (holder_counts <= FEW_TEXTS)[self._runs]
        pairs = [self._one_pair_for_each_run(np.flatnonzero(~has_few)), self._every_pair(np.flatnonzero(has_few))]
        first, second = np.concatenate(pairs, axis=1)
        runs = self._runs[first]
        holders = self._texts[opens_text]
        here, there = self._places[first], self._places[second]
        return Repeats(here, there, self._lengths[runs], runs, holders, sums_before(holder_counts))

    def _is_whole(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Whether the two places differ in the word before the run, and in the word after it."""
        starts_here = self._word_before[first] != self._word_before[second]
        return starts_here & (self._word_after[first] != self._word_after[second])

    def _one_pair_for_each_run(self, indices: np.ndarray) -> np.ndarray:
        """A run's first place, with the next on another side; by choice one with which it shares no more."""
        first = self._run_bounds[self._runs[indices]]
        is_same_side = self._sides[first] == self._sides[indices]
        best_first = np.lexsort((~self._is_whole(first, indices), is_same_side, first))
        chosen = best_first[opens_run(first[best_first])]
        return np.stack([first[chosen], indices[chosen]])

    def _every_pair(self, indices: np.ndarray) -> np.ndarray:
        """Each place, with its first partner in each other text, so that repeats give no rows by the square."""
        run_starts = self._run_bounds[self._runs[indices]]
        sizes = self._run_bounds[self._runs[indices] + 1] - run_starts
        found = [np.empty((2, 0), dtype=np.int64)]
        for some in batches(sizes, _BATCH_PLACES):
            first = np.repeat(indices[some], sizes[some])
            second = spread(run_starts[some], sizes[some])
            is_pair = (self._sides[first] != self._sides[second]) & self._is_whole(first, second)
            first, second = first[is_pair], second[is_pair]
            is_first_partner = opens_run(first, self._texts[second])
            found.append(np.sort([first[is_first_partner], second[is_first_partner]], axis=0))

        # Two places that are each other's first partner were found twice.
        first, second = np.concatenate(found, axis=1)
        return np.stack(np.divmod(np.unique(first * len(self._places) + second), len(self._places)))
