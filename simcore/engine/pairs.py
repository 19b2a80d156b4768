"""The best pairs, without the full matrix."""

import threading
from array import array
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from simcore.engine.job import Job
from simcore.engine.keys import POSITIONS
from simcore.engine.regions import Region
from simcore.engine.scale import Scale, to_steps
from simcore.engine.sweep import TILE_CELLS, Tile, sweep
from simcore.errors import SimcoreError

MAX_ROWS = 50_000_000

_CELLS = POSITIONS**2
_MOST_STEPS_BESIDE_A_CELL = 2**63 // _CELLS - 1


class Pairs(NamedTuple):
    """The positions of pairs' earlier and later documents, and their scores."""

    first: np.ndarray
    second: np.ndarray
    scores: np.ndarray

    def take(self, which: np.ndarray | slice) -> "Pairs":
        """Some of the pairs."""
        return Pairs(self.first[which], self.second[which], self.scores[which])


NO_PAIRS = Pairs(np.empty(0, int), np.empty(0, int), np.empty(0))


@runtime_checkable
class SparseScorer(Protocol):
    """A scorer under which nearly all pairs score 0, the farthest score, and which knows the others."""

    def positive_pairs(self, region: Region) -> Pairs | None:
        """The pairs of the region that it was made for which score above 0; or None, if it cannot list them."""


def pairs_from(region: Region, tile: Tile, floor: float) -> Pairs:
    """The tile's pairs whose closeness is `floor` or more. Their `scores` are still that closeness."""
    cells = np.flatnonzero(tile.closeness >= floor)
    if not len(cells):
        return NO_PAIRS
    row_places, column_places = np.divmod(cells, tile.closeness.shape[1])
    in_rows = region.rows[tile.rows][row_places]
    in_columns = region.columns[tile.columns][column_places]
    return Pairs(np.minimum(in_rows, in_columns), np.maximum(in_rows, in_columns), tile.closeness.ravel()[cells])


@dataclass(frozen=True)
class Ranking:
    """Pairs, closest first, in 24 bytes each. The pair at rank r has the key and the closeness at `order[r]`.

    A key ends in the pair's cell, which is its two positions as digits. With POSITIONS = 10:

        first, second   2, 5   3, 4
        cell            25     34
        key             -675   -766      the cell, less 100 for each of 7 and 8 steps
    """

    keys: np.ndarray
    closeness: np.ndarray
    order: np.ndarray
    scale: Scale

    def __len__(self) -> int:
        return len(self.order)

    def take(self, ranks: slice) -> Pairs:
        """The pairs at these ranks, from 0."""
        places = self.order[ranks]
        first, second = np.divmod(self.keys[places] % _CELLS, POSITIONS)
        return Pairs(first, second, self.scale.score_of_closeness(self.closeness[places]))


class BestPairs:
    """A reducer that keeps the `limit` closest pairs, of those that are as alike as `min_score`."""

    def __init__(self, job: Job, limit: int | None, min_score: float | None = None) -> None:
        self._job = job
        self._limit = limit
        self._floor = job.scale.floor(min_score)
        # These grow in place, where joining many small arrays would need the room twice.
        self._cells = array("q")
        self._closeness = array("d")
        self._lock = threading.Lock()

    def __call__(self, tile: Tile) -> None:
        self.keep(pairs_from(self._job.region, tile, self._floor))

    def keep(self, found: Pairs) -> None:
        """Take in some pairs whose closeness reaches the floor."""
        if not len(found.scores):
            return
        with self._lock:
            self._add(found.first.astype(np.int64) * POSITIONS + found.second, found.scores)
            if self._limit is None or self._limit > MAX_ROWS:
                check_rows(len(self._cells), "Raise min_score, or set a limit.")
            elif len(self._cells) > self._limit + min(self._limit, MAX_ROWS // 5):
                self._drop_all_but_the_best()

    def _add(self, cells: np.ndarray, closeness: np.ndarray) -> None:
        self._cells.frombytes(cells.tobytes())
        self._closeness.frombytes(closeness.astype(np.float64, copy=False).tobytes())

    def _drop_all_but_the_best(self) -> None:
        best = self.ranking()
        for start in range(0, len(best), TILE_CELLS):
            places = best.order[start : start + TILE_CELLS]
            self._add(best.keys[places] % _CELLS, best.closeness[places])
        # A later pair may tie with the last of these and come before it, so the floor is the bottom of its step.
        scale = self._job.scale
        self._floor = (to_steps(self._closeness[-1], scale.steps_per_unit) - 0.501) / scale.steps_per_unit

    def ranking(self) -> Ranking:
        """Hand over the pairs, closest first. Those that are equally close go in corpus order."""
        keys = np.frombuffer(self._cells, np.int64)
        closeness = np.frombuffer(self._closeness, np.float64)
        self._cells = array("q")
        self._closeness = array("d")

        scale = self._job.scale
        largest = max(closeness.max(initial=0), -closeness.min(initial=0))
        if largest * scale.steps_per_unit > _MOST_STEPS_BESIDE_A_CELL:
            order = np.lexsort((keys, to_steps(closeness, -scale.steps_per_unit)))
            return Ranking(keys, closeness, order[: self._limit], scale)

        # One key sorts several times faster than two.
        for start in range(0, len(keys), TILE_CELLS):
            some = slice(start, start + TILE_CELLS)
            keys[some] -= to_steps(closeness[some], scale.steps_per_unit) * _CELLS
        return Ranking(keys, closeness, _smallest_first(keys, self._limit), scale)

    def result(self) -> Pairs:
        """The same as plain arrays."""
        return self.ranking().take(slice(None))


def rank_pairs(job: Job, limit: int | None, min_score: float | None) -> Ranking:
    """The `limit` closest pairs that are as alike as `min_score`. None sets no bound."""
    best = BestPairs(job, limit, min_score)
    candidates = _candidates(job, limit, min_score)
    if candidates is None:
        sweep(job, [best])
    else:
        best.keep(candidates)
    return best.ranking()


def _candidates(job: Job, limit: int | None, min_score: float | None) -> Pairs | None:
    """Pairs that hold the whole answer, if the scorer can list such. That spares the time of visiting every pair."""
    if not isinstance(job.scorer, SparseScorer):
        return None
    pairs = job.scorer.positive_pairs(job.region)
    if pairs is None:
        return None
    floor = job.scale.floor(min_score)
    pairs = pairs.take(pairs.scores >= floor)
    needs_no_zeros = floor > 0 or (limit is not None and limit <= len(pairs.scores))
    if needs_no_zeros:
        return pairs
    return None


def best_pairs(job: Job, limit: int | None, min_score: float | None) -> Pairs:
    """The same as plain arrays."""
    return rank_pairs(job, limit, min_score).take(slice(None))


def _smallest_first(keys: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the `limit` smallest keys are."""
    if limit is None or 2 * limit > len(keys):
        return np.argsort(keys)[:limit]
    smallest = np.argpartition(keys, limit - 1)[:limit]
    return smallest[np.argsort(keys[smallest])]


def check_rows(rows: int, way_out: str) -> None:
    """Refuse an answer that is too long to hold."""
    if rows > MAX_ROWS:
        raise SimcoreError(f"The answer would have more than {MAX_ROWS:,} rows, too many to hold. {way_out}")
