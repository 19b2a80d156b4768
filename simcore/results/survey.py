"""One pass over the pairs that gives all that a heatmap needs."""

from dataclasses import dataclass

import numpy as np

from simcore.engine.grid import Grid
from simcore.engine.pairs import BestPairs, Pairs
from simcore.engine.sweep import Reducer, sweep
from simcore.engine.tally import Tally
from simcore.results.comparison import Comparison
from simcore.results.levels import MAX_CELLS, LevelWriter, pool
from simcore.results.pair_limit import PairLimit, rows_first, sets_of
from simcore.results.sets import grid_of
from simcore.results.spread import Spread

BEST_PAIRS = 1_000


@dataclass(frozen=True)
class Survey:
    """The spread of the scores, the best pairs and, up to MAX_CELLS cells, the level of each cell of `grid`."""

    spread: Spread
    best: Pairs
    grid: Grid
    levels: np.ndarray | None

    def pooled_levels(self, rows: np.ndarray, columns: np.ndarray, row_step: int, column_step: int) -> np.ndarray:
        """The levels of the documents at these positions, with each block of so many as its strongest cell."""
        assert self.levels is not None
        return pool(self.levels, self.grid.row_places[rows], self.grid.column_places[columns], row_step, column_step)


def survey(comparison: Comparison, top_n: int | None, pair_limit: PairLimit | None = None) -> Survey:
    """Survey all pairs, or those that `pair_limit` keeps."""
    job = comparison.job(top_n, pair_limit)
    tally = Tally(job)
    best = BestPairs(job, BEST_PAIRS)
    reducers: list[Reducer] = [tally, best]

    grid = grid_of(comparison.corpus, sets_of(pair_limit))
    levels = None
    if grid.cell_count <= MAX_CELLS:
        writer = LevelWriter(job, grid)
        reducers.append(writer)
        levels = writer.levels

    sweep(job, reducers)
    best_pairs = rows_first(comparison.corpus, best.result(), pair_limit)
    return Survey(Spread.of(job.scale, *tally.result()), best_pairs, grid, levels)
