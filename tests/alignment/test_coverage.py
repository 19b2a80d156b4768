"""Shares, templates and quotations, and passages that many texts have."""

import numpy as np
import pytest

from simcore.alignment import hits
from simcore.alignment.quotations import quotations
from tests.alignment.prose import GLACIERS, OTTERS, PROMPT, amid_filler, filler, reuse

OTTER_WORDS = len(OTTERS.split())
GLACIER_WORDS = len(GLACIERS.split())


def test_shares_are_given_both_ways_and_the_larger_is_the_score():
    pair = reuse([f"{OTTERS} {filler(0, 300)}", f"{filler(1, 20)} {OTTERS}"]).pairs().iloc[0]
    assert pair.a_share == pytest.approx(OTTER_WORDS / (OTTER_WORDS + 300))
    assert pair.score == pair.b_share == pytest.approx(OTTER_WORDS / (OTTER_WORDS + 20))


def test_the_shortest_passage_is_counted_in_words():
    analysis = reuse(amid_filler([OTTERS, OTTERS]))
    assert len(analysis.alignments(OTTER_WORDS)) == 1 and analysis.pairs(min_words=OTTER_WORDS).score[0] > 0
    assert analysis.alignments(OTTER_WORDS + 1).empty and analysis.pairs(min_words=OTTER_WORDS + 1).score[0] == 0


def test_a_total_counts_each_word_once():
    essay = f"{OTTERS} {filler(10, 200)} {GLACIERS}"
    sources = reuse(amid_filler([essay, OTTERS, OTTERS, GLACIERS])).sources("1")
    assert sources.words.tolist() == [OTTER_WORDS, OTTER_WORDS, GLACIER_WORDS]
    assert sources.added_share[1] == 0
    assert sources.attrs["words"] == OTTER_WORDS + GLACIER_WORDS


def test_a_template_is_left_out_even_where_it_was_mistyped():
    mistyped = PROMPT.replace("industrial", "industral")
    texts = amid_filler([f"{PROMPT}. {OTTERS}", f"{mistyped}. {OTTERS}", PROMPT])
    assert len(reuse(texts).alignments()) == 3
    found = reuse(texts, template=[PROMPT]).alignments()
    assert found[["a", "b", "a_text"]].to_numpy().tolist() == [["1", "2", OTTERS]]


def test_an_answer_between_the_lines_of_a_template_still_counts():
    texts = amid_filler([f"{PROMPT}\n{OTTERS}\n{GLACIERS}"] * 2)
    assert reuse(texts, template=f"{PROMPT}\n{GLACIERS}").alignments().a_text.tolist() == [OTTERS]


def test_a_passage_of_most_texts_is_suggested_as_a_template_but_stays():
    texts = amid_filler([PROMPT, PROMPT, PROMPT, OTTERS])
    analysis = reuse(texts)
    assert analysis.templates()[["text", "documents"]].to_numpy().tolist() == [[PROMPT, 3]]
    assert len(analysis.alignments()) == 3
    assert reuse(texts, template=[PROMPT]).templates().empty


def test_quoted_matter_can_be_left_out():
    texts = amid_filler([f"“{OTTERS}.” {GLACIERS}", f"{OTTERS}. {GLACIERS}"])
    assert reuse(texts).alignments().a_text[0].startswith("The otters")
    assert reuse(texts, skip_quotes=True).alignments().a_text.tolist() == [GLACIERS]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('She said "go home" and "stay".', ['"go home"', '"stay"']),
        ("He wrote, 'it's the dog's bone' there.", ["'it's the dog's bone'"]),
        ("'Tis the boys' ball, from the '90s.", []),
        ("Sie sagte „komm her“ und ging.", ["„komm her“"]),
        ("Il dit « viens ici » et partit.", ["« viens ici »"]),
        ("他说「你好」就走了。", ["「你好」"]),
        ('A 6" nail and a 9" plank.', []),
        ('An "open mark\n\nand a later" one.', []),
    ],
)
def test_what_is_a_quotation(text, quoted):
    assert [text[start:end] for start, end in quotations(text)] == quoted


def test_a_passage_that_many_share_is_listed_once_with_all_of_them():
    analysis = reuse(amid_filler([OTTERS] * 9))
    found = analysis.passages()
    assert found[["text", "documents", "witnesses"]].to_numpy().tolist() == [[OTTERS, 9, "1, 2, 3, 4, 5, 6, 7, 8, 9"]]
    witnesses = analysis.witnesses(found.a[0], found.a_start[0], found.a_end[0])
    assert sorted(witnesses.document) == list("123456789") and set(witnesses.text) == {OTTERS}


def test_a_verbatim_passage_is_listed_for_a_pair_that_has_better_partners():
    short = " ".join(OTTERS.split()[:10])
    found = reuse(amid_filler([OTTERS, OTTERS, short])).passages()
    assert sorted(zip(found.a, found.b, strict=True)) == [("1", "2"), ("1", "3"), ("2", "3")]


@pytest.fixture
def small_crowds(monkeypatch):
    monkeypatch.setattr(hits, "CROWDS", (10,))


@pytest.mark.usefixtures("small_crowds")
def test_a_crowd_is_aligned_with_its_hubs_and_a_pair_in_it_keeps_its_own_passage():
    own_passage = f"{OTTERS} {filler(999, 100)}"
    analysis = reuse(amid_filler([OTTERS] * 38 + [own_passage] * 2, 20))
    found = analysis.alignments()
    assert len(found) <= 40 * hits.HUBS
    assert len({*found.a, *found.b}) == 40
    assert found.a_text[0] == own_passage
    assert "only a few of the others" in analysis.notes[-1]


def test_no_crowd_is_spoken_of_where_there_is_none():
    analysis = reuse(amid_filler([OTTERS] * 40, 20))
    analysis.alignments()
    assert not any("only a few of the others" in note for note in analysis.notes)


@pytest.mark.usefixtures("small_crowds")
def test_any_two_texts_of_a_crowd_are_explained_by_their_passage():
    analysis = reuse(amid_filler([OTTERS] * 40, 20))
    analysis.alignments()
    for other in range(2, 8):
        assert analysis.explain("1", str(other)).alignments.a_text.tolist() == [OTTERS]
    start = analysis.corpus.texts[0].index(OTTERS)
    assert len(analysis.witnesses("1", start, start + len(OTTERS))) == 40
    assert len(analysis.sources("1")) == 39


@pytest.mark.usefixtures("small_crowds")
def test_copies_in_a_crowd_all_score_1():
    analysis = reuse([OTTERS] * 40)
    assert np.all(analysis.matrix() == 1)
    assert len(analysis.pairs(min_score=1)) == 40 * 39 // 2
