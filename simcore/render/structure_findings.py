"""Sentences on clusters, connected sets and groups. Each says what was measured, and no more."""

import pandas as pd

from simcore.measures import Scale
from simcore.measures.sliders import Slider
from simcore.phrases import counted
from simcore.render import legend
from simcore.render.legend import score_noun
from simcore.render.tree_shape import TreeShape
from simcore.results.clusters import Tree
from simcore.results.shuffles import SHUFFLES
from simcore.results.stability import MAX_TESTED

_SIGNIFICANT = 0.05
_BARELY_APART = 0.05
# Pairs across a run's edges that keep this share of its lead over chance are too alike to be passed over.
_SOME_OF_THE_LEAD = 0.25


def about_the_cuts(tree: Tree, noun: str) -> str:
    """Which cuts were tried, which was the clearest, and how clear that is."""
    if tree.most_tried < 2:
        return f"With {counted(tree.size, noun)}, there are no cuts to choose between."
    tried = f"2 to {tree.most_tried} clusters"
    if tree.most_tried == 2:
        tried = "2 clusters"
    if tree.suggested == 1:
        return f"No cut into {tried} puts {noun}s nearer to their own cluster than to the next, on average."

    nearer = f"{tree.silhouette:.1%} nearer to its own cluster than to the next, on average"
    finding = f"Of the cuts into {tried}, the clearest has {tree.suggested}: a {noun} is {nearer}."
    if tree.suggested == tree.most_tried < tree.size - 1:
        finding += " More were not tried, and may be clearer."
    if tree.silhouette < _BARELY_APART:
        return f"These clusters are barely apart, so take them as a way to browse. {finding}"
    return finding


def about_stability(shape: TreeShape, slider: Slider) -> str:
    """What the numbers and the dotted branches of a tree of style say."""
    stability = shape.stability
    if stability is None:
        return f"Branches are tested at other word counts only in a tree of 3 to {MAX_TESTED} documents."
    counts = stability.word_counts
    if len(counts) == 1:
        return "These texts have too few different words to test the branches at other word counts."
    sentences = [f"The tree was grown again {len(counts)} times, on {counts[0]:,} up to {slider.phrase(counts[-1])}."]
    if shape.is_numbered:
        sentences.append(f"The number at a branch says how many of those {len(counts)} trees have exactly its group.")
    shaky = f"{stability.is_shaky.sum():,} of the {len(stability.agreeing) - 1:,}"
    sentences.append(f"A dotted branch is in half of them or fewer, so do not rely on it: {shaky} are dotted.")
    return " ".join(sentences)


def about_the_sets(sets: pd.DataFrame, scale: Scale, threshold: float, noun: str) -> str:
    """What the sets of `Analysis.duplicates` are, at the threshold that made them."""
    passing = legend.threshold_phrase(scale, threshold)
    if sets.empty:
        return f"No pair is at {passing}, so there are no sets."
    sentence = f"Pairs at {passing} connect {counted(len(sets), noun)} into {counted(sets.set.nunique(), 'set')}."
    if sets["size"].max() > 2:
        sentence += f" Two {noun}s of a set may be connected only through others, and be unlike each other."
    return sentence


def about_p(noun: str) -> str:
    """What the p of `group_verdict` is."""
    return (
        f"p says how often chance does as well. The groups’ names were shuffled among the {noun}s {SHUFFLES} times, "
        "and p is the share of tries that gave a group as alike, raised to allow for testing several groups. "
        f"At {_SIGNIFICANT} or less, a group is called more alike than chance; that does not say why it is. "
        f"With so many shuffles, p cannot fall below {1 / (SHUFFLES + 1)}."
    )


def about_runs(noun: str) -> str:
    """What a run is, for a page on which some group is one."""
    return (
        f"A run is a group whose {noun}s stand one after another. Neighbours are often alike anyway, so a run’s pairs "
        f"are held against pairs that stand as near each other, but have one {noun} outside it. That is a comparison, "
        "not a test. The CSV also counts the other stretches of the same length (runs), and those that are as alike "
        "(runs_as_alike); they overlap the group and each other, so they are no test either."
    )


def group_verdict(test: pd.Series, noun: str, scale: Scale) -> str:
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
        f"These {size:,} {noun}s {finding}: their mean {score_noun(scale)} is {test.within:.3f}, "
        f"{beside} {test.chance:.3f} of {noun}s drawn at random (p = {test.p_adjusted:.3f})."
    )
    if is_significant and pd.notna(test.across_edges):
        sentence += f" {_about_the_edges(test)}"
    return sentence


def _about_the_edges(test: pd.Series) -> str:
    sentence = f"They are a run, and equally near pairs that reach outside it average {test.across_edges:.3f}"
    share_of_the_lead = (test.across_edges - test.chance) / (test.within - test.chance)
    if share_of_the_lead >= _SOME_OF_THE_LEAD:
        return f"{sentence}, so some of the likeness, at least, goes on past its edge."
    return f"{sentence}, so the likeness falls off at its edge."
