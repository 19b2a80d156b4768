"""Are the documents of a group more alike than chance?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcore.checks import whole_number
from simcore.corpus import number_groups
from simcore.engine.matrix import full_matrix
from simcore.engine.regions import NO_GROUP
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.grouping import check_group_count
from simcore.results.shuffles import compare_with_runs, permutation_test

MAX_TESTED = 5_000


@dataclass(frozen=True)
class Groups:
    """`means` is groups by groups; `tests` has a row for each group."""

    means: pd.DataFrame
    tests: pd.DataFrame


def compare_groups(comparison: Comparison, values: np.ndarray, top_n: int | None, seed: int = 0) -> Groups:
    """Mean scores within and between groups, and a test of each. `values` names each document's group."""
    seed = whole_number("seed", seed, least=0)
    groups, names = number_groups(values)
    size = len(comparison)
    if size > MAX_TESTED:
        raise SimcoreError(
            f"Testing groups takes up to {MAX_TESTED:,} documents, and these are {size:,}. "
            "Filter them by a column first (under Arrange, or with --only)."
        )
    check_group_count(len(names))

    scores = full_matrix(comparison.job(top_n), np.float32)
    np.fill_diagonal(scores, 0)
    means, tests = _mean_scores(scores, groups, names)

    tests[["p", "p_adjusted", "runs", "runs_as_alike", "across_edges"]] = np.nan
    testable = np.flatnonzero((tests["size"] > 1) & (tests["size"] < size))
    members = [np.flatnonzero(groups == group) for group in testable]
    if members:
        tests.loc[testable, "across_edges"] = [_mean_across_edges(scores, group) for group in members]
        closeness = scores
        closeness *= comparison.scale.sign
        tests.loc[testable, ["p", "p_adjusted"]] = permutation_test(closeness, members, seed)
        tests.loc[testable, ["runs", "runs_as_alike"]] = compare_with_runs(closeness, members)
    return Groups(means, tests.astype({"runs": "Int64", "runs_as_alike": "Int64"}))


def _mean_across_edges(scores: np.ndarray, group: np.ndarray) -> float:
    """For a group that is a run, the mean score of the pairs with one document in it that stand as near as its own.

    Each gap weighs as much as it does inside the run. In A B [C D E] F:

        gap   pairs inside   pairs across
        1     CD DE          BC EF
        2     CE             AC BD DF         so the mean is (2 × mean(BC, EF) + 1 × mean(AC, BD, DF)) ÷ 3
    """
    start = group[0]
    end = group[-1] + 1
    if end - start != len(group):
        return np.nan

    gaps = np.arange(1, len(group))
    means = []
    for gap in gaps:
        at_this_gap = scores.diagonal(gap)  # Item i is the score of documents i and i + gap.
        entering = at_this_gap[max(start - gap, 0) : start]
        leaving = at_this_gap[end - gap : end]
        means.append(np.concatenate([entering, leaving]).mean(dtype=float))
    return float(np.average(means, weights=len(group) - gaps))


def _mean_scores(scores: np.ndarray, groups: np.ndarray, names: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The means between groups, and a row for each: group, size, within, to_others, chance, ratio."""
    document_count = len(scores)
    sizes = np.bincount(groups[groups != NO_GROUP])
    sums_to_documents = _sums_of_rows(scores, groups, len(sizes))
    sums_to_groups = _sums_of_rows(sums_to_documents.T, groups, len(sizes))
    sums_to_others = sums_to_documents.sum(axis=1) - sums_to_groups.diagonal()
    # Within a group, no document is paired with itself.
    pair_counts = np.outer(sizes, sizes) - np.diag(sizes)

    with np.errstate(invalid="ignore", divide="ignore"):
        means = sums_to_groups / pair_counts
        table = pd.DataFrame({"group": names, "size": sizes, "within": means.diagonal()})
        table["to_others"] = sums_to_others / (sizes * (document_count - sizes))
        table["chance"] = scores.sum(dtype=float) / (document_count * (document_count - 1))
        table["ratio"] = (table.within / table.chance).where(table.chance > 0)  # Cosine Delta's chance is below 0.
    return pd.DataFrame(means, index=names, columns=names), table


def _sums_of_rows(table: np.ndarray, groups: np.ndarray, group_count: int) -> np.ndarray:
    """A row for each group. A sparse product would first copy the whole table to double precision."""
    sums = np.zeros((group_count, table.shape[1]))
    for row, group in zip(table, groups.tolist(), strict=True):
        if group != NO_GROUP:
            sums[group] += row
    return sums
