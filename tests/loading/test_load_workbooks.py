"""Which sheets are read, and that XLSX, ODS and XLS give the same documents."""

import datetime
import io
import struct

import openpyxl
import pytest
from sample_files import documents, notes, read, xlsx, zipped

from simcore import SimcoreError

ANSWERS = [f"The number {n} bus stops far too early." for n in range(1, 7)]
RESPONSES = [["Ward", "What would you change?"], *(["North", text] for text in ANSWERS)]
LONG_NOTES = [[f"Paragraph {n} of the method says how people were asked."] for n in range(30)]


def hiding(data, name):
    book = openpyxl.load_workbook(io.BytesIO(data))
    book[name].sheet_state = "hidden"
    book.active = book[next(other for other in book.sheetnames if other != name)]
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Notes", LONG_NOTES),
        ("Tabelle2", [["Run by the council in May"], ["Not to be passed on to anyone"]]),
        ("Sheet3", [["Item", "Detail"], ["Run by", "The council of the town"], ["When", "In the spring of 2024"]]),
        ("By ward", [["Ward", "Count"], ["North", 6], ["South", 0]]),
        ("Summary", [["Theme", "Comment"], ["Buses", "Most people want later buses"]]),
        ("Felder", [["Feld", "Text"], ["Ward", "Where the person lives"], [RESPONSES[0][1], "An open question"]]),
    ],
)
@pytest.mark.parametrize("comes_first", [False, True])
def test_other_sheets_are_named_and_left_out(name, rows, comes_first):
    sheets = {name: rows, "Data": RESPONSES} if comes_first else {"Data": RESPONSES, name: rows}
    corpus = read("s.xlsx", xlsx(**sheets))
    assert documents(corpus) == {str(n): text for n, text in enumerate(ANSWERS, 1)}
    assert list(corpus.metadata) == ["Ward"]
    assert f'Read sheet "Data" of s.xlsx, and left out "{name}"' in notes(corpus)


def test_a_hidden_sheet_is_read_only_when_it_is_named():
    data = hiding(xlsx(Old=[*RESPONSES, *RESPONSES[1:]], New=RESPONSES), "Old")
    assert len(read("s.xlsx", data)) == 6
    assert 'left out "Old" (hidden)' in notes(read("s.xlsx", data))
    assert len(read("s.xlsx", data, sheet="old")) == 12
    assert list(read("s.xlsx", data, sheet=["New", "Old"]).column("sheet")) == ["Old"] * 12 + ["New"] * 6
    with pytest.raises(SimcoreError, match=r'no sheet "Older"\. It has "Old", "New"'):
        read("s.xlsx", data, sheet="Older")


def test_the_name_of_a_sheet_counts_for_less_than_its_contents():
    sheets = {"Reading list": [["Year", "Gist"], *([2020, text] for text in ANSWERS)], "Sheet2": [["Yes"], ["No"]]}
    assert read("s.xlsx", xlsx(**sheets)).texts == ANSWERS


def test_a_sheet_for_each_question():
    corpus = read("s.xlsx", xlsx(Q1=RESPONSES, Q2=[["What do you like?"], ["The river and the old bridge"]]))
    assert corpus.ids[-2:] == ["Q1 6", "Q2 1"]


def test_a_named_column_brings_in_its_sheet():
    data = xlsx(Data=RESPONSES, Summary=[["Theme", "Finding"], ["Buses", "Most want later ones"]])
    assert read("s.xlsx", data, text_column="Finding").texts == ["Most want later ones"]


def test_a_header_row_need_not_suit_the_sheets_left_out():
    data = xlsx(Notes=[["Short"]], Data=[["Title", "Draft"], *RESPONSES])
    assert read("s.xlsx", data, header_row=2).texts == ANSWERS


def test_rows_are_numbered_from_the_top_of_the_sheet():
    assert read("s.xlsx", xlsx({"C4": "Said", "C5": "words"}, Data=[]), header_row=4).texts == ["words"]


