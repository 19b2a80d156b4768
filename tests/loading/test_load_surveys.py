"""The headers that survey tools write, and cells that hold HTML."""

import csv
import io
import json

import pytest
from sample_files import documents, notes, read, upload, xlsx

from simcore import SimcoreError
from simcore.loading import ColumnChoice, load

ANSWERS = ["The buses stop far too early.", "More benches in the park.", "Fix the lights on Mill Lane."]
QUESTION = "What should the council do next?"


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def qualtrics(import_row, questions=("Start Date", "Progress", "Duration (in seconds)", "Response ID", QUESTION)):
    codes = ["StartDate", "Progress", "Duration (in seconds)", "ResponseId", "Q7"]
    imports = [[json.dumps({"ImportId": code}) for code in codes]] if import_row else []
    rows = [[f"2025-01-0{n} 09:00", "100", str(40 + n), f"R_x{n}", text] for n, text in enumerate(ANSWERS, 1)]
    return [codes, list(questions), *imports, *rows]


@pytest.mark.parametrize(
    "file",
    [
        upload("q.csv", table(qualtrics(True))),
        upload("q.tsv", table(qualtrics(True), "\t").encode("utf-16")),
        upload("q.csv", table([["Town survey"], [], *qualtrics(True)])),
        upload("q.xlsx", xlsx(Sheet0=qualtrics(False))),
        upload("q.csv", table(qualtrics(False, ["Beginn", "Stand", "Dauer", "Antwort-ID", QUESTION]))),
    ],
)
def test_qualtrics_columns_are_named_by_their_questions(file):
    corpus = load(file)
    assert documents(corpus) == dict(zip(["R_x1", "R_x2", "R_x3"], ANSWERS, strict=True))
    assert f'from column "{QUESTION}"' in notes(corpus)
    assert load(file, text_column="Q7").texts == ANSWERS


def test_a_chosen_header_row_is_the_only_one():
    text = table(qualtrics(True))
    assert read("q.csv", text, header_row=2).texts == ANSWERS
    assert read("q.csv", table(qualtrics(False)), header_row=1).texts == [QUESTION, *ANSWERS]


@pytest.mark.parametrize("first_column", [0, 1])
def test_surveymonkey_questions_span_their_parts(first_column):
    rows = [
        ["Respondent ID", "Do you vote?", QUESTION, "Which do you use?", ""],
        ["", "Response", "Open-Ended Response", "Bus", "Park"],
        *([str(900 + 7 * n), "Yes", text, "Bus", ""] for n, text in enumerate(ANSWERS)),
    ]
    corpus = read("m.csv", table(row[first_column:] for row in rows))
    assert corpus.texts == ANSWERS
    assert list(corpus.metadata) == ["Do you vote?", "Which do you use? - Bus", "Which do you use? - Park"]


@pytest.mark.parametrize(
    "first",
    [
        ["n/a", "n/a", "n/a", "Response", "I never go out at all."],
        ["", "", "", "Response", "I never go out at all."],
        ["Age", "none", "none", "Query", "I never go out at all."],
    ],
)
def test_an_odd_first_answer_is_not_a_second_header(first):
    rows = [[str(20 + n), "2", "3", "Response", text] for n, text in enumerate(ANSWERS)]
    corpus = read("t.csv", table([["age", "cars", "pets", "kind", "text"], first, *rows]))
    assert corpus.texts == [first[-1], *ANSWERS]


@pytest.mark.parametrize(
    "header",
    [
        "Please describe what you would change in the town.",
        "In your own words, tell us what matters most.",
        "Please give your reasons.",
        "What should be done about the town? (optional)",
        "What would you change? Give one example.",
        "Bitte beschreiben Sie, was wir ändern sollten.",
    ],
)
def test_a_header_may_be_an_instruction(header):
    assert read("t.csv", table([[header], *([text] for text in ANSWERS)])).texts == ANSWERS


