"""Bytes to text."""

import codecs

import pytest
from sample_files import notes, read

from simcore import SimcoreError
from simcore.loading.decoding import ENCODINGS, decode
from simcore.loading.notes import GuessedEncoding

TEXTS = [
    (
        "cp1250",
        "Wczoraj późnym wieczorem mój sąsiad zgubił książkę, którą pożyczył od córki młynarza. Szukał jej długo.",
    ),
    ("cp1250", "Včera večer šel náš soused přes řeku a ztratil knížku, kterou si půjčil od mlynářovy dcery."),
    ("cp1252", "Hier soir, notre voisin a traversé la rivière et a perdu le livre qu’il avait emprunté à sa sœur."),
    ("cp1251", "Вчера вечером наш сосед перешёл реку и потерял книгу, которую взял у дочери мельника."),
]


@pytest.mark.parametrize(("encoding", "text"), TEXTS)
def test_a_windows_file_is_read_as_written(encoding, text):
    assert read("a.txt", text.encode(encoding)).texts == [text]


def test_the_report_quotes_accented_words_as_they_were_read():
    data = TEXTS[0][1].encode("cp1250")
    assert 'Windows-1250. It has "późnym", "mój", "sąsiad", "zgubił". If those look wrong' in notes(read("a.txt", data))
    assert '"s¹siad"' in notes(read("a.txt", data, encoding="latin-1"))
    assert "It has" not in notes(read("a.txt", TEXTS[0][1]))


def test_only_a_guess_is_told_to_the_loader():
    def guesses(data, encoding=None):
        said = []
        decode(data, encoding, said.append)
        return [fact for fact in said if isinstance(fact, GuessedEncoding)]

    polish = TEXTS[0][1]
    assert guesses(polish.encode("cp1250")) == [GuessedEncoding("cp1250")]
    assert guesses(polish.encode("cp1250"), "cp1250") == []
    assert guesses(polish.encode("utf-16")) == []
    assert guesses(b"plain") == []


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(SimcoreError, match="not text"):
        read("a.txt", bytes(range(32)) * 50)


def test_each_offered_encoding_has_the_name_that_a_guess_would_have():
    assert [codecs.lookup(name).name for name in ENCODINGS] == list(ENCODINGS)
