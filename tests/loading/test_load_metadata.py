"""Metadata from a table, and from the names of files."""

import unicodedata

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore import SimcoreError, load, sonnets
from simcore.cli import main
from simcore.loading import Upload
from simcore.loading.metadata.file_names import suggested_pattern
from tests.loading.sample_files import xlsx, zipped

BOOK = "\n\n".join(f"Chapter {number}\n\nOn day {number} it rained." for number in (1, 2, 3))


def files(*names):
    return [Upload(name, f"The text of {name}".encode()) for name in names]


def table(text):
    return Upload("authors.csv", text.encode())


def values(corpus, column="author"):
    return dict(zip(corpus.ids, corpus.column(column), strict=True))


@pytest.mark.parametrize(
    "key",
    [
        *("Zoë Lee", "Zoë Lee.txt", "ZOË LEE.TXT", " zoë  lee ", "Zoë_Lee.docx", "Zoë\u00a0Lee"),
        *(unicodedata.normalize("NFD", "Zoë Lee"), r"C:\Essays\Zoë Lee.txt", "./essays/zoë lee.txt"),
    ],
)
def test_a_key_is_forgiven_its_spelling(key):
    corpus = load(files("Ann.txt", "Zoë Lee.txt"), metadata=table(f"author,essay\nZ,{key}\nA,Ann"))
    assert corpus.metadata.to_dict("list") == {"author": ["A", "Z"]}


def test_rows_and_documents_without_a_partner_are_named():
    corpus = load(files("Ann.txt", "Bob.txt"), metadata=table("file,author\nAnn,A\nBobb,B"))
    assert values(corpus) == {"Ann": "A", "Bob": ""}
    assert 'Found no document for 1 row of authors.csv: "Bobb".' in corpus.notes
    assert 'Found no row in authors.csv for 1 document: "Bob".' in corpus.notes


def test_chapters_get_their_book_s_row_unless_they_have_their_own():
    rows = "id,author,year\nChapter 2,Another,\nemma,Austen,1815"
    corpus = load(Upload("Emma.txt", BOOK.encode()), metadata=table(rows))
    assert corpus.metadata.to_dict("list") == {"author": ["Austen", "Another", "Austen"], "year": ["1815"] * 3}


def test_the_pieces_of_a_row_get_its_metadata():
    texts = pd.DataFrame({"id": ["a", "b"], "text": ["one two", "three"]})
    corpus = load(texts, split="words:1", metadata=table("id,author\nb,B\na,A"))
    assert values(corpus) == {"a 1": "A", "a 2": "A", "b": "B"}


@pytest.mark.parametrize("inside", ["folder", "zip", "list"])
def test_the_table_is_no_document(tmp_path, inside):
    contents = {"Emma.txt": BOOK, "authors.csv": "file,author\nEmma.txt,Jane Austen of Steventon"}
    folder = tmp_path / "books"
    folder.mkdir()
    for name, text in contents.items():
        (folder / name).write_text(text)
    source = {"folder": folder, "zip": Upload("books.zip", zipped(contents)), "list": list(folder.iterdir())}[inside]
    assert load(source, metadata=folder / "authors.csv").ids == ["Chapter 1", "Chapter 2", "Chapter 3"]


@pytest.mark.parametrize(
    "metadata",
    [
        pd.DataFrame({"author": ["B", "A"]}, index=["bob", "ann"]),
        pd.DataFrame({"n": [1, 2], "file": ["bob", "ann"], "author": ["B", "A"]}),
        Upload("m.json", b'[{"file": "bob", "author": "B"}, {"file": "ann", "author": "A"}]'),
        Upload("m.csv", "Class list\n\nSchüler;author\nbob;B\n\nann;A \nann;A".encode("utf-16")),
        Upload("m.xlsx", xlsx(One=[["file", "author"], ["ann", "A"]], Two=[["author", "file"], ["B", "bob"]])),
        Upload(
            "m.xlsx",
            xlsx(Texts=[["text"], ["Some words here"]], Metadata=[["file", "author"], ["ann", "A"], ["bob", "B"]]),
        ),
    ],
)
def test_any_table_serves(metadata):
    assert values(load(files("Ann.txt", "Bob.txt"), metadata=metadata)) == {"Ann": "A", "Bob": "B"}


def test_a_first_row_that_names_a_document_is_no_header():
    corpus = load(files("Ann.txt", "Bob.txt"), metadata=table("Ann.txt,Austen\nBob.txt,Brontë"))
    assert values(corpus, "column 2") == {"Ann": "Austen", "Bob": "Brontë"}


def test_a_column_may_share_its_name_with_a_document():
    corpus = load(files("Ann.txt", "author.txt"), metadata=table("essay,author\nAnn,A"))
    assert values(corpus) == {"Ann": "A", "author": ""}


def test_numbers_are_matched_as_a_spreadsheet_leaves_them():
    frame = pd.DataFrame({"id": [7.0, 12.0], "author": ["A", "B"]})
    assert values(load(files("007.txt", "012.txt"), metadata=frame)) == {"007": "A", "012": "B"}


