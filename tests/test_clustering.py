"""The default clusters: their number, their members, their names, and what is said of them."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples
from threadpoolctl import threadpool_info, threadpool_limits

import simcore
from simcore.calls import Call
from simcore.cli import main
from simcore.measures.vectors import Vectors
from simcore.render.colouring import Colouring
from simcore.results.clustering import number
from simcore.results.clustering.number import TASK
from simcore.results.clustering.one_thread import one_thread
from simcore.results.clustering.partition import Partition
from simcore.runtime import progress
from tests.pages import view_of
from tests.planted import are_the_same_groups, common_words, planted


def analyze(texts, **options):
    with warnings.catch_warnings(action="ignore"):
        return simcore.analyze(simcore.Corpus.from_texts(texts), **options)


@pytest.mark.parametrize(("sizes", "common"), [([2, 2], 0), ([20] * 5, 8), ([5] * 37, 0), ([100, 40, 20, 12, 8], 8)])
def test_planted_topics_are_found_however_many_and_however_large(sizes, common):
    corpus = planted(sizes, own=10, common=common)
    analysis = simcore.analyze(corpus)
    for k in (None, len(sizes)):
        assert are_the_same_groups(analysis.clusters(k).cluster, corpus.column("topic"))


def test_clusters_that_are_found_on_a_sample_take_in_all_the_texts(monkeypatch):
    monkeypatch.setattr(number, "MOST_SEARCHED", 50)
    corpus = planted([80, 50, 40, 30], own=10, common=8)
    assert are_the_same_groups(simcore.analyze(corpus).clusters().cluster, corpus.column("topic"))


@pytest.mark.parametrize("options", [{"preset": "style"}, {"measure": "burrows-delta"}, {"measure": "jaccard"}])
def test_other_measures_find_them_too(options):
    corpus = planted([12, 12, 12], own=10, common=5)
    with warnings.catch_warnings(action="ignore"):
        table = simcore.analyze(corpus, **options).clusters(3)
    assert are_the_same_groups(table.cluster, corpus.column("topic"))
    assert all(name.startswith(f"t{topic}w") for name, topic in zip(table.name, corpus.column("topic"), strict=True))


def test_under_passages_a_cluster_is_the_texts_that_copy_each_other():
    def words(stem):
        return " ".join(f"{stem}{number}" for number in range(30))

    sources = ["a", "a", "a", "b", "b", "lone"]
    texts = [f"{words(f'own{place}x')} {words(source)}" for place, source in enumerate(sources)]
    assert analyze(texts, preset="reuse").clusters().cluster.tolist() == [1, 1, 1, 2, 2, 0]


@pytest.mark.parametrize("lengths", [(8, 12), (30, 900)])
def test_texts_without_topics_are_left_in_one_cluster(lengths):
    random = np.random.default_rng(0)
    analysis = analyze([" ".join(common_words(random.integers(*lengths), random)) for _ in range(120)])
    table = analysis.clusters()
    assert set(table.cluster) == {1}
    assert table.attrs["notes"][0].startswith("No clusters were found")
    assert "too faint to tell from chance" in analysis.themes(4).attrs["notes"][0]


def test_clear_topics_are_called_clear_and_the_sonnets_faint(standard, article):
    clear = simcore.analyze(planted([8] * 4)).themes()
    assert "are clear" in clear.attrs["notes"][0] and "they are stable" in clear.attrs["notes"][1]
    assert clear.stability.tolist() == [1] * 4
    for faint in (standard.themes(), article.themes(top_n=20)):
        assert "are faint" in faint.attrs["notes"][0] and "unstable" in faint.attrs["notes"][1]
        assert faint["size"].max() < 154 / 2


def test_a_text_that_fits_nowhere_stays_outside():
    analysis = analyze([*planted([6, 6, 6]).texts, "quite other words", ""])
    for k in (None, 3):
        assert analysis.clusters(k)[-3:].cluster.astype(bool).tolist() == [True, False, False]
    assert analysis.clusters().name.iloc[-1] == "(in no cluster)"
    assert analysis.with_clusters().column("cluster")[-1] == ""


@pytest.mark.parametrize("k", [None, 7])
def test_the_order_of_the_documents_changes_nothing(standard, k):
    shuffled = standard.corpus.take(np.random.default_rng(0).permutation(154))
    again = simcore.analyze(shuffled).clusters(k).set_index("document")
    assert again.loc[standard.corpus.ids].reset_index().equals(standard.clusters(k))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abcdefg"), max_size=4).map(" ".join), min_size=1, max_size=9), st.data())
def test_any_texts_make_the_number_of_clusters_that_is_asked_for(texts, data):
    analysis = analyze(texts, preset=data.draw(st.sampled_from(["standard", "article", "style", "reuse"])))
    k = data.draw(st.integers(1, len(texts)))
    assert set(analysis.clusters(k).cluster) - {0} == set(range(1, k + 1))
    assert analysis.themes(k).name.nunique() == k
    assert analysis.themes()["size"].is_monotonic_decreasing


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_a_name_has_only_words_that_members_share(standard, method):
    has_word = standard.terms().groupby("term").document.agg(set)
    for name, members in standard.clusters(9, method=method).groupby("name").document:
        for word in name.split(", "):
            assert len(has_word[word] & set(members)) >= max(2, 0.15 * len(members))


def test_stop_words_and_single_letters_do_not_trail_in_a_name():
    texts = [f"the t 2 plane gate own{number}" for number in range(4)] + ["thou thy", "thy thou", "thou thy thee"]
    assert analyze(texts).themes(2).name.tolist() == ["gate, plane", "thou, thy"]


def test_the_tree_shows_the_names_that_its_download_has():
    selection = view_of().selection
    table = selection.run(Call("clusters", own_keywords={"k": 6, "method": "ward"})).drop_duplicates("cluster")
    expected = [f"{number}: {name}" for number, name in zip(table.cluster, table.name, strict=True)]
    assert Colouring.by_cluster(selection, 6, 3).names == expected


def test_calls_that_build_on_the_clusters_do_not_find_them_again():
    analysis = simcore.analyze(planted([6, 6, 6]))
    found = analysis.clusters()
    assert analysis.clusters(2).cluster.max() == 2
    tasks = []
    with progress.listening(lambda task, _: tasks.append(task)):
        analysis.keywords()
        analysis.trend()
        assert TASK not in tasks and analysis.clusters().equals(found)
        analysis.clusters(top_n=3)
    assert TASK in tasks


def test_the_limit_on_threads_is_lifted_by_the_last_to_leave():
    def thread_counts():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, user_api="blas"):
        before = thread_counts()
        first, second = one_thread(), one_thread()
        first.__enter__()
        with second:
            first.__exit__(None, None, None)
            assert thread_counts() <= {1}
        assert thread_counts() == before


def test_the_typical_text_is_the_one_most_like_the_rest():
    texts = ["red rose", "red wine", "red rose wine", "rose wine", "cold snow", "cold ice snow", "cold ice"]
    assert analyze(texts).themes(2).text.tolist() == ["red rose wine", "cold ice snow"]


def test_silhouettes_are_scikit_learn_s():
    points = Vectors.of_z_scores(np.random.default_rng(0).normal(size=(30, 4)), np.arange(4)).at_unit_length()
    labels = np.array([0, 1, 2] * 9 + [0, 1, 3])
    expected = silhouette_samples(points.dense, labels, metric="cosine")
    assert Partition(points, labels).silhouettes == pytest.approx(expected, abs=1e-4)


def test_renamed_clusters_become_a_column_of_the_whole_corpus():
    analysis = simcore.analyze(planted([9, 6, 4])).only("topic", ["0", "1"])
    corpus = analysis.with_clusters("theme", names={1: "First", 2: " Second  one "})
    assert corpus.column("theme").tolist() == ["First"] * 9 + ["Second one"] * 6 + [""] * 4
    assert simcore.analyze(corpus).groups("theme")["size"].tolist() == [9, 6]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a: a.clusters(3, names={4: "x"}), "no cluster 4 to rename"),
        (lambda a: a.clusters(3, names={1: " "}), "1 to 80 characters"),
        (lambda a: a.clusters(3, names=["x"]), "Give a dict"),
        (lambda a: a.clusters(method="single"), "kmeans, ward"),
        (lambda a: a.with_clusters("group", 3), "already"),
    ],
)
def test_what_cannot_work_is_refused(standard, call, message):
    with pytest.raises(simcore.SimcoreError, match=message):
        call(standard)


def test_the_command_renames_and_says_how_clear_they_are(standard, capsys):
    assert main(["clusters", "sonnets", "--name", "2=Eyes = heart", "--format", "csv"]) == 0
    printed = capsys.readouterr()
    expected = standard.clusters(names={2: "Eyes = heart"})
    assert pd.read_csv(io.StringIO(printed.out), dtype={"document": "str"}).equals(expected)
    assert "are faint" in printed.err
