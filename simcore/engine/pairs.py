"""The best pairs, without the full matrix."""

import threading
from typing import NamedTuple

import numpy as np

from simcore.engine.job import Job
from simcore.engine.keys import POSITIONS, largest_first, sort_key
from simcore.engine.regions import Region
from simcore.engine.scale import to_steps
from simcore.engine.sweep import Tile, sweep
from simcore.errors import SimcoreError

MAX_ROWS = 50_000_000

_MOST_STEPS_BESIDE_TWO_POSITIONS = 2**63 // POSITIONS**2 - 1


class Pairs(NamedTuple):
    """The positions of pairs' earlier and later documents, and their scores."""

    first: np.ndarray
    second: np.ndarray
    scores: np.ndarray

    def take(self, which: np.ndarray | slice) -> "Pairs":
        """Some of the pairs."""
        return Pairs(self.first[which], self.second[which], self.scores[which])


NO_PAIRS = Pairs(np.empty(0, int), np.empty(0, int), np.empty(0))


def pairs_from(region: Region, tile: Tile, floor: float) -> Pairs:
    """The tile's pairs whose closeness is `floor` or more. Their `scores` are still that closeness."""
    cells = np.flatnonzero(tile.closeness >= floor)
    if not len(cells):
        return NO_PAIRS
    row_places, column_places = np.divmod(cells, tile.closeness.shape[1])
    in_rows = region.rows[tile.rows][row_places]
    in_columns = region.columns[tile.columns][column_places]
    return Pairs(np.minimum(in_rows, in_columns), np.maximum(in_rows, in_columns), tile.closeness.ravel()[cells])


class BestPairs:
    """A reducer that keeps the `limit` closest pairs, of those that are as alike as `min_score`."""

    def __init__(self, job: Job, limit: int | None, min_score: float | None = None) -> None:
        self._job = job
        self._limit = limit
        self._floor = job.scale.floor(min_score)
        self._found = [NO_PAIRS]
        self._count = 0
        self._lock = threading.Lock()

    def __call__(self, tile: Tile) -> None:
        found = pairs_from(self._job.region, tile, self._floor)
        if not len(found.scores):
            return
        with self._lock:
            self._found.append(found)
            self._count += len(found.scores)
            if self._limit is not None and self._count > 2 * self._limit:
                self._drop_all_but_the_best()
            if self._limit is None or self._limit > MAX_ROWS:
                check_rows(self._count, "Raise min_score, or set a limit.")

    def _drop_all_but_the_best(self) -> None:
        best = self._sorted()
        self._found = [best]
        self._count = len(best.scores)
        # A later pair may tie with the last of these and come before it, so the floor is the bottom of its step.
        scale = self._job.scale
        self._floor = (to_steps(best.scores[-1], scale.steps_per_unit) - 0.501) / scale.steps_per_unit

    def _sorted(self) -> Pairs:
        columns = zip(*self._found, strict=True)
        pairs = Pairs(*map(np.concatenate, columns))
        steps = to_steps(pairs.scores, self._job.scale.steps_per_unit)
        return pairs.take(_pairs_in_order(steps, pairs.first, pairs.second, self._limit))

    def result(self) -> Pairs:
        """The pairs, closest first. Those that are equally close go in corpus order."""
        best = self._sorted()
        return best._replace(scores=self._job.scale.score_of_closeness(best.scores))


def best_pairs(job: Job, limit: int | None, min_score: float | None) -> Pairs:
    """The `limit` closest pairs that are as alike as `min_score`. None sets no bound."""
    best = BestPairs(job, limit, min_score)
    sweep(job, [best])
    return best.result()


def _pairs_in_order(steps: np.ndarray, first: np.ndarray, second: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the `limit` best pairs are: by most steps, then by their first document, then by their second."""
    if np.abs(steps).max(initial=0) > _MOST_STEPS_BESIDE_TWO_POSITIONS:
        return np.lexsort((second, first, -steps))[:limit]
    # One key sorts several times faster than three.
    return largest_first(sort_key(sort_key(steps, first), second), limit)


def check_rows(rows: int, way_out: str) -> None:
    """Refuse an answer that is too long to hold."""
    if rows > MAX_ROWS:
        raise SimcoreError(f"The answer would have more than {MAX_ROWS:,} rows, too many to hold. {way_out}")
