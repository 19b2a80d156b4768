"""Long CSV files, which are read a block at a time."""

import csv
import io
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import read

from simcore import SimcoreError
from simcore.loading import limits
from simcore.loading.tables import delimited, grid
from simcore.runtime import progress


def outcome(text):
    try:
        corpus = read("t.csv", text, keep_html=True)
    except SimcoreError as error:
        return str(error)
    return corpus.ids, corpus.texts, corpus.metadata.to_dict("list"), [n for n in corpus.notes if "blank" not in n]


CELLS = st.sampled_from(["a", "é b", "", " ", '"a"', '"a,b"', '"a""b"', '"a\nb"', '"a\r\nb"', '"a\n2,b"', '"a', 'a"'])
ROWS = st.lists(CELLS, min_size=3, max_size=3) | st.lists(CELLS, max_size=4)


@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(st.lists(ROWS, max_size=8), st.sampled_from(",\t"), st.sampled_from(["\n", "\r\n", "\r"]), st.integers(1, 60))
def test_arrow_reads_a_block_as_python_does(rows, delimiter, line_end, block_bytes):
    lines = ["id,text,other", "0,first,x", "00,second,y", *map(",".join, rows)]
    text = f"sep={delimiter}\n" + line_end.join(lines).replace(",", delimiter)
    with mock.patch.object(grid, "TOP_ROWS", 3), mock.patch.object(delimited, "BLOCK_BYTES", block_bytes):
        in_blocks = outcome(text)
        with mock.patch.object(delimited, "regular_block", return_value=None):
            assert in_blocks == outcome(text)


def long_table(rows):
    text = io.StringIO()
    csv.writer(text).writerows([["Exported today"], ["id", "text", "score"], *rows])
    return text.getvalue()


def test_a_long_table_comes_back_whole_with_progress(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 3000)
    rows = [[f"r{n}", f'Line "{n}",\nthen café', f"0{n}"] for n in range(1000)]
    seen = []
    with progress.listening(lambda task, done: seen.append(task)):
        corpus = read("t.csv", long_table([*rows[:500], ["", "", ""], *rows[500:]]))
    assert [list(row) for row in zip(corpus.ids, corpus.texts, corpus.column("score"), strict=True)] == rows
    assert seen.count("Reading rows") > 5


def test_a_table_past_a_limit_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 3000)
    monkeypatch.setitem(limits.LIMITS, "documents", 500)
    seen = [0]
    listening = progress.listening(lambda task, done: task == "Reading rows" and seen.append(done))
    with listening, pytest.raises(SimcoreError, match="documents are more than the limit"):
        read("t.csv", long_table([n, "words", 1] for n in range(5000)))
    assert max(seen) < 0.2


@pytest.mark.parametrize("above", [0, 300])
@pytest.mark.parametrize("delimiter", "\t,")
def test_two_stray_quotes_do_not_swallow_the_rows_between(delimiter, above):
    texts = ["plain"] * above + ['"It was late', "and very cold", 'she said"', "the end"]
    lines = [f"{n}{delimiter}{text}" for n, text in enumerate(texts, 1)]
    assert read("t.tsv", "\n".join([f"id{delimiter}text", *lines])).texts == texts


@pytest.mark.parametrize(("delimiter", "cell"), [("\t", "Roses are red\n\tand so on"), (",", "Dear Al\nWell, no")])
def test_lines_of_a_quoted_cell_stay_together(delimiter, cell):
    assert read("t.csv", f'id{delimiter}text\n1{delimiter}"{cell}"\n2{delimiter}x').texts == [cell, "x"]
