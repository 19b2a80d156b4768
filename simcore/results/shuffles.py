"""Tests of groups against chance. `closeness` is documents by documents, larger where alike, with a zero diagonal."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from simcore.engine.job import has_numba
from simcore.runtime import progress
from simcore.runtime.batches import in_threads

SHUFFLES = 999
# Means of single-precision scores that differ by less are equal.
_EQUAL = 1e-6
# A group with more than this share of the documents is summed faster by a matrix product than cell by cell.
_LARGE_SHARE = 1 / 12
# From this many documents, the compiled loop repays loading Numba.
COMPILED_FROM = 1_000
_SHUFFLES_AT_ONCE = 128


def permutation_test(closeness: np.ndarray, members: list[np.ndarray], seed: int) -> np.ndarray:
    """A row for each group: its one-sided p, alone and adjusted for all the groups."""
    # Row 0 is the real order, and each other row a shuffle.
    orders = np.tile(np.arange(len(closeness), dtype=np.int32), (SHUFFLES + 1, 1))
    orders[1:] = np.random.default_rng(seed).permuted(orders[1:], axis=1)

    if len(closeness) >= COMPILED_FROM and has_numba():
        sums = _compiled_sums(closeness, members, orders)
    else:
        sums = _plain_sums(closeness, members, orders)
    sizes = np.array([len(group) for group in members])
    means = sums / (sizes * (sizes - 1))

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


def _compiled_sums(closeness: np.ndarray, members: list[np.ndarray], orders: np.ndarray) -> np.ndarray:
    """Orders by groups: the sum over the pairs of the documents that stand in the group's places, taken both ways."""
    from simcore.engine.compiled.shuffles import sums_within_groups

    no_group = len(members)
    group_at_place = np.full(len(closeness), no_group, np.uint16)
    for number, group in enumerate(members):
        group_at_place[group] = number

    def sums_of(some_orders: np.ndarray) -> np.ndarray:
        groups = np.full((len(closeness), _SHUFFLES_AT_ONCE), no_group, np.uint16)
        groups[some_orders, np.arange(len(some_orders))[:, None]] = group_at_place
        sums = sums_within_groups(closeness, groups, no_group + 1)
        return 2 * sums[: len(some_orders), :no_group]

    batches = [orders[start : start + _SHUFFLES_AT_ONCE] for start in range(0, len(orders), _SHUFFLES_AT_ONCE)]
    return np.vstack(in_threads("Shuffling", sums_of, batches))


def _plain_sums(closeness: np.ndarray, members: list[np.ndarray], orders: np.ndarray) -> np.ndarray:
    """The same, without Numba."""
    sums = np.empty((len(orders), len(members)))
    for number, group in enumerate(members):
        sums[:, number] = _sums_within(closeness, orders[:, group])
        progress.report("Shuffling", number + 1, len(members))
    return sums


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
    """A row for each group that is a run: how many other runs have its length, and how many are as alike."""
    means_of_size = {}
    counts = np.full((len(members), 2), np.nan)
    for number, group in enumerate(members):
        size = len(group)
        is_run = group[-1] - group[0] + 1 == size
        if not is_run:
            continue
        if size not in means_of_size:
            means_of_size[size] = _means_of_runs(closeness, size)
        means = means_of_size[size]
        as_alike = (means >= means[group[0]] - _EQUAL).sum()
        counts[number] = len(means) - 1, as_alike - 1
    return counts


def _means_of_runs(closeness: np.ndarray, size: int) -> np.ndarray:
    """The mean within each run of `size` documents, by its start.

    From one run to the next, a document leaves with its pairs, and one enters with its own:

        [A B C] D    to    A [B C D]    loses AB and AC, and gains DB and DC
    """
    document_count = len(closeness)
    steps = document_count - size
    # Row d of the windows has the `size` cells that start at cell d of the whole matrix, read row by row.
    windows = sliding_window_view(closeness.ravel(), size)
    to_next_diagonal_cell = document_count + 1
    leaving = windows[::to_next_diagonal_cell][:steps]
    entering = windows[size * document_count + 1 :: to_next_diagonal_cell][:steps]
    changes = entering.sum(axis=1, dtype=float) - leaving.sum(axis=1, dtype=float)

    first_sum = closeness[:size, :size].sum(dtype=float)
    sums = first_sum + 2 * np.concatenate([[0], changes.cumsum()])
    return sums / size / (size - 1)
