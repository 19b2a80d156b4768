"""The range and direction of a measure's scores."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

REPORTED_DECIMALS = 12


@dataclass(frozen=True)
class Scale:
    """Scores lie from `low` to `high`. If `is_open`, they may pass those ends, which then bound colours and sliders.

    Inside the engine a score is its *closeness*, which is larger where texts are more alike: the score itself, or
    minus a distance. Closeness is ranked, and held against thresholds, in whole *steps*:

        scale               score   closeness   steps
        0 to 1              0.25    0.25        250,000
        0 to 3, a distance  0.25    -0.25       -250,000
    """

    low: float = 0.0
    high: float = 1.0
    is_distance: bool = False
    is_open: bool = False

    @property
    def sign(self) -> int:
        """Turns a score into its closeness, and back."""
        if self.is_distance:
            return -1
        return 1

    @property
    def closest(self) -> float:
        """The end of the range where texts are alike, which is also a text's score against itself."""
        if self.is_distance:
            return self.low
        return self.high

    @property
    def farthest(self) -> float:
        """The end of the range where texts are unlike."""
        if self.is_distance:
            return self.high
        return self.low

    @property
    def steps_per_unit(self) -> int:
        """A million, for 6 decimals. A range of 10 or more has fewer decimals, so that its steps can be tallied."""
        whole_digits = math.floor(math.log10(self.high - self.low))
        return 10 ** max(6 - max(whole_digits, 0), 0)

    def steps(self, score: Any) -> Any:
        """The closeness of a score, or of an array of them, in steps."""
        return to_steps(self.sign * score, self.steps_per_unit)

    def score_of_steps(self, steps: Any) -> Any:
        """The inverse of `steps`."""
        return self.sign * steps / self.steps_per_unit

    def score_of_closeness(self, closeness: Any) -> Any:
        """Scores as they are reported: without the rounding error that would put one past the end of the range."""
        scores = np.round(closeness, REPORTED_DECIMALS)
        if self.is_distance:
            return 0.0 - scores  # Unlike negation, this never gives -0.0.
        return scores

    def floor(self, score: float | None) -> float:
        """The least closeness that is as alike as `score`, to the nearest step. Every pair reaches None's."""
        if score is None:
            return float(np.finfo(float).min)
        return (self.steps(score) - 0.5) / self.steps_per_unit

    def score_at(self, share: float) -> float:
        """The score that is this share of the way from the farthest end to the closest."""
        return round(self.farthest + share * (self.closest - self.farthest), 9)

    def share_at(self, score: Any) -> Any:
        """The inverse of `score_at`."""
        return (score - self.farthest) / (self.closest - self.farthest)

    def as_distances(self, scores: np.ndarray) -> np.ndarray:
        """Distances for clustering, in the memory of `scores`. Cosines become those between unit vectors."""
        if self.is_distance:
            scores -= self.low
            return np.maximum(scores, 0, out=scores)
        highest = self.high
        if self.is_open:
            highest = max(highest, scores.max())
        scores *= -2
        scores += 2 * highest
        np.maximum(scores, 0, out=scores)
        return np.sqrt(scores, out=scores)


def to_steps(closeness: Any, steps_per_unit: int) -> Any:
    """Closeness in whole steps."""
    return np.rint(closeness * steps_per_unit).astype(np.int64)
