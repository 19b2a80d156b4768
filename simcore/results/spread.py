"""How the scores of all pairs are spread."""

from dataclasses import dataclass

import numpy as np

from simcore.engine.scale import Scale


@dataclass(frozen=True)
class Spread:
    """Exact counts of pairs, by closeness. `at_least[i]` pairs reach `steps[i]`; a last entry of 0 follows.

    scores     0.1  0.1  0.3
    steps      100,000  300,000
    at_least   3        1        0
    """

    scale: Scale
    steps: np.ndarray
    at_least: np.ndarray

    @classmethod
    def of(cls, scale: Scale, steps: np.ndarray, counts: np.ndarray) -> "Spread":
        """From the steps that occur, in rising order, and the number of pairs at each."""
        from_the_top = np.cumsum(counts[::-1])
        return cls(scale, steps, np.append(from_the_top[::-1], 0))

    @property
    def pairs(self) -> int:
        """How many pairs there are."""
        return int(self.at_least[0])

    def reaching(self, score: float | None) -> int:
        """How many pairs are as alike as this, or more. All reach None."""
        if score is None:
            return self.pairs
        return int(self.reaching_each(np.array(score)))

    def reaching_each(self, scores: np.ndarray) -> np.ndarray:
        """The same, for several scores."""
        return self.at_least[np.searchsorted(self.steps, self.scale.steps(scores))]

    def beating(self, score: float) -> int:
        """How many pairs are more alike than this."""
        return int(self.at_least[np.searchsorted(self.steps, self.scale.steps(score), side="right")])

    def rank(self, score: float) -> int:
        """The rank of a pair with this score. Equal pairs share the first of their places."""
        return self.beating(score) + 1

    def ties(self, score: float) -> int:
        """How many other pairs have this score."""
        return max(self.reaching(score) - self.rank(score), 0)

    def score_at(self, rank: int) -> float:
        """The score of the pair with this rank, or of the last if there are fewer pairs."""
        if not self.pairs:
            return self.scale.farthest
        place = max(int((self.at_least >= rank).sum()) - 1, 0)
        return float(self.scale.score_of_steps(self.steps[place]))

    def histogram(self, bins: int, including: float) -> tuple[np.ndarray, np.ndarray]:
        """The middle score of each bin, and its number of pairs. The bins span all pairs, and `including`."""
        wanted = self.scale.steps(np.array([self.scale.score_at(0.01), including]))
        lowest = min([*wanted, *self.steps[:1], self.scale.steps(self.scale.farthest)])
        highest = max([*wanted, *self.steps[-1:]])
        width = (highest - lowest) // bins + 1
        edges = lowest + np.arange(bins + 1) * width
        counts = -np.diff(self.at_least[np.searchsorted(self.steps, edges)])
        return self.scale.score_of_steps(edges[:-1] + width / 2), counts
