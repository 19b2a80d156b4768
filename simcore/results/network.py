"""The closest pairs as a network."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcore.engine.pairs import Pairs, best_pairs
from simcore.engine.scale import Scale
from simcore.results.comparison import Comparison
from simcore.results.copies import Copies
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.pair_limit import PairLimit
from simcore.results.spread import Spread
from simcore.results.survey import BEST_PAIRS

_USUAL_EDGES = 300
_MOST_REPEATED = 500


@dataclass(frozen=True)
class Network:
    """Pairs, closest first, with a strength from 0 to 1 for each; their documents, and a point for each of those.

    The first of several identical texts is the node of them all. `counts` has how many documents each node is.
    """

    scale: Scale
    pairs: Pairs
    strengths: np.ndarray
    nodes: np.ndarray
    points: np.ndarray
    counts: np.ndarray
    is_cut_short: bool  # Whether there may be weaker pairs than these.

    @classmethod
    def of(cls, comparison: Comparison, best: Pairs, top_n: int | None, limit: PairLimit | None) -> "Network":
        """Lay out a fixed set of strong pairs, so that no point moves with the threshold.

        `best` are the closest pairs of all the documents, which serve where no two texts are identical.
        """
        from simcore.results.layout import lay_out  # The opening screen does not wait for this.

        scale = comparison.scale
        copies = Copies.of(comparison.corpus, limit)
        counts = copies.counts
        repeated = np.argsort(-counts, kind="stable")[:_MOST_REPEATED]
        repeated = repeated[counts[repeated] > 1]
        if len(repeated):
            best = best_pairs(copies.among(comparison).job(top_n, limit), BEST_PAIRS, None)
        is_cut_short = np.count_nonzero(best.scores != scale.farthest) == BEST_PAIRS
        if len(repeated):
            best = _between_texts(best, copies)

        pairs = best.take(best.scores != scale.farthest)
        shares = np.clip(scale.share_at(pairs.scores), 0, 1)
        strengths = shares / shares.max(initial=1e-9)
        # An edge to itself gives a repeated text its place, even if it is like no other.
        nodes, points = lay_out(
            np.append(pairs.first, repeated), np.append(pairs.second, repeated), np.pad(strengths, (0, len(repeated)))
        )
        return cls(scale, pairs, strengths, nodes, points, counts[nodes], is_cut_short)

    def edges(self, min_score: float) -> Pairs:
        """The pairs that are as alike as `min_score`. They are the first so many."""
        return self.pairs.take(self.scale.steps(self.pairs.scores) >= self.scale.steps(min_score))


def _between_texts(found: Pairs, copies: Copies) -> Pairs:
    """Pairs of stand-ins as pairs of different texts, each text at the position of its first copy."""
    node_of_scored = copies.first[copies.stand_ins]
    pairs = Pairs(node_of_scored[found.first], node_of_scored[found.second], found.scores)
    ends = pd.DataFrame(np.sort([pairs.first, pairs.second], axis=0).T)
    return pairs.take((pairs.first != pairs.second) & ~ends.duplicated().to_numpy())


def usual_threshold(spread: Spread, document_count: int) -> float:
    """A whole hundredth of the scale that leaves about an edge for each document."""
    scale = spread.scale
    score = spread.score_at(min(document_count, _USUAL_EDGES))
    share = math.floor(100 * scale.share_at(score)) / 100
    return scale.score_at(min(max(share, 0.01), DUPLICATE_SHARE))
