import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore import SimcoreError
from simcore.engine import pairs as engine_pairs
from simcore.engine import sweep
from simcore.results.filters import neighborhood
from simcore.results.levels import GRAINS, LEVEL_STARTS, pool
from simcore.results.survey import survey
from simcore.runtime import progress
from tests import reference
from tests.samples import analyze, compare, corpora, option_sets, top_ns, zipf_texts

pytestmark = pytest.mark.filterwarnings("ignore:.*scores 0 against")


@given(corpora, option_sets)
def test_agrees_with_the_plain_implementation_at_every_n(engine, texts, options):
    analysis = analyze(texts, **options)
    for top_n in [None, *range(1, 10)]:
        expected = reference.matrix(texts, top_n, **options)
        np.testing.assert_allclose(analysis.matrix(top_n), expected, atol=1e-9)


@given(corpora, option_sets, top_ns)
def test_contributions_sum_to_the_score(texts, options, top_n):
    analysis = analyze(texts, **options)
    why = analysis.explain("1", "2", top_n)
    assert why.terms.contribution.sum() == pytest.approx(why.score, abs=1e-9)
    assert why.score == pytest.approx(reference.matrix(texts, top_n, **options)[0][1], abs=1e-9)
    listed = analysis.pairs(top_n, shared_words=3).set_index(["a", "b"]).shared_words["1", "2"]
    assert listed == ", ".join(why.terms.term[:3])


def test_the_words_apart_are_listed_under_the_text_that_has_them():
    apart = analyze(["red red rose", "red wine wine cup"]).explain("1", "2").apart
    assert apart[["document", "term", "count"]].to_numpy().tolist() == [
        ["2", "wine", 2],
        ["2", "cup", 1],
        ["1", "rose", 1],
    ]


@given(corpora, option_sets, top_ns, st.randoms())
def test_order_of_documents_changes_no_score(texts, options, top_n, random):
    named = dict(enumerate(texts))
    shuffled = dict(random.sample(sorted(named.items()), len(texts)))
    matrix = analyze(named, **options).matrix(top_n)
    again = analyze(shuffled, **options).matrix(top_n)
    np.testing.assert_allclose(again.loc[matrix.index, matrix.columns], matrix, atol=1e-11)


def ranked(matrix):
    """Every ordered pair, by score to 6 decimals and then in corpus order."""
    rows, columns = np.nonzero(~np.eye(len(matrix), dtype=bool))
    scores = matrix.to_numpy()[rows, columns]
    table = pd.DataFrame({"i": rows, "j": columns, "score": scores, "key": -scores.round(6)})
    return table.sort_values(["key", "i", "j"]).assign(
        a=lambda t: (t.i + 1).astype(str), b=lambda t: (t.j + 1).astype(str)
    )


@pytest.mark.parametrize("top_n", [None, 3])
@pytest.mark.parametrize("scope", ["union", "own"])
@pytest.mark.parametrize("measure", ["cosine", "count-cosine", "jaccard"])
def test_rankings_match_the_matrix_whatever_the_tiles_and_threads(engine, monkeypatch, measure, scope, top_n):
    texts = ["", *zipf_texts(260), *["same words"] * 15, "unlike anything"]
    analysis = analyze(texts, measure=measure, scope=scope)
    expected = ranked(analysis.matrix(top_n))
    neighbors, pairs = analysis.neighbors(7, top_n), analysis.pairs(top_n, limit=150)
    nearest = expected.groupby("i").head(7).sort_values("i", kind="stable")
    assert neighbors[["document", "neighbor"]].to_numpy().tolist() == nearest[["a", "b"]].to_numpy().tolist()
    np.testing.assert_allclose(neighbors.score, nearest.score, atol=1e-11)
    upper = expected[expected.i < expected.j]
    assert pairs.to_numpy().tolist() == upper[["a", "b", "score"]][:150].to_numpy().tolist()
    assert len(analysis.pairs(top_n, min_score=0.25)) == (upper.key <= -0.25).sum()
    assert analysis.neighbors_of("9", top_n).neighbor.tolist() == expected[expected.i == 8].b.tolist()

    for cells, columns, threads in [(200, 37, "3"), (2000, 19, "1")]:
        monkeypatch.setattr(sweep, "TILE_CELLS", cells)
        monkeypatch.setattr(sweep, "TILE_COLUMNS", columns)
        monkeypatch.setenv("SIMCORE_THREADS", threads)
        assert analysis.neighbors(7, top_n).equals(neighbors)
        assert analysis.pairs(top_n, limit=150).equals(pairs)


def test_two_short_documents():
    assert analyze(["a b c", "a b c d"]).pairs().score[0] == pytest.approx(0.5386, abs=5e-5)
    with pytest.warns(UserWarning, match="Document 1: .* every word occurs in every document"):
        why = analyze(["a b c", "a b c d"], "article").explain("1", "2")
    assert why.score == 0
    assert "textbook" in why.notes[0]


def test_two_long_unrelated_texts_score_low():
    random = np.random.default_rng(0)
    common = [f"w{n}" for n in random.zipf(1.3, 60_000) % 400]
    books = [
        " ".join(common[i::2] + [f"{topic}{n}" for n in random.zipf(1.2, 9000) % 4000]) for i, topic in enumerate("xy")
    ]
    assert analyze(books).pairs().score[0] < 0.3 < analyze(books, tf="share").pairs().score[0]


def test_documents_without_words_are_named_and_harm_nothing(engine):
    analysis = analyze(["red rose", "", "?!", "red rose", "the"], stop_words=True)
    assert analysis.matrix().to_numpy().sum(axis=1).tolist() == [2, 1, 1, 2, 1]
    assert [note.split(":")[0] for note in analysis.notes] == ["Document 2, Document 3", "Document 5"]


