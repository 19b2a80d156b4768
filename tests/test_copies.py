"""Identical texts are scored once, and drawn as one dot."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

import simcore
from simcore.results.network import Network
from simcore.results.survey import survey
from tests.samples import compare

TEXTS = ["n a", "red rose bush", "red rose bush grows", "blue sky", "green tea"]


def sets_in(table):
    return {frozenset(members.document) for _, members in table.groupby("set")}


@given(
    st.lists(st.tuples(st.sampled_from(TEXTS), st.sampled_from(["x", "y", ""])), min_size=2, max_size=12),
    st.sampled_from([{}, {"across": "group"}, {"within": "group"}]),
    st.booleans(),
)
def test_the_sets_are_those_that_all_the_pairs_connect(rows, limit, is_one_against_others):
    texts, groups = zip(*rows, strict=True)
    ids = [str(number) for number in range(len(rows))]
    analysis = simcore.analyze(simcore.Corpus(ids, list(texts), pd.DataFrame({"group": groups})))
    if is_one_against_others:
        analysis = analysis.compare("0", against="others")

    links = np.zeros((len(ids), len(ids)), bool)
    for a, b, _ in analysis.pairs(min_score=0.5, **limit).values:
        links[int(a), int(b)] = True
    _, labels = connected_components(links, directed=False)
    expected = {frozenset(np.array(ids)[labels == label]) for label in labels if (labels == label).sum() > 1}
    assert sets_in(analysis.duplicates(0.5, **limit)) == expected


def test_identical_texts_are_a_set_even_with_no_word_to_count():
    with pytest.warns(UserWarning, match="scores 0"):
        analysis = simcore.analyze(simcore.Corpus.from_texts(["none", "a rose", "none"]), ignore=["none"])
    assert analysis.duplicates().document.tolist() == ["1", "3"]


def test_copies_do_not_use_up_the_lines_of_the_network():
    near_duplicates = [f"word{n} term{n} item{n}{ending}" for n in range(8) for ending in ("", " too")]
    texts = ["N/A"] * 90 + near_duplicates
    comparison = compare(texts)
    network = Network.of(comparison, survey(comparison, None).best, None, None)
    assert len(network.edges(0.7).scores) == 8
    assert network.counts.tolist() == [90] + [1] * 16
    assert np.isfinite(network.points).all()

    figure = simcore.network(simcore.analyze(simcore.Corpus.from_texts(texts)), min_score=0.7)
    assert "4,013 pairs" in figure.caption
    assert "draws 8 lines" in figure.caption
    assert "N/A ×90" in figure.printed("svg").data.decode()
