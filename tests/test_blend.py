import numpy as np
import pytest

from simcore.embedding.unit_vectors import unit_rows
from simcore.features.centring import Centre
from simcore.measures.blend import meaning_weight
from simcore.results.blend_parts import blend_parts
from tests.samples import analyze


def adapt(vectors):
    return Centre.fit(vectors).subtract_from


def corpus(count, spread):
    return unit_rows(1 + spread * np.random.default_rng(0).normal(size=(count, 384)))


def cosines(vectors):
    adapted = adapt(vectors)(vectors).astype(float)
    return adapted @ adapted.T


def test_worked_example():
    # Ten documents with mean (1/2, 1/2): the share is 1/2 × 10/20, so 1/8 comes off each coordinate.
    vectors = np.float32([[1, 0], [0, 1]] * 5)
    np.testing.assert_allclose(adapt(vectors)(vectors[:1]), [[7, -1]] / np.sqrt(50), atol=1e-6)


@pytest.mark.parametrize("count", [1, 2, 5, 500])
def test_identical_documents_score_one(count):
    np.testing.assert_allclose(cosines(corpus(count, 0)), 1, atol=1e-6)


@pytest.mark.parametrize("count", [2, 5, 500])
def test_drafts_stay_alike(count):
    drafts = corpus(count, 0.2)
    assert np.abs(cosines(drafts) - drafts @ drafts.T).max() < 0.01


def test_a_large_corpus_loses_more_of_what_it_shares_than_a_small_one():
    assert cosines(corpus(2, 1))[0, 1] > 0.4 > 0.3 > cosines(corpus(500, 1))[0, 1] > 0.1


def test_order_and_blank_documents_change_nothing():
    vectors = corpus(20, 1)
    other = np.vstack([vectors[::-1], np.zeros((5, 384), np.float32)])
    np.testing.assert_allclose(adapt(other)(vectors), adapt(vectors)(vectors), atol=1e-7)
    assert not adapt(other)(other)[20:].any()
    assert not cosines(other[20:]).any()


@pytest.mark.parametrize(
    ("mix", "words", "weight"),
    [
        (0.5, [30, 80, 900], 0.5),
        (0.3, [100], 0.3),
        (0.5, [0, 0, 0, 5, 10, 900], 0.75),
        (0.0, [3], 0.0),
        (1.0, [3], 1.0),
        (0.5, [0, 0], 0.5),
    ],
)
def test_the_weight_is_the_mix_unless_texts_are_short(mix, words, weight):
    assert meaning_weight(mix, np.array(words)) == pytest.approx(weight)


def test_the_parts_of_a_blend_give_back_each_score_alone(tmp_path):
    vectors = tmp_path / "words.vec"
    vectors.write_text("4 2\nred 1 0\nrose 0.8 0.6\nwine 0.6 0.8\nsky -1 0.2\n")
    texts = ["red rose", "red wine", "sky"]
    parts = blend_parts(analyze(texts, vectors=vectors, mix=0.5).explain("1", "2"))
    assert parts.words.score_alone == pytest.approx(analyze(texts).explain("1", "2").score, abs=1e-4)
    by_meaning = analyze(texts, vectors=vectors).explain("1", "2").score
    assert parts.meaning.score_alone == pytest.approx(by_meaning, abs=1e-4)
    assert parts.are_texts_short
