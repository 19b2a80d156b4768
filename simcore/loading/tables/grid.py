"""From rows of cells to a table. The rows come in blocks, so a table past a limit is refused early."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from simcore.loading import limits
from simcore.loading.cells import Cells, cells_of, first_filled, joined
from simcore.loading.choices import FileChoices
from simcore.loading.decoding import clean
from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.parts import Table, distinct
from simcore.loading.tables.facts import TopRows
from simcore.loading.tables.header import MAX_TITLE_ROWS, Header, find_header
from simcore.loading.tables.rows import Row, extent
from simcore.phrases import counted, listed, shorten

# Rows as Python read them, or many that Arrow read at once.
Block: TypeAlias = list[Row] | pa.Table

TOP_ROWS = 200  # The header is told from this many.
_ROWS_IN_A_BLOCK = 2000


def take_top(rows: Iterator[Row], choices: FileChoices) -> list[Row]:
    """Take enough rows to tell the header from."""
    top = list(islice(rows, min(choices.header_row or 0, limits.LIMITS["lines"])))
    filled = 0
    for row in rows:
        is_blank = not extent(row)
        top.append([] if is_blank else row)
        filled += not is_blank
        if filled == TOP_ROWS:
            break
    return top


def in_blocks(rows: Iterator[Row]) -> Iterator[Block]:
    """The rows, some at a time."""
    while block := list(islice(rows, _ROWS_IN_A_BLOCK)):
        yield block


def table_of(top: list[Row], rest: Iterable[Block], choices: FileChoices, note: Note, delimiter: str = "") -> Table:
    """The table in these rows. `delimiter` rejoins cells beyond the header's end."""
    numbered = {number: row for number, row in enumerate(top, 1) if extent(row)}
    rows = list(numbered.values())
    if not rows:
        return Table({})
    limits.check(max(map(len, rows)), "columns")
    header = find_header(top, choices)
    _note_header(header, numbered, note)

    width = max(map(len, rows))
    if header.names and delimiter:
        width = len(header.names)
    body = _Body(width, delimiter)
    for block in chain([rows[header.titles + header.height :]], rest):
        body.add(block)
    if body.had_blank_rows or len(rows) < len(top):
        note(f"Passed over blank rows in {FILE}.")
    if body.spilled:
        note(
            f"These rows of {FILE} have more cells than the header, and the extra ones were joined to the "
            f"last column: {listed(body.spilled)}. Put quotes around any text that contains {delimiter!r}."
        )

    names = header.names + [""] * (width - len(header.names))
    columns = body.columns()
    used = [place for place in range(width) if names[place].strip() or first_filled(columns[place], 1)]
    table = named_columns([(names[place], columns[place]) for place in used])
    table.has_header = header.height > 0
    for place, name in zip(used, table.columns, strict=True):
        if place < len(header.codes) and header.codes[place].strip():
            table.codes.setdefault(header.codes[place].strip(), name)
    return table


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that is too long, too wide or too large."""
    limits.check(rows, "documents")
    limits.check(columns, "columns")
    limits.check(rows * columns, "cells", "Remove the columns that you do not need.")


def named_columns(columns: Sequence[tuple[str, list[str] | Cells]]) -> Table:
    """A table in which every column has a name of its own, on one line."""
    names = []
    for number, (name, _) in enumerate(columns, 1):
        one_line = " ".join(clean(name).split())
        names.append(one_line or f"column {number}")
    all_cells = [cells_of(cells) for _, cells in columns]
    return Table(dict(zip(distinct(names), all_cells, strict=True)))


def _note_header(header: Header, numbered: dict[int, Row], note: Note) -> None:
    numbers = list(numbered)
    header_numbers = numbers[header.titles : header.titles + header.height]
    shown = {number: [shorten(cell, 40) for cell in numbered[number][:12]] for number in numbers[:MAX_TITLE_ROWS]}
    note(TopRows(shown, header_numbers))

    if header.titles:
        titles = [quoted(" ".join(numbered[number])) for number in numbers[: header.titles]]
        note(f"Set aside {counted(header.titles, 'row')} above the table in {FILE}: {listed(titles)}.")
    if header.height == 0:
        note(f"Found no header in {FILE}, so the first row is a document and the columns are numbered.")
    if header.height > 1:
        note(f"Took rows {header_numbers[0]} to {header_numbers[-1]} of {FILE} as its header.")


class _Body:
    """Gathers the rows under the header into columns, without the blank ones."""

    def __init__(self, width: int, delimiter: str) -> None:
        self.had_blank_rows = False
        self.spilled: list[int] = []  # The numbers of the rows that were too long.
        self._width = width
        self._delimiter = delimiter
        self._height = 0
        self._parts: list[list[Cells]] = [[] for _ in range(width)]

    def add(self, block: Block) -> None:
        if isinstance(block, list):
            self._add_rows(block)
        elif block.num_columns == self._width and not _has_blank_row(block):
            check_shape(self._height + block.num_rows, self._width)
            self._add_columns(block.columns)
        else:
            columns = [column.to_pylist() for column in block.columns]
            self._add_rows(list(map(list, zip(*columns, strict=True))))

    def columns(self) -> list[Cells]:
        return list(map(joined, self._parts))

    def _add_rows(self, rows: list[Row]) -> None:
        filled = [row for row in rows if any(map(str.strip, row))]
        if len(filled) < len(rows):
            self.had_blank_rows = True
        if not filled:
            return
        check_shape(self._height + len(filled), self._width)
        for place, row in enumerate(filled):
            if len(row) != self._width:
                filled[place] = self._fitted(row, self._height + place + 1)
        self._add_columns([cells_of(column) for column in zip(*filled, strict=True)])

    def _add_columns(self, columns: list[Cells]) -> None:
        for parts, column in zip(self._parts, columns, strict=True):
            parts.append(column)
        self._height += len(columns[0])

    def _fitted(self, row: Row, number: int) -> Row:
        """The row at the table's width. At width 2, [a] becomes [a, ""] and [a, b, c] becomes [a, "b,c"]."""
        end = extent(row)
        if end <= self._width:
            return row[: self._width] + [""] * (self._width - len(row))
        self.spilled.append(number)
        last = self._width - 1
        return [*row[:last], self._delimiter.join(row[last:end])]


def _has_blank_row(block: pa.Table) -> bool:
    """Narrows the rows down a column at a time. The first column usually rules all of them out."""
    suspects = block
    for place in range(block.num_columns):
        is_blank = pc.equal(pc.utf8_trim_whitespace(suspects.column(place)), "")
        if not pc.any(is_blank).as_py():
            return False
        suspects = suspects.filter(is_blank)
    return True
