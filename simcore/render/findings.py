"""Sentences that say what a result shows."""

from collections.abc import Iterable

import pandas as pd

from simcore.results import disagreement
from simcore.results.disagreement import Disagreement

_SIGNIFICANT = 0.05


def why_measures_differ(found: Disagreement) -> str:
    """Why cosine and Jaccard differ on a pair, if they do."""
    name = found.cosine.pair.corpus.name
    match found.cause:
        case disagreement.Contained(short, long, shared_count, short_count, long_count):
            return (
                f"{name(short)} lies almost wholly inside the longer {name(long)}: {shared_count:,} of its "
                f"{short_count:,} distinct words are there. "
                f"Jaccard counts the other's {long_count - shared_count:,} further words against the pair."
            )
        case disagreement.SharedRepetition(words, uses_in_a, uses_in_b, share):
            return (
                f"Cosine is higher because of repetition. {_quoted(words)}: {uses_in_a:,} uses in one text and "
                f"{uses_in_b:,} in the other make {share:.0%} of the cosine. Jaccard counts a word once."
            )
        case disagreement.HeavyWords(words):
            return f"Cosine is higher because shared words weigh more than the rest, led by {_quoted(words)}."
        case disagreement.OneSidedRepetition(document, word, uses):
            return (
                f"Cosine is lower because of repetition: {name(document)} uses {_quoted([word])} {uses:,} "
                "times, which turns its vector away from the other's. Jaccard counts a word once."
            )
        case disagreement.LightWords(words):
            light = _quoted(words)
            return f"Jaccard is higher because it counts every shared word alike, even light ones such as {light}."
    return "The two measures roughly agree."


def _quoted(words: Iterable[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)


def group_verdict(test: pd.Series, noun: str) -> str:
    """One row of `Groups.tests` in plain words."""
    size = test["size"]
    if size == 1:
        return f"This group cannot be tested, because it has one {noun}."
    if pd.isna(test.p):
        return f"This group cannot be tested, because it holds every {noun}."

    is_significant = test.p_adjusted <= _SIGNIFICANT
    finding = "are not clearly more alike than chance"
    if is_significant:
        finding = "are more alike than chance"
    beside = "beside the"
    if test.chance > 0 and test.within >= 0:
        beside = f"{test.ratio:.2f} times the"
    sentence = (
        f"These {size:,} {noun}s {finding}: their mean score is {test.within:.3f}, {beside} {test.chance:.3f} "
        f"of {noun}s drawn at random (p = {test.p_adjusted:.3f}, allowing for all the groups tested)."
    )
    if pd.isna(test.runs):
        return sentence

    verb = "are"
    if test.runs_as_alike == 1:
        verb = "is"
    sentence += (
        f" Of the {test.runs:,} other runs of {size:,} consecutive {noun}s, "
        f"{test.runs_as_alike:,} {verb} as alike or more"
    )
    is_rare_among_runs = (test.runs_as_alike + 1) / (test.runs + 1) <= _SIGNIFICANT
    if is_significant and not is_rare_among_runs:
        sentence += ", so standing together may be enough to explain it"
    return f"{sentence}."
