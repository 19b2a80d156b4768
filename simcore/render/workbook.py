"""A table as an Excel workbook. Text goes into text cells, which Excel never runs, so it stays as it was typed."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import pandas as pd

from simcore.errors import SimcoreError

_MOST_ROWS = 1_048_575  # Below the header.
_MOST_COLUMNS = 16_384
_LONGEST_CELL = 32_767
_WAY_OUT = "Save it as CSV."
# What Excel shows again exactly as it was typed: no leading or trailing zeros, and few enough digits.
_PLAIN_NUMBER = r"(?:0|-?[1-9][0-9]{0,8}|-?(?:0|[1-9][0-9]{0,4})\.[0-9]{0,4}[1-9])?"


def to_xlsx(table: pd.DataFrame) -> bytes:
    """One sheet, with a header that stays in sight. What does not fit in Excel is refused, and never cut short."""
    import xlsxwriter

    _check_size(table)
    columns = [_cells(values) for _, values in table.items()]
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, cell_format=workbook.add_format({"bold": True}))
        for column, (name, cells) in enumerate(zip(table.columns, columns, strict=True)):
            _write_text(sheet, 0, column, str(name))
            for row, cell in enumerate(cells, start=1):
                if isinstance(cell, str):
                    _write_text(sheet, row, column, cell)
                elif cell is not None:
                    sheet.write(row, column, cell)
    return file.getvalue()


def fits_in_excel(texts: Iterable[str]) -> bool:
    """Whether each of these texts fits in a cell."""
    return max(map(len, texts), default=0) <= _LONGEST_CELL


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take it for markup of its own, unless it comes in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def _check_size(table: pd.DataFrame) -> None:
    rows, columns = table.shape
    if rows > _MOST_ROWS or columns > _MOST_COLUMNS:
        raise SimcoreError(
            f"This table has {rows:,} rows and {columns:,} columns, and an Excel sheet holds "
            f"{_MOST_ROWS:,} and {_MOST_COLUMNS:,}. {_WAY_OUT}"
        )
    for name, values in table.items():
        if pd.api.types.is_string_dtype(values) and not fits_in_excel(values.dropna()):
            raise SimcoreError(
                f"A text in the column {name} is longer than the {_LONGEST_CELL:,} characters that an Excel cell "
                f"holds. {_WAY_OUT}"
            )


def _cells(values: pd.Series) -> list:
    """A column's values, with None for an empty one. Metadata is all text, so a column of numbers is made numbers."""
    if pd.api.types.is_string_dtype(values):
        values = values.mask(values == "")
        if values.fillna("").str.fullmatch(_PLAIN_NUMBER).all():
            values = pd.to_numeric(values)
    return values.astype(object).where(values.notna(), None).tolist()
