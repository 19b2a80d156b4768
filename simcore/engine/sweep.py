"""Visit every pair of a region once, in tiles of bounded size, on several threads."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from simcore.engine.job import Job
from simcore.engine.regions import Region
from simcore.runtime import progress
from simcore.runtime.threads import thread_count

# What a tile holds where the region has no pair. It is below every closeness, whatever the scale.
NO_PAIR = -np.inf

TILE_CELLS = 2**18
TILE_COLUMNS = 1024
_ONE_PANEL = 200


class Tile(NamedTuple):
    """A range of the region's rows against a range of its columns."""

    rows: slice
    columns: slice
    closeness: np.ndarray
    is_full: bool  # Whether every cell is a pair.


# Takes each tile, on any thread.
Reducer = Callable[[Tile], None]


def sweep(job: Job, reducers: Sequence[Reducer], most_threads: int = 64) -> None:
    """Hand each tile to every reducer. A panel, which is a range of columns, is one thread's unit of work."""
    panels = _panels(job.region)
    is_stopped = threading.Event()
    rows_done = [0] * len(panels)

    def sweep_panel(number: int) -> None:
        wanted_rows, columns = panels[number]
        closeness_of = job.closeness_against(columns)
        mask = _Mask(job.region, columns)
        height = max(TILE_CELLS // (columns.stop - columns.start), 1)
        for start in range(wanted_rows.start, wanted_rows.stop, height):
            if is_stopped.is_set():
                return
            rows = slice(start, min(start + height, wanted_rows.stop))
            tile = mask.tile(rows, closeness_of(rows))
            for reducer in reducers:
                reducer(tile)
            rows_done[number] = rows.stop - wanted_rows.start

    total_rows = sum(rows.stop - rows.start for rows, _ in panels)
    if len(panels) == 1 and total_rows <= TILE_COLUMNS:
        sweep_panel(0)
        return

    with ThreadPoolExecutor(min(thread_count(), most_threads)) as pool:
        # The tallest panels are the last, and should start first.
        pending = {pool.submit(sweep_panel, number) for number in reversed(range(len(panels)))}
        try:
            while pending:
                finished, pending = wait(pending, timeout=0.1, return_when=FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                progress.report("Comparing", sum(rows_done), total_rows)
        finally:
            is_stopped.set()
            pool.shutdown(cancel_futures=True)


def _panels(region: Region) -> list[tuple[slice, slice]]:
    """The rows and the columns of each panel that has a pair."""
    column_count = len(region.columns)
    if column_count <= _ONE_PANEL:
        width = _ONE_PANEL
    else:
        # About eight panels share the work among threads, and waste little outside the region. The compiled
        # product takes columns 16 at a time.
        width = (column_count // 128 + 3) * 16
    width = min(width, TILE_COLUMNS)

    panels = []
    for start in range(0, column_count, width):
        columns = slice(start, min(start + width, column_count))
        rows = slice(int(region.starts[columns].min()), int(region.stops[columns].max()))
        if rows.start < rows.stop:
            panels.append((rows, columns))
    return panels


class _Mask:
    """Writes NO_PAIR into the cells of a panel that lie outside the region."""

    def __init__(self, region: Region, columns: slice) -> None:
        self._columns = columns
        self._starts = region.starts[columns]
        self._stops = region.stops[columns]
        # The rows between these are wanted in every column.
        self._last_start = int(self._starts.max())
        self._first_stop = int(self._stops.min())

    def tile(self, rows: slice, closeness: np.ndarray) -> Tile:
        if self._last_start <= rows.start and rows.stop <= self._first_stop:
            return Tile(rows, self._columns, closeness, is_full=True)

        if rows.start < self._last_start:
            np.putmask(closeness, ~_is_at_or_past(rows, self._starts), NO_PAIR)
        cut_rows = slice(min(max(self._first_stop, rows.start), rows.stop), rows.stop)
        np.putmask(closeness[cut_rows.start - rows.start :], _is_at_or_past(cut_rows, self._stops), NO_PAIR)
        return Tile(rows, self._columns, closeness, is_full=False)


def _is_at_or_past(rows: slice, bounds: np.ndarray) -> np.ndarray:
    """Rows by columns: whether the row is at or past the column's bound. Rows 5 to 7, against bounds 2 and 6, give:

    True  False
    True  True
    True  True
    """
    height = rows.stop - rows.start
    narrow = np.min_scalar_type(height)  # Narrow numbers are compared several times faster.
    bounds_in_tile = np.clip(bounds - rows.start, 0, height).astype(narrow)
    return np.arange(height, dtype=narrow)[:, None] >= bounds_in_tile
