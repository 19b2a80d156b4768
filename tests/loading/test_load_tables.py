"""CSV, TSV, XLSX, JSON and DataFrames."""

import csv
import datetime
import io
import json
import pickle

import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from sample_files import documents, notes, read, upload, xlsx, zipped

from simcore import SimcoreError
from simcore.loading import ColumnChoice, load

ROWS = [["id", "who", "text"], ["007", "NA", 'One, "two";\nthree'], ["8", "", "null"], ["9", "Zoé", "=1+1 très"]]
CLEAN = {row[0]: row[2] for row in ROWS[1:]}
TWO = "n,asked,told\n1,What is the time now,It is nearly five\n2,Where is the cat,On the red mat\n"


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "above",
    [[], [["Survey"]], [["Survey, 2024", "", ""], []], [["Exported", "2024-01-02"]], [["Comments"]], [["x"]] * 4],
)
def test_untidy_tables_give_the_clean_corpus(delimiter, above):
    corpus = read("t.csv", table([*above, *ROWS[:2], [], ["", "", ""], *ROWS[2:]], delimiter))
    assert documents(corpus) == CLEAN
    assert corpus.metadata.to_dict("list") == {"who": ["NA", "", "Zoé"]}
    assert corpus.metadata["who"].dtype == "str"
    assert ("above the table" in notes(corpus)) == bool(above)


def test_a_table_in_windows_1252():
    text = "id;text\n1;Très bon café, à côté de l’hôtel\n2;Déjà fermé l’été\n"
    assert read("t.csv", text.encode("cp1252")).texts[1] == "Déjà fermé l’été"


@pytest.mark.parametrize(
    "header", ["", "text\n", "What did you think?\n", "Remarks\n", "Survey\n\nWhy?\n", "# Exported today\nWhy?\n"]
)
@pytest.mark.parametrize(
    "lines",
    [
        ["Well, it was good.", "It was far too long.", "Yes, yes, and yes."],
        ["Well, it was good.", "No, it was far too long."],
        ["It cost 1,000 pounds; too much.", "It was far too long.", "I liked the ending."],
    ],
)
def test_a_single_column_keeps_its_commas(header, lines):
    assert read("t.csv", header + "\n".join(lines)).texts == lines


def test_a_table_without_a_header_asks_and_keeps_its_first_row():
    text = "A man is here.,A man is there.,5.0\nThe cat sat down.,A dog got up.,0.5\n"
    with pytest.raises(ColumnChoice) as error:
        read("t.csv", text)
    assert error.value.candidates == ["column 1", "column 2"]
    assert read("t.csv", text, text_column="column 2").texts == ["A man is there.", "A dog got up."]


def test_a_survey_export():
    question = "What would you change, and why?"
    rows = [["Timestamp", "Email Address", "I enjoyed it", question, "Age"]] + [
        [f"2024/03/0{n} 9:15:02 AM GMT+1", f"p{n}@example.org", "Neither agree nor disagree", answer, "20"]
        for n, answer in enumerate(["More time for questions", "", "Fewer slides,\nmore talk", "-", "Nothing"], 1)
    ]
    corpus = read("form.csv", table(rows))
    assert corpus.ids == ["1", "3", "5"]
    assert list(corpus.metadata) == ["Timestamp", "Email Address", "I enjoyed it", "Age"]
    assert 'Skipped 2 empty rows of form.csv, with no letters or digits: "2", "4".' in corpus.notes


@pytest.mark.parametrize(
    "source",
    [
        upload("t.csv", TWO),
        [upload("t.csv", TWO), upload("a.txt", "words")],
        upload("x.zip", zipped({"t.csv": TWO, "a.txt": "words"})),
    ],
)
def test_two_plausible_columns_ask(source):
    with pytest.raises(ColumnChoice, match=r'"asked", "told".*text_column=.*--text-column') as caught:
        load(source)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.file.endswith("t.csv")
    assert (error.candidates, error.columns) == (["asked", "told"], ["n", "asked", "told"])
    assert documents(load(source, text_column="Told"))["2"] == "On the red mat"


