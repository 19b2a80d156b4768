"""Measuring an XLSX file before it is read."""

import re
from collections.abc import Iterator

from lxml import etree

from simcore.loading.tables.workbooks.measuring import check_cells, check_characters, elements

_COUNT_OF_STRINGS = re.compile(rb"""uniqueCount\s*=\s*["']\d+["']""")


def measured_parts(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The parts, if they are within the limits, without the count of strings that Calamine would reserve."""
    measured = dict(parts)
    string_lengths = []
    for name, part in parts.items():
        if name.lower().endswith("sharedstrings.xml"):
            string_lengths += [sum(map(len, string.itertext())) for string in elements(part, "si")]
            measured[name] = _COUNT_OF_STRINGS.sub(b"", part, count=1)

    earlier_cells = 0
    characters = 0
    sheets = [part for part in parts.values() if b"sheetData" in part]
    for sheet in sheets:
        height = width = 0
        for row, column, cell in _cells(sheet):
            if row > height or column > width:
                height = max(height, row)
                width = max(width, column)
                check_cells(earlier_cells + height * width)
            if cell.get("t") == "s" and cell.findtext("{*}v"):
                characters += string_lengths[int(cell.findtext("{*}v"))]
        earlier_cells += height * width
    check_characters(characters, parts)
    return measured


def _cells(sheet: bytes) -> Iterator[tuple[int, int, etree._Element]]:
    """The row and column of each cell that has a value. Without an address, a cell follows the one before."""
    row = 1
    column = 0
    for element in elements(sheet, "row", "c"):
        address = element.get("r", "")
        if element.tag.endswith("row"):  # A row ends after its cells.
            row = int(address or row) + 1
            column = 0
            continue
        letters = address.rstrip("0123456789")
        digits = address.removeprefix(letters)
        column = _column_number(letters) if letters else column + 1
        if len(element):
            yield int(digits or element.getparent().get("r") or row), column, element


def _column_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    if len(letters) > 3:
        raise ValueError("The last column is XFD.")
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