def test_a_running_number_is_not_taken_for_the_key():
    corpus = load(sonnets(), metadata=table("row,sonnet,theme\n1,18,summer\n2,73,autumn\n3,999,none"))
    assert corpus.column("theme")[[0, 17, 72]].tolist() == ["", "summer", "autumn"]
    unnamed = table("row,poem,theme\n1,18,summer\n2,73,autumn\n3,999,none")
    with pytest.raises(SimcoreError, match=r'"row", "poem" .* disagree.*--metadata-key'):
        load(sonnets(), metadata=unnamed)
    assert load(sonnets(), metadata=unnamed, metadata_key="Poem").column("theme")[17] == "summer"


def test_names_that_differ_only_in_what_is_forgiven_stay_apart():
    uploads = files("a/Ann.txt", "b/Ann.txt", "bob.txt", "Bob.txt")
    corpus = load(uploads, metadata=table("file,author\na/ann,1\nb\\Ann.txt,2\nbob.txt,3\nBob,4"))
    assert values(corpus) == {"a/Ann": "1", "b/Ann": "2", "bob": "3", "Bob": "4"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("file,author\nann,A", 'could mean 2 different documents or files: "a/Ann.txt", "b/Ann.txt"'),
        ("file,author\nBob,A\nbob.txt,B", 'Two rows of authors.csv .* "Bob" and "bob.txt", and "author" has "A"'),
        ("file,author\nCy,C", 'No row of authors.csv names a document. Its column "file" has "Cy"'),
        ("file\nBob", "has no column but"),
        ("", "Cannot read the metadata in authors.csv: empty"),
    ],
)
def test_a_table_that_cannot_be_matched_says_why(rows, cause):
    with pytest.raises(SimcoreError, match=cause):
        load(files("a/Ann.txt", "b/Ann.txt", "Bob.txt"), metadata=table(rows))


def test_a_column_that_is_there_is_filled_in():
    texts = pd.DataFrame({"id": ["a", "b", "c"], "text": ["x", "y", "z"], "author": ["A", "B", ""]})
    corpus = load(texts, metadata=table("id,Author\na,\nb,New\nc,C"))
    assert corpus.metadata.to_dict("list") == {"author": ["A", "New", "C"]}
    assert corpus.notes[-1] == 'Replaced 1 earlier value in the column "author".'


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.permutations(["Ann", "Bob", "Cy", "Di 2", "Émile"]), st.sampled_from([str.upper, str.lower, "{}.pdf".format]))
def test_the_order_of_the_rows_does_not_matter(names, respelt):
    frame = pd.DataFrame({"who": map(respelt, names), "author": [f"by {name}" for name in names]})
    corpus = load(files(*(f"{name}.txt" for name in names)), metadata=frame)
    assert values(corpus) == {name: f"by {name}" for name in names}


@pytest.mark.parametrize(
    ("pattern", "name", "expected"),
    [
        ("author_title_year", "Austen_Emma_1815", ["Austen", "Emma", "1815"]),
        ("author_title_year", "Austen_Pride_and_Prejudice_1813", ["Austen", "Pride and Prejudice", "1813"]),
        ("author - title.txt", "Burne-Jones - Life - A Sketch", ["Burne-Jones", "Life - A Sketch"]),
        ("student_*", "lee_4411_final_v2", ["lee"]),
        ("*_week-class", "essay_3-B", ["3", "B"]),
    ],
)
def test_a_name_gives_its_parts(pattern, name, expected):
    assert load(files(f"{name}.txt"), name_pattern=pattern).metadata.iloc[0].tolist() == expected


def test_a_name_that_does_not_fit_gives_nothing():
    uploads = files("Austen_Emma_1815.txt", "Eliot_Silas_Marner.txt", "notes.txt", "De_Quincey_Opium_1821.txt")
    corpus = load(uploads, name_pattern="author_work_year")
    assert corpus.column("author").tolist() == ["Austen", "", "", ""]
    assert corpus.notes[-1].startswith('Took nothing from 3 names with other parts: "De_Quincey_Opium_1821"')
    for pattern in ("author-title", "author_author", "{author}_{title}", ""):
        with pytest.raises(SimcoreError, match="pattern"):
            load(uploads, name_pattern=pattern)


def test_a_pattern_is_suggested():
    assert suggested_pattern(["Austen_Emma_1815", "Eliot_Romola_1863", "notes"]) == "author_title_year"
    assert suggested_pattern(["Ann - Essay", "Bob - Poem"]) == "part1 - part2"
    assert suggested_pattern(["Ann", "Bob"]) == ""


def test_the_flags(tmp_path, capsys):
    for name in ("Austen_Emma_1815", "Austen_Persuasion_1817", "Eliot_Romola_1863"):
        (tmp_path / f"{name}.txt").write_text("the same words")
    (tmp_path / "m.csv").write_text("book,kind\nausten emma 1815,x\neliot romola 1863,x\nausten persuasion 1817,y")
    flags = ["--metadata", str(tmp_path / "m.csv"), "--metadata-key", "book", "--name-pattern", "author_title_year"]
    assert main(["pairs", str(tmp_path), *flags, "--across", "author", "--only", "kind=x", "--format", "csv"]) == 0
    _, pair = capsys.readouterr().out.splitlines()
    assert pair.startswith("Austen_Emma_1815,Eliot_Romola_1863")
