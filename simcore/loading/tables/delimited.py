"""CSV and TSV. Python's csv module reads the top of a file, and any block that is not regular."""

import codecs
import csv
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.choices import FileChoices
from simcore.loading.notes import FILE, Note
from simcore.loading.parts import Table
from simcore.loading.tables.blocks import count_byte, regular_block
from simcore.loading.tables.delimiters import ONE_COLUMN, find_delimiter
from simcore.loading.tables.grid import Block, in_blocks, table_of, take_top
from simcore.loading.tables.rows import Row
from simcore.phrases import listed
from simcore.runtime import progress

BLOCK_BYTES = 2_000_000

_LINE = re.compile(rb"(?!\Z)([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_DECLARED_DELIMITER = re.compile(rb'"?sep=([\t;,|])"?(?:\r\n|\r|\n)')  # Excel's way to name it.

# The default refuses a cell of more than 131,072 characters: a long chapter.
csv.field_size_limit(max(csv.field_size_limit(), limits.LIMITS["bytes"]))


def read_delimited(data: bytes, expects_tabs: bool, choices: FileChoices, note: Note) -> Table:
    """The table in a file that is valid UTF-8."""
    start = 0
    while data.startswith(codecs.BOM_UTF8, start):
        start += len(codecs.BOM_UTF8)
    declared = _DECLARED_DELIMITER.match(data, start)
    if declared:
        start = declared.end()
    for line_end in "\r\n":
        limits.check(count_byte(data, line_end, start, len(data)), "lines")

    first_lines = _first_lines(data, start)
    delimiter = find_delimiter(first_lines, expects_tabs, choices.named_columns)
    if declared:
        delimiter = declared[1].decode()
    if delimiter != ONE_COLUMN:
        # Counting stops a large table before any of it is parsed.
        limits.check(count_byte(data, delimiter, start, len(data)), "cells", "Remove the columns that you do not need.")

    parser = _Parser(data, start, delimiter, _is_padded(first_lines[:20], delimiter))
    top = take_top(parser.rows(len(data)), choices)
    table = table_of(top, parser.blocks(), choices, note, delimiter)
    if parser.literal_lines:
        note(f"Kept unpaired quotes as typed on these lines of {FILE}: {listed(parser.literal_lines)}.")
    return table


def _first_lines(data: bytes, start: int) -> list[str]:
    """Enough lines to tell the delimiter from. None is blank, and a very long one is cut short."""
    lines = (line[1][:BLOCK_BYTES].decode(errors="ignore") + "\n" for line in _LINE.finditer(data, start))
    return list(islice(filter(str.strip, lines), 1000))


def _is_padded(lines: list[str], delimiter: str) -> bool:
    """Whether the table was typed by hand, with a space after every delimiter."""
    divided = [line for line in lines if delimiter in line]
    padded = [line for line in divided if line.count(delimiter) == line.count(delimiter + " ")]
    return 2 * len(padded) > len(divided) and padded[0] == divided[0]


class _Parser:
    """Reads on from `_position`, which is always the start of a row."""

    def __init__(self, data: bytes, start: int, delimiter: str, is_padded: bool) -> None:
        self.literal_lines: list[int] = []
        self._data = data
        self._position = start
        self._delimiter = delimiter
        self._is_padded = is_padded
        self._width = 0  # Of the latest row that was not empty.
        self._bytes_reread = 0
        self._counted_position = 0
        self._counted_lines = 0

    def blocks(self) -> Iterator[Block]:
        """The rest of the rows."""
        while self._position < len(self._data):
            end = self._end_of_block()
            block = None
            if self._delimiter != ONE_COLUMN and not self._is_padded:
                block = regular_block(self._data[self._position : end], self._delimiter, self._width)
            if block is None:
                yield from in_blocks(self.rows(end))
            else:
                self._position = end
                yield block
            if len(self._data) > BLOCK_BYTES:
                progress.report("Reading rows", self._position, len(self._data))

    def rows(self, end: int) -> Iterator[Row]:
        """The rows that start before `end`. A line with a stray quote does not swallow those below it."""
        lines_of_row: list[re.Match[bytes]] = []

        def remembered_lines() -> Iterator[str]:
            for line in _LINE.finditer(self._data, self._position):
                lines_of_row.append(line)
                yield line[1].decode() + "\n"

        reader = None
        while self._position < end:
            lines_of_row.clear()
            if reader is None:
                lines = remembered_lines()
                reader = csv.reader(lines, delimiter=self._delimiter, strict=True, skipinitialspace=self._is_padded)
            try:
                row = next(reader)
                has_stray_quote = len(lines_of_row) > 1 and self._are_whole_rows(lines_of_row)
            except csv.Error:
                has_stray_quote = True

            if has_stray_quote:
                row = self._as_typed(lines_of_row[0])
                self._count_stray_quote(lines_of_row)
                self._position = lines_of_row[0].end()
                reader = None
            else:
                self._position = lines_of_row[-1].end()
            self._width = len(row) or self._width
            yield row

    def _as_typed(self, line: re.Match[bytes]) -> Row:
        return line[1].decode().split(self._delimiter)

    def _are_whole_rows(self, lines: list[re.Match[bytes]]) -> bool:
        """Whether the lines between two quotes are rows of the table, rather than lines of one cell.

        Prose is full of commas, so with any delimiter but a tab the lines must also be numbered in order.
        """
        rows = list(map(self._as_typed, lines))
        if self._width < 2 or any(len(row) != self._width for row in rows):
            return False
        first_cells = [row[0] for row in rows]
        if self._delimiter == "\t":
            return all(map(str.strip, first_cells)) and _has_one_quoted_column(rows)
        if not all(re.fullmatch("[0-9]{1,20}", cell) for cell in first_cells):
            return False
        return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(first_cells))

    def _count_stray_quote(self, lines: list[re.Match[bytes]]) -> None:
        """Keep the number of the first line. The others will be read again, which must not go on for ever."""
        self._counted_lines += len(self._data[self._counted_position : self._position].splitlines())
        self._counted_position = self._position
        self.literal_lines.append(self._counted_lines + 1)

        self._bytes_reread += lines[-1].end() - lines[0].end()
        if self._bytes_reread > 20_000_000 + 3 * len(self._data):
            first = self.literal_lines[0]
            raise SimcoreError(f"the quotes do not pair up from line {first:,}. Save it again from a spreadsheet.")

    def _end_of_block(self) -> int:
        """A line end some way on. It is outside any quoted cell, unless a stray quote upsets the count."""
        end = self._end_of_line(self._position + BLOCK_BYTES)
        quotes = count_byte(self._data, '"', self._position, end)
        farthest = min(end + BLOCK_BYTES, len(self._data))
        while quotes % 2 and end < farthest:
            start = end
            end = self._end_of_line(start)
            quotes += self._data.count(b'"', start, end)
        return end

    def _end_of_line(self, position: int) -> int:
        line = _LINE.match(self._data, position)
        if line is None:
            return len(self._data)
        return line.end()


def _has_one_quoted_column(rows: list[Row]) -> bool:
    """Whether the unpaired quotes all stand in one column, with something beside them in every row."""
    places = {place for row in rows for place, cell in enumerate(row) if cell.count('"') % 2}
    return len(places) == 1 and all(row[min(places)].strip('" ') for row in rows)
