"""The user's table goes out as it came in, and pairs can carry their texts."""

import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import load_workbook

import simcore
from simcore.cli import main
from simcore.render.workbook import to_xlsx
from simcore.results import own_table
from simcore.results.long_table import LongTable

SURVEY = """\
region,answer,respondent id,set
East,@united lost my bag in the rain,007,a
West,The soup was cold and thin,008,b
East,@united lost my bag in the rain!,009,c
North,=SUM(1) is no way to run trains,010,d
West,The soup was cold and thin,011,e
West,The soup was cold and thin,012,f
"""
HEADER = ["region", "answer", "respondent id", "set"]


@pytest.fixture
def survey(tmp_path):
    path = tmp_path / "survey.csv"
    path.write_text(SURVEY)
    return path


def analyze(survey):
    return simcore.analyze(simcore.load(survey, id_column="respondent id"))


def cells_of(data):
    return load_workbook(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_without_duplicates_it_is_the_file_less_its_repeats(survey):
    typed = pd.read_csv(survey, dtype=str)
    table = analyze(survey).table(without_duplicates=True)
    assert list(table) == HEADER
    assert table.values.tolist() == typed.iloc[[0, 1, 3]].values.tolist()


def test_each_row_gets_its_set_and_cluster_beside_a_column_of_the_same_name(survey):
    analysis = analyze(survey)
    table = analysis.table(k=3)
    assert list(table) == [*HEADER, "set_", "is_repeat", "cluster", "cluster_name"]
    assert table["set_"].fillna(0).tolist() == [2, 1, 2, 0, 1, 1]
    assert table.is_repeat.tolist() == [False, False, True, False, True, True]
    assert table.cluster.tolist() == analysis.clusters(k=3).cluster.tolist()


def test_documents_that_were_no_table_get_an_id_and_a_text(standard):
    assert list(standard.table(without_duplicates=True)) == ["id", "group", "text"]


def test_a_workbook_keeps_text_as_typed_and_csv_keeps_its_guard(survey, tmp_path):
    for name in ("out.xlsx", "out.csv"):
        assert main(["table", str(survey), "--without-duplicates", "-o", str(tmp_path / name)]) == 0
    cells = cells_of((tmp_path / "out.xlsx").read_bytes())
    assert cells[1] == ["East", "@united lost my bag in the rain", "007", "a"]
    assert cells[3][1].startswith("=SUM")
    assert "'@united" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


@given(st.lists(st.sampled_from(["<r>", "</r>", "=", "&", "http://a.b", "é", "\n", " ", "x"]), min_size=1))
def test_any_text_comes_back_from_a_workbook(pieces):
    text = "".join(pieces)
    assert cells_of(to_xlsx(LongTable.of(pd.DataFrame({text: [text, "end"]})))) == [[text], [text], ["end"]]


def test_a_column_of_plain_numbers_is_numbers_in_a_workbook():
    table = pd.DataFrame({"rating": ["5", "", "2.5"], "code": ["5", "05", "1.50"], "card": ["1" * 16, "2", "3"]})
    assert cells_of(to_xlsx(LongTable.of(table)))[1:] == [[5, "5", "1" * 16], ["", "05", "2"], [2.5, "1.50", "3"]]


def test_a_text_too_long_for_excel_is_refused_and_not_cut():
    with pytest.raises(simcore.SimcoreError, match="Save it as CSV"):
        to_xlsx(LongTable.of(pd.DataFrame({"text": ["x" * 32_768]})))


def test_pairs_and_neighbours_carry_their_texts_and_metadata(standard, sonnets):
    pair = standard.pairs(limit=1, with_texts=True).iloc[0]
    assert [pair.a_text, pair.b_text, pair.b_group] == [sonnets.texts[152], sonnets.texts[153], "Cupid"]
    row = standard.neighbors(k=1, with_texts=True).iloc[45]
    assert [row.document_text, row.neighbor_text] == [sonnets.texts[45], sonnets.texts[46]]


def test_too_much_text_is_refused(standard, monkeypatch):
    monkeypatch.setattr(own_table, "MOST_CHARACTERS", 10_000)
    with pytest.raises(simcore.SimcoreError, match="fewer rows"):
        standard.pairs(with_texts=True)


def test_a_negative_number_stays_a_number_in_csv(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("id,amount,text\na,-12.5,the cat sat\nb,-1+cmd,the dog ran\n")
    assert main(["table", str(source), "-o", str(tmp_path / "out.csv")]) == 0
    assert pd.read_csv(tmp_path / "out.csv").amount.tolist() == ["-12.5", "'-1+cmd"]
