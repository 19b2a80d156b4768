"""CSV and TSV: which delimiter, and what to do with stray quotes."""

import csv
import re
from collections import Counter
from itertools import islice

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.notes import FILE, Note
from simcore.loading.parts import Table
from simcore.loading.tables.columns import TEXT_NAMES, key
from simcore.loading.tables.grid import table_of
from simcore.phrases import listed

_DELIMITERS = "\t;,|"
_NONE = "\ud800"  # Decoded text has no surrogates, so this keeps each line in one cell.

# The default refuses a cell of more than 131,072 characters: a long chapter.
csv.field_size_limit(max(csv.field_size_limit(), limits.LIMITS["bytes"]))


def read_delimited(text: str, tabs: bool, named: list[str], note: Note) -> Table:
    """`tabs` says that the file's name promises them."""
    limits.check(max(map(text.count, _DELIMITERS)), "cells")
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")]
    # Excel's way to name the delimiter.
    if declared := re.fullmatch(r"sep=([\t;,|])\n", lines[0]):
        del lines[0]
    delimiter = declared[1] if declared else _delimiter(lines, tabs, named)
    return table_of(_rows(lines, delimiter, note), named, note, delimiter)


def _delimiter(lines: list[str], tabs: bool, named: list[str]) -> str:
    """The one that gives most rows the same width. csv.Sniffer fails on titles and on prose."""
    filled = list(islice(filter(str.strip, lines), 2000))
    if not filled or key(filled[0].strip().strip('"')) in {*TEXT_NAMES, *map(key, named)}:
        # A title may be such a word too, but then a header follows it.
        below = {key(cell.strip('" \n')) for line in filled[1:5] for d in _DELIMITERS for cell in line.split(d)}
        if not below & {"id", "text", *map(key, named)}:
            return _NONE
    scores = {_NONE: 0.0}
    for delimiter in _DELIMITERS:
        rows = list(islice(csv.reader(filled, delimiter=delimiter), 200))
        wide = [row for row in rows if len(row) > 1]
        if not wide:
            continue
        width, count = Counter(map(len, wide)).most_common(1)[0]
        # In a table of one column, commas are punctuation: a space follows them, and rows differ.
        spaced = sum(row[1].startswith(" ") for row in wide) > 0.8 * len(wide) and delimiter != "\t"
        titles = rows.index(wide[0])
        sentence = len(wide[0][-1].split()) > 3 or wide[0][-1].endswith((".", "!"))
        labelled = not {"id", "text"}.isdisjoint(map(key, wide[0]))
        if spaced and not labelled and (titles or sentence or count < 0.9 * len(rows)):
            continue
        if 2 * len(wide) > len(rows) - min(titles, 5) and (len(wide) > 1 or not titles):
            header = any(key(cell) in {"id", *TEXT_NAMES, *map(key, named)} for row in wide[:5] for cell in row)
            promised = delimiter == ("\t" if tabs else None)
            scores[delimiter] = count / len(rows) + header + promised + min(width, 9) / 1e4 - spaced / 100
    return max(scores, key=scores.__getitem__)


def _rows(lines: list[str], delimiter: str, note: Note) -> list[list[str]]:
    """Where quotes do not pair up, the line is taken as typed rather than swallowing those below it."""
    rows: list[list[str]] = []
    literal: list[int] = []
    done = reread = 0
    # Typed by hand, with a space after the delimiter even in the header.
    padded = {delimiter + " " in line for line in lines[:20] if delimiter in line} == {True}
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=padded)
        try:
            for row in reader:
                rows.append(row)
                done = start + reader.line_num
        except csv.Error:
            reread += sum(map(len, lines[done + 1 : start + reader.line_num]))
            rows.append(lines[done].removesuffix("\n").split(delimiter))
            done += 1
            literal.append(done)
            if reread > limits.LIMITS["cells"]:
                raise SimcoreError(
                    f"the quotes do not pair up from line {literal[0]:,}. Save it again from a spreadsheet."
                ) from None
    if literal:
        note(f"Kept unpaired quotes as typed on these lines of {FILE}: {listed(literal)}.")
    return rows
