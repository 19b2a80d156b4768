"""Workbooks that are zips, which Calamine reads.

Calamine fills the rectangle around a sheet's cells, and copies a repeated text into each cell that has it.
If memory runs out it ends the process, so both are measured first.
"""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from simcore.loading.archives import Budget, damaged, office_parts
from simcore.loading.notes import FILE, Note
from simcore.loading.tables.rows import Row
from simcore.loading.tables.sheets import RawSheet
from simcore.loading.tables.workbooks import ods, xlsx
from simcore.loading.tables.workbooks.values import written

_KIND = "a workbook"


def zipped_sheets(data: bytes, budget: Budget, note: Note) -> Iterator[RawSheet]:
    """The sheets of an XLSX or ODS file, whichever it is."""
    parts = office_parts(data, budget, _KIND)
    with damaged(_KIND):
        if "content.xml" in parts:
            note(f"Read {FILE} as ODS.")
            measured = ods.measured_parts(parts)
        else:
            note(f"Read {FILE} as XLSX.")
            measured = xlsx.measured_parts(parts)
        book = CalamineWorkbook.from_filelike(_zip_of(measured))

    with book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            with damaged(_KIND):
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            yield RawSheet(about.name, about.visible != SheetVisibleEnum.Visible, _rows(sheet))


def _zip_of(parts: dict[str, bytes]) -> io.BytesIO:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    return packed


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if not sheet.height:
        return
    with damaged(_KIND):
        for values in sheet.iter_rows(preserve_errors=True):
            if values.count("") == len(values):
                yield []
            else:
                yield [value.value if isinstance(value, CellError) else written(value) for value in values]
