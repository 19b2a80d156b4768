"""A book is cut where a reader would cut it, and every word is accounted for."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import documents, notes, read

from simcore.loading.outline.levels import Level, cuttings_of, levels_of
from simcore.loading.outline.numbering import numbering_of
from simcore.loading.outline.tree import outline_of
from simcore.loading.prose import Prose
from simcore.loading.readers.html import page_text

LINE = "The tide came in over the flats, and the birds rose before it."
LONG = "\n\n".join([f"{LINE}\n{LINE}\n{LINE}"] * 60)
WIDE = "\n\n\n"  # Between two blocks of `book`, it makes a wide gap.


def book(*blocks):
    return "\n\n".join(blocks)


def page(*blocks):
    """A block such as "2 Title" is a heading of that level."""
    html = []
    for block in blocks:
        heading = re.fullmatch(r"([1-6]) (.*)", block)
        html.append(f"<h{heading[1]}>{heading[2]}</h{heading[1]}>" if heading else f"<p>{block}</p>")
    return "".join(html)


def parts(headings, body=LONG):
    return [block for heading in headings for block in (heading, body)]


@pytest.mark.parametrize(
    ("line", "noun", "value"),
    [
        ("CHAPTER XLIV. The Weir", "chapter", 44),
        ("Chapter Twenty-Third", "chapter", 23),
        ("Book the Second--the Weir", "book", 2),
        ("THIRD ACT", "act", 3),
        ("Zweites Kapitel", "chapter", 2),
        ("PREMIÈRE PARTIE", "part", 1),
        ("CHAPITRE XXII[1].", "chapter", 22),
        ("Глава пятая", "chapter", 5),
        ("第二十三章", "chapter", 23),
    ],
)
def test_numbers_are_read(line, noun, value):
    numbering = numbering_of(line)
    assert (numbering.noun, numbering.value) == (noun, value)


def test_a_list_of_scenes_is_not_the_acts():
    scenes = ["ACT I.  A mill.", "ACT II.  A lane.", "Time: spring."]
    corpus = read("a.txt", book("The Mill", *scenes, "FIRST ACT", "one", "ACT DROP", "SECOND ACT", "two"))
    assert documents(corpus) == {"FIRST ACT": "one\n\nACT DROP", "SECOND ACT": "two"}
    assert "Set aside the contents" in notes(corpus)


def test_contents_that_word_the_headings_differently():
    contents = ["CONTENTS", "Book the First--Up", "Chapter I   Dawn\nChapter II   Noon"]
    contents += ["Book the Second--the Way Down", "Chapter I   Dusk\nChapter II   Night"]
    body = ["Book the First--Up", *parts(["I. Dawn", "II. Noon"], LINE)]
    body += ["Book the Second--the Way Down", *parts(["I. Dusk", "II. Night"], LINE)]
    corpus = read("a.txt", book(*contents, *body))
    assert documents(corpus) == dict.fromkeys(["I. Dawn", "II. Noon", "I. Dusk", "II. Night"], LINE)
    assert list(corpus.column("section")) == ["Book the First"] * 2 + ["Book the Second"] * 2


def test_contents_with_page_numbers_and_advertisements_after_the_end():
    contents = ["CONTENTS", "CHAPTER I", "A Diary      1", "CHAPTER II", "A Diary      14", WIDE]
    body = ["CHAPTER I", "A DIARY", LONG, "CHAPTER II", LONG, "A Diary", LONG]
    corpus = read("a.txt", book(*contents, *body, "THE END", "Buy our other novels."))
    assert corpus.ids == ["CHAPTER I", "CHAPTER II"]
    assert corpus.texts[1].endswith(LINE)
    assert "Buy our other novels" in notes(corpus)


def test_the_contents_name_unnumbered_titles_even_with_a_misprint():
    body = parts([f"{WIDE}{title}" for title in ("THE MILL", "A FERRYMAN", "FROST", "LOW WATER")])
    corpus = read("a.txt", book("Contents", "The Mill", "A Feryman", "Frost", "Low Water", *body))
    assert corpus.ids == ["THE MILL", "A FERRYMAN", "FROST", "LOW WATER"]


def test_the_contents_name_titles_that_the_layout_does_not_set_off():
    corpus = read("a.txt", book("Contents", "The Mill\nFrost", *parts(["The Mill", "Frost"])))
    assert documents(corpus) == {"The Mill": LONG, "Frost": LONG}


def test_stories_are_not_cut_at_their_sections():
    first = ["TALE I. THE MILL", *parts(["I.", "II.", "III."])]
    corpus = read("a.txt", book(*first, *parts(["TALE II. FROST", "III. THE FERRY", "IV. LOW WATER"])))
    assert corpus.ids == ["TALE I. THE MILL", "TALE II. FROST", "III. THE FERRY", "IV. LOW WATER"]


def test_poems_are_not_cut_at_their_stanzas():
    poems = [[f"{WIDE}{title}", *parts(["1", "2", "3"], LINE)] for title in ("Dawn", "Noon", "Dusk")]
    assert read("a.txt", book(*(block for poem in poems for block in poem))).ids == ["Dawn", "Noon", "Dusk"]


def test_letters_a_preface_and_an_epilogue_stand_beside_the_chapters():
    headings = ["PREFACE", "Letter 1", "Letter 2", "Chapter 1", "Chapter 2", "EPILOGUE"]
    assert documents(read("a.txt", book("A Voyage", *parts(headings)))) == dict.fromkeys(headings, LONG)


def test_notes_are_not_cut_at_the_chapters_that_they_name():
    body = parts(["Chapter 1", "Chapter 2", "Chapter 3"])
    corpus = read("a.txt", book(*body, "NOTES", *parts(["Chapter 1", "Chapter 3"], LINE)))
    assert corpus.ids == ["Chapter 1", "Chapter 2", "Chapter 3", "NOTES"]


def test_a_play_is_cut_at_its_acts_without_its_cast():
    cast = ["Dramatis Personae", "\n".join(["MILLER, a man who owns the mill."] * 12)]
    acts = [block for act in ("ACT I", "ACT II") for block in (act, *parts(["SCENE I. A mill.", "SCENE II. A lane."]))]
    corpus = read("a.txt", book(*cast, *acts))
    assert corpus.ids == ["ACT I", "ACT II"]
    assert "list of characters" in notes(corpus)


@pytest.mark.parametrize(
    ("blocks", "ids"),
    [
        (
            ["1 Tales", "2 A. Miller", "2 CONTENTS", "Frost, Thaw", *parts(["3 Frost", "3 Thaw"], LINE)],
            ["Frost", "Thaw"],
        ),
        (["2 Odes", "To my aunt.", *parts(["3 I", "3 II", "3 III", "2 A Dirge"], LINE)], ["I", "II", "III", "A Dirge"]),
        (
            ["1 The Mill", "2 By A. Miller", *parts(["CHAPTER I.", "CHAPTER THE LAST"])],
            ["CHAPTER I", "CHAPTER THE LAST"],
        ),
        (["2 INTRODUCTION", LINE * 3, "2 THE MILL", *parts(["I", "II", "III"])], ["INTRODUCTION", "I", "II", "III"]),
        (
            [
                "2 BOOK ONE",
                "2 UP",
                "3 I.",
                "3 DAWN",
                LONG,
                "3 II.",
                "3 NOON",
                LONG,
                "2 BOOK TWO",
                "3 I.",
                "3 DUSK",
                LONG,
            ],
            ["I. DAWN", "II. NOON", "I. DUSK"],
        ),
        (
            ["2 PART I", *parts(["2 Chapter 1", "2 Chapter 2"]), "2 PART II", *parts(["2 Chapter 1"])],
            ["PART I, Chapter 1", "PART I, Chapter 2", "PART II, Chapter 1"],
        ),
        (
            ["2 Day", *parts(["3 Song", "3 Larks"], LINE), "2 Night", *parts(["3 Song", "3 Owls"], LINE)],
            ["Day, Song", "Larks", "Night, Song", "Owls"],
        ),
    ],
)
def test_the_headings_of_a_page(blocks, ids):
    assert read("a.html", page(*blocks)).ids == ids


def test_a_half_title_is_no_document():
    corpus = read(
        "a.html", page("2 PREFACE", LONG, "2 THE MILL", "A play in two acts", *parts(["2 ACT I", "2 ACT II"]))
    )
    assert corpus.ids == ["PREFACE", "ACT I", "ACT II"]
    assert "A play in two acts" in notes(corpus)


def test_a_chapter_of_one_sentence_is_a_document():
    assert read("a.html", page("2 Ann", LONG, "2 Bo", "I saw it.", "2 Cy", LONG)).ids == ["Ann", "Bo", "Cy"]


def test_the_contents_name_titles_on_pages():
    text = "\n".join(["Tales", "Contents", "The Mill", "Frost", "THE MILL", *[LINE] * 20, "FROST", *[LINE] * 20])
    assert levels_of(Prose(text, paged=True)) == [Level(1, 2, "part", True)]


def test_an_early_gutenberg_book_loses_its_small_print():
    text = book("Terms of use.", "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*", LINE)
    assert read("a.txt", text).texts == [LINE]


def test_the_lead_of_an_article_is_kept():
    corpus = read("a.html", page("1 Tides", LINE, *parts(["2 Spring", "2 Neap"], LINE * 20)))
    assert documents(corpus)["Opening"] == f"Tides\n\n{LINE}"


@pytest.mark.parametrize(
    "blocks",
    [
        parts(["Definition 1", "Definition 2", "Definition 3"]),
        [LONG, "1. See the tide tables, p. 4.", "2. The same, p. 9.", LONG, "1. See above."],
        [
            LINE,
            "Chapter 1: In this chapter the tides are\nmeasured.",
            "Chapter 2: Here those tides are\ncompared.",
            LONG,
        ],
        [f"{LONG} It was", "1", f"late. {LONG}", "2", f"{LONG} It was", "3", f"early. {LONG}"],
        parts(["SAILOR 1", "SAILOR 2"] * 4, LINE),
        [LONG, LONG, *parts(["Section 1", "Section 2"], LINE)],
    ],
)
def test_an_essay_stays_whole(blocks):
    corpus = read("a.txt", book(*blocks))
    assert documents(corpus) == {"a": book(*blocks)}
    assert "kept the text whole" in notes(corpus)


def test_definitions_in_a_headings_style_divide_nothing():
    assert read("a.html", page(LINE, *parts(["4 Definition 1", "4 Definition 2"]))).ids == ["a"]


def test_a_doubtful_outline_can_still_be_chosen():
    text = book(LONG, *parts(["Section 1", "Section 2"], LINE))
    assert levels_of(Prose(text)) == [Level(1, 3, "section", False)]
    assert read("a.txt", text, split="headings:1").ids == ["Opening", "Section 1", "Section 2"]


def test_another_level_can_be_chosen():
    text = book("BOOK I", *parts(["Chapter 1", "Chapter 2"]), "BOOK II", *parts(["Chapter 3", "Chapter 4"]))
    assert levels_of(Prose(text)) == [Level(1, 2, "book", False), Level(2, 4, "chapter", True)]
    assert read("a.txt", text, split="headings:1").ids == ["BOOK I", "BOOK II"]
    assert len(read("a.txt", text, split="headings:7")) == 4
    assert "level 1 gives 2 books, level 2 gives 4 chapters" in notes(read("a.txt", text))


def test_headings_on_pages_need_no_blank_lines():
    text = f"Chapter 1. Dawn\n{LINE}\nChapter 2. Noon\n{LINE}"
    assert levels_of(Prose(text, paged=True)) == [Level(1, 2, "chapter", True)]


@pytest.mark.parametrize(
    ("blocks", "ids"),
    [
        (
            ["INHALT", "Erster Akt 3\nZweiter Akt 9", "Erster Akt", LINE, "Zweiter Akt", "Ende gut."],
            ["Erster Akt", "Zweiter Akt"],
        ),
        (
            ["PREFACE", *parts(["I.", "II.", "Chapter 1", "Chapter 2", "Chapter 3"])],
            ["PREFACE", "Chapter 1", "Chapter 2", "Chapter 3"],
        ),
        (parts(["Speaker 1", "Speaker 2", "Speaker 3"]), ["a"]),
        (parts(["# fetch it", "# run it"]), ["a"]),
        (parts(["ONE", "TWO", "THREE"]), ["ONE", "TWO", "THREE"]),
        (parts(["Mill\n====", "Frost\n====="], LINE), ["Mill", "Frost"]),
        (["Contents", "Mill\nFrost", f"Mill\n{LINE}", f"Frost\n{LINE}"], ["Mill", "Frost"]),
        (["Prologue", "It froze.", *parts(["Chapter 1", "Chapter 2"], LINE)], ["Prologue", "Chapter 1", "Chapter 2"]),
        (
            ["Contents", "I. Mill\nII. Frost", "CHAPTER I\nMill", LINE, "CHAPTER II\nFrost", "It froze."],
            ["CHAPTER I", "CHAPTER II"],
        ),
        (
            [
                "CONTENTS",
                "PART 1",
                "ONE  MILL\nTWO  FROST",
                WIDE,
                "CHAPTER ONE",
                "MILL",
                LONG,
                "CHAPTER TWO",
                "FROST",
                LONG,
            ],
            ["CHAPTER ONE", "CHAPTER TWO"],
        ),
        (
            [
                "Contents",
                "Dawn\nIt is up",
                "Dusk\nIt is down",
                f"{WIDE}Dawn{WIDE}It is up\n{LINE}",
                f"{WIDE}Dusk{WIDE}It is down\n{LINE}",
            ],
            ["Dawn", "Dusk"],
        ),
    ],
)
def test_typed_headings(blocks, ids):
    assert read("a.txt", book(*blocks)).ids == ids


@pytest.mark.parametrize(
    ("titles", "ids"),
    [
        (["THE THREE MILLS", "THE FOUR WINDS"], ["THE THREE MILLS", "THE FOUR WINDS"]),
        (["ON A MILL,\nSEEN AT DUSK", "THE WEIR;"], ["ON A MILL, SEEN AT DUSK", "THE WEIR"]),
        (["THE WEIR.[1]"], ["THE WEIR"]),
    ],
)
def test_titles_of_unusual_shapes(titles, ids):
    others = ["FROST", "THAW", "RAIN"]
    assert read("a.txt", book(*parts([WIDE + title for title in others + titles]))).ids == others + ids


def test_the_contents_vouch_for_numbered_and_unlikely_titles():
    plain = ["Frost", "Thaw", "Rain", "Hail", "Mist", "Wind"]
    titles = [*plain, "Mill", "Weir", "The End"]
    body = parts([WIDE + title for title in [*plain, "I.\n\nMill", "II.\n\nWeir", "The End"]])
    assert documents(read("a.txt", book("Contents", "\n".join(titles), *body))) == dict.fromkeys(titles, LONG)


def test_two_numbered_poems_among_many_titled_ones():
    titles = [f"{first} {second}" for first in ("Cold", "Late", "Grey", "Soft") for second in "ABEFGH"]
    titles[4:4] = ["Elegy I", "Elegy II"]
    assert (
        read("a.txt", book("Contents", "\n".join(titles), *parts([WIDE + title for title in titles], LINE))).ids
        == titles
    )


def test_page_numbers_before_form_feeds_divide_nothing():
    assert read("a.txt", "".join(f"{LONG}\n\n{number}\n\f" for number in (1, 2, 3))).ids == ["a"]


def test_numbered_remarks_on_pages_divide_nothing():
    assert levels_of(Prose("".join(f"Merksatz {number}\n{LONG}\n" for number in (1, 2, 3)), paged=True)) == []


def test_a_sign_in_the_style_of_the_chapters_is_text():
    chapters = [f"2 Chapter {number}" for number in range(1, 11)]
    corpus = read("a.html", page(*parts([*chapters[:2], '2 "KEEP OUT"', *chapters[2:]], LINE)))
    assert len(corpus) == 10
    assert "KEEP OUT" in corpus.texts[1]


@pytest.mark.parametrize(
    ("blocks", "ids"),
    [
        (
            parts(["2 Introduction", "2 II.", "3 Footnotes", "2 Chapter 1", "2 Chapter 2"]),
            ["Introduction", "Chapter 1", "Chapter 2"],
        ),
        (["1 Tales", "2 by Ann Miller", "Leeds, 1901", *parts(["2 Frost", "2 Thaw"], LINE)], ["Frost", "Thaw"]),
        (["2 Dedication", "To my aunt.", *parts(["2 Frost", "2 Thaw"], LINE)], ["Frost", "Thaw"]),
        (parts(["2 Frost<br>by Ann Miller", "2 Thaw<br>by the Weir"], LINE), ["Frost", "Thaw by the Weir"]),
        (["2 Copyright", LINE, *parts(["2 Frost", "2 Thaw"]), "2 Transcriber's Notes", LINE], ["Frost", "Thaw"]),
        (["2 Frost", LONG, "2 Copyright", LINE, "2 Thaw", LONG], ["Frost", "Copyright", "Thaw"]),
        (
            ["2 1 Aims", *parts(["3 1.1 Old", "3 1.2 New"]), "2 2 Means", *parts(["3 2.1 Nets", "3 2.2 Boats"])],
            ["1 Aims", "2 Means"],
        ),
    ],
)
def test_what_is_not_a_part_of_a_page(blocks, ids):
    assert read("a.html", page(*blocks)).ids == ids


def test_a_long_passage_is_no_motto():
    formulas = "X = Y + Z; " * 120
    body = ["BOOK I", formulas, *parts(["Chapter 1", "Chapter 2"]), "BOOK II", *parts(["Chapter 3"])]
    assert read("a.txt", book(*body)).texts[0] == formulas.strip()


BLOCKS = ["Contents", "I", "II", "III", "Chapter 1", "Chapter 2", "BOOK I", "BOOK II", "ACT I", "ACT II", "Characters"]
BLOCKS += ["2 Frost", "3 Thaw", "2 Contents", "3 I", "2 Chapter 1", "1 Title", "Frost", "Preface", "Notes", "THE END"]
BLOCKS += ["2 Transcriber's Note", "Frost\n=====", "Thaw\n----", "ONE", "TWO", "ON A\nMILL", "Frost\nThaw\nOn a Mill"]
BLOCKS += ["* * *", WIDE, LINE, LINE * 400]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(BLOCKS), min_size=4, max_size=20), st.booleans())
def test_every_word_is_in_one_document_heading_or_reported_passage(blocks, is_html):
    prose = page_text(page(*blocks)) if is_html else Prose(book(*blocks))
    for _, cutting in cuttings_of(outline_of(prose)):
        headings = set(cutting.empty)
        for section in cutting.sections:
            headings |= {section.mark, *section.around} - {None}
        passages = [section.text for section in cutting.sections]
        passages += [prose.text[span.start : span.end] for span in [*headings, *cutting.asides]]
        assert sorted(re.findall(r"\w+", " ".join(passages))) == sorted(re.findall(r"\w+", prose.text))
