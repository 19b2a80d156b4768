"""How texts are set, lit and named."""

import random
import textwrap

import pytest
from lxml import html

from simcore import Corpus
from simcore.render.names import member_list, neighborhood_phrase
from simcore.render.side_by_side import side_by_side
from simcore.render.text import Marking, marked_text
from simcore.results.neighbors import alike_neighbors, rank_among_neighbors
from tests.samples import analyze, compare

SAYINGS = [
    "Mend the nets before the tide turns, and the boats before the winter comes upon the coast.",
    "Mend the roof while the sun is out: mend the wall while the stones are still dry enough;",
    "and let the one who has mended nothing carry the ladder home for all of the others.",
]
PASSAGE = "the keeper climbed the iron stair each night to trim the lamp"


def numbered_lines(text):
    page = html.fromstring(str(marked_text(compare([text]), 0, Marking({}))))
    return [int(paragraph.get("data-n")) for paragraph in page.iter("p")]


def test_lines_of_prose_keep_their_breaks_and_numbers():
    assert numbered_lines("\n".join(SAYINGS)) == [1, 2, 3]


@pytest.mark.parametrize("width", [70, 80, 110])
def test_wrapped_prose_is_joined_but_for_its_short_lines(width):
    lines = textwrap.wrap(" ".join(SAYINGS * 3), width)
    text = "\n".join([*lines, "", "A heading", *lines])
    assert numbered_lines(text) == [1, len(lines) + 1, len(lines) + 2]


def panes(why, **settings):
    markup = str(side_by_side(why, **settings)).replace("<noscript>", "").replace("</noscript>", "")
    return html.fromstring(markup).xpath("//article")


def test_prose_has_only_its_strongest_words_lit():
    chance = random.Random(0)
    texts = [" ".join(f"w{chance.randrange(400)}" for _ in range(600)) for _ in range(10)]
    why = analyze(texts).explain("1", "2")
    for pane in panes(why):
        lit = {mark.text for mark in pane.iter("mark")}
        assert lit == set(why.terms.term[: len(lit)])
        assert 60 < len(pane.xpath(".//mark")) <= 90 < len(pane.xpath(".//*[@data-t]"))


def test_a_refrain_leaves_room_for_other_words():
    song = " ".join(f"hey ho w{number}." for number in range(30))
    first, _ = panes(analyze([song, song, "other"]).explain("1", "2"))
    assert 5 < len({mark.text for mark in first.iter("mark")}) < 15


def test_a_sonnet_has_every_shared_word_lit_and_its_dashes_set(standard):
    why = standard.explain("46", "47")
    first, _ = panes(why)
    assert len(first.xpath(".//mark")) == why.terms.count_a.sum()
    assert "dost lie,—" in first.text_content() and "--" not in first.text_content()


def test_every_line_of_the_sonnets_has_its_capital(sonnets):
    assert all(line.lstrip(" '(")[0].isupper() for text in sonnets.texts for line in text.split("\n"))


def test_an_excerpt_is_around_the_best_match_with_the_whole_text_s_numbers():
    texts = []
    for side, place in (("a", 700), ("b", 20)):
        lines = [f"{side}{number} {side}{number}x {side}{number}y." for number in range(1000)]
        lines[place] = PASSAGE
        texts.append("\n".join(lines))
    for pane, number in zip(panes(analyze(texts).explain("1", "2"), opening=3000), ["701", "21"], strict=True):
        (paragraph,) = pane.xpath(".//p[span/@data-opens]")
        assert (paragraph.get("data-n"), paragraph.text_content()) == (number, PASSAGE)
        assert len(pane.text_content()) < 3500


def corpus_of(ids):
    return Corpus.from_texts(dict.fromkeys(ids, "Some <words>"))


ESSAYS = [f"ENG101 Essay 2 - {name} - final submitted version" for name in ("Ann", "Bo Li", "Cy")]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([], ["Ann", "Bo Li", "Cy"]),
        (["notes"], ["Ann", "Bo Li", "Cy", "notes"]),
        (
            ["HIST7 Paper - Ann - as handed in", "HIST7 Paper - Di - as handed in"],
            ["ENG101…Ann", "Bo Li", "Cy", "HIST7…Ann", "Di"],
        ),
    ],
)
def test_long_names_keep_the_part_that_differs(others, expected):
    corpus = corpus_of(ESSAYS + others)
    assert [corpus.short(name, 14) for name in corpus.ids] == expected


@pytest.mark.parametrize(
    ("ids", "shows_text"),
    [
        (["1", "2", "7"], True),
        (["may 1", "may 2", "june 1", "june 2"], True),
        (["R_1dKx9TqLm2ZpQwE", "R_aBcDeFgHiJkLmNo"], True),
        (["3f2b8c1e-77aa-4b1c", "c91d0e55-12ef-49d0"], True),
        (["emma", "persuasion"], False),
        (ESSAYS, False),
    ],
)
def test_members_show_their_text_where_ids_say_nothing(ids, shows_text):
    listed = html.fromstring(str(member_list(corpus_of(ids), ids, lambda *_, **__: ".")))
    assert len(listed.xpath("//a")) == len(ids)
    assert ("Some <words>" in listed.text_content()) == shows_text


def test_a_text_that_scores_nothing_is_no_neighbour():
    comparison = compare(["red rose", "blue sky", "red wine"])
    assert alike_neighbors(comparison, "1", None, 10).neighbor.tolist() == ["3"]
    assert [rank_among_neighbors(comparison, other, "1", None) for other in "23"] == [None, 1]
    assert neighborhood_phrase(comparison, "1") == "Document 1, its 1 nearest and 1 with a score of 0 against it"
    assert neighborhood_phrase(comparison, "2") == "Document 2 and 2 with a score of 0 against it"


def test_with_no_passage_a_long_text_opens_where_its_lit_words_are_thickest():
    texts = []
    for side, words in (("a", "lamp keeper stair"), ("b", "stair lamp keeper")):
        lines = [f"{side}{number} {side}{number}x {side}{number}y." for number in range(1000)]
        lines[5] = "lamp"
        lines[600] = words
        texts.append("\n".join(lines))
    for pane in panes(analyze(texts).explain("1", "2")):
        assert pane.xpath(".//p[span/@data-opens]/@data-n") == ["601"]
