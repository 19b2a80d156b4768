"""Files, folders and zips: encodings, order, ids, the report, and adding to a corpus."""

import os
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from sample_files import documents, notes, read, upload, zipped

from simcore import SimcoreError, sonnets
from simcore.loading import load
from simcore.runtime import progress

VERSE = "Il était très tôt,\nl’été s’en va déjà."


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "UTF-8"), ("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("cp1252", "Windows-1252")],
)
def test_encodings_and_line_ends_give_one_text(encoding, shown, end):
    corpus = read("a.txt", VERSE.replace("\n", end).encode(encoding))
    assert corpus.texts == [VERSE]
    assert f"Read a.txt as {shown}." in notes(corpus)


def test_an_accent_far_into_a_file_decides_the_encoding():
    assert read("a.txt", "word " * 60_000 + "très").texts[0].endswith("très")


def test_a_named_encoding_is_used():
    assert read("a.txt", "žluťoučký".encode("cp1250"), encoding="cp1250").texts == ["žluťoučký"]
    with pytest.raises(SimcoreError, match=r"a\.txt: not valid UTF-8.*--encoding"):
        read("a.txt", "très".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "punycode", "", 8])
def test_unknown_encodings_are_refused(encoding):
    with pytest.raises(SimcoreError, match="There is no encoding"):
        read("a.txt", "words", encoding=encoding)


@pytest.mark.parametrize("kind", ["folder", "zip", "uploads"])
def test_files_come_in_natural_order(kind, tmp_path):
    files = {"10.txt": "ten", "1.txt": "one", "2.txt": "two"}
    source = {
        "folder": write(tmp_path, files),
        "zip": upload("all.zip", zipped(files)),
        "uploads": [upload(*pair) for pair in files.items()],
    }[kind]
    corpus = load(source)
    assert (corpus.ids, corpus.texts) == (["1", "2", "10"], ["one", "two", "ten"])
    assert list(corpus.metadata.index) == corpus.ids
    assert (corpus.metadata.index.name, list(corpus.metadata)) == ("id", [])


def test_files_with_one_name_are_all_kept(tmp_path):
    files = {"a/x.txt": "one", "b/x.md": "two", "b/x.txt": "three", "b/y.txt": "four"}
    corpus = load(str(write(tmp_path, files)))
    assert documents(corpus) == {"a/x": "one", "b/x.md": "two", "b/x.txt": "three", "y": "four"}
    assert list(corpus.column("folder")) == ["a", "b", "b", "b"]
    assert load([tmp_path / "b/x.txt", tmp_path / "a/x.txt"]).ids == ["b/x", "a/x"]
    assert load([upload("x.txt", "one"), upload("x.txt", "two")]).ids == ["x", "x (2)"]


def test_a_zip_from_a_mac_gives_only_its_documents():
    files = {"w/p/a.txt": "one", "w/q/b.txt": "two", "__MACOSX/w/p/._a.txt": "junk", "w/.DS_Store": "junk"}
    corpus = read("w.zip", zipped(files))
    assert documents(corpus) == {"a": "one", "b": "two"}
    assert list(corpus.column("folder")) == ["p", "q"]
    assert ".DS_Store" in notes(corpus)


def test_zip_names_in_unflagged_decomposed_utf8():
    data = zipped({"eXX.txt": "one", "b.txt": "two"}).replace(b"eXX", "e\u0301".encode())
    assert set(read("a.zip", data).ids) == {"é", "b"}


def test_bad_files_are_named_and_the_rest_loaded():
    files = {
        "good.txt": "one",
        "inner.zip": zipped({"deep.txt": "two"}),
        "empty.txt": "",
        "marks.txt": "... !? _",
        "binary.txt": bytes(range(256)),
        "photo.jpg": "x",
        "old.doc": "x",
        **{f"broken.{suffix}": "{<nonsense" for suffix in ("zip", "docx", "xlsx", "pdf", "xml", "json", "jsonl")},
    }
    corpus = read("all.zip", zipped(files))
    assert documents(corpus) == {"good": "one", "deep": "two"}
    skipped = " ".join(note for note in corpus.notes if note.startswith("Skipped"))
    assert [name for name in files if name not in skipped] == ["good.txt", "inner.zip"]


