"""XLS, the format of Excel 97 to 2003.

Calamine reads it too, but fills every sheet's rectangle on opening the file, before anything can be measured.
"""

import io
from collections.abc import Iterator

import xlrd

from simcore.loading import limits
from simcore.loading.archives import damaged
from simcore.loading.notes import FILE, Note
from simcore.loading.tables.rows import Row
from simcore.loading.tables.sheets import RawSheet
from simcore.loading.tables.workbooks.measuring import check_cells
from simcore.loading.tables.workbooks.values import written

_KIND = "a workbook"


def xls_sheets(data: bytes, note: Note) -> Iterator[RawSheet]:
    """The sheets of an XLS file."""
    note(f"Read {FILE} as XLS.")
    with damaged(_KIND):
        book = xlrd.open_workbook(file_contents=data, on_demand=True, ragged_rows=True, logfile=io.StringIO())

    cells = 0
    characters = 0
    for number in range(book.nsheets):
        with damaged(_KIND):
            sheet = book.sheet_by_index(number)
        cells += sheet.nrows * sheet.ncols
        check_cells(cells)
        for row in range(sheet.nrows):
            characters += sum(len(value) for value in sheet.row_values(row) if isinstance(value, str))
        limits.check(characters, "bytes")
        yield RawSheet(sheet.name, sheet.visibility != 0, _rows(sheet, book.datemode))
        book.unload_sheet(number)


def _rows(sheet: xlrd.sheet.Sheet, date_mode: int) -> Iterator[Row]:
    for cells in sheet.get_rows():
        row = [written(_value(cell, date_mode)) for cell in cells]
        yield row + [""] * (sheet.ncols - len(row))


def _value(cell: xlrd.sheet.Cell, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#N/A")
    # Dates count days, and end with the year 9999.
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_950_000:
        moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        return moment.time() if cell.value < 1 else moment
    return cell.value
