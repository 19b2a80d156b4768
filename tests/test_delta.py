"""Both Deltas against their definitions, their reasons, and their warnings."""

import math
import re
import statistics
import warnings
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.cli import main
from simcore.measures import burrows_delta
from simcore.render.methods import methods
from simcore.results import comparison
from simcore.results.habits import rate_text
from tests.pages import alerts, run_page
from tests.samples import analyze, compare, zipf_texts

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

MEASURES = ["cosine-delta", "burrows-delta"]
corpora = st.lists(st.lists(st.sampled_from("abcdefé"), min_size=1, max_size=12).map(" ".join), min_size=2, max_size=7)


def reference_z_scores(texts, top_n, culling):
    words = [text.split() for text in texts]
    uses = Counter(word for text in words for word in text)
    kept = [word for word in uses if 100 * sum(word in text for text in words) >= culling * len(texts)]
    columns = []
    for word in sorted(kept, key=lambda word: (-uses[word], word))[:top_n]:
        shares = [text.count(word) / len(text) for text in words]
        if len(set(shares)) > 1:
            columns.append([(share - statistics.mean(shares)) / statistics.stdev(shares) for share in shares])
    return [[column[row] for column in columns] for row in range(len(texts))]


def reference_score(measure, first, second):
    if measure == "burrows-delta":
        return sum(abs(a - b) for a, b in zip(first, second, strict=True)) / max(len(first), 1)
    if min(math.hypot(*first), math.hypot(*second)) < 1e-9:
        return 0
    return sum(a * b for a, b in zip(first, second, strict=True)) / math.hypot(*first) / math.hypot(*second)


@given(corpora, st.sampled_from(MEASURES), st.integers(1, 9), st.sampled_from([0, 50, 100]))
def test_scores_are_as_defined_and_reasons_add_up(texts, measure, top_n, culling):
    analysis = analyze(texts, "style", measure=measure, culling=culling)
    z_scores = reference_z_scores(texts, top_n, culling)
    for a, b, score in analysis.pairs(top_n).itertuples(index=False):
        assert score == pytest.approx(reference_score(measure, z_scores[int(a) - 1], z_scores[int(b) - 1]), abs=1e-9)
    why = analysis.explain("1", "2", top_n)
    assert why.terms.contribution.sum() == pytest.approx(why.score, abs=1e-9)
    assert why.score == analysis.matrix(top_n).loc["1", "2"]


@pytest.mark.parametrize(("measure", "expected"), [("cosine-delta", 0.249406825399), ("burrows-delta", 0.889201195376)])
def test_the_federalist_is_compared_on_500_words_whatever_is_kept(measure, expected):
    corpus = simcore.federalist()
    assert corpus.metadata.author.value_counts()[["Hamilton", "Madison", ""]].tolist() == [51, 14, 12]
    analysis = simcore.analyze(corpus, "style", measure=measure)
    assert analysis.notes == []
    matrix = analysis.matrix()
    assert matrix.equals(analysis.matrix(500))
    assert matrix.loc["10", "51"] == pytest.approx(expected)
    part = analysis.only("author", ["Madison", "Jay"]).matrix()
    assert part.equals(matrix.loc[part.index, part.columns])
    assert analysis.neighbors_of("51").neighbor[0] in analysis.only("author", ["Madison", ""]).corpus.ids


@pytest.mark.parametrize(
    ("measure", "culling", "expected"),
    [
        ("burrows-delta", 0, 0.994463085382),
        ("burrows-delta", 50, 0.988789127211),
        ("cosine-delta", 0, 0.143591690577),
        ("cosine-delta", 50, 0.146725195633),
    ],
)
def test_the_scores_are_those_of_stylo(measure, culling, expected):
    """The values are from dist.delta, and 1 − dist.wurzburg, of stylo 0.7.7 on the same tokens."""
    texts = [" ".join(re.findall("[a-z]+", text.lower())) for text in simcore.federalist().texts]
    matrix = analyze(texts, "style", measure=measure, culling=culling).matrix(100)
    assert matrix.loc["10", "51"] == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("measure", MEASURES)
def test_compiled_loops_and_small_batches_give_the_same_scores(measure, monkeypatch):
    texts = [*zipf_texts(230, 60), ""]
    expected = analyze(texts, "style", measure=measure).matrix(40)
    monkeypatch.setattr(comparison, "_worth_compiling", lambda *_: 0)
    monkeypatch.setattr(burrows_delta, "_MOST_CELLS", 6_000)
    assert np.allclose(analyze(texts, "style", measure=measure).matrix(40), expected, rtol=0, atol=2e-12)


def test_drafts_of_one_text_lose_no_precision():
    texts = [
        " ".join(["a"] * (50_000 + more) + ["b"] * 50_000 + ["c"] * less) for more, less in [(0, 2), (1, 1), (3, 4)]
    ]
    first, second, _ = reference_z_scores(texts, 3, 0)
    score = analyze(texts, "style").explain("1", "2").score
    assert score == pytest.approx(reference_score("cosine-delta", first, second), abs=1e-9)


