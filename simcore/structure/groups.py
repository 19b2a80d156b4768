"""Are the documents of a group more alike than chance?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcore.errors import SimcoreError
from simcore.runtime import progress
from simcore.scoring.filters import group_numbers
from simcore.scoring.scorers import Scorer
from simcore.scoring.sweep import full_matrix
from simcore.structure.clusters import membership

MAX_TESTED = 5_000
MAX_GROUPS = 500
SHUFFLES = 999
_EQUAL = 1e-6


@dataclass(frozen=True)
class Groups:
    """`means` is groups by groups; `tests` has a row for each group."""

    means: pd.DataFrame
    tests: pd.DataFrame


def compare_groups(scorer: Scorer, values: np.ndarray, seed: int = 0) -> Groups:
    """Mean scores within and between groups, and a one-sided permutation test of each group's mean."""
    numbers, names = group_numbers(values)
    if scorer.size > MAX_TESTED:
        raise SimcoreError(
            f"Testing groups takes up to {MAX_TESTED:,} documents, and these are {scorer.size:,}. "
            "Filter them by a column first (under Arrange, or with --only)."
        )
    if not 1 <= len(names) <= MAX_GROUPS:
        raise SimcoreError(f"This column has {len(names):,} values. Choose one with 1 to {MAX_GROUPS} groups.")
    scores = full_matrix(scorer, np.float32)
    np.fill_diagonal(scores, 0)
    member, sizes = membership(numbers), np.bincount(numbers[numbers >= 0])
    to_each = member @ scores
    sums = member @ to_each.T

    with np.errstate(invalid="ignore", divide="ignore"):
        means = sums / (np.outer(sizes, sizes) - np.diag(sizes))
        tests = pd.DataFrame({"group": names, "size": sizes, "within": means.diagonal()})
        tests["to_others"] = (to_each.sum(axis=1) - sums.diagonal()) / (sizes * (scorer.size - sizes))
        tests["chance"] = scores.sum(dtype=float) / (scorer.size * (scorer.size - 1))
        tests["ratio"] = tests.within / tests.chance

    testable = np.flatnonzero((sizes > 1) & (sizes < scorer.size))
    members = [np.flatnonzero(numbers == group) for group in testable]
    tests[["p", "p_adjusted", "runs", "runs_as_alike"]] = np.nan
    if members:
        tests.loc[testable, ["p", "p_adjusted"]] = _permutation_test(scores, members, seed)
        tests.loc[testable, ["runs", "runs_as_alike"]] = _against_runs(scores, members)
    return Groups(pd.DataFrame(means, names, names), tests.astype({"runs": "Int64", "runs_as_alike": "Int64"}))


def _permutation_test(scores: np.ndarray, members: list[np.ndarray], seed: int) -> np.ndarray:
    """Each group's p, alone and adjusted for all the groups by Westfall and Young's step-down max-T."""
    shuffles = np.tile(np.arange(len(scores), dtype=np.int32), (SHUFFLES + 1, 1))
    shuffles[1:] = np.random.default_rng(seed).permuted(shuffles[1:], axis=1)  # Row 0 is the real order.
    means = np.empty((SHUFFLES + 1, len(members)))
    for number, group in enumerate(members):
        means[:, number] = _sums_within(scores, shuffles[:, group]) / (len(group) * (len(group) - 1))
        progress.report("Shuffling", number + 1, len(members))
    alone = (means >= means[0] - _EQUAL).mean(axis=0)

    standard = np.round((means - means.mean(axis=0)) / np.maximum(means.std(axis=0), 1000 * _EQUAL**2), 4)
    weakest_first = np.argsort(standard[0], kind="stable")
    extremes = np.maximum.accumulate(standard[:, weakest_first], axis=1)
    adjusted = np.empty(len(members))
    adjusted[weakest_first[::-1]] = np.maximum.accumulate((extremes >= extremes[0]).mean(axis=0)[::-1])
    return np.column_stack([alone, np.maximum(adjusted, alone)])


def _sums_within(scores: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """The sum of the scores among each row's documents."""
    size = samples.shape[1]
    if size * 12 > len(scores):  # A large group is quicker as a matrix product than cell by cell.
        chosen = np.zeros((len(samples), len(scores)), np.float32)
        np.put_along_axis(chosen, samples, 1, axis=1)
        return (chosen @ scores * chosen).sum(axis=1, dtype=float)
    cells = scores.ravel()
    rows = (cells.take(samples[:, i, None] * len(scores) + samples[:, :i]) for i in range(1, size))
    return 2 * np.sum([row.sum(axis=1, dtype=float) for row in rows], axis=0)


def _against_runs(scores: np.ndarray, members: list[np.ndarray]) -> np.ndarray:
    """For a group that is a run: how many other runs have its length, and how many are as alike."""
    totals = np.zeros((len(scores) + 1, len(scores) + 1))
    np.cumsum(np.cumsum(scores, axis=0, dtype=float, out=totals[1:, 1:]), axis=1, out=totals[1:, 1:])
    counts = np.full((len(members), 2), np.nan)
    for number, group in enumerate(members):
        size = len(group)
        if group[-1] - group[0] + 1 == size:
            starts = np.arange(len(scores) - size + 1)
            ends = starts + size
            means = (totals[ends, ends] - 2 * totals[starts, ends] + totals[starts, starts]) / size / (size - 1)
            counts[number] = len(starts) - 1, (means >= means[group[0]] - _EQUAL).sum() - 1
    return counts


def verdict(test: pd.Series, noun: str) -> str:
    """One row of `Groups.tests` in plain words."""
    if pd.isna(test.p):
        reason = f"it has one {noun}" if test["size"] == 1 else f"it holds every {noun}"
        return f"This group cannot be tested, because {reason}."
    finding = "are more alike than chance" if test.p_adjusted <= 0.05 else "are not clearly more alike than chance"
    effect = f"{test.ratio:.2f} times the" if test.chance else "like the"
    sentence = (
        f"These {test['size']:,} {noun}s {finding}: their mean score is {test.within:.3f}, {effect} "
        f"{test.chance:.3f} of {noun}s drawn at random "
        f"(p = {test.p_adjusted:.3f}, allowing for all the groups tested)."
    )
    if pd.isna(test.runs):
        return sentence
    rare = (test.runs_as_alike + 1) / (test.runs + 1) <= 0.05
    caution = "" if rare or test.p_adjusted > 0.05 else ", so standing together may be enough to explain it"
    return (
        f"{sentence} Of the {test.runs:,} other runs of {test['size']:,} consecutive {noun}s, "
        f"{test.runs_as_alike:,} {'is' if test.runs_as_alike == 1 else 'are'} as alike or more{caution}."
    )
