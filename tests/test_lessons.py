"""The numbers of the worked examples."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.results.examples.delta import DeltaExample
from simcore.results.examples.measures import MeasuresExample
from simcore.results.examples.texts import without_words
from simcore.results.examples.weights import WeightsExample

texts = st.lists(st.sampled_from(["a", "b", "c", "7", "אור", "nan"]), min_size=1, max_size=6).map(" ".join)


@given(texts, texts, texts)
def test_the_steps_to_the_cosine_are_true_equations(a, b, c):
    example = WeightsExample({"A": a, "B": b, "C": c})
    one = example.follow(example.words[0])
    assert one.weight == pytest.approx(one.uses / one.length * one.idf)
    angle = example.closest_angle()
    assert angle.dot == pytest.approx(angle.products.weight_a @ angle.products.weight_b)
    assert angle.dot == pytest.approx(angle.cosine * angle.length_a * angle.length_b, abs=1e-6)
    assert angle.cosine == pytest.approx(max(example.pair_scores().values()), abs=1e-6)
    assert (angle.a in example.weightless) == (angle.length_a == 0)


@given(texts, texts, st.integers(1, 5))
def test_repeating_a_word_scores_as_typing_it_again(a, b, more):
    example = MeasuresExample({"A": a, "B": b}, {}, has_lemmas=False)
    word = a.split()[0]
    uses = a.split().count(word)
    typed = MeasuresExample({"A": a + f" {word}" * more, "B": b}, {}, has_lemmas=False)
    repeats = example.with_repeats(word, range(uses, uses + more + 1))
    assert repeats.loc[uses + more].tolist() == pytest.approx(list(typed.scores))


def test_punctuation_is_not_a_word():
    assert without_words({"A": "?!", "B": "7", "C": " \n"}) == ["A", "C"]


def test_the_steps_to_the_deltas_are_true_equations():
    example = DeltaExample(simcore.federalist(), "author", ["Hamilton", "Madison"])
    first, second = example.habits("51", 6), example.habits("39", 6)
    assert first.weight.tolist() == pytest.approx(((first.rate - first.rate_corpus) / first.deviation).tolist())
    deltas = example.deltas("51", "39", 6)
    assert deltas.burrows == pytest.approx((first.weight - second.weight).abs().mean())
    nearest = example.nearest_known(100)
    assert nearest.author.value_counts().to_dict() == {"Madison": 11, "Hamilton": 1}
    assert nearest.score[0] == example.deltas("49", nearest.nearest[0], 100).cosine
