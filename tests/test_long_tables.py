"""A table that is written in parts has the library's rows, and is never held whole."""

import csv
import io
import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import simcore
from simcore.cli import main
from simcore.engine import pairs as engine_pairs
from simcore.render import export, workbook
from simcore.results import long_table, pairs
from simcore.results.comparison import Comparison

CASES = {
    "matrix": lambda analysis: analysis.matrix(),
    "matrix --top-n 9 --order cluster": lambda analysis: analysis.matrix(9, order="cluster"),
    "matrix --near 46": lambda analysis: analysis.matrix(near="46"),
    "matrix --these 90..99 --against 30..97": lambda analysis: analysis.compare("90..99", "30..97").matrix(),
    "pairs --shared-words 3 --across group": lambda analysis: analysis.pairs(across="group", shared_words=3),
    "pairs --limit 400 --with-texts": lambda analysis: analysis.pairs(limit=400, with_texts=True),
    "pairs --min-score 0.15 --these 90..99": lambda analysis: analysis.compare("90..99").pairs(min_score=0.15),
    "neighbors -k 3 --with-texts": lambda analysis: analysis.neighbors(3, with_texts=True),
}


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(long_table, "PART_CELLS", 5000)
    monkeypatch.setattr(pairs, "WHOLE_MATRIX_CELLS", 0)


def printed(capsys, line, *more):
    command, *flags = line.split()
    assert main([command, *map(str, more), *flags]) == 0
    return capsys.readouterr().out


def assert_same_rows(text, expected):
    texts = {name: str for name in expected if expected[name].dtype.kind not in "fi"}
    table = pd.read_csv(io.StringIO(text), dtype=texts, keep_default_na=False)
    pd.testing.assert_frame_equal(table, expected, check_dtype=False, rtol=0, atol=2e-12)


@pytest.mark.parametrize("line", CASES)
@pytest.mark.parametrize("preset", ["article", "reuse", "style"])
def test_the_parts_add_up_to_the_library_s_table(line, preset, sonnets, small_parts, capsys):
    expected = CASES[line](simcore.Analysis(Comparison.build(sonnets, simcore.options.Options.create(preset))))
    if line.startswith("matrix"):
        expected = export.with_ids(expected)
    assert_same_rows(printed(capsys, f"{line} --preset {preset} --format csv", "sonnets"), expected)


@pytest.mark.parametrize("line", ["matrix --preset style", "pairs --shared-words 2", "pairs --min-score 1"])
@pytest.mark.parametrize("file_format", ["table", "json"])
def test_parts_leave_no_seam(line, file_format, capsys, request):
    line += f" --format {file_format}"
    at_once = printed(capsys, line, "sonnets")
    request.getfixturevalue("small_parts")
    in_parts = printed(capsys, line, "sonnets")
    if file_format == "json":
        pd.testing.assert_frame_equal(pd.DataFrame(json.loads(in_parts)), pd.DataFrame(json.loads(at_once)))
    else:
        assert in_parts.splitlines() == at_once.splitlines()


def test_a_matrix_keeps_odd_ids_as_text(tmp_path, capsys):
    ids = ["id", "=1+1", 'a,"b"', "日本 100%"]
    pd.DataFrame({"id": ids, "text": ["red wine", "red", "sky", "sea"]}).to_csv(tmp_path / "t.csv", index=False)
    header, *rows = csv.reader(io.StringIO(printed(capsys, "matrix --format csv", tmp_path / "t.csv")))
    assert header == ["id_", "id", "'=1+1", 'a,"b"', "日本 100%"]
    assert [row[0] for row in rows] == header[1:]
    assert printed(capsys, "matrix", tmp_path / "t.csv").splitlines()[::4] == [
        'id_            id    =1+1   a,"b"  日本 100%',
        "日本 100%  0.0000  0.0000  0.0000     1.0000",
    ]


@pytest.mark.parametrize(("command", "bytes_a_pair"), [("matrix", 8), ("pairs", 40)])
def test_a_long_table_is_never_held(command, bytes_a_pair, tmp_path, small_parts, monkeypatch):
    monkeypatch.setattr(long_table, "PART_CELLS", 40_000)
    monkeypatch.setenv("SIMCORE_THREADS", "1")
    size = 1500
    pd.DataFrame({"text": [f"w{n % 7} x{n % 11} y{n}" for n in range(size)]}).to_csv(tmp_path / "t.csv", index=False)
    assert main([command, "sonnets", "-o", str(tmp_path / "out.csv")]) == 0  # Imports are not to be counted.
    tracemalloc.start()
    try:
        assert main([command, str(tmp_path / "t.csv"), "-o", str(tmp_path / "out.csv")]) == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < bytes_a_pair * size**2 / 2


@pytest.mark.parametrize(
    ("command", "limit", "message"),
    [
        ("pairs", "_MOST_ROWS", "11,781 rows"),
        ("matrix", "_MOST_COLUMNS", "155 columns"),
        ("matrix", "MOST_CELLS", "cells"),
    ],
)
def test_a_workbook_that_is_too_large_is_refused_before_any_scoring(
    command, limit, message, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(workbook, limit, 100)
    monkeypatch.setattr(pairs, "rank_pairs", None)
    monkeypatch.setattr(pairs, "grid_matrix", None)
    assert main([command, "sonnets", "-o", str(tmp_path / "out.xlsx")]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_scores_too_large_for_one_key_rank_the_same(standard, monkeypatch):
    expected = standard.pairs(3)
    assert np.count_nonzero(expected.score == 0) > 1000  # Ties, which go in corpus order.
    monkeypatch.setattr(engine_pairs, "_MOST_STEPS_BESIDE_A_CELL", 0)
    pd.testing.assert_frame_equal(standard.pairs(3), expected)
    pd.testing.assert_frame_equal(standard.pairs(3, limit=2000), expected[:2000])
