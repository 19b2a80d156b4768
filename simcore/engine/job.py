"""One piece of work for the engine, and whether it is worth compiling."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec

import numpy as np

from simcore.engine.regions import Region
from simcore.engine.scale import Scale
from simcore.engine.scorer import Block, Scorer

# Loading Numba takes half a second. These are the multiplications that repay it: for a corpus that will have more
# jobs, as in the app or a notebook, and for the only job of a command.
WORTH_LOADING = 20_000_000
WORTH_LOADING_FOR_ONE_JOB = 150_000_000
# And these repay a call of the compiled loops, once they are loaded.
WORTH_CALLING = 100_000


@dataclass(frozen=True)
class Job:
    """The pairs of `region`, scored by a `scorer` that was made for the region's rows and columns."""

    scorer: Scorer
    scale: Scale
    region: Region
    compiled: bool

    @classmethod
    def plan(cls, scorer: Scorer, scale: Scale, region: Region, worth_compiling: float) -> "Job":
        """A job that is compiled if it has more than `worth_compiling` multiplications."""
        cells = len(region.rows) * len(region.columns)
        is_large = scorer.multiplications + cells > worth_compiling
        return cls(scorer, scale, region, compiled=is_large and has_numba())

    def closeness_against(self, columns: slice) -> Block:
        """As `Scorer.against`, but larger is always more alike."""
        scores = self.scorer.against(columns, self.compiled)
        if not self.scale.is_distance:
            return scores

        def closeness(rows: slice) -> np.ndarray:
            return np.negative(scores(rows))

        return closeness


@cache
def has_numba() -> bool:
    """Numba has no wheels for some machines. There SciPy gives the same results, more slowly."""
    return find_spec("numba") is not None
