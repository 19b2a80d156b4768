"""Reading a project's files another way keeps the user's edits, or says which it cannot."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore import editing, load
from simcore.corpus import Trace
from simcore.editing.originals import contents_of_paths, contents_of_uploads
from simcore.editing.rereading import reread
from simcore.loading import Upload
from tests.loading.sample_files import xlsx


def paragraph(chapter, number):
    return " ".join(f"word{chapter}x{number}x{place}" for place in range(12)) + "."


BOOK = "\n\n".join(f"Chapter {n}\n\n{paragraph(n, 1)}\n\n{paragraph(n, 2)}" for n in (1, 2, 3))
BOOKS = [Upload("Emma.txt", BOOK.encode())]
ROWS = [["id", "likes", "hates"], ["a", "old trees", "new gates"], ["b", "", "cold tea"], ["c", "red wine", "wet dogs"]]
SURVEY = [Upload("park.xlsx", xlsx(May=ROWS, June=[ROWS[0], ["d", "blue sky", "loud cars"]]))]
WAYS = ["none", "headings", "paragraphs", "words:20"]


def project(uploads, **keywords):
    return contents_of_uploads(load(uploads, **keywords), uploads, keywords, "key").corpus


def again(corpus, uploads, old, new):
    return reread(corpus, "key", load(uploads, **old), load(uploads, **new))


def resplit(corpus, old, new):
    return again(corpus, BOOKS, {"split": old}, {"split": new})


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.sampled_from(WAYS), st.sampled_from(WAYS), st.integers(1, 3), st.integers(0, 10))
def test_a_correction_is_kept_or_its_loss_is_told(old, new, chapter, place):
    corpus = project(BOOKS, split=old)
    word = f"word{chapter}x2x{place} "
    [(document, text)] = [pair for pair in zip(corpus.ids, corpus.texts, strict=True) if word in pair[1] + " "]
    corpus = editing.correct(corpus, document, (text + " ").replace(word, "mended ").strip())
    corpus = editing.set_metadata(corpus, "author", dict.fromkeys(corpus.ids, "JA"))
    result = resplit(corpus, old, new)
    assert result.losses == []
    expected = [(text + " ").replace(word, "mended ").strip() for text in load(BOOKS, split=new).texts]
    assert result.corpus.texts == expected
    assert set(result.corpus.column("author")) == {"JA"}


def test_a_finer_split_hands_down_values_and_removals():
    corpus = editing.set_metadata(project(BOOKS), "mood", {"Chapter 1": "sad", "Chapter 3": "glad"})
    result = resplit(editing.remove(corpus, "Chapter 2"), "auto", "paragraphs")
    moods = dict(zip(result.corpus.texts, result.corpus.column("mood"), strict=True))
    assert [moods.get(paragraph(chapter, 2)) for chapter in (1, 2, 3)] == ["sad", None, "glad"]
    assert result.losses == []
    assert result.corpus.texts[result.corpus.position(editing.current_id(result.corpus, "Chapter 3"))] == paragraph(
        3, 1
    )


def test_a_coarser_split_says_what_it_loses():
    corpus = editing.set_metadata(project(BOOKS), "mood", {"Chapter 1": "sad"})
    corpus = editing.remove(editing.rename(corpus, "Chapter 3", "End"), "Chapter 2")
    assert resplit(corpus, "auto", "none").losses == [
        'The names that you gave to 1 document would be lost: "End".',
        'The values that you gave in the column "mood" to 1 document would be lost: "Chapter 1".',
        'The text of 1 document that you took out comes back: "Chapter 2".',
    ]


def test_another_text_column_keeps_each_row_s_edits():
    old = {"text_column": "likes", "sheet": "May"}
    corpus = editing.set_metadata(editing.rename(project(SURVEY, **old), "c", "Cy"), "mark", {"a": "7", "Cy": "9"})
    result = again(editing.correct(corpus, "a", "older trees"), SURVEY, old, {"text_column": "hates"})
    assert result.corpus.ids == ["a", "b", "Cy", "d"]
    assert result.corpus.column("mark").tolist() == ["7", "", "9", ""]
    assert list(result.corpus.metadata) == ["mark", "likes", "sheet"]
    assert result.losses == ['Your corrections to 1 document would be lost: "a".']


def test_another_sheet_s_rows_are_other_rows():
    old = {"text_column": "likes", "sheet": "May"}
    corpus = editing.set_metadata(project(SURVEY, **old), "mark", {"c": "9"})
    result = again(corpus, SURVEY, old, old | {"sheet": "June"})
    assert result.corpus.column("mark").tolist() == [""]
    assert len(result.losses) == 1


def test_other_uploads_and_replaced_files_stay_as_they_are():
    uploads = [*BOOKS, Upload("Ann.txt", b"first\n\ndraft")]
    later = project([Upload("Ann.txt", b"second\n\ndraft")]).with_trace(Trace.IMPORT, "later")
    corpus = project(uploads)
    corpus = editing.add(corpus, later, replacing=editing.clashes(corpus, later))
    result = again(corpus, uploads, {}, {"split": "headings"})
    assert result.corpus.ids == ["Ann", "Emma Chapter 1", "Emma Chapter 2", "Emma Chapter 3"]
    assert result.corpus.texts[0] == "second\n\ndraft"
    assert result.corpus.column("source").tolist() == ["added", "original", "original", "original"]
    assert result.losses == []


@pytest.mark.parametrize("split", ["auto", "paragraphs"])
def test_a_folder_s_originals_give_its_documents(tmp_path, split):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "Emma.txt").write_text(BOOK)
    (tmp_path / "m.csv").write_text("file,author\nEmma,JA")
    keywords = {"metadata": str(tmp_path / "m.csv"), "split": split}
    corpus = load(tmp_path, **keywords)
    contents = contents_of_paths(corpus, [str(tmp_path)], keywords)
    [(key, files)] = contents.originals.items()
    uploads = [Upload(*file) for file in files]
    result = reread(contents.corpus, key, load(uploads, **contents.imports[key]), load(uploads, split="none"))
    assert (result.corpus.ids, list(result.corpus.column("author")), result.losses) == (["Emma"], ["JA"], [])
