"""A heatmap's cells, at one byte each. A higher level is more alike."""

import numpy as np

from simcore.engine.grid import Grid
from simcore.engine.job import Job
from simcore.engine.matrix import write_both_ways
from simcore.engine.sweep import Tile

MAX_HEATMAP = 5_000
# One set against another may have any shape, with as many cells as the largest square.
MAX_CELLS = MAX_HEATMAP**2

# A scale is divided into grains, from its farthest end. These are the grains at which the levels begin. Levels are
# finest where most scores lie, and every hundredth of the scale begins one, so fading at a threshold is exact.
GRAINS = 2_000
LEVEL_STARTS = np.concatenate([np.arange(0, 200, 2), np.arange(200, 600, 5), np.arange(600, GRAINS + 1, 20)])
_LEVEL_OF_GRAIN = (np.searchsorted(LEVEL_STARTS, np.arange(GRAINS + 1), side="right") - 1).astype(np.uint8)


class LevelWriter:
    """A reducer that fills `levels`, the grid's rows by its columns. Cells that are no pair of the job stay 0."""

    def __init__(self, job: Job, grid: Grid) -> None:
        self.levels = np.zeros(grid.shape, np.uint8)
        self._grid = grid
        self._job = job

    def __call__(self, tile: Tile) -> None:
        scale = self._job.scale
        farthest = scale.sign * scale.farthest
        closest = scale.sign * scale.closest
        lowest_steps = scale.steps(scale.farthest)
        range_in_steps = scale.steps(scale.closest) - lowest_steps

        # This works in place, since it runs for every cell of every frame.
        steps = np.clip(tile.closeness, farthest, closest)
        steps *= scale.steps_per_unit
        np.rint(steps, out=steps)
        steps -= lowest_steps
        steps /= range_in_steps / GRAINS
        grains = steps.astype(np.intp)
        write_both_ways(self.levels, self._grid, self._job.region, tile, _LEVEL_OF_GRAIN.take(grains))


def pool(levels: np.ndarray, rows: np.ndarray, columns: np.ndarray, row_step: int, column_step: int) -> np.ndarray:
    """These rows and columns, with each block of so many as its strongest cell, so that none vanishes."""
    pooled_rows = _pool_rows(levels, rows, row_step)
    pooled_columns = _pool_rows(np.ascontiguousarray(pooled_rows.T), columns, column_step)
    return np.ascontiguousarray(pooled_columns.T)


def _pool_rows(levels: np.ndarray, rows: np.ndarray, step: int) -> np.ndarray:
    """With a step of 2, rows 4 7 9 become the maximum of rows 4 and 7, and that of 9 and 9."""
    padded = np.pad(rows, (0, -len(rows) % step), mode="edge")
    return levels[padded].reshape(-1, step, levels.shape[1]).max(axis=1)
