"""From likeness to chances, by how the method fared on held-out stretches of about the same length.

A label's chance is in proportion to exp(sharpness × likeness). Each sharpness on a grid is weighed by how well it
foretold the held-out stretches, and the chances are averaged with those weights. So few checks give cautious answers,
and leaving one work out of the evidence is a subtraction.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

_SHARPNESSES = np.geomspace(0.01, 6, 40)
# What is believed before any check: the sharpness at 1,024 words, how it grows with length, and the doubt in its log.
_USUAL_SHARPNESS = 0.7
_USUAL_GROWTH = 0.25
_DOUBT = 1.0
_NEGLIGIBLE = 1e-6
# Stretches of one work err together, so however many there are, they weigh as this many separate trials.
_TRIALS_IN_A_WORK = 2
# One answer in (this many + the trials) is taken to be a mere guess. So with no checks, no confidence reaches 0.9.
_TRIALS_FOR_A_LAPSE = 4
# The share of stretches by a known hand that are called like none.
FALSE_ALARMS = 0.1
# The chances of a text that is like none are multiplied by this, since its label may well be missing.
_IF_LIKE_NONE = 0.5


class Trials(NamedTuple):
    """Held-out stretches: their likeness to each label, their true labels, and their works."""

    likeness: np.ndarray
    labels: np.ndarray
    works: np.ndarray


class Verdicts(NamedTuple):
    """Stretches by labels, with each label's chance; and whether each stretch is like none of them."""

    chances: np.ndarray
    is_like_none: np.ndarray

    @property
    def ranking(self) -> np.ndarray:
        """For each stretch, the labels from the likeliest down."""
        return np.argsort(-self.chances, axis=1, kind="stable")


def rung_of(words: np.ndarray) -> np.ndarray:
    """The length that a text is calibrated at: the nearest of 1,024, 1,448, 2,048 and so on, up and down by √2."""
    half_doublings = np.rint(2 * np.log2(np.maximum(words, 1)))
    return np.rint(2 ** (half_doublings / 2)).astype(int)


@dataclass(frozen=True, eq=False)
class Calibration:
    """For one length. `evidence` is trials by sharpnesses: the weighed log of the chance given to the true label."""

    words: int
    works: np.ndarray
    weights: np.ndarray
    evidence: np.ndarray
    best_likeness: np.ndarray

    @classmethod
    def fit(cls, words: int, trials: Trials) -> "Calibration":
        """There may be no trials."""
        weights = _weights(trials)
        rows = np.arange(len(weights))
        evidence = np.zeros((len(rows), len(_SHARPNESSES)))
        for column, sharpness in enumerate(_SHARPNESSES):
            evidence[:, column] = weights * log_softmax(sharpness * trials.likeness, axis=1)[rows, trials.labels]
        return cls(words, trials.works, weights, evidence, trials.likeness.max(axis=1))

    def judge(self, likeness: np.ndarray, without_work: int | None = None) -> Verdicts:
        """The verdicts on stretches of this length. A check leaves the trials of its own work out."""
        is_used = self.works != without_work
        beliefs = softmax(self._log_prior() + self.evidence[is_used].sum(axis=0))
        chances = np.zeros_like(likeness)
        for sharpness, belief in zip(_SHARPNESSES, beliefs, strict=True):
            if belief > _NEGLIGIBLE:
                chances += belief * softmax(sharpness * likeness, axis=1)
        chances /= chances.sum(axis=1, keepdims=True)

        lapse = 1 / (_TRIALS_FOR_A_LAPSE + self.weights[is_used].sum())
        is_candidate = np.isfinite(likeness)
        chances = (1 - lapse) * chances + lapse * is_candidate / is_candidate.sum(axis=1, keepdims=True)

        is_like_none = likeness.max(axis=1) < self._least_likeness(is_used)
        chances[is_like_none] *= _IF_LIKE_NONE
        return Verdicts(chances, is_like_none)

    def _log_prior(self) -> np.ndarray:
        usual = _USUAL_SHARPNESS * min(self.words / 1024, 1) ** _USUAL_GROWTH
        return -0.5 * (np.log(_SHARPNESSES / usual) / _DOUBT) ** 2

    def _least_likeness(self, is_used: np.ndarray) -> float:
        if not is_used.any():
            return -np.inf
        weights = self.weights[is_used]
        return float(np.quantile(self.best_likeness[is_used], FALSE_ALARMS, weights=weights, method="inverted_cdf"))


def _weights(trials: Trials) -> np.ndarray:
    """How many separate trials each counts as."""
    _, work_numbers, stretch_counts = np.unique(trials.works, return_inverse=True, return_counts=True)
    return np.minimum(_TRIALS_IN_A_WORK / stretch_counts[work_numbers], 1)
