"""How many pairs have each score."""

import threading

import numpy as np

from simcore.engine.job import Job
from simcore.engine.scale import to_steps
from simcore.engine.sweep import NO_PAIR, Tile


class Tally:
    """A reducer that counts the pairs at each step of closeness."""

    def __init__(self, job: Job) -> None:
        self._steps_per_unit = job.scale.steps_per_unit
        self._lowest = int(job.scale.steps(job.scale.farthest))
        self._size = int(job.scale.steps(job.scale.closest)) - self._lowest + 1
        self._is_compiled = job.compiled
        # Steps in the scale's range are counted in an array for each thread; the few beyond it are listed.
        self._counts_of_thread: dict[int, np.ndarray] = {}
        self._beyond = [np.empty(0, np.int64)]

    def __call__(self, tile: Tile) -> None:
        thread = threading.get_ident()
        if thread not in self._counts_of_thread:
            self._counts_of_thread[thread] = np.zeros(self._size, np.int64)
        counts = self._counts_of_thread[thread]

        if self._is_compiled:
            from simcore.engine.compiled.tally import count_in_range

            beyond = count_in_range(tile.closeness, self._steps_per_unit, self._lowest, counts)
            if not beyond:
                return

        steps = to_steps(tile.closeness[tile.closeness != NO_PAIR], self._steps_per_unit)
        places = steps - self._lowest
        is_in_range = (places >= 0) & (places < self._size)
        self._beyond.append(steps[~is_in_range])
        if not self._is_compiled:
            np.add.at(counts, places[is_in_range], 1)

    def result(self) -> tuple[np.ndarray, np.ndarray]:
        """The steps that occur, in rising order, and the number of pairs at each."""
        steps, counts = np.unique(np.concatenate(self._beyond), return_counts=True)
        if not self._counts_of_thread:
            return steps, counts
        totals, *others = self._counts_of_thread.values()
        for other in others:
            totals = totals + other
        places = np.flatnonzero(totals > 0)
        middle = np.searchsorted(steps, self._lowest)
        all_steps = np.concatenate([steps[:middle], places + self._lowest, steps[middle:]])
        all_counts = np.concatenate([counts[:middle], totals[places], counts[middle:]])
        return all_steps, all_counts
