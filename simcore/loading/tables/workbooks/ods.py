"""Measuring an ODS file before it is read. One element can stand for a million equal rows, cells or spaces."""

from lxml import etree

from simcore.loading.tables.workbooks.measuring import check_cells, check_characters, elements

_MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def measured_parts(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The parts that Calamine needs, if they are within the limits."""
    earlier_cells = 0
    characters = 0
    rows = height = width = 0
    for element in elements(parts["content.xml"], "table", "table-row"):
        if not element.tag.endswith("table-row"):  # A table ends after its rows.
            earlier_cells += height * width
            rows = height = width = 0
            continue
        repeats = _count(element, f"{_TABLE}number-rows-repeated")
        rows += repeats
        row_width, row_characters = _measure_row(element)
        if row_width:
            height = rows
            width = max(width, row_width)
            characters += repeats * row_characters
            check_cells(earlier_cells + height * width)
    check_characters(characters, parts)
    return {
        "mimetype": _MEDIA_TYPE,
        "META-INF/manifest.xml": parts["META-INF/manifest.xml"],
        "content.xml": parts["content.xml"],
    }


def _measure_row(row: etree._Element) -> tuple[int, int]:
    """How far the row's last value is from its start, and how many characters its cells have."""
    columns = width = characters = 0
    for cell in row:
        repeats = _count(cell, f"{_TABLE}number-columns-repeated")
        columns += repeats
        values = [value for name, value in cell.attrib.items() if "value" in name or "formula" in name]
        if len(cell) or values:
            width = columns
            spaces = sum(_count(run, f"{_TEXT}c") for run in cell.iter(f"{_TEXT}s"))
            length = spaces + sum(map(len, cell.itertext())) + sum(map(len, values))
            characters += repeats * length
    return width, characters


def _count(element: etree._Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)