def test_a_corrupt_entry_leaves_the_others():
    data = zipped({"a.txt": "first", "b.txt": "second"}, zipfile.ZIP_STORED).replace(b"first", b"f1rst")
    corpus = read("x.zip", data)
    assert corpus.ids == ["b"]
    assert "Skipped x.zip/a.txt: damaged" in notes(corpus)


def test_the_report_is_short_but_names_every_skipped_file():
    files = {f"{n}.txt": "the same" for n in range(500)} | {f"{n}.png": "x" for n in range(120)}
    corpus = read("many.zip", zipped(files))
    assert len(corpus) == 500
    assert len(corpus.notes) < 10
    assert all(f"/{n}.png" in notes(corpus) for n in range(120))
    assert 'Kept 499 duplicates of an earlier text: "1" (same as "0")' in notes(corpus)


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and links")
def test_pipes_and_links_in_a_folder_do_not_hang(tmp_path):
    os.mkfifo(write(tmp_path, {"a.txt": "one"}) / "pipe.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    corpus = load(tmp_path)
    assert corpus.ids == ["a"]
    assert "pipe.txt: a pipe" in notes(corpus)
    assert "loop: a link" in notes(corpus)


def test_an_upload_never_names_a_path(tmp_path):
    secret = write(tmp_path, {"secret.txt": "classified"}) / "secret.txt"
    assert read(str(secret), str(secret)).texts == [str(secret)]
    assert read("x.zip", zipped({f"../..{tmp_path.as_posix()}/new.txt": "words"})).ids == ["new"]
    assert list(tmp_path.iterdir()) == [secret]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no-such-file.txt", "no file or folder"),
        ("no-such-folder.v2", "no file or folder"),
        ("a long text " * 100, "no file or folder"),
        ("nul\0.txt", "no file or folder"),
        ("", "Give the path"),
        (None, "Give the path"),
        ({"a": "text"}, "from_texts"),
        ([], "no files"),
        (upload("a.txt", " \n"), "a.txt: empty"),
        (upload("a.numbers", "x"), "as XLSX"),
    ],
    ids=range(10),
)
def test_nothing_to_load_says_why(source, message):
    with pytest.raises(SimcoreError, match=message):
        load(source)


def test_adding_to_the_sonnets_twice():
    once = read("18.txt", "my poem", add_to=sonnets())
    assert once.ids == [*sonnets().ids, "18 (2)"]
    assert once.noun == "document"
    assert list(once.column("group")) == [*sonnets().column("group"), ""]
    twice = read("b.csv", "text,source\nmore words,web", add_to=once)
    assert list(twice.column("source")) == ["sonnets"] * 154 + ["added", "added 2"]
    assert twice.column("source (2)")[-1] == "web"
    assert list(twice.metadata.index) == twice.ids


def test_adding_keeps_a_source_column_of_the_users():
    first = load(pd.DataFrame({"text": ["one"], "source": ["web"]}))
    corpus = read("c.txt", "three", add_to=read("b.txt", "two", add_to=first))
    assert corpus.metadata.to_dict("list") == {
        "source": ["web", "", ""],
        "source (2)": ["original", "added", "added 2"],
    }
    assert list(first.metadata) == ["source"]


def test_progress_is_reported_and_can_cancel():
    files = [upload(f"{n}.txt", "words") for n in range(4)]
    seen = []
    with progress.listening(lambda task, done: seen.append(done)):
        load(files)
    assert seen == [0.25, 0.5, 0.75, 1]
    with progress.listening(lambda task, done: 1 / 0), pytest.raises(ZeroDivisionError):
        load(files)


def test_format_libraries_wait_until_needed():
    code = (
        "import sys; from simcore.loading import Upload, load; load(Upload('a.csv', b'text\\nwords'));"
        "sys.exit(bool({'lxml', 'pypdfium2', 'python_calamine', 'markdown_it'} & set(sys.modules)))"
    )
    subprocess.run(
        [sys.executable, "-c", code], check=True, env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    )


