"""The closest pairs as a network."""

import math
from dataclasses import dataclass

import numpy as np

from simcore.engine.pairs import Pairs
from simcore.engine.scale import Scale
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.spread import Spread

_USUAL_EDGES = 300


@dataclass(frozen=True)
class Network:
    """Pairs, closest first, with a strength from 0 to 1 for each; their documents, and a point for each of those."""

    scale: Scale
    pairs: Pairs
    strengths: np.ndarray
    nodes: np.ndarray
    points: np.ndarray

    @classmethod
    def of(cls, best: Pairs, scale: Scale) -> "Network":
        """Lay out a fixed set of strong pairs, so that no point moves with the threshold."""
        from simcore.results.layout import lay_out  # The opening screen does not wait for this.

        pairs = best.take(best.scores != scale.farthest)
        shares = np.clip(scale.share_at(pairs.scores), 0, 1)
        strengths = shares / shares.max(initial=1e-9)
        nodes, points = lay_out(pairs.first, pairs.second, strengths)
        return cls(scale, pairs, strengths, nodes, points)

    def edges(self, min_score: float) -> Pairs:
        """The pairs that are as alike as `min_score`. They are the first so many."""
        return self.pairs.take(self.scale.steps(self.pairs.scores) >= self.scale.steps(min_score))


def usual_threshold(spread: Spread, document_count: int) -> float:
    """A whole hundredth of the scale that leaves about an edge for each document."""
    scale = spread.scale
    score = spread.score_at(min(document_count, _USUAL_EDGES))
    share = math.floor(100 * scale.share_at(score)) / 100
    return scale.score_at(min(max(share, 0.01), DUPLICATE_SHARE))
