"""One pass over the pairs that gives all that a heatmap needs."""

from dataclasses import dataclass

import numpy as np

from simcore.engine.pairs import BestPairs, Pairs
from simcore.engine.sweep import Reducer, sweep
from simcore.engine.tally import Tally
from simcore.results.comparison import Comparison
from simcore.results.levels import MAX_HEATMAP, LevelWriter
from simcore.results.pair_limit import PairLimit
from simcore.results.spread import Spread

BEST_PAIRS = 1_000


@dataclass(frozen=True)
class Survey:
    """The spread of the scores, the best pairs and, up to MAX_HEATMAP documents, every cell's level."""

    spread: Spread
    best: Pairs
    levels: np.ndarray | None


def survey(comparison: Comparison, top_n: int | None, pair_limit: PairLimit | None = None) -> Survey:
    """Survey all pairs, or those that `pair_limit` keeps."""
    job = comparison.job(top_n, pair_limit)
    tally = Tally(job)
    best = BestPairs(job, BEST_PAIRS)
    reducers: list[Reducer] = [tally, best]

    levels = None
    if len(comparison) <= MAX_HEATMAP:
        writer = LevelWriter(job, len(comparison))
        reducers.append(writer)
        levels = writer.levels

    sweep(job, reducers)
    return Survey(Spread.of(job.scale, *tally.result()), best.result(), levels)
