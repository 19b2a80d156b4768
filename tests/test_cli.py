import io
import json
import os
import subprocess
import sys

import pandas as pd
import pytest

import simcore
from simcore.cli import main
from simcore.render import export

IDS = dict.fromkeys(["a", "b", "document", "neighbor"], str)


@pytest.fixture
def run(capsys):
    def command(line, *more, status=0):
        assert main([*line.split(), *map(str, more)]) == status
        return capsys.readouterr()

    return command


@pytest.fixture
def essays(tmp_path):
    (folder := tmp_path / "essays").mkdir()
    for name, text in {"café": "red wine", "=1+1": "red rose", "a,b": "sky", "d": "sea", "e": "sun"}.items():
        (folder / f"{name}.txt").write_text(text)
    return folder


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("pairs sonnets --top-n 20 --limit 9 --across group", lambda a: a.pairs(20, 9, across="group")),
        ("neighbors sonnets -k 2", lambda a: a.neighbors(2)),
        ("clusters sonnets -k 8", lambda a: a.clusters(8)),
        ("duplicates sonnets --min-score 0.15", lambda a: a.duplicates(0.15)),
        ("terms sonnets 18", lambda a: a.terms("18")),
        ("search sonnets summer -k 3", lambda a: a.search("summer", 3)),
        ("explain sonnets 46 47", lambda a: a.explain("46", "47").terms),
        ("passages sonnets --limit 3", lambda a: a.passages(limit=3)),
        ("pairs sonnets --only group=Cupid", lambda a: a.only("group", "Cupid").pairs()),
    ],
)
def test_commands_give_the_library_s_numbers(run, sonnets, line, call):
    printed = run(f"{line} --format csv --words stem --stop-words you,your --merge has=have").out
    expected = call(simcore.analyze(sonnets, words="stem", stop_words=["you", "your"], merge={"has": "have"}))
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(printed), dtype=IDS), expected, check_dtype=False, atol=1e-12)


def test_tables_and_json(run):
    assert run("pairs sonnets --limit 2").out == "a    b     score\n153  154  0.2109\n137  148  0.1943\n"
    assert json.loads(run("explain sonnets 36 96 --format json").out)["passages"][0]["words"] == 19
    assert json.loads(run("matrix sonnets --format json").out)[45]["47"] == pytest.approx(0.1854, abs=5e-5)
    assert "Dark Lady" in run("groups sonnets group").out
    assert "spaceship" in run("search sonnets spaceship").err


def test_a_csv_file_opens_right_in_a_spreadsheet(run, essays, tmp_path):
    printed = run("pairs", essays, "-o", tmp_path / "pairs.csv")
    assert printed.out == "" and "5" in printed.err
    assert (tmp_path / "pairs.csv").read_bytes().startswith(export.BOM)
    table = pd.read_csv(tmp_path / "pairs.csv")
    assert (len(table), (table.score == 0).sum()) == (10, 9)
    assert {*table.a, *table.b} == {"café", "'=1+1", "a,b", "d", "e"}


def test_an_input_is_never_overwritten(run, essays, tmp_path):
    (tmp_path / "link.csv").symlink_to(essays / "d.txt")
    for source, target in [
        (essays, essays / "d.txt"),
        (essays / "d.txt", tmp_path / "link.csv"),
        (essays, tmp_path / "link.csv"),
    ]:
        assert "part of the input" in run("pairs", source, "-o", target, status=2).err
    assert (essays / "d.txt").read_text() == "sea"


def test_a_failed_write_leaves_the_old_file(run, tmp_path, monkeypatch):
    (target := tmp_path / "out.csv").write_text("old")

    def fail(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in run("pairs sonnets -o", target, status=2).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pairs nowhere", "nowhere"),
        ("terms sonnets 155", "no sonnet '155'"),
        ("pairs sonnets --top-n 0", "1 or more"),
        ("pairs sonnets --merge has", "not a merge"),
        ("pairs sonnets -o nowhere/x.csv", "folder that exists"),
        ("pairs sonnets --vectors nowhere.txt", "nowhere.txt"),
        ("app --port 99999", "65535"),
    ],
)
def test_bad_input_exits_with_2(run, line, message):
    assert message in run(line, status=2).err


def test_two_text_columns_are_both_named(run, tmp_path):
    (tmp_path / "t.csv").write_text("asked,told\nWhere is the cat?,It is on the mat.\n")
    assert '"asked", "told"' in run("pairs", tmp_path / "t.csv", status=2).err


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", "numpy"),
        ("neighbors sonnets", "llvmlite"),
        ("neighbors sonnets", "scipy.linalg"),
        ("pairs sonnets", "streamlit"),
        ("matrix sonnets", "matplotlib"),
    ],
)
def test_a_command_imports_only_what_it_needs(line, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "simcore", *line.split()]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "simcore.cli" in imported and unwanted not in imported


def test_an_input_reached_by_another_name_is_not_overwritten(run, essays, tmp_path, monkeypatch):
    (tmp_path / "real.txt").write_text("kept")
    (essays / "link.txt").symlink_to(tmp_path / "real.txt")
    monkeypatch.setenv("HOME", str(tmp_path))
    for source in (essays, "~/real.txt"):
        assert "part of the input" in run("pairs", source, "-o", tmp_path / "real.txt", status=2).err
    assert "next run will read it" in run("pairs", essays, "-o", essays / "new.csv").err


def test_a_filter_on_a_column_with_an_equals_sign(run, tmp_path):
    (tmp_path / "t.csv").write_text("text,Rate (1=bad)\nred wine,1\nred rose,2\nred sky,1\n")
    assert "\n1,3," in run("pairs --format csv --only", "Rate (1=bad)=1", tmp_path / "t.csv").out


def test_ids_may_follow_flags(run):
    assert run("report sonnets --top-n 20 46 --limit 1 47") == run("report sonnets 46 47 --top-n 20 --limit 1")
    assert run("terms sonnets --preset article 18") == run("terms sonnets 18 --preset article")
    assert "no file or folder at 46" in run("report sonnets --top-n 20 46 47 48", status=2).err