def test_a_blank_text_changes_no_other_score():
    texts = zipf_texts(6)
    with_blank = analyze([*texts, "?"], "style").matrix()
    assert np.allclose(with_blank.iloc[:6, :6], analyze(texts, "style").matrix())
    assert not with_blank.iloc[6, :6].any()


def text_with(upon, whilst):
    return " ".join(["upon"] * upon + ["whilst"] * whilst + ["the"] * (1000 - upon - whilst))


HABITS = [text_with(9, 0), text_with(8, 0), *[text_with(1, 4)] * 5, text_with(2, 4)]


def test_reasons_read_as_habits():
    analysis = analyze(HABITS, "style")
    habits = analysis.explain("1", "2").terms.set_index("term").habit
    assert habits["upon"] == "both use “upon” far more than the corpus: 9.0 and 8.0 in 1,000 words, against 3.0"
    assert habits["whilst"] == "neither uses “whilst”: 0 in 1,000 words, against 3.0"
    habits = analysis.explain("3", "8").terms.set_index("term").habit
    assert habits["upon"] == "both use “upon” less than the corpus: 1.0 and 2.0 in 1,000 words, against 3.0"
    assert analysis.pairs(limit=28, shared_words=3).set_index(["a", "b"]).shared_words["1", "2"] == "upon"


def test_under_a_distance_the_reasons_part_the_texts():
    terms = analyze(HABITS, "style", measure="burrows-delta").explain("3", "1").terms.set_index("term")
    assert terms.habit["upon"].startswith("Document 1 uses “upon” far more than Document 3: 9.0 and 1.0 in 1,000 words")
    assert terms.contribution["upon"] == pytest.approx((terms.weight_b - terms.weight_a)["upon"] / 3)


def test_rates_show_two_digits():
    assert [rate_text(rate) for rate in (62.44, 3.2, 0.998, 0.0449, 0)] == ["62.4", "3.2", "1.0", "0.045", "0"]


def test_a_document_s_terms_are_its_z_scores_with_the_words_that_it_shuns():
    analysis = analyze(HABITS, "style")
    terms = analysis.terms("1")
    assert terms.weight.tolist() == pytest.approx(sorted(reference_z_scores(HABITS, 3, 0)[0], reverse=True))
    assert terms.iloc[0][["term", "count", "rate", "rate_corpus"]].tolist() == ["upon", 9, 9, pytest.approx(3)]
    assert analysis.terms()[:3].drop(columns="document").equals(terms)


@pytest.mark.parametrize(
    ("texts", "options", "expected"),
    [
        (["a b c"] * 5, {}, "too short to show an author: a typical document has 3 words"),
        (["a, b, " * 300] * 5, {"punctuation": True}, "a typical document has 600 words"),
        ([*HABITS, "a b"], {}, "Document 9: too short to show an author"),
        (HABITS, {"sample": 200}, "Samples of 200 words are too short"),
        (HABITS[1:3], {}, "every z-score is ±0.71"),
        (HABITS[:4], {}, "no z-score can pass ±1.50"),
        (HABITS, {"pronouns": False}, "next to no English pronouns"),
        (HABITS, {"culling": 100}, "Culling at 100% leaves 2 words"),
    ],
)
def test_texts_that_cannot_answer_are_warned_of(texts, options, expected):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        analyze(texts, "style", **options)
    assert [expected in str(warning.message) for warning in caught] == [True]


def test_the_command_warns_first(capsys):
    assert main(["pairs", "sonnets", "--preset", "style", "--limit", "1"]) == 0
    assert capsys.readouterr().err.startswith("These texts are too short to show an author")


@pytest.mark.parametrize("page", ["heatmap", "compare", "document", "structure"])
@pytest.mark.parametrize("more", [{}, {"measure": "burrows-delta", "features": "chars:3", "punctuation": "1"}])
def test_each_page_warns_of_sonnets(page, more):
    app = run_page(page, {"preset": "style", **more})
    assert not app.exception
    assert alerts(app) == []
    assert any("too short to show an author" in element.proto.body for element in app.get("html"))


def test_a_line_is_searched_for_by_its_words_and_a_text_by_its_style():
    texts = zipf_texts(8, 600)
    texts[3] += " darling buds"
    analysis = analyze(texts, "style", measure="burrows-delta")
    assert analysis.search("darling").document.tolist() == ["4"]
    found = analysis.search(texts[5], k=8).set_index("document").score
    assert found.to_dict() == analysis.matrix()["6"].to_dict()


def test_the_methods_name_every_choice():
    paragraph = methods(compare(HABITS, "style", culling=50, pronouns=False, punctuation=True, sample=500), 2)
    for phrase in ("2 most frequent words", "50% of", "pronouns were left out", "words and marks", "500 words were"):
        assert phrase in paragraph
    assert "idf" not in paragraph
