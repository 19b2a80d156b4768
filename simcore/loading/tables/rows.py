"""Small facts about rows of cells, from which the header is told."""

import re
from typing import TypeAlias

Row: TypeAlias = list[str]

# A timestamp may have letters in it: 2024-03-01T09:15Z, 2024/03/01 9:15:02 a.m. GMT+1.
_TIMESTAMP = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}[ T]\d\d?:\d\d.{0,20}")


def extent(row: Row) -> int:
    """The row's length without its blank end: 2 for ["a", "b", ""], and 0 for a blank row."""
    for end in range(len(row), 0, -1):
        if row[end - 1].strip():
            return end
    return 0


def cell_at(row: Row, place: int) -> str:
    """The cell without spaces around it, or "" where the row is too short."""
    if place < len(row):
        return row[place].strip()
    return ""


def filled_cells(rows: list[Row], place: int) -> list[str]:
    """The cells of one column that are not blank."""
    cells = (cell_at(row, place) for row in rows)
    return list(filter(None, cells))


def is_number(cell: str) -> bool:
    """Whether a cell has digits and no letters, as dates and prices do too, or is a timestamp."""
    if _TIMESTAMP.fullmatch(cell):
        return True
    start = cell[:40]
    return any(map(str.isdigit, start)) and not any(map(str.isalpha, start))


def are_numbers(cells: list[str]) -> bool:
    """Whether there are cells, and all of them are numbers."""
    return bool(cells) and all(map(is_number, cells))
