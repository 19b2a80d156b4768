import gzip
import pickle
import tracemalloc

import numpy as np
import pytest

from simcore.embedding.vectors import read_vectors
from simcore.errors import SimcoreError
from simcore.runtime.progress import listening

ENTRIES = {"the": [0.5, -1, 2], "café": [0.25, 0, 1e-3], "unused": [7, 8, 9], "Dog": [3, 2, 1]}
GLOVE = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in ENTRIES.items()).encode()
TEXT = b"4 3\n" + GLOVE


def binary(entries, end=b"\n"):
    rows = [word.encode() + b" " + np.array(row, "<f4").tobytes() + end for word, row in entries.items()]
    return b"%d %d\n" % np.shape(list(entries.values())) + b"".join(rows)


@pytest.fixture
def read(tmp_path):
    def read(data, wanted=("the", "café", "dog", "absent")):
        (tmp_path / "vectors").write_bytes(data)
        return read_vectors(tmp_path / "vectors", wanted, str.casefold)

    return read


FORMS = {
    "glove": GLOVE,
    "word2vec text": TEXT,
    "fasttext": TEXT.replace(b"\n", b" \n"),
    "windows": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"),
    "glove with a BOM": b"\xef\xbb\xbf" + GLOVE,
    "tabs": TEXT.replace(b" ", b"\t"),
    "double spaces": GLOVE.replace(b" ", b"  "),
    "blank lines": b"\n" + TEXT.replace(b"\n", b"\n\n"),
    "no last line break": GLOVE.rstrip(),
    "binary": binary(ENTRIES),
    "binary without line breaks": binary(ENTRIES, b""),
    "gzipped text": gzip.compress(TEXT),
    "gzipped binary": gzip.compress(binary(ENTRIES)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_wanted_words(read, form):
    found = read(FORMS[form])
    assert list(found) == ["the", "café", "dog"]
    np.testing.assert_array_equal(list(found.values()), np.float32([[0.5, -1, 2], [0.25, 0, 1e-3], [3, 2, 1]]))
    assert found["the"].dtype == np.float32


def test_the_exact_spelling_wins_and_otherwise_the_first(read):
    found = read(b"The 1 1\nthe 2 2\nTHE 3 3\nthe 4 4\nDOG 5 5\nDog 6 6\n")
    assert {word: row[0] for word, row in found.items()} == {"the": 2, "dog": 5}


def test_words_may_hold_spaces_or_be_numbers(read):
    data = "1984 1 1\nat name@domain.com 2 2\n. . . 3 3\nat 4 4\n\u00a0 5 5\n  6 6\n".encode()
    found = read(data, ["1984", "at", ".", ". . ."])
    assert {word: row[0] for word, row in found.items()} == {"1984": 1, ". . .": 3, "at": 4}


def test_binary_numbers_may_look_like_spaces_and_line_breaks(read):
    row = np.frombuffer(b"\n \n  \n \n1 2\n", "<f4")
    found = read(binary({"the": row, "dog": [1, 2, 3]}))
    np.testing.assert_array_equal([found["the"], found["dog"]], [row, [1, 2, 3]])


def test_a_word_clipped_inside_a_character_is_skipped(read):
    assert list(read(GLOVE + b"caf\xc3 1 2 3\n")) == ["the", "café", "dog"]


BAD = {
    "empty": (b"", "holds no vectors"),
    "prose": (b"Shall I compare thee\nto a summer's day\n", "does not start with a word and its numbers"),
    "csv": (b"the,1,2\ndog,3,4\n", "separated by spaces"),
    "zip": (b"PK\x03\x04\x14\x00", "Unpack it"),
    "pickle": (pickle.dumps(ENTRIES), "save_word2vec_format"),
    "fasttext model": ((793712314).to_bytes(4, "little") + bytes(20), r"Give the \.vec file"),
    "utf-16": (TEXT.decode().encode("utf-16"), "Save it as UTF-8"),
    "latin-1": (TEXT.decode().encode("latin-1"), "Save it as UTF-8"),
    "cut in a line": (GLOVE[:-3], "line 4 has 2 values after its word, not 3"),
    "a number too many": (TEXT.replace(b"7 8 9", b"7 8 9 10"), "line 4 has 4 values"),
    "cut between lines": (TEXT[: TEXT.index(b"Dog")], "3 of the 4 words"),
    "cut binary": (binary(ENTRIES)[:-2], "3 of the 4 words"),
    "overlong binary": (binary(ENTRIES).replace(b"4 3", b"3 3", 1), "goes on after the 3 words"),
    "cut gzip": (gzip.compress(TEXT)[:-12], "damaged or cut short"),
    "nan": (TEXT.replace(b"0.25", b"nan"), r"line 3 \('café'\) has a value that is NaN"),
    "overflow": (GLOVE.replace(b"0.25", b"1e99"), "NaN or infinite"),
    "binary nan": (binary({"the": [1, np.nan]}), r"entry 1 \('the'\) has a value that is NaN"),
    "not a number": (GLOVE.replace(b"0.25", b"0,25"), "line 2 .* not a number"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_explained(read, case):
    data, message = BAD[case]
    with pytest.raises(SimcoreError, match=message):
        read(data)


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_path_that_is_no_file_is_explained(tmp_path, name):
    with pytest.raises(SimcoreError, match="Check the path"):
        read_vectors(tmp_path / name, ["the"], str.casefold)


def test_a_large_file_is_streamed_with_progress(read):
    rows = np.random.default_rng(0).normal(size=(20_000, 300)).astype(np.float32)
    data = binary({f"w{number}": row for number, row in enumerate(rows)})
    fractions = []
    tracemalloc.start()
    with listening(lambda task, fraction: fractions.append(fraction)):
        found = read(data, [f"w{number}" for number in range(0, 20_000, 97)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_array_equal(list(found.values()), rows[::97])
    assert peak < len(data) / 3
    assert fractions == sorted(fractions) and fractions[-1] == 1 and len(set(fractions)) > 3
