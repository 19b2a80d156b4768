"""A table as an Excel workbook. Text goes into text cells, which Excel never runs, so it stays as it was typed."""

from collections.abc import Iterable
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from simcore.errors import SimcoreError
from simcore.render.export import with_ids
from simcore.results.long_table import LongTable
from simcore.runtime import progress

MOST_CELLS = 20_000_000  # As many as can be loaded again.
_CELLS_AT_ONCE = 500_000
_MOST_ROWS = 1_048_575  # Below the header.
_MOST_COLUMNS = 16_384
_LONGEST_CELL = 32_767
_WAY_OUT = "Save it as CSV."
# What Excel shows again exactly as it was typed: no leading or trailing zeros, and few enough digits.
_PLAIN_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}|-?(?:0|[1-9][0-9]{0,4})\.[0-9]{0,4}[1-9])?"


def to_xlsx(table: LongTable) -> bytes:
    """One sheet, with a header that stays in sight. What does not fit in Excel is refused, and never cut short."""
    import xlsxwriter

    whole = _whole(table)
    columns = [_as_numbers_if_plain(values) for _, values in whole.items()]
    height = max(_CELLS_AT_ONCE // max(len(columns), 1), 1)
    file = BytesIO()
    with TemporaryDirectory() as folder:
        # Each finished row goes to a file in that folder, where it would take a hundred bytes a cell in memory.
        workbook = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True})
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, cell_format=workbook.add_format({"bold": True}))
        _write_row(sheet, 0, map(str, whole.columns))
        for start in range(0, len(whole), height):
            cells = [_cells(values.iloc[start : start + height]) for values in columns]
            for row, row_cells in enumerate(zip(*cells, strict=True), start=start + 1):
                _write_row(sheet, row, row_cells)
            progress.report("Writing", start + height, len(whole))
        try:
            workbook.close()
        except xlsxwriter.exceptions.XlsxFileError as error:
            raise SimcoreError(f"The workbook could not be made: {error}. {_WAY_OUT}") from error
    return file.getvalue()


def _whole(table: LongTable) -> pd.DataFrame:
    """All the rows, since a column is of numbers only if all its cells are. A size is refused once it is known."""
    column_count = 1
    if table.is_matrix:
        column_count += table.row_cells
    _check_size(table.row_count, column_count)

    parts = []
    for part in table.parts("Gathering rows"):
        _check_size(table.row_count, part.shape[1])
        parts.append(part)
    whole = pd.concat(parts)
    if table.is_matrix:
        whole = with_ids(whole)
    _check_texts(whole)
    return whole


def _write_row(sheet: Any, row: int, cells: Iterable[Any]) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, str):
            _write_text(sheet, row, column, cell)
        elif cell is not None:
            sheet.write(row, column, cell)


def fits_in_excel(texts: Iterable[str]) -> bool:
    """Whether each of these texts fits in a cell."""
    return max(map(len, texts), default=0) <= _LONGEST_CELL


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take it for markup of its own, unless it comes in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def _check_size(rows: int, columns: int) -> None:
    if rows > _MOST_ROWS:
        raise SimcoreError(f"This table has {rows:,} rows, and an Excel sheet holds {_MOST_ROWS:,}. {_WAY_OUT}")
    if columns > _MOST_COLUMNS:
        raise SimcoreError(
            f"This table has {columns:,} columns, and an Excel sheet holds {_MOST_COLUMNS:,}. {_WAY_OUT}"
        )
    if rows * columns > MOST_CELLS:
        raise SimcoreError(
            f"This table has {rows * columns:,} cells, and the limit for a workbook is {MOST_CELLS:,}. {_WAY_OUT}"
        )


def _check_texts(table: pd.DataFrame) -> None:
    for name, values in table.items():
        if pd.api.types.is_string_dtype(values) and not fits_in_excel(values.dropna()):
            raise SimcoreError(
                f"A text in the column {name} is longer than the {_LONGEST_CELL:,} characters that an Excel cell "
                f"holds. {_WAY_OUT}"
            )


def _as_numbers_if_plain(values: pd.Series) -> pd.Series:
    """Metadata is all text, so a column of numbers is made numbers. An empty text is made a missing one."""
    if pd.api.types.is_string_dtype(values):
        values = values.mask(values == "")
        if values.fillna("").str.fullmatch(_PLAIN_NUMBER).all():
            values = pd.to_numeric(values)
    return values


def _cells(values: pd.Series) -> list:
    """Python's own values, with None for a missing one."""
    return values.to_numpy(dtype=object, na_value=None).tolist()
