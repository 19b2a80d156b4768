"""N-grams, punctuation, pronouns and samples: what is counted, and where it is lit."""

from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from simcore import SimcoreError
from simcore.features import grams
from simcore.features.counting import terms_in_order
from simcore.options import Options
from simcore.render.text import Mark, Marking, marked_text
from simcore.results.gram_concordance import GramConcordance
from simcore.words.rules import Tokenizer
from simcore.words.stream import read_words
from simcore.words.tokens import tokenize
from tests.samples import analyze, compare

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["a", "be", "sea", "éa", "да", "the"]
corpora = st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), min_size=1, max_size=5)


def counts_of(features, weights):
    names = features.vocabulary.names
    return [{names[term]: row[term] for term in np.flatnonzero(row)} for row in weights.counts.toarray()]


def counted(texts, **options):
    comparison = compare(texts, "style", **options)
    return counts_of(comparison.features, comparison.documents.weights)


def runs_of(text, unit, size):
    words = [word for word in text.split() if word != "the"]
    if unit == "chars":
        letters = "_".join(words)
        return [letters[start : start + size] for start in range(len(letters) - size + 1)]
    return [" ".join(words[start : start + size]) for start in range(len(words) - size + 1)]


@given(corpora, st.sampled_from([("chars", 1), ("chars", 4), ("words", 2), ("words", 3)]), st.integers(1, 12))
def test_n_grams_are_those_of_the_counted_words_in_batches_of_any_size(texts, rule, batch_words):
    options = {"features": "{}:{}".format(*rule), "ignore": ["the"]}
    expected = [runs_of(text, *rule) for text in texts]
    outsider = f"zed {texts[0]} zed"
    with patch.object(grams, "_BATCH_WORDS", batch_words):
        comparison = compare(texts, **options)
        transformed = comparison.features.transform([outsider]).weights
        in_order = terms_in_order(texts, Options.create(**options))

    features = comparison.features
    assert counts_of(features, comparison.documents.weights) == list(map(Counter, expected))
    assert comparison.documents.weights.lengths.tolist() == list(map(len, expected))
    assert [part.tolist() for part in np.split(in_order.names[in_order.terms], in_order.offsets[1:-1])] == expected
    names = features.vocabulary.names.tolist()
    assert names == sorted(names, key=lambda name: name.replace("_", " "))
    assert counts_of(features, transformed) == [Counter(run for run in runs_of(outsider, *rule) if run in names)]
    assert transformed.lengths[0] == len(runs_of(outsider, *rule))


def test_scripts_without_spaces_get_none():
    assert list(counted(["我们是学生"], features="chars:4")[0]) == ["们是学生", "我们是学"]


def test_marks_are_counted_in_one_shape_but_not_inside_words():
    typed, printed = counted(['"Oh -- it\'s 3.5, no..."', "“Oh—it’s 3.5, no…”"], punctuation=True)
    assert typed == printed == {'"': 2, "—": 1, ",": 1, "...": 1, "oh": 1, "it": 1, "3.5": 1, "no": 1}
    assert {"。", "।", "؟"} < set(counted(["好。 है। ما؟"], punctuation=True)[0])


@given(st.lists(st.text("ab ,.-'’—;\n。好", max_size=20), min_size=1, max_size=3))
def test_marks_are_read_in_bulk_as_they_are_found_in_place(texts):
    tokenizer = Tokenizer(punctuation=True)
    stream = read_words(texts, tokenizer)
    for text, ids in zip(texts, np.split(stream.ids, stream.offsets[1:-1]), strict=True):
        tokens = tokenize(text, tokenizer)
        assert [stream.spellings[each] for each in ids] == [tokens.spellings[each] for each in tokens.ids]


def test_terms_in_order_know_their_words():
    in_order = terms_in_order(["“Oh, no", "", "Go!"], Options.create("style", punctuation=True))
    assert in_order.names[in_order.terms].tolist() == ['"', "oh", ",", "no", "go", "!"]
    assert in_order.at_word.tolist() == [0, 0, 0, 1, 0, 0]
    assert in_order.word_totals.tolist() == [2, 0, 1]


