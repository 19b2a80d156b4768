"""The portable file: what it keeps, and what it refuses."""

import io
import json
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore import Corpus, SimcoreError
from simcore.cli import main
from simcore.loading import Upload
from simcore.projects import file

# Written by the first release that had the format. Never write it again.
FORMAT_1 = Path(__file__).with_name("format-1.simcore")
HEADER = {"format": "simcore", "version": 1, "documents": 2}
LINES = b'{"id": "a", "text": "red rose"}\n{"id": "b", "text": "red wine"}\n'

texts = st.text() | st.sampled_from(["", " ", "nan", "null", "007", "a\r\nb", "\u2028", "\0", "\ufeffx", "PK\x01\x02"])
moments = st.datetimes(pd.Timestamp("1900").to_pydatetime(), pd.Timestamp("2100").to_pydatetime())
CELLS = {
    "str": texts | st.none(),
    "string": texts | st.none(),
    "category": st.sampled_from(["x", "y", "", None]),
    "int64": st.integers(-(2**63), 2**63 - 1),
    "Int64": st.integers(-(2**63), 2**63 - 1) | st.none(),
    "uint8": st.integers(0, 255),
    "float64": st.floats(),
    "float32": st.floats(width=32),
    "Float64": st.floats(allow_nan=False) | st.none(),
    "bool": st.booleans(),
    "boolean": st.booleans() | st.none(),
    "datetime64[us]": moments | st.none(),
    "datetime64[ns, UTC]": moments | st.none(),
    "object": texts | st.integers() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.none(),
}


@st.composite
def corpora(draw):
    ids = draw(st.lists(texts, min_size=1, max_size=4, unique=True))

    def column(cells):
        return draw(st.lists(cells, min_size=len(ids), max_size=len(ids)))

    metadata = pd.DataFrame(index=range(len(ids)))
    for name in draw(st.lists(texts | st.sampled_from(["id", "text", "3"]), max_size=4, unique=True)):
        kind = draw(st.sampled_from(list(CELLS)))
        metadata[name] = pd.Series(column(CELLS[kind]), dtype=kind)
    provenance = pd.DataFrame({"file": column(texts)}, dtype="str")
    bodies = column(texts)
    noun = draw(st.sampled_from(["document", "sonnet", "short story", "कविता"]))
    return Corpus(ids, bodies, metadata, draw(st.lists(texts, max_size=2)), noun, provenance)


def assert_same(found, wanted):
    for name in ("ids", "texts", "notes", "noun", "settings"):
        assert getattr(found, name) == getattr(wanted, name)
    for name in ("metadata", "provenance"):
        pd.testing.assert_frame_equal(
            getattr(found, name), getattr(wanted, name), check_exact=True, check_column_type=False
        )