@pytest.mark.parametrize("texts", [["alone"], [""], ["", ""], ["same", "same"]])
def test_smallest_corpora(engine, texts):
    analysis = analyze(texts)
    assert len(analysis.pairs(shared_words=2)) == len(texts) - 1
    assert len(analysis.neighbors()) == 2 * (len(texts) - 1)
    assert analysis.clusters().cluster.tolist() == [1] * len(texts)
    assert analysis.passages().empty


def test_search_weighs_its_text_like_a_document(standard, sonnets):
    found = standard.search(sonnets.texts[45] + " spaceship", k=3)
    assert found.document[0] == "46"
    assert found.score.tolist() == pytest.approx(standard.matrix()["46"].nlargest(3).tolist())
    assert found.attrs["missing"] == ["spaceship"]
    assert standard.search("spaceship").empty


def test_a_part_keeps_its_scores(standard, sonnets):
    part = standard.only("group", "Dark Lady").matrix(20)
    np.testing.assert_allclose(part, standard.matrix(20).iloc[126:152, 126:152], atol=1e-11)
    assert neighborhood(compare(sonnets), "46").corpus.ids[:2] == ["46", "47"]


def test_pairs_across_and_within_groups(standard, sonnets):
    group = sonnets.metadata.group
    every = standard.pairs()
    same = group[every.a].to_numpy() == group[every.b].to_numpy()
    assert standard.pairs(within="group", limit=50).equals(every[same][:50].reset_index(drop=True))
    assert standard.pairs(across="group").equals(every[~same].reset_index(drop=True))


def test_survey_counts_exactly_and_pooling_keeps_the_strongest_pair(engine):
    texts = [*zipf_texts(300), "one twin", "one twin"]
    found = survey(compare(texts, measure="jaccard"), None)
    scores = analyze(texts, measure="jaccard").pairs().score.round(6)
    for hundredths in (0, 10, 25, 50, 100):
        expected = (scores >= hundredths / 100).sum()
        assert found.spread.reaching(hundredths / 100) == expected
        assert np.triu(LEVEL_STARTS[found.levels] >= hundredths * GRAINS / 100, 1).sum() == expected
    assert found.spread.rank(scores[500]) == (scores > scores[500]).sum() + 1
    assert found.spread.ties(scores[500]) == (scores == scores[500]).sum() - 1 > 0
    assert found.spread.score_at(501) == pytest.approx(scores[500])
    everyone = np.arange(302)
    assert LEVEL_STARTS[pool(found.levels, everyone, everyone, 7, 7)[42, 43]] == GRAINS


def test_answers_too_large_to_hold_are_refused(monkeypatch):
    analysis = analyze(["word"] * 30_000)
    with pytest.raises(SimcoreError, match="Use neighbors"):
        analysis.matrix()
    with pytest.raises(SimcoreError, match="set a limit"):
        analysis.pairs()
    with pytest.raises(SimcoreError, match="smaller k"):
        analysis.neighbors(k=29_000)
    monkeypatch.setattr(engine_pairs, "MAX_ROWS", 1000)
    with pytest.raises(SimcoreError, match="Raise min_score"):
        analysis.pairs(min_score=0.5)


def test_an_interrupt_stops_the_threads():
    tiles = []

    def interrupt(task, done):
        raise KeyboardInterrupt

    job = compare(["word"] * 60_000).job(None)
    with progress.listening(interrupt), pytest.raises(KeyboardInterrupt):
        sweep.sweep(job, [lambda tile: tiles.append(tile.closeness.size)])
    assert sum(tiles) < 60_000**2 / 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a: a.matrix(0), "top_n cannot be 0"),
        (lambda a: a.pairs(min_score=2), "from 0 to 1"),
        (lambda a: a.pairs(across="colour"), "This corpus has: 'group'"),
        (lambda a: a.neighbors(k=2.5), "whole number"),
        (lambda a: a.terms("999"), "no sonnet '999'"),
        (lambda a: a.explain("1", "1"), "two different"),
        (lambda a: a.search(" ? "), "no words"),
        (lambda a: a.clusters(155), "smaller k"),
        (lambda a: a.only("group", "x"), "Values include"),
        (lambda a: simcore.analyze(a.corpus, "best"), "Choose from standard"),
        (lambda a: simcore.analyze(a.corpus, colour="red"), "no option 'colour'"),
        (lambda a: simcore.analyze(a.corpus, mix=0.5), "needs the meaning preset"),
        (lambda a: simcore.analyze(a.corpus, language="zh", words="stem"), "no stems for Chinese"),
        (lambda a: simcore.analyze(a.corpus, merge={"new york": "ny"}), "2 words"),
        (lambda a: simcore.analyze(["a text"]), "takes a Corpus"),
        (lambda a: analyze("one string"), "list of texts"),
        (lambda a: analyze(["a", None]), "'2' is NoneType"),
        (lambda a: a.groups(["group"]), "no metadata column"),
        (lambda a: a.groups("group", seed=-1), "0 or more"),
        (lambda a: analyze(["a"], ignore=["caf\udce9"]), "not text"),
        (lambda a: analyze({"\udce9": "a"}), "not text"),
        (lambda a: analyze([]), "no documents"),
        (lambda a: analyze(["a \ud800"]), "surrogate"),
    ],
)
def test_bad_input_names_the_cause(standard, call, message):
    with pytest.raises(SimcoreError, match=message):
        call(standard)
