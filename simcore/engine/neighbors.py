"""Each document's closest others, without the full matrix."""

import threading
from typing import NamedTuple

import numpy as np

from simcore.engine import short_texts
from simcore.engine.job import Job
from simcore.engine.keys import largest_first, position_in_key, sort_key
from simcore.engine.pairs import check_rows
from simcore.engine.scale import to_steps
from simcore.engine.sweep import TILE_CELLS, Tile, sweep
from simcore.runtime import progress

# In all threads together, unless one thread's heaps alone need more.
_HEAP_ENTRIES = 12_000_000
# Below any real key, and still safe to negate.
_NO_KEY = np.iinfo(np.int64).min + 1


class Neighbors(NamedTuple):
    """A row for each of the region's rows, closest first: the neighbours' positions in the corpus, and scores."""

    positions: np.ndarray
    scores: np.ndarray


class _Candidates(NamedTuple):
    """A row for each document, in no order, that holds its best neighbours among others."""

    keys: np.ndarray
    closeness: np.ndarray

    def best(self, k: int) -> "_Candidates":
        places = largest_first(self.keys, k)
        return _Candidates(np.take_along_axis(self.keys, places, 1), np.take_along_axis(self.closeness, places, 1))


def nearest(job: Job, k: int) -> Neighbors:
    """Each row's k closest columns, for a job on all pairs or on a rectangle. Equals go in the columns' order."""
    region = job.region
    others = len(region.columns)
    if region.is_square:
        others -= 1
    k = min(k, others)
    check_rows(len(region.rows) * k, "Ask for a smaller k.")

    if job.compiled and k > 0:
        candidates = _from_heaps(job, k)
    else:
        candidates = _from_whole_rows(job, k)

    # A few rows at a time are put in order where they stand, since there may be room for no copy.
    keys, closeness = candidates
    height = max(TILE_CELLS // max(keys.shape[1], 1), 1)
    for start in range(0, len(keys), height):
        rows = slice(start, start + height)
        best = _Candidates(keys[rows], closeness[rows]).best(k)
        keys[rows, :k] = region.columns[position_in_key(best.keys)]
        closeness[rows, :k] = job.scale.score_of_closeness(best.closeness)
    return Neighbors(np.ascontiguousarray(keys[:, :k]), np.ascontiguousarray(closeness[:, :k]))


def _from_whole_rows(job: Job, k: int) -> _Candidates:
    """Score a few rows at a time against all the columns."""
    row_count = len(job.region.rows)
    column_count = len(job.region.columns)
    closeness_of = job.closeness_against(slice(0, column_count))
    height = max(TILE_CELLS // column_count, 1)
    kept = []
    for start in range(0, row_count, height):
        stop = min(start + height, row_count)
        closeness = closeness_of(slice(start, stop))
        keys = sort_key(to_steps(closeness, job.scale.steps_per_unit), np.arange(column_count))
        if job.region.is_square:
            np.fill_diagonal(keys[:, start:], _NO_KEY)
        kept.append(_Candidates(keys, closeness).best(k))
        if row_count > height:
            progress.report("Comparing", stop, row_count)
    return _Candidates(np.vstack([part.keys for part in kept]), np.vstack([part.closeness for part in kept]))


def _from_heaps(job: Job, k: int) -> _Candidates:
    """Score each pair once, and offer it to the heaps of both its documents or, in a rectangle, to that of its row.

    Each thread fills heaps of its own. They share the floors, since a stale floor is only lower than it might be.
    """
    from simcore.engine.compiled import heaps

    offer_tile = heaps.offer_tile_to_rows
    if job.region.is_square:
        offer_tile = heaps.offer_tile

    size = len(job.region.rows)
    scale = job.scale
    if scale.is_open:
        first_floor = scale.floor(None)
    else:
        # Most pairs of short texts share nothing. Floors that start a step above that score pass over them quickly.
        first_floor = (scale.steps(scale.farthest) + 0.499) / scale.steps_per_unit

    if short_texts.may_suit(job):
        searched = _empty_heaps(size, k)
        if short_texts.fill_heaps(job, *searched, np.full(size, first_floor)):
            return searched
        del searched

    floors = np.full(size, first_floor)
    heaps_of_thread: dict[int, _Candidates] = {}

    def offer(tile: Tile) -> None:
        thread = threading.get_ident()
        if thread not in heaps_of_thread:
            heaps_of_thread[thread] = _empty_heaps(size, k)
        keys, closeness = heaps_of_thread[thread]
        offer_tile(tile.closeness, tile.rows.start, tile.columns.start, keys, closeness, floors, scale.steps_per_unit)

    sweep(job, [offer], most_threads=max(_HEAP_ENTRIES // (size * k), 1))
    filled = list(heaps_of_thread.values())
    if len(filled) == 1:
        return filled[0]
    return _Candidates(np.hstack([heap.keys for heap in filled]), np.hstack([heap.closeness for heap in filled]))


def _empty_heaps(size: int, k: int) -> _Candidates:
    return _Candidates(np.full((size, k), _NO_KEY), np.zeros((size, k)))
