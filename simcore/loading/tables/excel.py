"""XLSX: a table for each sheet."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator

from lxml import etree
from python_calamine import CalamineSheet, CalamineWorkbook, CellError

from simcore.loading import limits
from simcore.loading.archives import Budget, damaged, office_parts
from simcore.loading.notes import FILE, Fact, Note, quoted
from simcore.loading.parts import Table
from simcore.loading.tables.grid import table_of

_KIND = "an XLSX file"
_FAR = "Delete any stray cells far from the table, or save the sheet as CSV."


def read_xlsx(data: bytes, budget: Budget, named: list[str], note: Note) -> list[Table]:
    parts = office_parts(data, budget, _KIND)
    with damaged(_KIND):
        _check_size(parts)
        with CalamineWorkbook.from_filelike(_repacked(parts)) as book:
            sheets = {name: _rows(book.get_sheet_by_name(name, load_merged_cells=False)) for name in book.sheet_names}
    tables = []
    for name, rows in sheets.items():
        where = f"sheet {quoted(name)} of {FILE}" if len(sheets) > 1 else FILE

        def sheet_note(said: str | Fact, where: str = where) -> None:
            note(said.replace(FILE, where, 1) if isinstance(said, str) else said)

        table = table_of(rows, named, sheet_note)
        tables.append(Table(table.columns, name if len(sheets) > 1 else ""))
    return tables


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    if not sheet.height:
        return []
    rows = sheet.iter_rows(preserve_errors=True)
    return [list(map(_written, row)) if row.count("") < len(row) else [] for row in rows]


def _written(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel's own precision.
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return value.value if isinstance(value, CellError) else str(value)


def _check_size(parts: dict[str, bytes]) -> None:
    """Calamine fills the rectangle around a sheet's cells, and copies a shared string into each cell
    that uses it. If memory runs out it ends the process, so both are measured first.
    """
    shared = [
        sum(map(len, string.itertext()))
        for name, part in parts.items()
        if name.lower().endswith("sharedstrings.xml")
        for string in _elements(part, "si")
    ]
    cells = size = 0
    for part in (part for part in parts.values() if b"sheetData" in part):
        height = width = 0
        for row, column, cell in _cells(part):
            if row > height or column > width:
                height, width = max(height, row), max(width, column)
                limits.check(cells + height * width, "cells", _FAR)
            if cell.get("t") == "s" and (place := cell.findtext("{*}v")):
                size += shared[int(place)]
        cells += height * width
    limits.check(size, "bytes")


def _cells(sheet: bytes) -> Iterator[tuple[int, int, etree._Element]]:
    """The row and column of each cell that has a value. Addresses are optional."""
    row, column = 1, 0
    for element in _elements(sheet, "row", "c"):
        address = element.get("r", "")
        if element.tag.endswith("row"):
            row, column = int(address or row) + 1, 0
            continue
        letters = address.rstrip("0123456789")
        column = _column(letters) if letters else column + 1
        if len(element):
            yield int(address[len(letters) :] or element.getparent().get("r") or row), column, element


def _column(letters: str) -> int:
    if len(letters) > 3:
        raise ValueError("The last column is XFD.")
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _elements(part: bytes, *names: str) -> Iterator[etree._Element]:
    tags = [f"{{*}}{name}" for name in names]
    for _, element in etree.iterparse(io.BytesIO(part), tag=tags, resolve_entities=False):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def _repacked(parts: dict[str, bytes]) -> io.BytesIO:
    """Only the parts that were measured, without the count of strings that Calamine would reserve."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            if name.lower().endswith("sharedstrings.xml"):
                part = re.sub(rb"""uniqueCount\s*=\s*["']\d+["']""", b"", part, count=1)
            archive.writestr(name, part)
    packed.seek(0)
    return packed