def ods(rows, hidden_rows=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    style = (
        '<office:automatic-styles><style:style style:name="h" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    )
    tables = f'<table:table table:name="Data">{rows}</table:table>'
    tables += f'<table:table table:name="Old" table:style-name="h">{hidden_rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = f"<office:document-content {spaces}>{style}{body}</office:document-content>"
    return zipped({"content.xml": content, "META-INF/manifest.xml": "<manifest/>"})


def ods_row(*cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cells)}</table:table-row>'


def ods_cell(text, repeats=1, inside=""):
    attributes = f'office:value-type="string" table:number-columns-repeated="{repeats}"'
    return f"<table:table-cell {attributes}>{inside}<text:p>{text}</text:p></table:table-cell>"


def test_ods():
    comment = "<office:annotation><text:p>Check this</text:p></office:annotation>"
    date = '<table:table-cell office:value-type="date" office:date-value="2024-05-01"/>'
    to_the_edge = '<table:table-cell table:number-columns-repeated="16000"/>'
    header = ods_row(ods_cell("text"), ods_cell("on"), to_the_edge)
    first = ods_row(ods_cell('one<text:s text:c="2"/>two</text:p><text:p>three', inside=comment), date)
    broken = ods_row(ods_cell("four<text:line-break/>five<text:tab/>six"))
    rows = header + first + broken + ods_row(ods_cell("same"), repeats=2) + ods_row(to_the_edge, repeats=10**6)
    corpus = read("s.ods", ods(rows, header + first))
    assert corpus.texts == ["one  two\nthree", "four\nfive\tsix", "same", "same"]
    assert corpus.column("on")[0] == "2024-05-01"
    assert 'left out "Old" (hidden)' in notes(corpus)


@pytest.mark.parametrize(
    ("row", "unit"),
    [
        (ods_row(ods_cell("x", 16_000), repeats=10**6), "cells"),
        (ods_row(ods_cell("x" * 1000), repeats=900_000), "bytes"),
        (ods_row(ods_cell('<text:s text:c="2000000000"/>')), "bytes"),
    ],
    ids=range(3),
)
def test_an_ods_file_is_measured_with_its_repeats(row, unit):
    with pytest.raises(SimcoreError, match=f"{unit} are more than the limit"):
        read("s.ods", ods(row))


def xls(**sheets):
    """The records of an Excel 97 workbook. A sheet whose name starts with "_" is hidden."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 1997, 0, 0))

    def cell(row, column, value):
        if isinstance(value, str):
            return record(0x204, struct.pack("<HHHHB", row, column, 0, len(value), 1) + value.encode("utf-16-le"))
        if isinstance(value, bool):
            return record(0x205, struct.pack("<HHHBB", row, column, 0, value, 0))
        if isinstance(value, datetime.date):
            return record(0x203, struct.pack("<HHHd", row, column, 1, (value - datetime.date(1899, 12, 30)).days))
        return record(0x203, struct.pack("<HHHd", row, column, 0, value))

    def listing(name, offset):
        return record(0x85, struct.pack("<IBBBB", offset, name.startswith("_"), 0, len(name), 0) + name.encode())

    general_and_date = b"".join(record(0xE0, struct.pack("<HH16x", 0, number)) for number in (0, 14))
    head = start(5) + record(0x42, struct.pack("<H", 1200)) + general_and_date
    offset = len(head) + sum(len(listing(name, 0)) for name in sheets) + 4
    bodies = b""
    for name, rows in sheets.items():
        head += listing(name, offset + len(bodies))
        cells = [cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row)]
        bodies += start(0x10) + b"".join(cells) + record(0xA)
    return compound_file(head + record(0xA) + bodies)


def compound_file(stream):
    """A header, a table of sectors, a directory, and the stream in eight sectors."""
    end, free = -2, -1
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x9i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0)
    header += struct.pack("<109i", 0, *[free] * 108)
    sectors = struct.pack("<128i", -3, end, *range(3, 10), end, *[free] * 118)

    def entry(name, kind, child, first, size):
        return struct.pack(
            "<64sHBB3i36x2i4x", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, free, child, first, size
        )

    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, 4096)
    return header + sectors + directory.ljust(512, b"\0") + stream.ljust(4096, b"\0")


def test_xls_gives_what_xlsx_gives():
    rows = [["id", "text", "on", "ok"], [7, "Très bien", datetime.date(2024, 5, 1), True], [0.5, "NA"]]
    old, new = read("s.xls", xls(Data=rows, _Old=rows)), read("s.xlsx", xlsx(Data=rows))
    assert documents(old) == documents(new) == {"7": "Très bien", "0.5": "NA"}
    assert old.metadata.equals(new.metadata)
    assert 'left out "_Old" (hidden)' in notes(old)


def test_a_workbook_is_known_by_its_contents():
    assert read("s.xls", xlsx(Data=RESPONSES)).texts == ANSWERS
    assert read("s.csv", xlsx(Data=RESPONSES)).texts == ANSWERS
    assert read("s.xls", "id\ttext\n1\tone, two").texts == ["one, two"]
    with pytest.raises(SimcoreError, match="a web page"):
        read("s.xls", "<table><tr><td>words</td></tr></table>")
    with pytest.raises(SimcoreError, match="damaged"):
        read("s.xls", xls(Data=RESPONSES)[:1600])
