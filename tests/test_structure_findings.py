"""The Structure page's sentences claim only what was measured."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_score

import simcore
from simcore.measures import Scale
from simcore.render.structure_findings import about_the_cuts, about_the_sets, group_verdict
from simcore.results.clusters import grow_tree
from tests.samples import compare


def analysis_of(texts, labels):
    return simcore.analyze(simcore.load(pd.DataFrame({"text": texts, "topic": list(labels)})))


def topic_texts(labels):
    random = np.random.default_rng(0)
    return [" ".join(f"{label}{word}" for word in random.integers(0, 12, 20)) for label in labels]


def test_a_separate_topic_is_not_put_down_to_standing_together():
    labels = "a" * 6 + "b" * 8 + "c" * 6
    tests = analysis_of(topic_texts(labels), labels).groups("topic")
    assert tests.across_edges.tolist() == [0, 0, 0]
    for _, test in tests.iterrows():
        assert group_verdict(test, "text", Scale()).endswith("so the likeness falls off at its edge.")


def test_a_stretch_of_a_drifting_corpus_is_not_passed_off_as_a_topic():
    texts = [" ".join(f"w{word}" for word in range(start, start + 10)) for start in range(40)]
    tests = analysis_of(texts, "a" * 15 + "b" * 8 + "c" * 17).groups("topic")
    verdict = group_verdict(tests.iloc[1], "text", Scale())
    assert "are more alike than chance" in verdict and verdict.endswith("goes on past its edge.")


def test_the_pairs_across_a_run_s_edges_are_as_near_as_those_inside(standard):
    matrix = standard.matrix().to_numpy()
    found = standard.groups("group").set_index("group").across_edges
    assert np.isnan(found["Fair Youth"])
    for name, run in {"Procreation": range(17), "Dark Lady": range(126, 152), "Cupid": range(152, 154)}.items():
        mean_at = {}
        for gap in range(1, len(run)):
            mean_at[gap] = np.mean([matrix[i, i + gap] for i in range(154 - gap) if (i in run) != (i + gap in run)])
        assert found[name] == pytest.approx(np.mean([mean_at[j - i] for i in run for j in run if i < j]), abs=1e-6)


def test_the_suggested_cut_is_said_to_be_of_a_few_and_weak_where_it_is(sonnets, standard):
    tree = grow_tree(compare(sonnets), None)
    distances = np.sqrt(np.maximum(2 - 2 * standard.matrix().to_numpy().round(12), 0))
    fit = silhouette_score(distances, tree.cut(), metric="precomputed")
    sentence = about_the_cuts(tree, "sonnet")
    assert sentence.startswith("These clusters are barely apart")
    assert f"2 to 20 clusters, the clearest has {tree.suggested}: a sonnet is {fit:.1%} nearer" in sentence

    clear = grow_tree(compare(topic_texts("aaabbbccc")), None)
    assert about_the_cuts(clear, "text").startswith("Of the cuts into 2 to 8 clusters, the clearest has 3")
    assert about_the_cuts(grow_tree(compare(["same"] * 4), None), "text").startswith("No cut into 2 to 3 clusters")


def test_sets_are_described_at_their_own_threshold(article):
    sentence = about_the_sets(article.duplicates(0.14, 20), Scale(), 0.14, "sonnet")
    assert sentence.startswith("Pairs at 0.14 or more connect") and "only through others" in sentence
    assert "duplicate" not in sentence
