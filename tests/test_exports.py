"""An export is of the view, and the shown Python and command make it again."""

import io
import json
import re
from pathlib import Path

import pandas as pd
import pytest
from lxml import html

import simcore
from simcore.cli import main
from simcore.cli.parser import COMMANDS
from simcore.render import picture
from simcore.render.publishing import Publication
from simcore.render.script import command_words, python_script
from simcore.ui.downloads import exports
from tests.figure_files import prose_in
from tests.pages import view_of

DARK_LADY = {"only": "group", "is": "Dark Lady", "order": "cluster", "min": 0.12, "a": 131, "b": 133}
LINKS = [
    DARK_LADY,
    {"near": 46, "order": "cluster", "order_n": "all", "n": 9, "across": "group", "min": 0.3, "label": "group"},
    {"only": "group", "is": "Rival Poet", "distinct": 1, "order_by": "group", "group": "group", "min_words": 2},
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_matrix_and_the_report_are_of_the_view(article):
    view = view_of(**DARK_LADY)
    ids = picture.axes(view.selection, None)["ids"]
    files = exports(view)
    matrix = pd.read_csv(io.BytesIO(files["Matrix"].to_bytes()), dtype={"id": str}, index_col="id")
    assert list(matrix.index) == list(matrix.columns) == ids != sorted(ids)
    assert matrix.to_numpy() == pytest.approx(article.matrix(20).loc[ids, ids].to_numpy())

    report = html.fromstring(files["Report"].to_bytes())
    drawing = json.loads(report.xpath("//@data-picture")[0])
    assert drawing["axes"]["ids"] == ids
    assert drawing["fadeBelow"] == drawing["frame"]["threshold"]["fadeBelow"][12] > 0
    assert drawing["selected"] == {"row": ids.index("131"), "column": ids.index("133")}
    assert report.find_class("pair-title")[0].text_content().startswith("Sonnet 131 and Sonnet 133")
    assert "group is “Dark Lady”" in report.text_content()
    assert "10 of 16 pairs at 0.12 or more" in report.text_content()


@pytest.mark.parametrize("link", LINKS)
def test_the_matrix_has_the_heatmap_s_rows(link):
    view = view_of(**link)
    header = exports(view)["Matrix"].to_bytes().decode("utf-8-sig").partition("\n")[0]
    assert header.split(",")[1:] == picture.axes(view.selection, None)["ids"]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("label", ["Matrix", "Pairs", "Neighbours", "Word weights", "Report"])
def test_the_shown_code_makes_each_export_again(link, label):
    file = exports(view_of(**link))[label]
    request = file.selection.request
    assert main(command_words(request, file.call, file.file_name)) == 0
    assert Path(file.file_name).read_bytes() == file.to_bytes()

    variables = {"print": lambda result: None}
    exec(python_script(request, file.call, "again.html"), variables)
    if label == "Report":
        assert Path("again.html").read_bytes() == file.to_bytes()
    else:
        pd.testing.assert_frame_equal(variables["result"], file.selection.run(file.call))


@pytest.mark.parametrize(
    ("link", "call"),
    [
        (LINKS[0], Publication("heatmap", own_keywords={"title": "-It's $1", "rows": slice(2, 9)})),
        (LINKS[1] | {"only": "group", "is": "Dark Lady", "near": 131}, Publication("heatmap")),
        (LINKS[0], Publication("dendrogram", own_keywords={"k": 4, "title": ""})),
        (LINKS[0], Publication("network", own_keywords={"k": 3})),
        (LINKS[1], Publication("network", own_keywords={"group_column": "group"})),
        (LINKS[1], Publication("histogram")),
        (LINKS[1], Publication("pair_chart", ("46", "133"), {"chart": "among"})),
    ],
)
def test_the_shown_code_makes_each_figure_again(link, call):
    selection = view_of(**link).selection
    assert main(command_words(selection.request, call, "command.svg")) == 0
    exec(python_script(selection.request, call, "script.svg"), {})
    assert Path("command.svg").read_bytes() == Path("script.svg").read_bytes() == call.make(selection).to_bytes("svg")


OPERANDS = {"groups": ["group"], "explain": ["153", "154"], "search": ["fire"]}
OPERANDS |= {"keywords": ["group"], "sources": ["153"], "witnesses": ["153", "0", "30"]}
OPERANDS |= {"trend": ["--terms", "fire"], "attribute": ["author"], "rolling": ["49", "author"]}
OPERANDS["branches"] = ["--preset", "style"]
OPENINGS = {".png": b"\x89PNG", ".svg": b"<?xml", ".html": b"<!doctype html>", ".csv": b"\xef\xbb\xbf"}
OPENINGS[".xlsx"] = b"PK"
TABLES = {".csv", ".xlsx", ".json", ".txt"}
FIGURES = {".svg", ".png"}
WRITES = dict.fromkeys(COMMANDS, TABLES) | dict.fromkeys(
    ["matrix", "pairs", "duplicates", "clusters", "map", "trend", "rolling"], TABLES | FIGURES
)
WRITES |= {"explain": TABLES | FIGURES | {".html"}, "histogram": FIGURES, "report": {".html"}}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_has_the_format_of_its_ending_or_is_refused_before_any_work(command, capsys):
    operands = OPERANDS.get(command, [])
    source, only = "sonnets", ["--only", "group=Cupid"]
    if command in ("attribute", "rolling", "branches"):
        source, only = "federalist", ["--pick", "1,2,3,4,6,7,10,14,37,49"]
    if command == "keywords":
        only += ["--only", "group=Dark Lady"]
    for ending in [*OPENINGS, ".txt", ".json", ".pdf", ".xls", ".jpg", ".md"]:
        file = Path(f"out{ending.upper()}")
        if ending not in WRITES[command]:
            assert main([command, "no-such-source", *operands, "-o", str(file)]) == 2
            assert f"{command} does not write {ending}. Name a" in capsys.readouterr().err
            assert not file.exists()
            continue
        assert main([command, source, *operands, *only, "-o", str(file)]) == 0
        if ending == ".json":
            json.loads(file.read_bytes())
        elif ending == ".txt":
            assert re.match(r"\d+ of", file.read_text(encoding="utf-8"))
        else:
            assert file.read_bytes().startswith(OPENINGS[ending])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("matrix nowhere --format csv -o m.png", "--format csv does not go in a .png file"),
        ("pairs nowhere --format json -o p.csv", "--format json does not go in a .csv file"),
        ("matrix nowhere --min-score 0.2 -o m.csv", "--min-score does not apply to matrix in the format csv"),
        ("pairs nowhere --limit 5 -o p.svg", "--limit does not apply"),
        ("clusters nowhere --title T", "--title does not apply"),
        ("report sonnets 46", "Give both ids"),
        ("matrix sonnets --order cluster --order-by group", "Give one of them"),
        ("matrix sonnets --near 999 -o m.svg", "no sonnet '999'"),
        ("matrix sonnets --min-score 7 -o m.svg", "min_score"),
    ],
)
def test_flags_that_contradict_the_format_or_each_other_are_refused(line, message, capsys):
    assert main(line.split()) == 2
    assert message in capsys.readouterr().err


