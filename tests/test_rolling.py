"""The rolling view, and the commands, scripts and page of attribution."""

import io

import pandas as pd
import pytest

import simcore
from simcore.calls import Call
from simcore.cli import main
from simcore.render.authors import along, tables
from simcore.render.authors.lanes import Lanes
from simcore.render.script import command_words, python_script
from tests.hands import analysis_of, known, text, unknown
from tests.pages import alerts, run_page, view_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SPLICED = ", ".join([text(0, 3000, 77), text(2, 2000, 77), text(0, 3000, 78)])


def test_it_finds_where_a_text_was_spliced():
    rolling = analysis_of([*known(), {"author": "", "text": SPLICED}]).rolling("19", "author")
    stretches = rolling.stretches
    assert stretches.label.tolist() == list("ACA")
    assert stretches.last_word.tolist() == pytest.approx([3000, 5000, 8000], abs=300)
    assert "".join(SPLICED[row.start : row.end] for row in stretches.itertuples()) == SPLICED
    for row in rolling.windows.itertuples():
        assert SPLICED[row.start : row.end].split() == SPLICED.split()[row.first_word - 1 : row.last_word]
    assert rolling.chances.idxmax(axis=1).tolist() == rolling.windows.label.tolist()


def test_one_hand_has_no_change_even_where_windows_err():
    rows = known(strength=0.2) + unknown(1, words=6000, strength=0.2)
    rolling = analysis_of(rows).rolling("19", "author", 200)
    assert rolling.windows.label.nunique() > 1 and rolling.stretches.label.tolist() == ["B"]


def test_neither_the_text_nor_its_parts_are_learnt_from():
    own = [{"author": "Own", "text": words} for words in (SPLICED, SPLICED, SPLICED[5000:20000])]
    rolling = analysis_of(known() + own).rolling("19", "author")
    assert rolling.chances.Own.max() == 0 and rolling.stretches.label.tolist() == list("ACA")
    assert "2 other documents" in rolling.notes[0]


@pytest.mark.parametrize(
    ("rows", "window", "message"),
    [(known(2), 1000, "cannot move"), (known(2), 5, "100 or more"), (known(2, each=1), None, "not learnt from")],
)
def test_what_cannot_roll_is_refused(rows, window, message):
    with pytest.raises(simcore.SimcoreError, match=message):
        analysis_of(rows).rolling("1", "author", window)


def test_a_label_has_the_colour_that_it_has_on_the_heatmap():
    analysis = analysis_of(known() + unknown(2, words=2000))
    lanes = Lanes.of(analysis.rolling("19", "author"), analysis.corpus).lanes
    assert (lanes[0].label, lanes[0].colour) == ("C", 2)


def test_labels_stay_text_on_the_page_and_in_the_figure():
    rows = [row | {"author": f"<i>${row['author']}$"} for row in known()]
    analysis = analysis_of([*rows, {"author": "", "text": SPLICED}])
    result = analysis.attribute("author")
    lanes = Lanes.of(analysis.rolling("19", "author"), analysis.corpus)
    place = (analysis.corpus, view_of().link)
    pieces = [tables.answers(result, *place), tables.reasons(result, "19", *place), tables.checks(result, *place)]
    pieces += [along.picture(lanes, view_of().link), along.stretch_table(lanes, *place)]
    pieces.append(simcore.rolling_chart(analysis, "19", "author").to_bytes("svg").decode())
    for piece in pieces:
        assert "&lt;i&gt;$C$" in piece and "<i>" not in piece


@pytest.mark.parametrize(
    "call",
    [
        Call("attribute", ("author",), {"words_only": True, "work_column": "none"}, "checks"),
        Call("rolling", ("20", "author"), {"window": 400}, "windows"),
    ],
)
def test_the_shown_script_and_command_give_the_same_table(call, capsys):
    request = view_of(corpus="federalist", preset="style").request
    printed = []
    exec(python_script(request, call), {"print": printed.append})
    assert main([*command_words(request, call), "--format", "csv"]) == 0
    table = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert table.columns.tolist() == printed[0].columns.tolist()
    assert table.confidence.tolist() == pytest.approx(printed[0].confidence.tolist(), abs=1e-4)


@pytest.mark.parametrize("params", [{}, {"preset": "style", "by": "gone"}, {"preset": "style", "part": "along"}])
def test_the_page_opens_on_texts_that_cannot_answer(params):
    app = run_page("authors", params)
    assert not app.exception and not alerts(app)
    said = " ".join(element.proto.body for element in app.get("html"))
    assert ("too short" in said) == bool(params) and ("Choose Style" in said) != bool(params)
