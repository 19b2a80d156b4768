"""Headings, paragraphs, words, markers and Project Gutenberg's wrapping."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import documents, notes, read, upload

from simcore import SimcoreError
from simcore.loading import load


@pytest.mark.parametrize(
    ("headings", "ids"),
    [
        (["  XVIII", "  XIX"], ["XVIII", "XIX"]),
        (["I.", "II."], ["I", "II"]),
        (["I. THE STORM", "II. THE CALM"], ["I. THE STORM", "II. THE CALM"]),
        (["1", "2"], ["1", "2"]),
        (["Chapter 3", "Chapter 7"], ["Chapter 3", "Chapter 7"]),
        (["CHAPTER IV. The Storm", "CHAPTER V: Calm"], ["CHAPTER IV", "CHAPTER V"]),
        (["Chapter Twenty", "Chapter Twenty-One"], ["Chapter Twenty", "Chapter Twenty-One"]),
        (["ESSAY No. 9", "ESSAY No. 10"], ["ESSAY No. 9", "ESSAY No. 10"]),
        (["Глава 1", "Глава 2"], ["Глава 1", "Глава 2"]),
        (["第一章 风", "第二章 雨"], ["第一章", "第二章"]),
        (["## Storm", "## Calm ##"], ["Storm", "Calm"]),
    ],
)
def test_headings_give_ids(headings, ids):
    corpus = read("a.txt", f"My Book\n\n{headings[0]}\n\n  one\n    two\n\n{headings[1]}\nthree\n")
    assert documents(corpus) == dict(zip(ids, ["one\n  two", "three"], strict=True))
    assert 'front matter of a.txt (7 characters, "My Book")' in notes(corpus)


@pytest.mark.parametrize(
    "text",
    [
        "Just some words.\n\nAnd more.",
        "I am here.\n\nI was there.",
        "Steps\n\n1. Mix it\n\n2. Bake it",
        "Chapter 1 describes the method.\n\nChapter 2 gives the results.",
        "as we saw in\nChapter 1.\nand again in\nChapter 2.\nof that book",
        "Page 1\n\nwords\n\nPage 2\n\nwords",
        "1984\n\nwords\n\n42\n\nwords",
    ],
)
def test_a_file_without_headings_stays_whole_and_offers_other_ways(text):
    corpus = read("a.txt", text)
    assert documents(corpus) == {"a": text}
    assert "words:500" in notes(corpus)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["", ". A Title"])
def test_a_table_of_contents_is_front_matter(gap, title):
    contents = gap.join(f"Chapter {n}{title}" for n in (1, 2))
    corpus = read("a.txt", f"Contents\n\n{contents}\n\nPreface\n\nChapter 1\n\none\n\nChapter 2\n\ntwo")
    assert documents(corpus) == {"Chapter 1": "one", "Chapter 2": "two"}


def test_chapters_that_start_again_in_each_book():
    text = "BOOK I\n\nChapter 1\n\na\n\nChapter 2\n\nb\n\nBOOK II\n\nChapter 1\n\nc\n\nChapter 2\n\n* * *"
    corpus = read("a.txt", text)
    assert documents(corpus) == {"BOOK I, Chapter 1": "a", "BOOK I, Chapter 2": "b", "BOOK II, Chapter 1": "c"}
    assert 'no text under them: "Chapter 2"' in notes(corpus)


def test_a_long_opening_is_not_front_matter():
    words = "word " * 1000
    assert read("a.txt", f"{words}\n\nI\n\n{words}one\n\nII\n\n{words}two").ids == ["Opening", "I", "II"]


def test_several_files_stay_whole_unless_asked():
    files = [upload(name, f"I\n\none {name}\n\nII\n\ntwo") for name in ("a.txt", "b.txt")]
    assert load(files).ids == ["a", "b"]
    assert load([files[0], upload("c.pdf", "damaged")]).ids == ["I", "II"]
    corpus = load(files, split="headings")
    assert corpus.ids == ["a I", "a II", "b I", "b II"]
    assert list(corpus.column("file")) == ["a.txt", "a.txt", "b.txt", "b.txt"]


@pytest.mark.parametrize(
    ("split", "text", "texts"),
    [
        ("none", "I\n\na\n\nII\n\nb", ["I\n\na\n\nII\n\nb"]),
        ("paragraphs", "a\nb\n \n\n* * *\n\nc", ["a\nb", "c"]),
        ("paragraphs", "a\nb\n\n", ["a", "b"]),
        ("words:2", "a b\nc\nd e", ["a b", "c\nd", "e"]),
        ("words:2", "我喜欢猫", ["我喜", "欢猫"]),
        ("marker:***", "***\na\n***\nb***c", ["a", "b", "c"]),
        ("marker:(a+)+:", "x(a+)+:aaa", ["x", "aaa"]),
    ],
)
def test_other_ways(split, text, texts):
    assert read("a.txt", text, split=split).texts == texts


def test_rows_split_with_their_metadata():
    corpus = read("a.csv", "id,who,text\nx,Al,a b c\ny,Bo,d", split="words:2")
    assert documents(corpus) == {"x 1": "a b", "x 2": "c", "y": "d"}
    assert list(corpus.column("who")) == ["Al", "Al", "Bo"]


@pytest.mark.parametrize("split", ["words", "words:0", "words:-1", "words:²", "marker:", "none:1", "lines", None])
def test_unknown_ways_are_refused(split):
    with pytest.raises(SimcoreError, match="words:500"):
        read("a.txt", "words", split=split)


BOOK = """The Project Gutenberg EBook of Songs

*** START OF THIS PROJECT GUTENBERG EBOOK SONGS OF
A LONG TITLE ***

Produced by Some Volunteers

I

one

II

two

End of the Project Gutenberg EBook of Songs, by
A. Poet

***END OF THE PROJECT GUTENBERG EBOOK SONGS***

Section 1. Terms

Section 2. Mission"""


def test_a_gutenberg_book_loses_its_licence():
    assert read("a.txt", BOOK, split="none").texts == ["I\n\none\n\nII\n\ntwo"]
    page = "".join(f"<h2>{part}</h2>" if part[0] in "IS" else f"<p>{part}</p>" for part in BOOK.split("\n\n"))
    for corpus in (read("a.txt", BOOK), read("a.html", page)):
        assert documents(corpus) == {"I": "one", "II": "two"}
        assert "licence" in notes(corpus)


def test_a_mention_of_gutenberg_loses_nothing():
    text = 'Books open with "*** START OF THE PROJECT GUTENBERG EBOOK X ***".\nEnd of Project Gutenberg talk.'
    assert read("a.txt", text).texts == [text]


LINES = ["I", "II", "1", "2", "Chapter 1", "Chapter 2", "BOOK I", "BOOK II", "# A", "## B", "#", "***", "", " ", "zz"]
TEXTS = st.lists(st.sampled_from([*LINES, "  zz zz", "zz."]), max_size=25).map(lambda rows: "\n".join([*rows, "zz"]))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(TEXTS, st.sampled_from(["paragraphs", "words:1", "words:3", "marker:*"]))
def test_cutting_keeps_every_word_in_order(text, split):
    def words(text):
        return [word for word in text.split() if word.strip("#*")]

    assert words(" ".join(read("a.txt", text, split=split).texts)) == words(text)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(TEXTS, st.sampled_from(["a.txt", "a.md"]))
def test_headings_lose_only_what_the_notes_name(text, name):
    corpus = read(name, text)
    assert " ".join(corpus.texts).count("zz") == text.count("zz") or "front matter" in notes(corpus)
    assert corpus.texts[-1].endswith("zz")