def test_a_named_column_need_not_be_in_every_table():
    files = [upload("a.csv", TWO), upload("b.csv", "text\nevident"), upload("c.csv", TWO.replace("told", "said"))]
    corpus = load(files, text_column="told")
    assert corpus.ids == ["1", "2", "b 1"]
    assert list(corpus.column("file")) == ["a.csv", "a.csv", "b.csv"]
    assert list(corpus.column("asked"))[1:] == ["Where is the cat", ""]
    assert 'b.csv, for lack of "told"' in notes(corpus)
    assert 'Skipped c.csv: no column "told"' in notes(corpus)


def test_a_named_column_must_be_somewhere():
    with pytest.raises(ColumnChoice, match='no column "txt"'):
        read("t.csv", table(ROWS), text_column="txt")
    with pytest.raises(SimcoreError, match=r'no column "ref".*--id-column'):
        read("t.csv", table(ROWS), id_column="ref")


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("id,text\na,x\na,y\na (2),z\n,w", ["a", "a (3)", "a (2)", "4"]),
        ("title,body\nThe Old Grey Mare,x y z\nA Song of Ice,z y x", ["The Old Grey Mare", "A Song of Ice"]),
        ("stars,text\n5,x\n3,y", ["1", "2"]),
        ("article,text\n7,x\n8,y", ["7", "8"]),
        ("text,review_id\nx,k\ny,j", ["k", "j"]),
        ("stars,review_id,text\n5,k,x\n3,j,y\n8,,", ["k", "j"]),
        (",text\n0,x\n1,y", ["0", "1"]),
    ],
)
def test_evident_ids(text, ids):
    assert read("t.csv", text).ids == ids


def test_stray_quotes_and_commas_lose_nothing():
    corpus = read("t.csv", 'id,text\n1,"Never closed\n2,"Fine, quoted"\n3,one, two\n4,"So" she said\n')
    assert corpus.texts == ['"Never closed', "Fine, quoted", "one, two", '"So" she said']
    assert "lines of t.csv: 2, 5." in notes(corpus)
    assert "joined to the last column: 3." in notes(corpus)


def test_a_table_typed_with_spaces_after_its_commas():
    assert documents(read("t.csv", 'id, text\nx, "a, b"\ny, c')) == {"x": "a, b", "y": "c"}


def test_a_survey_typed_with_spaces_after_its_commas():
    assert documents(read("t.csv", "Respondent ID, What would you change here?\n7, More benches\n9, Less noise")) == {
        "7": "More benches",
        "9": "Less noise",
    }


def test_excels_sep_line():
    assert read("t.csv", "sep=;\ntext\na,b\nc,d").texts == ["a,b", "c,d"]


def test_an_empty_text_column_is_not_replaced_by_another():
    with pytest.raises(SimcoreError, match="no letters or digits in its text column"):
        read("t.csv", "who,text\nAl,\nBo,")


def test_a_cell_as_long_as_a_book():
    assert len(read("t.csv", "id,text\n1," + "word " * 50_000).texts[0]) == 250_000


def test_sheets_that_are_alike_are_all_read():
    data = xlsx(
        May=[["Results"], [], ["id", "text", "on", "ok"], ["007", "one", datetime.date(2024, 5, 1), True]],
        June=[["id", "text", "score"], [8, "NA", 0.1 + 0.2], [9, "two\r\nlines", "#N/A"]],
        Totals=[["mean"], [3.5]],
        Blank=[],
    )
    corpus = read("t.xlsx", data)
    assert documents(corpus) == {"007": "one", "8": "NA", "9": "two\nlines"}
    assert corpus.metadata.to_dict("list") == {
        "on": ["2024-05-01", "", ""],
        "ok": ["TRUE", "", ""],
        "score": ["", "0.3", "#N/A"],
        "sheet": ["May", "June", "June"],
    }
    assert 'left out "Totals" (1 row)' in notes(corpus)


