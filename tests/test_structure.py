from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.sparse.csgraph import connected_components

import simcore
from simcore.measures import Scale
from simcore.render.structure_findings import group_verdict
from simcore.results.groups import compare_groups
from simcore.results.network import Network
from simcore.results.survey import survey
from tests.samples import analyze, compare, zipf_texts


def test_planted_clusters_are_recovered_and_named():
    random = np.random.default_rng(1)
    planted = random.permutation(np.repeat(np.arange(5), [30, 20, 20, 10, 8]))
    topics = [" ".join(f"topic{t}x{w}" for w in random.integers(0, 25, 15)) for t in planted]
    texts = [f"{noise} {topic}" for noise, topic in zip(zipf_texts(88), topics, strict=True)]
    analysis = analyze(texts)
    numbers, first_seen = pd.factorize(planted)
    assert analysis.clusters(5, method="ward").cluster.tolist() == (numbers + 1).tolist()
    assert analysis.clusters(method="ward").equals(analysis.clusters(5, method="ward"))
    names = analysis.clusters(5, method="ward").name.unique()
    assert [{word[:6] for word in name.split(", ")} for name in names] == [{f"topic{t}"} for t in first_seen]


def test_each_merge_adds_the_least_to_the_squares_within_clusters():
    """Ward's rule, applied by hand to the texts' unit vectors."""
    analysis = analyze(zipf_texts(24, 40))
    vectors = analysis.terms().pivot_table("weight", "document", "term", fill_value=0).loc[analysis.corpus.ids]
    vectors = vectors.to_numpy() / np.linalg.norm(vectors, axis=1, keepdims=True)

    def squares(members):
        return ((vectors[members] - vectors[members].mean(axis=0)) ** 2).sum()

    clusters = [[position] for position in range(24)]
    while len(clusters) > 2:
        a, b = min(combinations(clusters, 2), key=lambda two: squares(two[0] + two[1]) - sum(map(squares, two)))
        clusters = [cluster for cluster in clusters if cluster not in (a, b)] + [sorted(a + b)]
        found = analysis.clusters(len(clusters), method="ward").groupby("cluster").indices.values()
        assert sorted(map(list, found)) == sorted(clusters)


@pytest.mark.parametrize("k", range(1, 6))
def test_identical_documents_are_cut_as_asked(k):
    assert analyze(["same"] * 5).clusters(k, method="ward").cluster.nunique() == k


@pytest.mark.parametrize("min_score", [0.1, 0.3, 1])
def test_duplicates_are_the_connected_sets(min_score):
    analysis = analyze([*zipf_texts(400), *["no comment"] * 60])
    _, labels = connected_components(analysis.matrix().to_numpy().round(6) >= min_score)
    expected = [[str(i + 1) for i in np.flatnonzero(labels == label)] for label in range(labels.max() + 1)]
    found = analysis.duplicates(min_score).groupby("set").document.agg(list).tolist()
    assert found == sorted((members for members in expected if len(members) > 1), key=len, reverse=True)


def test_layout_is_repeatable_and_puts_linked_documents_close(sonnets):
    comparison = compare(sonnets, "article")
    pairs = survey(comparison, 20).best.take(slice(200))
    network = Network.of(comparison, pairs, None, None)
    nodes, points = network.nodes, network.points
    assert np.array_equal(points, Network.of(comparison, pairs, None, None).points)
    first, second = (points[np.searchsorted(nodes, end)] for end in (pairs.first, pairs.second))
    assert np.hypot(*(first - second).T).mean() < np.hypot(*(first - second[::-1]).T).mean() / 2


def test_the_procreation_sonnets_are_more_alike_than_chance(standard):
    test = standard.groups("group").iloc[0]
    matrix = standard.matrix().to_numpy()
    runs = [(matrix[i : i + 17, i : i + 17].sum() - 17) / (17 * 16) for i in range(138)]
    assert (test.within, test.to_others) == pytest.approx((runs[0], matrix[:17, 17:].mean()), abs=1e-6)
    chance = (matrix.sum() - 154) / (154 * 153)
    assert (test.chance, test.ratio) == pytest.approx((chance, runs[0] / chance), rel=1e-5)
    assert (test.runs, test.runs_as_alike) == (137, sum(run >= runs[0] for run in runs[1:]))
    assert test.p <= test.p_adjusted < 0.01
    assert group_verdict(test, "sonnet", Scale()).startswith("These 17 sonnets are more alike than chance")
    assert standard.groups("group").equals(standard.groups("group"))


def test_shuffled_labels_give_uniform_p_values():
    comparison, random = compare(zipf_texts(60)), np.random.default_rng(2)
    labels = np.repeat(np.array(list("abcd"), dtype=object), [4, 6, 20, 30])
    tests = [compare_groups(comparison, random.permutation(labels), None, seed).tests for seed in range(150)]
    for group in range(4):
        assert stats.kstest([test.p[group] for test in tests], "uniform").pvalue > 0.01
    assert 0.01 < np.mean([test.p_adjusted.min() <= 0.05 for test in tests]) < 0.1


def test_groups_of_identical_documents_show_nothing():
    tests = compare_groups(compare(["same"] * 6), np.array(list("aaabbc"), dtype=object), None).tests
    assert tests.p_adjusted[:2].tolist() == [1, 1]
    assert "cannot be tested" in group_verdict(tests.iloc[2], "document", Scale())


def test_duplicates_across_and_within_groups():
    corpus = simcore.load(pd.DataFrame({"text": ["red", "red", "blue", "blue"], "room": list("aaab")}))
    assert simcore.analyze(corpus).duplicates(within="room").document.tolist() == ["1", "2"]
    assert simcore.analyze(corpus).duplicates(across="room").document.tolist() == ["3", "4"]
