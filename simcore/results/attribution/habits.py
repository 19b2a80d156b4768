"""A stretch of text as a vector: how much more or less than usual it uses each common term."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from simcore.results.attribution.texts import Tally

MOST_TERMS = 3_000
# Rarer terms say more of the subject and less of the hand: the term of this rank has half the weight of the first.
_HALVING_RANK = 150
# That of the root of a count that only chance moves. A few samples may show less, by luck.
_CHANCE_DEVIATION = 0.5
# This share of a term's variance is taken within the labels.
_WITHIN_LABELS = 0.6


@dataclass(frozen=True, eq=False)
class Habits:
    """`terms` are term numbers, and `usual_shares` their shares of all the known text."""

    terms: np.ndarray
    usual_shares: np.ndarray
    means: np.ndarray
    factors: np.ndarray

    @classmethod
    def fit(cls, samples: Tally, averaging: sparse.csr_array) -> tuple["Habits", np.ndarray]:
        """Choose and standardise the terms that most samples have, and give the samples' vectors.

        `averaging` is labels by samples, and gives each label's mean. The centre is the mean of those means.
        """
        holders = np.bincount(samples.counts.indices, minlength=samples.counts.shape[1])
        uses = samples.counts.sum(axis=0)
        terms = np.lexsort((-uses, -holders))[: min(MOST_TERMS, np.count_nonzero(holders))]
        usual_shares = uses[terms].astype(float) / samples.lengths.sum()

        roots = _roots_above_chance(samples, terms, usual_shares)
        label_means = averaging @ roots
        means = label_means.mean(axis=0)
        by_chance = _CHANCE_DEVIATION / np.sqrt(samples.lengths.mean())
        deviations = np.maximum(_deviations(roots, averaging.sign().T @ label_means, len(label_means)), by_chance)
        emphasis = 1 / (1 + np.arange(len(terms)) / _HALVING_RANK)
        emphasis *= len(terms) / emphasis.sum()
        factors = (np.sqrt(emphasis) / deviations).astype(np.float32)
        return cls(terms, usual_shares, means, factors), (roots - means) * factors

    def vectors(self, stretches: Tally) -> np.ndarray:
        """Stretches by terms, standardised as the samples were."""
        return (_roots_above_chance(stretches, self.terms, self.usual_shares) - self.means) * self.factors


def _deviations(roots: np.ndarray, own_means: np.ndarray, label_count: int) -> np.ndarray:
    """How much each term varies: partly among all the samples, and partly about the mean of each one's own label.

    By the first alone, a word that one hand always uses and another never does would count as no steadier than noise.
    """
    among_all = roots.var(axis=0)
    freedom = len(roots) - label_count
    if not freedom:
        return np.sqrt(among_all)
    within_labels = np.square(roots - own_means).sum(axis=0) / freedom
    return np.sqrt(_WITHIN_LABELS * within_labels + (1 - _WITHIN_LABELS) * among_all)


def _roots_above_chance(stretches: Tally, terms: np.ndarray, usual_shares: np.ndarray) -> np.ndarray:
    """The square root of each term's share, less what chance gives, on a scale that is the same at every length.

    A short text lacks most words. Without the subtraction it would look like whichever label uses fewest of them,
    and without the scale its rare words would count for too little.
    """
    lengths = np.maximum(stretches.lengths, 1)
    distinct_lengths, which_length = np.unique(lengths, return_inverse=True)
    expected = np.outer(distinct_lengths, usual_shares)
    table = _poisson_roots()
    by_chance = np.sqrt(expected) * np.interp(expected, table.expected, table.mean_ratios)
    scales = np.sqrt(distinct_lengths)[:, None] * np.interp(expected, table.expected, table.slopes)

    roots = np.sqrt(stretches.counts[:, terms]).toarray()
    roots -= by_chance.astype(np.float32)[which_length]
    roots /= scales.astype(np.float32)[which_length]
    return roots


class _PoissonRoots(NamedTuple):
    """For counts with each `expected` value: their mean root ÷ its root, and how fast the one follows the other.

    expected      0.01   1      100
    mean_ratios   0.10   0.77   1.00
    slopes        0.20   1.22   1.00
    """

    expected: np.ndarray
    mean_ratios: np.ndarray
    slopes: np.ndarray


@cache
def _poisson_roots() -> _PoissonRoots:
    expected = np.geomspace(1e-6, 500, 200)
    counts = np.arange(800)
    chances = np.exp(np.outer(np.log(expected), counts) - expected[:, None] - gammaln(counts + 1))
    mean_roots = chances @ np.sqrt(counts)
    mean_rises = chances @ (np.sqrt(counts + 1) - np.sqrt(counts))
    return _PoissonRoots(expected, mean_roots / np.sqrt(expected), 2 * np.sqrt(expected) * mean_rises)