RECORDS = [{"id": "a", "text": "one"}, {"id": "b", "text": "two"}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps({"version": 2, "data": RECORDS}),
        json.dumps({"result": {"items": RECORDS}}),
        json.dumps({"a": "one", "b": "two"}),
        json.dumps({"a": {"text": "one"}, "b": {"text": "two"}}),
        json.dumps({"id": ["a", "b"], "text": ["one", "two"]}),
        json.dumps({"train": RECORDS[:1], "test": RECORDS[1:]}),
        "\n\n".join(map(json.dumps, RECORDS)),
        *(pd.DataFrame(RECORDS).to_json(orient=orient) for orient in ("columns", "split", "table")),
    ],
)
def test_shapes_of_json(text):
    assert documents(read("t.json", text)) == {"a": "one", "b": "two"}


def test_json_values_stay_as_written():
    lines = [
        r'{"id": 1.50, "text": "a\r\nb \ud83d", "user": {"name": "Al"}, "ok": true}',
        '{"id": 2, "text": "cut off',
        '{"id": 3, "text": ["line one", "line\u2028two"], "user": null}',
    ]
    corpus = read("t.jsonl", "\n".join(lines))
    assert documents(corpus) == {"1.50": "a\nb \ufffd", "3": "line one\nline\u2028two"}
    assert corpus.metadata.to_dict("list") == {"user.name": ["Al", ""], "ok": ["true", ""]}
    assert "not valid JSON: 2." in notes(corpus)
    assert read("t.json", '{"a": "one", "a": "two"}').texts == ["one", "two"]


def test_dataframes():
    frame = pd.DataFrame({"text": ["one", None, "two"], "year": [1999, 2000, None]}, index=["a", "b", "c"])
    corpus = load(frame)
    assert documents(corpus) == {"a": "one", "c": "two"}
    assert list(corpus.column("year")) == ["1999", ""]
    assert load(pd.DataFrame([["a b c", "d e f"]]), text_column=1).texts == ["d e f"]
    assert load(frame.rename_axis("doc")).ids == ["a", "c"]
    with pytest.raises(SimcoreError, match="DataFrame: empty"):
        load(pd.DataFrame())


CELLS = st.text('ab é,;\t|"\n1', max_size=12)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6), st.sampled_from(",;\t"))
@example([("", " ")], ",")
def test_whatever_a_spreadsheet_writes_comes_back(cells, delimiter):
    # Between tabs, a cell with tabs and line ends can look just like two rows with a stray quote in each.
    assume(delimiter != "\t" or not any("\t" in cell and "\n" in cell for row in cells for cell in row))
    rows = [[f"r{n}", text + "x", other] for n, (text, other) in enumerate(cells)]
    corpus = read("t.csv", table([["id", "text", "other"], *rows], delimiter))
    assert [list(row) for row in zip(corpus.ids, corpus.texts, corpus.column("other"), strict=True)] == rows


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "some words here", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "text", "data", "columns", "", "\ud800"]), inner)
    ),
    max_leaves=10,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.tuples(st.just("t.json"), VALUES.map(json.dumps))
    | st.tuples(st.just("t.csv"), st.lists(st.sampled_from([*',;\t"\n\n 1', "id", "text", "a b c"])).map("".join))
)
@example(("t.json", r'{"id": null, "\ud800": null, "text": [false]}'))
def test_any_table_loads_in_step_or_is_refused(file):
    try:
        corpus = read(*file)
    except SimcoreError:
        return
    assert list(corpus.metadata.index) == corpus.ids
    assert len(corpus.texts) == len(corpus.ids)
    assert "".join([*corpus.ids, *corpus.texts, *corpus.notes, *corpus.metadata]).encode()


def test_texts_by_id_where_an_id_looks_like_a_column(tmp_path):
    (tmp_path / "t.json").write_text('{"poem": "red rose", "song": "blue sky", "ode": "green sea"}')
    assert load(tmp_path / "t.json").ids == ["poem", "song", "ode"]


def test_a_filtered_frame_keeps_its_row_numbers():
    frame = pd.DataFrame({"text": ["a b", "c d", "e f", "g h"]}).iloc[[3, 1]]
    assert load(frame).metadata["frame row"].tolist() == ["3", "1"]
