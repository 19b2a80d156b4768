"""From likeness to chances, by how the method fared on held-out stretches of about the same length.

A label's chance is in proportion to exp(sharpness × likeness). Each sharpness on a grid is weighed by how well it
foretold the held-out stretches, and the chances are averaged with those weights. So few checks give cautious answers,
and a work's own trials are easily left out.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

_SHARPNESSES = np.geomspace(0.01, 6, 30)
# What is believed before any check: the sharpness at 1,024 words, how it grows with length, and the doubt in its log.
_USUAL_SHARPNESS = 0.7
_USUAL_GROWTH = 0.25
_DOUBT = 1.0
_NEGLIGIBLE = 1e-6
# Stretches of one work err together, so however many there are, they weigh as this many separate trials.
_TRIALS_IN_A_WORK = 2
# A confidence is held against the record of at least so many trials, or of the surer half of a few.
_TRIALS_FOR_A_RECORD = 20
# The formula itself counts as so many. With no others a quarter of an answer is a guess, and none reaches 0.9.
_TRIALS_OF_TRUST = 4
_MOST_GUESSING = 0.95
# About this share of the stretches by a known hand are called like none.
_FALSE_ALARMS = 0.1
_TRIALS_FOR_AN_OWN_BAR = 10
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

    @classmethod
    def empty(cls, stretch_count: int, label_count: int) -> "Verdicts":
        """To be filled in."""
        return cls(np.zeros((stretch_count, label_count)), np.zeros(stretch_count, dtype=bool))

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
    """For one length. Its trials stand by their `leads`, largest first.

    `evidence` is trials by sharpnesses: the log of the chance that was given to the true label.
    """

    words: int
    works: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    evidence: np.ndarray
    best_likeness: np.ndarray
    leads: np.ndarray
    is_right: np.ndarray

    @classmethod
    def fit(cls, words: int, trials: Trials) -> "Calibration":
        """There may be no trials."""
        order = np.argsort(-_leads(trials.likeness), kind="stable")
        likeness, labels, works = (part[order] for part in trials)
        rows = np.arange(len(labels))
        evidence = np.zeros((len(rows), len(_SHARPNESSES)))
        for column, sharpness in enumerate(_SHARPNESSES):
            evidence[:, column] = log_softmax(sharpness * likeness, axis=1)[rows, labels]
        is_right = likeness.argmax(axis=1) == labels
        return cls(words, works, labels, _weights(works), evidence, likeness.max(axis=1), _leads(likeness), is_right)

    def judge(self, likeness: np.ndarray, without_work: int | None = None) -> Verdicts:
        """The verdicts on stretches of this length. A check leaves the trials of its own work out."""
        weights = np.where(self.works == without_work, 0, self.weights)
        beliefs = softmax(self._log_prior() + weights @ self.evidence)
        chances = np.zeros_like(likeness)
        for sharpness, belief in zip(_SHARPNESSES, beliefs, strict=True):
            if belief > _NEGLIGIBLE:
                chances += belief * softmax(sharpness * likeness, axis=1)
        chances /= chances.sum(axis=1, keepdims=True)
        chances = self._tempered(chances, likeness, weights)

        best_labels, which = np.unique(likeness.argmax(axis=1), return_inverse=True)
        is_like_none = likeness.max(axis=1) < self._bars(best_labels, weights)[which]
        chances[is_like_none] *= _IF_LIKE_NONE
        return Verdicts(chances, is_like_none)

    def _log_prior(self) -> np.ndarray:
        usual = _USUAL_SHARPNESS * min(self.words / 1024, 1) ** _USUAL_GROWTH
        return -0.5 * (np.log(_SHARPNESSES / usual) / _DOUBT) ** 2

    def _tempered(self, chances: np.ndarray, likeness: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The chances, mixed with a guess until they claim no more than trials with as large a lead achieved.

        In a very short text, one rare word can give a larger lead than any trial had, and mean nothing.
        """
        is_candidate = np.isfinite(likeness)
        guess = 1 / is_candidate.sum(axis=1)
        claimed = chances.max(axis=1)

        tried = np.cumsum(np.append(0, weights))
        right = np.cumsum(np.append(0, weights * self.is_right))
        as_far_ahead = np.searchsorted(-self.leads, -_leads(likeness), side="right")
        enough = np.searchsorted(tried, min(_TRIALS_FOR_A_RECORD, tried[-1] / 2))
        count = np.maximum(as_far_ahead, enough)
        achieved = (right[count] + _TRIALS_OF_TRUST * claimed) / (tried[count] + _TRIALS_OF_TRUST)

        excess = (claimed - achieved) / np.maximum(claimed - guess, 1e-12)
        least_guessing = 1 / (_TRIALS_OF_TRUST + tried[-1])
        guessing = np.clip(excess, least_guessing, _MOST_GUESSING)[:, None]
        return (1 - guessing) * chances + guessing * is_candidate * guess[:, None]

    def _bars(self, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The likeness below which a text that is nearest to each of these labels is like none.

        All labels have an equal say in one bar. A label whose own texts often fall short of that gets a lower one.
        """
        if not weights.any():
            return np.full(len(labels), -np.inf)
        totals = np.bincount(self.labels, weights, minlength=labels.max() + 1)
        bars = np.full(len(labels), self._low_likeness(weights / np.maximum(totals[self.labels], 1e-12)))
        for number in np.flatnonzero(totals[labels] >= _TRIALS_FOR_AN_OWN_BAR):
            own_weights = np.where(self.labels == labels[number], weights, 0)
            bars[number] = min(bars[number], self._low_likeness(own_weights))
        return bars

    def _low_likeness(self, weights: np.ndarray) -> float:
        return float(np.quantile(self.best_likeness, _FALSE_ALARMS, weights=weights, method="inverted_cdf"))


def _leads(likeness: np.ndarray) -> np.ndarray:
    """How far each stretch's likeliest label is ahead of the next."""
    second, first = np.sort(likeness, axis=1)[:, -2:].T
    return first - second


def _weights(works: np.ndarray) -> np.ndarray:
    """How many separate trials each counts as."""
    _, work_numbers, stretch_counts = np.unique(works, return_inverse=True, return_counts=True)
    return np.minimum(_TRIALS_IN_A_WORK / stretch_counts[work_numbers], 1)
