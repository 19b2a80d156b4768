"""The methods paragraph says what was computed."""

import math
import re

import pytest

from simcore.options import CHOICES
from simcore.render.methods import methods
from tests.samples import analyze, compare

TEXTS = ["rose rose rose red red wine thorn", "red wine cup", "wine dark sea", "sky", "rose sky"]


def evaluate(printed, **values):
    """A formula as a reader would work it out."""
    python = printed.replace("÷", "/").replace("words in the text", "length").replace("ln count", "ln(count)")
    return eval(python, {"ln": math.log}, values)


@pytest.mark.parametrize("tf", CHOICES["tf"])
@pytest.mark.parametrize("idf", CHOICES["idf"])
def test_the_printed_formulas_give_the_weights(tf, idf):
    paragraph = methods(compare(TEXTS, tf=tf, idf=idf), None)
    printed_tf, printed_idf = re.search(r"with tf = (.*) and idf = (.*), for D documents", paragraph).groups()
    for row in analyze(TEXTS, tf=tf, idf=idf).terms("1").to_dict("records"):
        assert evaluate(printed_tf, count=row["count"], length=7) == pytest.approx(row["tf"])
        assert evaluate(printed_idf, D=5, df=row["df"]) == pytest.approx(row["idf"])


@pytest.mark.parametrize(
    ("options", "top_n", "expected"),
    [
        ({}, None, "the cosine of the two documents' weights, on all words."),
        ({"measure": "count-cosine"}, 3, "raw counts, on every word in either document's top 3 by weight"),
        ({"measure": "jaccard", "scope": "own"}, 2, "both documents ÷ words in either, on each document's own top 2"),
        ({"preset": "sklearn"}, None, "Words follow scikit-learn's default token rule."),
        ({"preset": "themes"}, None, "in English. Words were reduced to stems. English stop words were left out."),
        ({"merge": {"cup": "wine"}, "ignore": ["sky"]}, None, "Merges: cup as wine. Also left out: sky."),
    ],
)
def test_each_option_in_force_is_stated(options, top_n, expected):
    assert expected in methods(compare(TEXTS, **options), top_n)


def test_the_weights_of_a_blend_are_those_of_its_scores(tmp_path):
    (tmp_path / "v.txt").write_text("rose 1 0\nred 1 1\nwine 0 1\nsky -1 1\n")
    blended, words, meaning = (analyze(TEXTS, vectors=tmp_path / "v.txt", mix=mix) for mix in (0.1, 0, 1))
    paragraph = methods(compare(TEXTS, vectors=tmp_path / "v.txt", mix=0.1), None)
    weights = re.search(r"The score is (\S+) × the word score \+ (\S+) × the cosine", paragraph).groups()
    expected = float(weights[0]) * words.matrix()["1"]["5"] + float(weights[1]) * meaning.matrix()["1"]["5"]
    assert blended.matrix()["1"]["5"] == pytest.approx(expected, abs=1e-3)


def test_a_part_names_the_corpus_that_set_its_idf():
    part = compare(TEXTS).take([0, 1])
    paragraph = methods(part, None)
    assert "on 2 documents, a part of the 5 that set the idf" in paragraph
    assert part.corpus.checksum in paragraph