def test_pronouns_are_left_out_but_still_make_a_text_s_length():
    assert counted(["She saw his dog"], pronouns=False) == [{"saw": 1, "dog": 1}]
    assert counted(["Она видела её дом"], pronouns=False, language="ru") == [{"видела": 1, "дом": 1}]
    assert analyze(["She saw his dog", "a cat"], "style", pronouns=False).terms("1").rate[0] == 250


def test_pronouns_of_no_list_or_the_wrong_language_are_reported():
    with pytest.raises(SimcoreError, match="no list of pronouns for Basque"):
        analyze(["bai"], "style", pronouns=False, language="eu")
    french = ["Le chat est dans la maison et il dort sur le lit de la fille.", "Nous avons vu les chats qui sont là."]
    assert "seem to be in French, but the pronouns are English" in analyze(french, "style", pronouns=False).notes[-1]


@given(st.lists(st.integers(0, 900), min_size=1, max_size=4), st.integers(100, 450))
def test_a_sample_has_so_many_different_words_from_first_to_last(lengths, size):
    texts = [" ".join(f"w{number}," for number in range(length)) for length in lengths]
    for length, counts in zip(lengths, counted(texts, sample=size, punctuation=True), strict=True):
        assert counts.pop(",", 0) == len(counts) == sum(counts.values()) == min(length, size)
        assert not length or {"w0", f"w{length - 1}"} <= set(counts)


def test_no_n_gram_joins_two_stretches_of_a_sample():
    [counts] = counted([" ".join(map(str, range(1000)))], sample=300, features="words:2")
    assert len(counts) == 297
    assert {int(second) - int(first) for first, second in map(str.split, counts)} == {1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": "chars"}, "features cannot be 'chars'"),
        ({"features": "words:6"}, "runs of up to 5 words"),
        ({"preset": "style", "culling": 101}, "from 0 to 100"),
        ({"preset": "style", "sample": 5}, "100 or more"),
        ({"preset": "style", "pronouns": "no"}, "True or False"),
        ({"culling": 50}, "culling is an option for comparing by style"),
        ({"preset": "meaning", "features": "chars:4"}, "not by meaning or by passages"),
    ],
)
def test_what_cannot_be_counted_is_refused(options, message):
    with pytest.raises(SimcoreError, match=message):
        analyze(["red rose"], **options)


@pytest.mark.parametrize(
    ("text", "features", "terms", "expected"),
    [
        ("So there", "chars:4", ["_the", "here"], ["the", "re"]),
        ("Of,\nthe rose of old", "words:2", ["of the"], ["Of", "the"]),
        ("a cafe\u0301 <b>", "chars:4", ["café"], ["cafe\u0301"]),
        ("किताब", "chars:2", ["ित"], ["ता"]),
        ("我们是学生", "chars:2", ["们是"], ["们", "是"]),
    ],
)
def test_n_grams_are_lit_where_they_stand(text, features, terms, expected):
    comparison = compare([text], features=features)
    names = comparison.features.vocabulary.names.tolist()
    marking = Marking({names.index(term): Mark(1, term) for term in terms})
    page = html.fromstring(str(marked_text(comparison, 0, marking)))
    assert [mark.text for mark in page.iter("mark")] == expected
    assert "".join(page.text_content().split()) == "".join(text.split())


@pytest.mark.parametrize("sample", [None, 100])
def test_the_concordance_finds_an_n_gram_or_else_the_words(sample):
    texts = ["no roses", "x " * 300 + "Prose, a rose " + "x " * 300]
    comparison = compare([*texts, "rose"], "style", features="chars:4", sample=sample).take([0, 1])
    for typed, expected in {"rose": ["rose"] * 3, "prose": ["Prose"]}.items():
        found = GramConcordance.of(comparison, typed)
        assert [texts[position][start:end] for position, _, start, end in found.occurrences(0, 9)] == expected
        assert found.uses.sum() == len(expected)


def test_search_finds_a_lone_word_under_runs_of_words_and_a_misspelt_one_under_runs_of_letters():
    texts = ["the darling buds", "the winter wind"]
    assert analyze(texts, features="words:2").search("winter").document.tolist() == ["2"]
    assert analyze(texts, features="chars:3").search("darlling").document.tolist() == ["1"]