def zipped(header=(), lines=LINES, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("project.json", json.dumps(HEADER | dict(header)))
        archive.writestr("documents.jsonl", lines)
    return packed.getvalue()


def entries_of(data):
    """A file's header and its documents, as JSON values."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    lines = archive.read("documents.jsonl").splitlines()
    return json.loads(archive.read("project.json")), [json.loads(line) for line in lines]


@settings(max_examples=150)
@given(corpora())
def test_every_corpus_comes_back_exactly(corpus):
    data = file.to_bytes(corpus, {})
    again = file.from_bytes(data)
    assert_same(again, corpus)
    assert file.to_bytes(again, {}) == data


def test_half_a_surrogate_pair_becomes_what_a_page_can_show():
    saved = file.to_bytes(Corpus.from_texts(["half \ud800"]), {})
    assert file.from_bytes(saved).texts == ["half \ufffd"]

    foreign = file.from_bytes(zipped({"notes": ["half \udc00, whole 🌾"]}, LINES.replace(b"rose", rb"\uD800")))
    assert (foreign.notes, foreign.texts[0]) == (["half \ufffd, whole 🌾"], "red \ufffd")


def test_a_file_of_format_1_opens():
    metadata = {
        "title": pd.array(["Thaw", "Żniwa 収穫", None], dtype="str"),
        "year": [1901, 1902, 2**62],
        "mark": [0.1, np.nan, -np.inf],
        "late": pd.array([True, None, False]),
        "sent": pd.array(["2024-03-01 09:30", None, "2024-07-01 00:00"], dtype="datetime64[s, Europe/Warsaw]"),
        "band": pd.Categorical(["low", "high", None], ["low", "mid", "high"], ordered=True),
        "other": pd.Series([1, "1", None], dtype=object),
    }
    wanted = Corpus(
        ids=["thaw", "żniwa", "007"],
        texts=["The ice goes out.\r\n\nThe river rises.", 'Żyto stoi w polu. 🌾\u2028 "Tak."', ""],
        metadata=pd.DataFrame(metadata),
        notes=["Loaded 3 documents from 3 files."],
        noun="essay",
        provenance=pd.DataFrame({"file": ["week 1/thaw.txt", "week 1/żniwa.docx", ""]}),
        settings={
            "options": {"preset": "themes", "ignore": ["river"], "merge": {"goes": "go"}},
            "view": {"n": "20", "order": "cluster"},
        },
    )
    assert_same(simcore.load(FORMAT_1), wanted)


def test_a_command_gives_the_numbers_of_its_flags_and_names_the_saved_ones(sonnets, tmp_path, capsys):
    path = tmp_path / "poems.simcore"
    replace(sonnets, settings={"options": {"preset": "themes", "ignore": ["love"]}, "view": {"n": "9"}}).save(path)
    printed = []
    for source in (str(path), "sonnets"):
        assert main(["pairs", source, "--limit", "3"]) == 0
        printed.append(capsys.readouterr())
    assert printed[0].out == printed[1].out
    assert "The project was saved with: --preset themes --ignore love" in printed[0].err


def test_what_a_later_release_adds_is_passed_over():
    later = {"options": {"preset": "dreams", "tf": "binary", "rhyme": 3}, "view": {"n": "5"}, "map": {}}
    corpus = file.from_bytes(zipped({"settings": later, "cover": 1}, LINES.replace(b"}", b', "tags": []}')))
    assert corpus.texts == ["red rose", "red wine"]
    assert corpus.settings == {"options": {"tf": "binary"}, "view": {"n": "5"}}
    assert corpus.notes[0].endswith("'preset', 'rhyme', 'map'.")


@pytest.mark.parametrize("name", ["model", "vectors"])
def test_a_file_names_nothing_to_load(name, sonnets):
    named = {"options": {"preset": "meaning", name: "/home/ann/words"}}
    assert file.from_bytes(zipped({"settings": named})).settings == {"options": {"preset": "meaning"}}
    assert b"/home/ann" not in zipfile.ZipFile(io.BytesIO(file.to_bytes(sonnets, named))).read("project.json")


def with_column(value, **about):
    lines = LINES.replace(b"}", b', "metadata": [%s]}' % json.dumps(value).encode())
    return zipped({"metadata": [{"name": "c", **about}]}, lines)


REFUSED = {
    "newer": (zipped({"version": 2, "documents": "elsewhere"}), "newer simcore, in format 2"),
    "empty": (b"", "damaged"),
    "another format": (zipped({"format": "other"}), "damaged"),
    "a line short": (zipped({"documents": 3}), "damaged"),
    "a line over": (zipped({"documents": 1}), "damaged"),
    "an id twice": (zipped(lines=LINES.replace(b'"b"', b'"a"')), "damaged"),
    "a number for a text": (zipped(lines=LINES.replace(b'"red rose"', b"5")), "damaged"),
    "deep": (zipped(lines=b"[" * 100_000), "damaged"),
    "bzip2": (zipped(method=zipfile.ZIP_BZIP2), "damaged"),
    "a value of another type": (with_column("5", type="int64"), "damaged"),
    "an unknown type": (with_column("5", type="V1000000000"), "damaged"),
    "a path for a time zone": (with_column(None, type="datetime64[s, dateutil//tmp/zone]"), "damaged"),
    "a folder for a time zone": (with_column(None, type="datetime64[s, Europe]"), "damaged"),
    "a long name for a time zone": (with_column(None, type=f"datetime64[s, {'A' * 300}]"), "damaged"),
    "now for a time": (with_column("now", type="datetime64[s]"), "damaged"),
    "neither true nor false": (with_column(None, type="bool"), "damaged"),
    "a word for a number": (with_column("nan", type="float64"), "damaged"),
    "infinity, which is not JSON": (with_column(float("inf"), type="object"), "damaged"),
    "a number for a name": (with_column("x", type="str", name=3), "damaged"),
    "Markdown for a noun": (zipped({"noun": "![a](b)"}), "cannot be called"),
    "too many documents": (zipped({"documents": 10**7}), "10,000,000 documents are more than"),
    "too many cells": (zipped({"documents": 10**6, "metadata": [{}] * 50}), "50,000,000 cells are more than"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(case, tmp_path):
    data, message = REFUSED[case]
    (tmp_path / "sent.simcore").write_bytes(data)
    with pytest.raises(SimcoreError, match=rf"(?s)sent\.simcore.*{message}"):
        simcore.load(tmp_path / "sent.simcore")


def test_no_damaged_byte_or_cut_gives_other_contents():
    data = FORMAT_1.read_bytes()
    wanted = file.from_bytes(data)
    for place in range(len(data)):
        flipped = data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :]
        for damaged in (flipped, data[:place]):
            try:
                found = file.from_bytes(damaged)
            except SimcoreError:
                continue
            assert_same(found, wanted)


def test_what_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setitem(file.LIMITS, "bytes of documents", 50)
    with pytest.raises(SimcoreError, match="bytes of documents are more than"):
        file.from_bytes(zipped())
    with pytest.raises(SimcoreError, match="bytes of documents are more than"):
        file.to_bytes(Corpus.from_texts(["x" * 100]), {})


def test_a_long_line_must_be_text():
    long_text = 'a "b" [c], ' * 300_000
    assert file.from_bytes(file.to_bytes(Corpus.from_texts([long_text]), {})).texts == [long_text]

    line = b"[" + b"[]," * 1_000_000 + b"[]]"
    data = zipped(lines=line)
    tracemalloc.start()
    with pytest.raises(SimcoreError, match="damaged"):
        file.from_bytes(data)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 5 * len(line)


def test_a_save_that_is_refused_leaves_the_old_file(sonnets, tmp_path):
    path = tmp_path / "poems.simcore"
    sonnets.save(path)
    with pytest.raises(SimcoreError, match="'tags' holds values that cannot be saved"):
        Corpus(["a"], ["x"], pd.DataFrame({"tags": [["y"]]})).save(path)
    with pytest.raises(SimcoreError, match=r"ends in \.simcore"):
        sonnets.save(tmp_path / "poems.csv")
    assert list(tmp_path.iterdir()) == [path]
    assert_same(simcore.load(path), sonnets)


def test_files_that_are_opened_together_share_the_limit_on_unpacking(monkeypatch):
    data = file.to_bytes(Corpus.from_texts(["rose " * 100, "wine " * 100]), {})
    uploads = [Upload(f"{name}.simcore", data) for name in "abc"]
    monkeypatch.setitem(file.LIMITS, "bytes of documents", 2_500)
    assert len(simcore.load(uploads[:2])) == 4
    with pytest.raises(SimcoreError, match="These projects unpack to 3,"):
        simcore.load(uploads)
    with pytest.raises(SimcoreError, match=r"d\.simcore: damaged"):
        simcore.load([uploads[0], Upload("d.simcore", data[:50])])
