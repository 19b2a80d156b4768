"""A tree of style: its linkage, how stable its branches are, and its colours."""

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import simcore
from tests.hands import WORDS, analysis_of, known


def groups_of(matrix, measure):
    """The tree by SciPy alone, as sets of ids with their heights."""
    squares = {"burrows-delta": matrix, "cosine-delta": 2 - 2 * matrix}[measure].to_numpy()
    links = hierarchy.linkage(np.sqrt(squareform(squares, checks=False)), "ward")
    _, nodes = hierarchy.to_tree(links, rd=True)
    return {", ".join(matrix.index[sorted(node.pre_order())]): node.dist for node in nodes[len(matrix) : -1]}


@pytest.mark.parametrize("measure", ["cosine-delta", "burrows-delta"])
def test_each_branch_is_counted_in_the_trees_at_other_word_counts(measure):
    rows = known(each=5, words=2000, strength=0.5)
    rows[0]["text"] += " " + " ".join(WORDS)
    analysis = analysis_of(rows, measure=measure)
    branches = analysis.branches(top_n=150).set_index("documents")
    assert branches.height.to_dict() == pytest.approx(groups_of(analysis.matrix(150), measure))

    trees = [groups_of(analysis.matrix(top_n), measure) for top_n in range(40, 401, 40)]
    assert branches.agreeing.tolist() == [sum(group in tree for tree in trees) for group in branches.index]
    assert branches.agreeing["1, 2, 3, 4, 5"] == 10 and branches.agreeing.min() < 6


def test_the_figure_has_a_key_and_says_what_its_dots_mean():
    analysis = analysis_of([row | {"author": f"Hand {row['author']}"} for row in known()])
    figure = simcore.dendrogram(analysis)
    shaky = (analysis.branches().agreeing <= 5).sum()
    assert "colours of author" in figure.caption and f"{shaky} of the 16 are dotted" in figure.caption
    assert b"Hand C" in figure.to_bytes("svg")


def test_other_kinds_of_likeness_have_no_word_counts_to_try(standard):
    assert "dotted" not in simcore.dendrogram(standard).caption
    with pytest.raises(simcore.SimcoreError, match="style preset"):
        standard.branches()
