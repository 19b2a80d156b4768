import numpy as np
import pytest

import simcore
from simcore.embedding.model import load_model
from simcore.options import DEFAULT_MODEL, Options
from simcore.ui.launch import Launch
from simcore.ui.store import Source
from tests.pages import view_of
from tests.samples import analyze

TEXTS = ["The doctor bought a car.", "A physician purchased an automobile.", "The doctor hates rain.", "Snow fell."]
VECTORS = {"doctor": (1, 0), "physician": (1, 0), "car": (0, 1), "automobile": (0.6, 0.8), "snow": (-1, -1)}


@pytest.fixture
def vectors(tmp_path):
    (tmp_path / "glove.txt").write_text("".join(f"{word} {x} {y}\n" for word, (x, y) in VECTORS.items()))
    return tmp_path / "glove.txt"


def test_the_model_sees_past_the_words():
    assert analyze(TEXTS).pairs().iloc[0].tolist()[:2] == ["1", "3"]
    analysis = analyze(TEXTS, "meaning")
    assert analysis.pairs().iloc[0].tolist()[:2] == ["1", "2"]
    assert analysis.neighbors(1).neighbor[0] == "2"
    assert analysis.search("blizzard").document[0] == "4"
    assert analysis.clusters(3, method="ward").cluster.tolist() == [1, 1, 2, 3]


def test_the_blend_is_its_two_parts(sonnets):
    words, model = (simcore.analyze(sonnets, "meaning", mix=mix).matrix(20) for mix in (0, 1))
    assert words.equals(simcore.analyze(sonnets, words="stem").matrix(20))
    analysis = simcore.analyze(sonnets, "meaning", mix=0.25)
    np.testing.assert_allclose(analysis.matrix(20), 0.75 * words + 0.25 * model, atol=1e-9)
    why = analysis.explain("153", "154", 20)
    assert (why.word_part, why.meaning_part) == pytest.approx((0.75 * words["153"]["154"], 0.25 * model["153"]["154"]))
    assert why.terms.contribution.sum() == pytest.approx(why.score)
    assert "brand" in why.matches.a_text[:3].sum()


def test_copies_score_exactly_one():
    assert analyze([*TEXTS, *TEXTS], "meaning").pairs(min_score=1).score.round(6).tolist() == [1] * 4


def test_a_change_of_option_embeds_nothing_again(monkeypatch):
    analyze(TEXTS, "meaning")
    monkeypatch.setattr(load_model(DEFAULT_MODEL), "_graph", None)
    assert analyze(TEXTS, "meaning", mix=0.9, words="exact").pairs(top_n=2).b[0] == "2"


def test_a_document_is_the_weighted_mean_of_its_top_words(vectors):
    with pytest.warns(UserWarning, match="Document 4: .* has a vector"):
        analysis = analyze(["doctor car car", "physician automobile", "snow", "unknown"], vectors=vectors, tf="count")
    a, b = np.array([1, 2]), np.array([1.6, 0.8])
    assert analysis.matrix()["1"].tolist() == pytest.approx([1, a @ b / np.hypot(*a) / np.hypot(*b), 0, 0])
    assert analysis.matrix(top_n=1)["1"]["2"] == pytest.approx(0.8)
    assert "covers 5 of the corpus's 6 distinct words, which are 85.7%" in analysis.notes[-1]


def test_a_search_finds_words_that_only_the_vector_file_has(vectors):
    assert analyze(["doctor", "car"], vectors=vectors).search("physician").document.tolist() == ["1"]


def test_a_changed_vector_file_is_read_again(vectors, monkeypatch):
    monkeypatch.setenv("HOME", str(vectors.parent))
    monkeypatch.setenv("USERPROFILE", str(vectors.parent))
    corpus = simcore.Corpus.from_texts(["doctor", "car"])
    launch = Launch(Source(corpus, "two.csv"), Options.create(vectors="~/glove.txt"))

    def scores():
        return simcore.analyze(corpus, vectors="~/glove.txt").pairs().score[0], view_of(launch).explanation().score

    assert scores() == (0, 0)
    vectors.write_text("doctor 1 0\ncar 1 0\n")
    assert scores() == (1, 1)