def test_a_sentence_is_a_header_beside_a_column_of_choices():
    rows = [[["North", "South"][n % 2], f"{ANSWERS[n % 3]} Item {n}."] for n in range(14)]
    corpus = read("t.csv", table([["Ward", "I would change this about the town."], *rows]))
    assert (len(corpus), list(corpus.metadata)) == (14, ["Ward"])
    assert len(read("t.csv", table(rows))) == 14
    assert len(read("t.csv", table([["East", "I would change the bins."], *rows[:7]]))) == 8


@pytest.mark.parametrize(
    ("name", "value"), [("Marca temporal", "2024/03/0{} 9:15:02 a. m. GMT+1"), ("Employee", "Person {}")]
)
def test_a_sentence_is_a_header_beside_times_or_people(name, value):
    rows = [[value.format(n), text] for n, text in enumerate(ANSWERS, 1)]
    assert read("t.csv", table([[name, "I would change this about the town."], *rows])).texts == ANSWERS


def test_questions_under_their_codes_in_a_trimmed_export():
    rows = [["ResponseId", "Q1"], ["Response ID", QUESTION], *([f"R_{n}", text] for n, text in enumerate(ANSWERS))]
    assert read("t.csv", table(rows)).texts == ANSWERS
    rows[1] = ["R_9", "Why not ask the mayor?"]
    assert len(read("t.csv", table(rows))) == 4


def test_a_polite_first_answer_is_kept():
    lines = ["Please give the park more benches.", *ANSWERS]
    assert read("t.csv", "\n".join(lines)).texts == lines


def test_the_header_row_counts_as_a_spreadsheet_does():
    rows = [["Ward", "Remarks made"], [], ["Zone", "Said"], *(["North", text] for text in ANSWERS)]
    for file in (upload("t.csv", table(rows)), upload("t.xlsx", xlsx(Sheet=rows))):
        assert load(file, header_row=3).metadata.to_dict("list") == {"Zone": ["North"] * 3}
        assert len(load(file, header_row=0)) == 5
        with pytest.raises(SimcoreError, match="row 2 is blank"):
            load(file, header_row=2)


@pytest.mark.parametrize("row", [-1, "2", 1.5, True])
def test_a_header_row_is_a_number(row):
    with pytest.raises(SimcoreError, match="The header row cannot be"):
        read("t.csv", "text\nwords", header_row=row)


def test_each_file_can_have_its_own_columns():
    files = [upload(name, f"id,{name[0]}1,{name[0]}2\nx,one two three,four five six") for name in ("a.csv", "b.csv")]
    corpus = load(files, text_column={"a.csv": "a1", "b.csv": "b2"}, id_column={"b.csv": ""})
    assert documents(corpus) == {"x": "one two three", "b 1": "four five six"}
    with pytest.raises(ColumnChoice, match=r"text of b\.csv"):
        load(files, text_column={"a.csv": "a1"})
    with pytest.raises(ColumnChoice, match=r'no column "b1" in a\.csv'):
        load(files, text_column={"a.csv": "b1", "b.csv": "b1"})


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>Tom&#39;s <b>cr&egrave;me</b> &amp; tea</p>", "Tom's crème & tea"),
        ("one<br />two", "one\ntwo"),
        ("Fish &amp; chips <3\nat noon", "Fish & chips <3\nat noon"),
        ("<i>Dear</i> <name>, if a<b then stop", "Dear <name>, if a<b then stop"),
        ("Why is my <div> not centred?", "Why is my <div> not centred?"),
        ("R&D; see ?a=1&copy=2 &notes;", "R&D; see ?a=1&copy=2 &notes;"),
    ],
)
def test_cells_that_hold_html_are_read_as_html(cell, text):
    content = table([["text"], [cell]])
    corpus = read("t.csv", content)
    assert corpus.texts == [text]
    assert ("as HTML" in notes(corpus)) == (cell != text)
    assert read("t.csv", content, keep_html=True).texts == [cell]
