"""The public calls and the commands, on parts of a corpus and under other presets."""

import io

import pandas as pd
import pytest

import simcore
from simcore.cli import main
from tests.alignment.prose import GLACIERS, OTTERS, PROMPT, amid_filler

COLUMNS = ["a", "b", "strength", "a_start", "a_end", "b_start", "b_end", "a_text", "b_text"]
# The ids are not in alphabetical order, nor the groups in runs.
TABLE = pd.DataFrame(
    {
        "id": ["z", "y", "x", "w"],
        "side": ["new", "old", "new", "other"],
        "text": amid_filler([f"{PROMPT}. {OTTERS}", OTTERS, f"{OTTERS}. {GLACIERS}", f"{GLACIERS}. {PROMPT}"]),
    }
)


def analyze(preset="reuse", **options):
    return simcore.analyze(simcore.Corpus(TABLE.id.tolist(), TABLE.text.tolist(), TABLE[["side"]]), preset, **options)


def pairs_in(table):
    return sorted(table.a + table.b)


@pytest.mark.parametrize("preset", ["reuse", "standard", "themes", "sklearn", "style"])
@pytest.mark.filterwarnings("ignore")
def test_alignments_come_under_any_preset(preset):
    analysis = analyze(preset)
    assert list(analysis.alignments()) == list(analysis.explain("z", "y").alignments) == COLUMNS
    assert pairs_in(analysis.alignments()) == ["xw", "yx", "zw", "zx", "zy"]


def test_the_columns_of_pairs():
    assert list(analyze().pairs()) == ["a", "b", "score", "a_share", "b_share"]


@pytest.mark.parametrize(
    ("narrowed", "across", "expected"),
    [
        (lambda analysis: analysis, "side", ["xw", "yx", "zw", "zy"]),
        (lambda analysis: analysis.only("side", ["new", "old"]), None, ["yx", "zx", "zy"]),
        (lambda analysis: analysis.only("side", ["new", "old"]), "side", ["yx", "zy"]),
        (lambda analysis: analysis.only("side", ["new", "old"]).only("side", "new"), None, ["zx"]),
        (lambda analysis: analysis.only("side", "new"), "side", []),
        (lambda analysis: analysis.compare("x", against="others"), None, ["xw", "yx", "zx"]),
    ],
)
def test_a_part_has_the_rows_that_the_whole_has_for_it(narrowed, across, expected):
    whole = analyze().alignments()
    part = narrowed(analyze()).alignments(None, None, across)
    assert pairs_in(part) == expected
    pd.testing.assert_frame_equal(part, whole[(whole.a + whole.b).isin(expected)].reset_index(drop=True))


def test_an_explanation_keeps_the_order_of_its_documents():
    row = analyze().explain("y", "z").alignments.iloc[0]
    assert (row.a, row.b) == ("y", "z")
    assert TABLE.text[1][row.a_start : row.a_end] == OTTERS


@pytest.mark.parametrize("keywords", [{"min_words": 0}, {"min_words": "5"}, {"limit": -1}, {"across": "nothing"}])
def test_bad_arguments_are_refused(keywords):
    with pytest.raises(simcore.SimcoreError):
        analyze().alignments(**keywords)


@pytest.mark.parametrize("call", ["alignments", "pairs"])
def test_a_command_gives_what_its_call_does(call, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    TABLE.to_csv("texts.csv", index=False)
    (tmp_path / "prompt.txt").write_text(PROMPT, "utf-8")
    flags = "--preset reuse --template prompt.txt --min-words 12 --across side --limit 3 --format csv"
    assert main([call, "texts.csv", *flags.split()]) == 0

    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))
    expected = getattr(analyze(template=[PROMPT]), call)(min_words=12, limit=3, across="side")
    assert pairs_in(printed) == ["xw", "yx", "zy"]
    pd.testing.assert_frame_equal(printed, expected, check_dtype=False, atol=1e-4)
