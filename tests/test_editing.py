"""Edits from a corpus to a corpus."""

import doctest

import pandas as pd
import pytest

import simcore
from simcore import SimcoreError, editing, load, sonnets
from simcore.loading import Upload

BOOK = "\n\n".join(f"Chapter {number}\n\nOn day {number} it rained." for number in (1, 2, 3))


def read(split="auto", **texts):
    uploads = [Upload(name.replace("__", "/").replace("_", "."), text.encode()) for name, text in texts.items()]
    return load(uploads, split=split)


def replaced(corpus, added):
    return editing.add(corpus, added, replacing=editing.clashes(corpus, added))


@pytest.fixture
def essays():
    corpus = read(Ann_txt="red roses", Bob_txt="white wine", Cy_txt="blue sky")
    return editing.set_metadata(corpus, "class", {"Ann": "A", "Bob": "B"})


@pytest.mark.parametrize("name", sorted(set(editing.__all__) - {"Clash"}))
def test_each_edit_s_help_has_an_example_that_holds(name):
    names = vars(editing) | {"simcore": simcore, "pd": pd}
    [example] = doctest.DocTestFinder().find(getattr(editing, name), globs=names)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_a_poem_leaves_the_sonnets_sonnets():
    both = editing.add(sonnets(), read(**{"200_txt": "my poem"}))
    assert [both.name("18"), both.name("200")] == ["Sonnet 18", "Document 200"]
    assert both.description == "Shakespeare’s 154 sonnets and 1 other document"
    assert editing.remove(both, "200").noun == "sonnet"
    assert editing.remove(both, "1").description == "153 of Shakespeare’s sonnets and 1 other document"


def test_each_addition_has_its_own_label(essays):
    corpus = editing.add(editing.add(essays, read(Di_txt="one")), read(Ed_txt="two"))
    corpus = editing.rename_column(editing.remove(corpus, ["Ann", "Di"]), "source", "week")
    corpus = editing.add(editing.add(corpus, read(Flo_txt="three")), read(Gus_txt="four"), label="May")
    assert corpus.column("week").tolist() == ["original", "original", "added 2", "added 3", "May"]


def test_a_resubmitted_essay_takes_the_old_one_s_place(essays):
    corpus = replaced(editing.rename(essays, "Bob", "Robert"), read(BOB_md="new words", Di_txt="green"))
    assert corpus.ids == ["Ann", "Robert", "Cy", "Di"]
    assert corpus.texts[1] == "new words"
    assert corpus.metadata.to_dict("list") == {"class": ["A", "B", "", ""], "source": ["original", "added"] * 2}
    assert editing.current_id(corpus, "Bob") == "Robert"


def test_both_can_be_kept(essays):
    twice = editing.add(essays, read(Bob_txt="white wine"))
    assert twice.ids == ["Ann", "Bob", "Cy", "Bob (2)"]
    assert 'Kept 1 duplicate of an earlier text: "Bob (2)" (same as "Bob").' in twice.notes
    assert [clash.old for clash in editing.clashes(twice, read(Bob_txt="third"))] == [("Bob (2)",)]


def test_a_split_file_is_replaced_whole():
    book = editing.set_metadata(read(Emma_txt=BOOK), "note", {"Chapter 2": "good"})
    corpus = editing.add(editing.set_metadata(book, "author", dict.fromkeys(book.ids, "JA")), read(Ann_txt="red"))
    corpus = replaced(corpus, read(Emma_txt=BOOK.replace("rained", "snowed").replace("Chapter 3", "Chapter 4")))
    assert corpus.ids == ["Chapter 1", "Chapter 2", "Chapter 4", "Ann"]
    assert corpus.column("note").tolist() == ["", "good", "", ""]
    assert corpus.column("author").tolist() == ["JA", "JA", "JA", ""]
    assert replaced(book, read(Emma_txt="One line")).ids == ["Emma"]


def test_metadata_follows_the_text_when_rows_move():
    answers = editing.set_metadata(read(a_csv="text\nred roses\nwhite wine"), "mark", {"1": "7", "2": "9"})
    corpus = replaced(answers, read(a_csv="text\nblue sky\nred roses\nwhite wines"))
    assert corpus.column("mark").tolist() == ["", "7", ""]


def test_files_of_one_name_are_paired_by_their_folders():
    corpus = replaced(read(a__x_txt="one", b__x_txt="two"), read(all__a__x_txt="three"))
    assert dict(zip(corpus.ids, corpus.texts, strict=True)) == {"a/x": "three", "b/x": "two"}


def test_one_document_is_replaced_by_a_file_of_another_name(essays):
    corpus = editing.replace(essays, "Ann", read(final_txt="pink"))
    assert (corpus.ids[0], corpus.texts[0], corpus.column("class")[0]) == ("Ann", "pink", "A")


def test_old_ids_lead_to_the_document(essays):
    corpus = editing.remove(editing.rename(editing.rename(essays, "Ann", "Anne"), "Anne", " Anna\nLee "), "Bob")
    assert [editing.current_id(corpus, name) for name in ("Ann", "Anne", "Bob")] == ["Anna Lee", "Anna Lee", None]
    assert essays.ids == ["Ann", "Bob", "Cy"]


def test_pieces_have_their_document_s_metadata(essays):
    corpus = editing.split(editing.correct(essays, "Bob", "wine"), "words:1")
    assert corpus.ids == ["Ann 1", "Ann 2", "Bob", "Cy 1", "Cy 2"]
    assert corpus.column("class").tolist() == ["A", "A", "B", "", ""]
    assert editing.current_id(corpus, "Cy") == "Cy 1"


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        (editing.rename, ("Ann", "Bob"), "Another document"),
        (editing.rename, ("Ann", " "), "needs a name"),
        (editing.remove, (["Ann", "Bob", "Cy"],), "no document"),
        (editing.remove, ("Di",), "There is no document 'Di'"),
        (editing.correct, ("Ann", "…"), "letters or digits"),
        (editing.set_metadata, ("Class", {}), "already"),
        (editing.rename_column, ("class", "ID"), "already"),
        (editing.remove_column, ("year",), "no metadata column"),
        (editing.add, ("more.txt",), "simcore.load"),
    ],
)
def test_refusals(essays, edit, arguments, message):
    with pytest.raises(SimcoreError, match=message):
        edit(essays, *arguments)


def test_the_notes_forget_a_document_that_is_renamed_or_removed(tmp_path):
    for name, text in {"Ann": "red rose", "Bob": "red rose", "Cy": "café noir", "Di": ""}.items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    corpus = simcore.load(tmp_path)
    assert all(name in " ".join(corpus.notes) for name in ("Ann", "Bob", "Cy", "Di"))

    notes = " ".join(editing.remove(editing.rename(corpus, "Ann", "Student 1"), "Cy").notes)
    assert "Ann" not in notes and "Cy" not in notes and "Di.txt: empty" in notes
