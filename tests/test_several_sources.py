"""Commands and `load` take several sources: files, folders, projects and the bundled examples."""

import shlex

import pytest

from simcore import SimcoreError, load, sonnets
from simcore.calls import Call
from simcore.cli import main
from simcore.loading import Upload
from simcore.options import Options
from simcore.render.script import command_words, python_script
from simcore.request import Only, Origin, Request


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"may/Ann": "red roses", "may/Bob": "red wine", "june/Cy": "white wine", "Ann/Di": "blue", "poem": "A rose"}
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.txt").write_text(text)


@pytest.mark.parametrize(
    ("command", "shown", "unshown"),
    [
        ("pairs may june --across folder", "Bob,Cy", "Ann,Bob"),
        ("explain may --top-n 5 june Bob Cy", "wine", "red"),
        ("explain may Ann Bob", "red", "wine"),
        ("search may june 'white wine' -k 1", "Cy", "Bob"),
        ("terms may june", "white", "blue"),
        ("terms may june --distinct Cy", "white", "red"),
        ("terms may Ann", "roses", "blue"),
        ("terms june Ann", "blue", "roses"),
        ("pairs sonnets poem.txt --across source --limit 1", "poem", "Ann"),
    ],
)
def test_commands(capsys, command, shown, unshown):
    assert main([*shlex.split(command), "--format", "csv"]) == 0
    output = capsys.readouterr().out
    assert shown in output
    assert unshown not in output


@pytest.mark.parametrize(
    ("operands", "documents"), [("may june", 3), ("may Ann Bob", 2), ("may june Bob Cy", 3), ("may june poem.txt", 4)]
)
def test_a_report_s_pair_may_be_left_out(capsys, operands, documents):
    assert main(["report", *operands.split(), "-o", "report.html"]) == 0
    assert f"Loaded {documents} documents" in capsys.readouterr().err


def test_a_missing_source_is_refused(capsys):
    assert main(["search", "may", "red", "wine"]) == 2
    assert "There is no file or folder at red" in capsys.readouterr().err


def test_no_input_is_written_over(tmp_path):
    (tmp_path / "m.csv").write_text("file,mark\nAnn,7")
    assert main(["pairs", "may", "--metadata", "m.csv", "-o", "m.csv"]) == 2
    assert main(["pairs", "may", "june", "-o", "june/Cy.txt", "--format", "csv"]) == 2


def test_the_shown_script_loads_the_same(tmp_path, capsys):
    (tmp_path / "m.csv").write_text("id,mark\n18,7\npoem,7")
    origin = Origin(("sonnets", "poem.txt"), loading={"metadata": "m.csv"})
    request = Request(origin, Options.create(), only=(Only("mark", "7"),))
    exec(python_script(request, Call("neighbors")))
    assert main(command_words(request, Call("neighbors"))) == 0
    assert capsys.readouterr().out.count("poem") == 4


def test_a_project_is_a_source_like_another(tmp_path):
    load("may").save("may/saved.simcore")
    assert load(["may/saved.simcore", "june"]).column("source").tolist() == ["original", "original", "added"]
    assert load("may").ids == ["Ann", "Bob"]
    assert (
        load(Upload("x.simcore", (tmp_path / "may/saved.simcore").read_bytes())).notes
        == load("may/saved.simcore").notes
    )
    with pytest.raises(SimcoreError, match=r"Cannot load x\.simcore: damaged"):
        load([Upload("x.simcore", b"PK"), "june"])
    with pytest.raises(SimcoreError, match="read already"):
        load(sonnets(), split="paragraphs")


def test_sources_far_apart_are_named_without_their_whole_paths(tmp_path):
    for folder in ("home/secret/may/a", "mnt/hidden/june/a", "mnt/hidden/june/b"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "x.txt").write_text("some words")
    assert load(["home/secret/may/a", "mnt/hidden/june/b/x.txt"]).ids == ["a/x", "b/x"]
    assert load(["home/secret/may/a", "mnt/hidden/june/a"]).ids == ["may/a/x", "june/a/x"]
