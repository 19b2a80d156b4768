"""The words behind a score of meaning. These run the real default model."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore.embedding import word_states
from simcore.embedding.files import locate
from simcore.embedding.graph import Graph
from simcore.embedding.model import SentenceModel, load_model
from simcore.embedding.tokens import Tokens
from simcore.features.centring import Centre
from simcore.options import DEFAULT_MODEL
from simcore.words.tokens import tokenize
from tests.samples import analyze

TEXTS = ["The doctor bought a car.", "A physician purchased an automobile.", "The doctor hates rain.", "Snow fell."]
POEMS = simcore.sonnets().texts


@pytest.fixture(scope="module")
def files():
    load_model(DEFAULT_MODEL)
    return locate(DEFAULT_MODEL)


@pytest.fixture
def tokens_run(monkeypatch):
    sizes, run = [], Graph.token_states
    monkeypatch.setattr(Graph, "token_states", lambda self, ids: sizes.append(ids.size) or run(self, ids))
    return sizes


def spans_of(text):
    words = tokenize(text)
    return np.column_stack([words.starts, words.ends])


def parts_of(why):
    return dict(zip(why.terms.term, why.terms.contribution, strict=True))


def test_each_word_gets_its_own_states_against_the_other_text(files):
    """Worked from the bare model. Every word here is one token."""
    states = [Graph(files).token_states(row[None])[0] for (row,) in Tokens(files).pieces(TEXTS)]
    states = [each / np.linalg.norm(each.sum(axis=0)) for each in states]
    vectors = np.array([each.sum(axis=0) for each in states])
    shift = Centre.fit(vectors).shift
    lengths = np.linalg.norm(vectors - shift, axis=1)

    def half(text, token):
        state = states[text][token]
        return (state - state @ vectors[text] * shift) @ (vectors[1 - text] - shift) / lengths[0] / lengths[1] / 2

    parts = parts_of(analyze(TEXTS, "meaning", mix=1, words="exact").explain("1", "2"))
    assert parts["doctor"] == pytest.approx(half(0, 2), abs=1e-5)
    assert parts["automobile"] == pytest.approx(half(1, 5), abs=1e-5)
    assert parts["a"] == pytest.approx(half(0, 4) + half(1, 1), abs=1e-5)
    specials_and_stops = sum(half(text, token) for text in (0, 1) for token in (0, 6, 7))
    assert parts["(meaning)"] == pytest.approx(specials_and_stops, abs=1e-5)


@settings(max_examples=25)
@given(
    st.lists(st.text("ab İß中é\u200b\ud83d.,'\n🙂", max_size=20) | st.sampled_from(TEXTS), min_size=2, max_size=2),
    st.sampled_from([0.1, 0.5, 1]),
    st.booleans(),
)
@pytest.mark.filterwarnings("ignore")
def test_terms_sum_to_the_score_either_way_round(texts, mix, stop_words):
    texts = [text.encode(errors="replace").decode() for text in texts]
    analysis = analyze([*texts, *TEXTS], "meaning", mix=mix, stop_words=stop_words)
    why = analysis.explain("1", "2")
    assert why.terms.contribution.sum() == pytest.approx(analysis.matrix()["1"]["2"], abs=1e-9)
    assert parts_of(analysis.explain("2", "1")) == pytest.approx(parts_of(why))


def test_a_blend_adds_what_a_word_gives_to_each_part():
    words, meaning, blend = (analyze(POEMS[45:48], "meaning", mix=mix).explain("1", "2") for mix in (0, 1, 0.25))
    assert parts_of(blend)["heart"] == pytest.approx(0.75 * parts_of(words)["heart"] + parts_of(meaning)["heart"] / 4)
    assert {"eye", "heart"} < set(meaning.terms.term[:3])


def test_words_that_are_left_out_go_to_the_one_row():
    before = parts_of(analyze(TEXTS, "meaning", mix=1).explain("1", "2"))
    after = parts_of(analyze(TEXTS, "meaning", mix=1, ignore=["car"]).explain("1", "2"))
    before["(meaning)"] += before.pop("car")
    assert after == pytest.approx(before)


def test_tokens_are_matched_to_their_words(files):
    text = "  Oh, UNKIND café! Zero\u200bwidth ☃ summer's 中文 [SEP] end"
    tokens = Tokens(files)
    (piece,) = tokens.placed_pieces(text)
    ranges = tokens.token_ranges(piece, spans_of(text) - piece.start)
    found = ["".join(tokens._tokenizer.id_to_token(int(id)) for id in piece.ids[a:b]) for a, b in ranges]
    assert [word.replace("##", "") for word in found[:5]] == ["oh", "unkind", "cafe", "zerowidth", "summer's"]
    assert found[-1] == "end"


def test_the_words_of_every_piece_make_up_a_long_text(files):
    model = SentenceModel(files)
    text = "\n " + "Cat " * 200 + "\n\n" + "Unbelievable tax " * 50
    words, states = model.word_states(text, spans_of(text))
    assert words.tolist() == list(range(300))
    assert states.any(axis=1).all()
    # Only the special tokens are missing.
    assert states.sum(axis=0) @ model.embed([text])[0] == pytest.approx(1, abs=0.03)


def test_a_very_long_text_is_read_in_part_from_end_to_end(files, tokens_run, monkeypatch):
    monkeypatch.setattr(word_states, "MOST_TOKENS", 550)
    model = SentenceModel(files)
    text = "cat " * 1500
    (vector,) = model.embed([text])
    tokens_run.clear()
    words, states = model.word_states(text, spans_of(text))
    assert sum(tokens_run) <= 550
    assert (words[0], words[-1]) == (0, 1499)
    assert states.sum(axis=0) @ vector == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize("pooling", ["cls", "max"])
def test_other_poolings_stay_one_row(files, pooling, monkeypatch):
    model = SentenceModel(replace(files, settings=replace(files.settings, pooling=pooling)))
    monkeypatch.setattr("simcore.embedding.model.load_model", lambda name: model)
    why = analyze(TEXTS, "meaning", mix=1).explain("1", "2")
    assert parts_of(why) == {"(meaning)": why.score}


def test_lists_and_a_moving_slider_do_not_run_the_model(tokens_run):
    analysis = analyze(["A red fox ran.", "The red hound ran off.", "A fox slept."], "meaning")
    assert len(analysis.explain("1", "2").terms)
    tokens_run.clear()
    assert len(analysis.explain("1", "2", top_n=2).terms)
    assert "ran, red" in analysis.pairs(shared_words=2).shared_words.tolist()
    assert not tokens_run


def test_lists_name_no_words_where_shared_words_have_no_share():
    assert set(analyze(TEXTS, "meaning", mix=1).pairs(shared_words=3).shared_words) == {""}


def test_word_vectors_split_with_nothing_left(tmp_path):
    (tmp_path / "glove.txt").write_text("doctor 1 0\ncar 0 1\nphysician 1 0\nsnow -1 0.5\nice -1 0\n")
    analysis = analyze(
        ["doctor car car", "physician physician snow", "ice"], vectors=tmp_path / "glove.txt", tf="count"
    )
    # The texts are (1, 2) and (1, 0.5), whose lengths multiply to 2.5.
    expected = {"doctor": 1 / 5, "car": 1 / 5, "physician": 2 / 5, "snow": 0}
    found = parts_of(analysis.explain("1", "2"))
    assert {"snow": 0} | found == pytest.approx(expected, abs=1e-6)
    assert analysis.explain("1", "3").terms.empty
    assert analysis.explain("1", "2", top_n=1).terms.empty


def test_long_texts_are_matched_on_a_shortlist(tokens_run, monkeypatch):
    monkeypatch.setattr("simcore.results.matches.MOST_CHARACTERS", 150)
    first = " ".join(f"Item a{n} is here." for n in range(60)) + " The surgeon bought a yellow car."
    second = " ".join(f"Box b{n} is here." for n in range(60)) + " A yellow car was sold to the surgeon."
    why = analyze([first, second], "meaning").explain("1", "2")
    tokens_run.clear()
    assert why.matches.a_text[0] == "The surgeon bought a yellow car."
    assert sum(tokens_run) < 200


def test_a_common_word_is_lit_by_what_one_use_adds():
    why = analyze([POEMS[72], POEMS[96]], "meaning", mix=1).explain("1", "2")
    largest = why.words.term[why.words.contribution.idxmax()]
    brightest = why.words.term[why.emphasis.nlargest(5).index].tolist()
    assert largest == "the"
    assert "december" in brightest and "the" not in brightest
    assert (why.emphasis > 0).mean() <= 0.5