def test_each_result_names_its_settings_and_leaves_data_clean(capsys):
    main(["explain", "sonnets", "46", "47"])
    assert capsys.readouterr().out.startswith("154 sonnets. Preset standard, cosine on all words.\n")

    line = ["sonnets", "--preset", "article", "--top-n", "20", "--ignore", "thy"]
    settings = "154 sonnets. Preset article, cosine on the top 20 words; Ignored: thy."
    main(["duplicates", *line, "--within", "group", "--format", "csv"])
    printed = capsys.readouterr()
    assert printed.out == "set,size,document,text,group\n"
    assert printed.err == f"{settings} Only pairs within group. Pairs at 0.90 or more.\n"
    main(["explain", *line, "46", "47", "--format", "json"])
    assert json.loads(capsys.readouterr().out)["settings"] == settings

    for name in ("pair.txt", "pair.html"):
        main(["explain", *line, "46", "47", "-o", name])
        assert settings in Path(name).read_text("utf-8")
    main(["pairs", *line, "--min-score", "0.305", "-o", "pairs.svg"])
    count = len(simcore.analyze(simcore.sonnets(), "article", ignore=["thy"]).pairs(20, min_score=0.305))
    assert f"{settings} Lines: {count} pairs at 0.305 or more" in prose_in(Path("pairs.svg").read_bytes())
