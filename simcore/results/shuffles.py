"""Tests of groups against chance. `closeness` is documents by documents, larger where alike, with a zero diagonal."""

import numpy as np

from simcore.runtime import progress

SHUFFLES = 999
# Means of single-precision scores that differ by less are equal.
_EQUAL = 1e-6
# A group with more than this share of the documents is summed faster by a matrix product than cell by cell.
_LARGE_SHARE = 1 / 12


def permutation_test(closeness: np.ndarray, members: list[np.ndarray], seed: int) -> np.ndarray:
    """A row for each group: its one-sided p, alone and adjusted for all the groups."""
    # Row 0 is the real order, and each other row a shuffle.
    orders = np.tile(np.arange(len(closeness), dtype=np.int32), (SHUFFLES + 1, 1))
    orders[1:] = np.random.default_rng(seed).permuted(orders[1:], axis=1)

    means = np.empty((SHUFFLES + 1, len(members)))
    for number, group in enumerate(members):
        pair_count = len(group) * (len(group) - 1)
        means[:, number] = _sums_within(closeness, orders[:, group]) / pair_count
        progress.report("Shuffling", number + 1, len(members))

    alone = (means >= means[0] - _EQUAL).mean(axis=0)
    adjusted = np.maximum(_step_down(means), alone)
    return np.column_stack([alone, adjusted])


def _step_down(means: np.ndarray) -> np.ndarray:
    """Westfall and Young's step-down max-T: each group is held against the best of itself and all weaker groups."""
    deviations = np.maximum(means.std(axis=0), 1000 * _EQUAL**2)
    standardised = np.round((means - means.mean(axis=0)) / deviations, 4)
    weakest_first = np.argsort(standardised[0], kind="stable")
    best_so_far = np.maximum.accumulate(standardised[:, weakest_first], axis=1)
    p_weakest_first = (best_so_far >= best_so_far[0]).mean(axis=0)

    # No group gets a smaller p than a stronger one has.
    strongest_first = weakest_first[::-1]
    adjusted = np.empty(means.shape[1])
    adjusted[strongest_first] = np.maximum.accumulate(p_weakest_first[::-1])
    return adjusted


def _sums_within(closeness: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """For each row of documents, the sum over its pairs, taken both ways."""
    sample_count, size = samples.shape
    document_count = len(closeness)
    if size > _LARGE_SHARE * document_count:
        is_chosen = np.zeros((sample_count, document_count), np.float32)
        np.put_along_axis(is_chosen, samples, 1, axis=1)
        return (is_chosen @ closeness * is_chosen).sum(axis=1, dtype=float)

    cells = closeness.ravel()
    sums = np.zeros(sample_count)
    for member in range(1, size):
        row_starts = samples[:, member, None] * document_count
        to_earlier_members = cells.take(row_starts + samples[:, :member])
        sums += to_earlier_members.sum(axis=1, dtype=float)
    return 2 * sums


def compare_with_runs(closeness: np.ndarray, members: list[np.ndarray]) -> np.ndarray:
    """A row for each group that is a run: how many other runs have its length, and how many are as alike.

    `totals[i, j]` sums the first i rows and j columns. So the run from i up to j sums to
    totals[j, j] - 2 × totals[i, j] + totals[i, i].
    """
    document_count = len(closeness)
    totals = np.zeros((document_count + 1, document_count + 1))
    inner = totals[1:, 1:]
    np.cumsum(closeness, axis=0, dtype=float, out=inner)
    np.cumsum(inner, axis=1, out=inner)

    counts = np.full((len(members), 2), np.nan)
    for number, group in enumerate(members):
        size = len(group)
        is_run = group[-1] - group[0] + 1 == size
        if not is_run:
            continue
        starts = np.arange(document_count - size + 1)
        ends = starts + size
        sums = totals[ends, ends] - 2 * totals[starts, ends] + totals[starts, starts]
        means = sums / size / (size - 1)
        as_alike = (means >= means[group[0]] - _EQUAL).sum()
        counts[number] = len(starts) - 1, as_alike - 1
    return counts