BOOK = "\n\n".join(f"Chapter {n}\n\nWhat happened on day {n}." for n in (1, 2, 3))


@pytest.mark.parametrize("other", [("cover.png", b"\x89PNG"), ("a.pdf", "damaged"), ("a.txt", "..."), ("a.csv", " ")])
def test_a_skipped_file_does_not_change_how_a_book_is_cut(other):
    corpus = load([upload("book.txt", BOOK), upload(*other)])
    assert documents(corpus) == documents(read("book.txt", BOOK))
    assert len(corpus) == 3


def test_an_added_book_is_cut_as_it_is_alone():
    assert read("book.txt", BOOK, add_to=sonnets()).texts[154:] == read("book.txt", BOOK).texts


def test_books_kept_whole_are_reported():
    corpus = load([upload("a.txt", BOOK), upload("b.txt", BOOK)])
    assert corpus.ids == ["a", "b"]
    assert 'Did not split any file, as there are several. To split them, give split="headings"' in notes(corpus)


def test_an_unknown_kind_is_read_only_by_its_path(tmp_path):
    assert load(write(tmp_path, {"a.log": "words"}) / "a.log").texts == ["words"]
    assert load([upload("a.log", "words"), upload("b.txt", "more")]).ids == ["b"]


def test_the_report_opens_with_what_was_left_out():
    files = {
        "a.txt": "one",
        "marks.txt": "?!",
        "bad.xlsx": zipped({"a.xml": "x"}),
        "n.csv": "1,2\n3,4",
        ".DS_Store": "x",
    }
    for earlier in (None, read("first.txt", "words")):
        corpus = read("all.zip", zipped(files), add_to=earlier)
        assert corpus.notes[0].startswith("3 of 4 files were left out.")
        said_to_be_read = " ".join(note for note in corpus.notes if not note.startswith("Skipped"))
        assert [name for name in files if name in said_to_be_read] == ["a.txt"]


def test_an_encoding_for_one_file_leaves_the_others():
    files = zipped({"pl/a.txt": "żółć".encode("cp1250"), "b.txt": "déjà", "c.csv": "text\nчай".encode("koi8-r")})
    corpus = read("all.zip", files, encoding={"a.txt": "cp1250", "all.zip/c.csv": "koi8-r"})
    assert corpus.texts == ["déjà", "чай", "żółć"]
    with pytest.raises(SimcoreError, match=r'no file "d\.txt"'):
        read("all.zip", files, encoding={"d.txt": "cp1250"})


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["予定表", "ソフトの感想", "十月の作文"]),
        ("cp866", ["Сочинение", "Отчёт о работе"]),
        ("gbk", ["我的作文", "读书报告"]),
        ("cp850", ["Müller Aufsatz", "Résumé"]),
        ("cp850", ["café"]),
    ],
)
def test_zip_names_in_the_encodings_of_windows(encoding, names):
    stand_ins = {name: "QXZ"[n] * len(name.encode(encoding)) for n, name in enumerate(names)}
    data = zipped({f"{stand_in}.txt": "words" for stand_in in stand_ins.values()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    assert sorted(read("a.zip", data).ids) == sorted(names)


def test_documents_with_disguised_letters_are_named():
    corpus = load([upload("a.txt", "plain words"), upload("b.txt", "hid\u200bden"), upload("c.txt", "c\u043epied")])
    assert 'hidden characters inside the words of 1 document: "b"' in notes(corpus)
    assert 'another alphabet inside the words of 1 document: "c"' in notes(corpus)


@pytest.mark.parametrize("rows", [1, 30_000])
def test_a_table_is_taken_for_utf8_only_if_all_of_it_is(rows):
    text = "text\n" + "words\n" * rows + "Il était très tôt, l’été déjà là"
    assert "as UTF-8" in notes(read("t.csv", text))
    assert "as Windows-125" in notes(read("t.csv", text.encode("cp1252")))
