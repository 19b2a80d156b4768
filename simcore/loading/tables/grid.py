"""From rows of cells to a table: where the header is, if there is one."""

from collections import Counter
from itertools import takewhile
from statistics import median

from simcore.loading import limits
from simcore.loading.decoding import clean, clean_all
from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.parts import Table, distinct
from simcore.loading.tables.columns import ID_NAMES, LABEL_NAMES, TEXT_NAMES, key
from simcore.phrases import counted, listed

_KNOWN = {*TEXT_NAMES, *ID_NAMES, *LABEL_NAMES}
_MAX_TITLE_ROWS = 20


def table_of(rows: list[list[str]], named: list[str], note: Note, delimiter: str = "") -> Table:
    """`named` are columns that the user asked for. `delimiter` rejoins cells beyond the header's end."""
    filled = [row for row in rows if any(map(str.strip, row))]
    if not filled:
        return Table({})
    if len(filled) < len(rows):
        note(f"Passed over blank rows in {FILE}.")
    known = _KNOWN | set(map(key, named))
    top = _titles(rows[:_MAX_TITLE_ROWS], known)
    below, has_header = _top(filled[top : top + 200], known)
    top += below
    if top:
        titles = [quoted(" ".join(row)) for row in filled[:top]]
        note(f"Set aside {counted(top, 'row')} above the table in {FILE}: {listed(titles)}.")
    header, body = filled[top] if has_header else [], filled[top + has_header :]
    if not has_header:
        note(f"Found no header in {FILE}, so the first row is a document and the columns are numbered.")
    width = len(header) if header and delimiter else max(map(len, filled))
    check_shape(len(body), width)
    spilled = []
    for number, row in enumerate(body, 1):
        if len(row) != width:
            if end := _extent(row[width:]):
                spilled.append(number)
                row[width - 1] = delimiter.join(row[width - 1 : width + end])
            row[:] = row[:width] + [""] * (width - len(row))
    if spilled:
        note(
            f"These rows of {FILE} have more cells than the header, and the extra ones were joined to the "
            f"last column: {listed(spilled)}. Put quotes around any text that contains {delimiter!r}."
        )
    names = header + [""] * (width - len(header))
    columns = [(name, [row[place] for row in body]) for place, name in enumerate(names)]
    return named_columns([(name, cells) for name, cells in columns if name.strip() or any(cells)])


def check_shape(rows: int, columns: int) -> None:
    limits.check(rows, "documents")
    limits.check(columns, "columns")
    limits.check(rows * columns, "cells", "Remove the columns that you do not need.")


def named_columns(columns: list[tuple[str, list[str]]]) -> Table:
    """A table in which every column has a name of its own, on one line."""
    names = [" ".join(clean(name).split()) or f"column {n}" for n, (name, _) in enumerate(columns, 1)]
    return Table({name: clean_all(cells) for name, (_, cells) in zip(distinct(names), columns, strict=True)})


def _titles(rows: list[list[str]], known: set[str]) -> int:
    """Above a single column, width says nothing: titles end in a blank row, or start with "# "."""
    blank = next((place for place, row in enumerate(rows[:6]) if not _extent(row)), 0)
    blank = blank or len(list(takewhile(lambda row: row and row[0].startswith("# "), rows)))
    below = [row for row in rows[blank:] if _extent(row)]
    if not blank or len(below) < 2 or max(map(_extent, below)) > 1:
        return 0
    asks = [row[0].strip().endswith("?") for row in below]
    headed = _names(rows[0], known) or rows[0][0].strip().endswith("?")
    return blank if not headed and (_names(below[0], known) or (asks[0] and not any(asks[1:]))) else 0


def _top(rows: list[list[str]], known: set[str]) -> tuple[int, bool]:
    """Where the table starts, below any titles, and whether that row is a header."""
    extents = list(map(_extent, rows))
    counts = Counter(extents)
    usual = max(counts, key=lambda extent: (counts[extent], extent))
    if usual == 1:
        # Titles can outnumber the rows of a short table, and look like the rows of a single column.
        for top, row in enumerate(rows[: min(5, len(rows) - 1)]):
            if any(key(cell) in ("id", "text") for cell in row):
                return top, True
    top = next((top for top, extent in enumerate(extents[:_MAX_TITLE_ROWS]) if extent >= usual), 0)
    if top and not _names(rows[top], known):
        # A header is narrower than its rows when they spill over or its last column has no name.
        above = rows[top - 1]
        if _names(above, known) or (extents[top - 1] > 1 and not _is_header(rows[top:], known)):
            top -= 1
    return top, _is_header(rows[top:], known)


def _is_header(rows: list[list[str]], known: set[str]) -> bool:
    first = [cell.strip() for cell in rows[0][:200]]
    if _names(first, known):
        return True
    columns = [
        (name, cells)
        for place, name in enumerate(first)
        if (cells := [row[place].strip() for row in rows[1:] if place < len(row) and row[place].strip()])
    ]
    if not columns:
        return False
    if numeric := [name for name, cells in columns if all(map(_is_number, cells))]:
        return not all(map(_is_number, numeric))
    name, cells = max(columns, key=lambda column: median(map(len, column[1])))
    if name.endswith(("?", ":", "？")):
        return 2 * sum(cell.endswith(name[-1]) for cell in cells) < len(cells)
    if name.endswith((".", "!", "。", "！", "।")):
        return False
    return 2 * len(name) < median(map(len, cells)) or (len(name.split()) <= 2 and name.isascii())


def _names(row: list[str], known: set[str]) -> bool:
    """Whether the row has a usual column name. Beside a number, "review" is more likely a category."""
    found = known.intersection(map(key, row))
    return bool(found) and (not any(map(_is_number, row)) or bool(found - (_KNOWN - {"id", "text"})))


def _is_number(cell: str) -> bool:
    """True of dates and prices too."""
    return any(map(str.isdigit, cell[:40])) and not any(map(str.isalpha, cell[:40]))


def _extent(row: list[str]) -> int:
    """The row's length without its blank end."""
    return next((end for end in range(len(row), 0, -1) if row[end - 1].strip()), 0)
