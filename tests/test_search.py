"""Search, and the concordance."""

import re
from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.results import skim, word_order
from simcore.results.concordance import Concordance
from simcore.results.line_fit import Line
from tests.samples import analyze, compare, zipf_texts

WORDS = st.sampled_from(["ash", "birch", "cedar", "elm", "fir", "the"])
TEXTS = st.lists(st.lists(WORDS, min_size=1, max_size=25), min_size=2, max_size=5)


@pytest.mark.parametrize("preset", ["standard", "article", "themes", "sklearn"])
def test_a_half_remembered_line_is_found_and_quoted(sonnets, preset):
    best = simcore.analyze(sonnets, preset).search("that time of year you may see in me").iloc[0]
    assert (best.document, best.line, best.text) == ("73", 1, "That time of year thou mayst in me behold")


def test_words_together_and_in_order_outrank_the_same_words_apart():
    filler = " ".join(f"w{number}" for number in range(300))
    texts = [
        f"ship {filler} the {filler} grey",
        f"{filler} ship grey the",
        f"{filler}\n\n{filler} the grey ship {filler}",
    ]
    found = analyze(texts).search("the grey ship")
    assert found.document.tolist() == ["3", "2", "1"]
    assert found.line[0] == 2
    assert "w299 the grey ship w0" in found.text[0] and len(found.text[0]) < 200


@pytest.mark.parametrize("measure", ["cosine", "jaccard"])
def test_a_short_document_s_own_text_gives_its_row_of_the_matrix(measure):
    analysis = analyze(["grey ship sails", "the grey ship sails at dawn for the north", "sails, grey"], measure=measure)
    found = analysis.search("Grey ship sails!")
    assert found.score.tolist() == pytest.approx(analysis.matrix()["1"][found.document].tolist())
    assert len(found) == 3


def test_stopping_early_changes_no_result(monkeypatch):
    monkeypatch.setattr(word_order, "_FIRST_BATCH_WORDS", 1)
    texts = zipf_texts(150, 60)
    analysis = analyze(texts)
    for text in texts[:10]:
        query = " ".join(text.split()[5:11])
        assert analysis.search(query, 3).equals(analysis.search(query, len(texts))[:3])


def test_a_part_of_the_corpus_is_searched_with_the_same_scores(standard):
    query = "my mistress eyes are not like the sun"
    part = standard.only("group", "Dark Lady").search(query, 1)
    assert part.document[0] == "130" and part.equals(standard.search(query, 1))


@given(TEXTS, st.lists(WORDS, min_size=2, max_size=6))
def test_a_fit_is_that_of_the_best_stretch(texts, query):
    comparison = compare([" ".join([*words, query[0]]) for words in texts])
    order = comparison.word_order
    line = Line.of(comparison.features.locate(" ".join(query))[1], order)
    weight_of = dict(zip(zip(line.first_terms, line.last_terms, strict=True), line.weights, strict=True))

    def fit(stretch):
        clues = {(term, -1) for term in stretch}
        clues |= {*pairwise(stretch), *zip(stretch, stretch[2:], strict=False)}
        return sum(weight_of.get(clue, 0) for clue in clues) / sum(weight_of.values())

    terms, owners = order.terms_of(np.arange(len(texts)))
    each_text = [terms[owners == position] for position in range(len(texts))]
    expected = [max(fit(text[start : start + line.width]) for start in range(len(text))) for text in each_text]
    assert line.best_fits(terms, owners).tolist() == expected
    assert (line.most_possible(comparison.documents.weights.counts[:, line.terms]) >= expected).all()


@given(TEXTS, st.lists(WORDS, min_size=1, max_size=3), st.booleans())
def test_a_concordance_has_every_use_of_a_phrase(texts, phrase, stop_words):
    joined = [", ".join([*words, "yew"]) for words in texts]
    found = Concordance.of(compare(joined, stop_words=stop_words), " ".join(phrase).upper())
    expected = [sum(words[start : start + len(phrase)] == phrase for start in range(len(words))) for words in texts]
    assert found.uses.tolist() == expected
    quoted = [joined[use.position][use.start : use.end] for use in found.occurrences(0, 1000)]
    assert quoted == [", ".join(phrase)] * sum(expected)


def test_a_phrase_does_not_run_from_one_text_into_the_next():
    assert Concordance.of(compare(["elm ash", "elm ash"]), "ash elm").uses.tolist() == [0, 0]


@given(
    st.lists(st.sampled_from(["ash ", "elm's", "\n", " ", "--", "é", "树木", "\u00ad", "x" * 30]), min_size=1),
    st.data(),
)
def test_a_skim_finds_the_places_that_a_full_reading_does(pieces, data):
    text = "".join(pieces) + " fir"
    features = compare([text]).features
    tokens, terms = features.locate(text)
    words = np.array(sorted(data.draw(st.sets(st.integers(0, len(terms) - 1), min_size=1))))
    with patch.object(skim, "_PIECE", re.compile(skim._PIECE.pattern.replace("5000", "6"), re.DOTALL)):
        skimmed = skim.Skim.of(features, text)
    assert skimmed.terms.tolist() == terms.tolist()
    assert skimmed.places(words).tolist() == np.column_stack([tokens.starts, tokens.ends])[words].tolist()
