"""Texts are read and counted in pieces of a bounded size, and where they are cut changes nothing."""

import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.features import vocabulary
from simcore.loading import limits
from simcore.words import disguises, pieces, stream

DISGUISED = "Thе cаt sаt. " + "а plain line of words, and then more. " * 9  # With Cyrillic е and а.


@given(st.text("ab \n\t"), st.integers(1, 9))
def test_pieces_hold_the_whole_text_and_part_no_word(text, size):
    parts = list(pieces.pieces_of(text, size))
    assert "".join(parts) == text
    assert [word for part in parts for word in part.split()] == text.split()


def test_small_pieces_give_the_same_counts(sonnets, monkeypatch):
    texts = ["", *sonnets.texts[:3], "a b", "", "b c", DISGUISED, "é " * 400, "c"]
    corpus = simcore.Corpus.from_texts(texts)
    with pytest.warns(UserWarning, match="no word"):
        expected = simcore.analyze(corpus, ignore=["the"]).terms()
        found_disguises = disguises.disguised(texts)
        monkeypatch.setattr(stream, "_BATCH_CHARACTERS", 60)
        monkeypatch.setattr(disguises, "_BATCH_CHARACTERS", 60)
        monkeypatch.setattr(vocabulary, "_BATCH_WORDS", 50)
        monkeypatch.setattr(pieces, "_IDS_AT_ONCE", 7)
        pd.testing.assert_frame_equal(simcore.analyze(corpus, ignore=["the"]).terms(), expected)
    assert disguises.disguised(texts) == found_disguises != []


def test_a_long_text_is_never_split_at_once(monkeypatch):
    lengths = []
    split = stream.split_into_chunks
    monkeypatch.setattr(stream, "split_into_chunks", lambda texts: lengths.append(sum(map(len, texts))) or split(texts))
    monkeypatch.setattr(stream, "_BATCH_CHARACTERS", 100)
    assert len(stream.read_words(["one", "word " * 1000, "two"]).ids) == 1002
    assert max(lengths) < 200


def test_counting_leaves_no_copy_on_the_texts():
    text = "“quoted” words " * 100
    size = sys.getsizeof(text)
    stream.read_words([text])
    assert sys.getsizeof(text) == size


@pytest.mark.parametrize("name", ["book.txt", "book.md", "book.html"])
def test_running_text_past_its_limit_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "bytes of running text", 100)
    (tmp_path / name).write_text("word " * 21)
    with pytest.raises(simcore.SimcoreError, match="105 bytes of running text are more than the limit of 100"):
        simcore.load(tmp_path / name)
