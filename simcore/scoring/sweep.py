"""Visit every pair once, in tiles of bounded size, on several threads."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

import numpy as np

from simcore.runtime import progress
from simcore.runtime.threads import thread_count
from simcore.scoring.formulas import tidy
from simcore.scoring.scorers import Scorer

# Takes a tile's rows, columns and scores, on any thread. Cells on or below the diagonal hold -1.
Reducer = Callable[[slice, slice, np.ndarray], None]

TILE_CELLS = 2**18
TILE_COLUMNS = 1024
_ONE_PANEL = 200


def sweep(scorer: Scorer, *reducers: Reducer, most_threads: int = 64) -> None:
    """Hand each tile of the upper triangle to every reducer."""
    size = scorer.size
    # Several panels share the work among threads, and waste little below the diagonal.
    width = min(TILE_COLUMNS, size if size <= _ONE_PANEL else (size // 128 + 3) * 16)
    height = max(TILE_CELLS // width, 1)
    panels = [slice(start, min(start + width, size)) for start in range(0, size, width)]
    stopped = threading.Event()
    done = [0] * len(panels)

    def run(number: int) -> None:
        columns = panels[number]
        block = scorer.against(columns)
        for start in range(0, columns.stop, height):
            if stopped.is_set():
                return
            rows = slice(start, min(start + height, columns.stop))
            tile = block(rows)
            if rows.stop > columns.start:
                corner = tile[max(columns.start - start, 0) :]
                np.putmask(corner, np.tri(len(corner), corner.shape[1], max(start - columns.start, 0), dtype=bool), -1)
            for reducer in reducers:
                reducer(rows, columns, tile)
            done[number] = rows.stop

    if len(panels) == 1:
        return run(0)
    with ThreadPoolExecutor(min(thread_count(), most_threads)) as pool:
        pending = {pool.submit(run, number) for number in reversed(range(len(panels)))}
        try:
            while pending:
                finished, pending = wait(pending, timeout=0.1, return_when=FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                progress.report("Comparing", sum(done), sum(panel.stop for panel in panels))
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)


def full_matrix(scorer: Scorer, dtype: type = np.float64) -> np.ndarray:
    """All the scores, with 1 on the diagonal."""
    matrix: np.ndarray = np.empty((scorer.size, scorer.size), dtype)
    sweep(scorer, lambda rows, columns, tile: mirror(matrix, rows, columns, tidy(tile), tile >= 0))
    np.fill_diagonal(matrix, 1)
    return matrix


def mirror(matrix: np.ndarray, rows: slice, columns: slice, values: np.ndarray, where: np.ndarray) -> None:
    """Write a tile on both sides of the diagonal."""
    if rows.stop > columns.start:
        np.copyto(matrix[rows, columns], values, where=where)
        np.copyto(matrix[columns, rows], values.T, where=where.T)
    else:
        matrix[rows, columns], matrix[columns, rows] = values, values.T
