"""Which column of a table holds the text, and which the ids."""

import re
from itertools import pairwise
from statistics import fmean

import pyarrow.compute as pc

from simcore.errors import SimcoreError
from simcore.loading.cells import first_filled, is_filled
from simcore.loading.notes import quoted
from simcore.loading.parts import UNSPACED, Table
from simcore.loading.tables.names import ID_NAMES, LABEL_NAMES, SURE_ID_NAMES, TEXT_NAMES, key

_SAMPLE_SIZE = 300
_LONGEST_ID = 100
_LETTER = re.compile(r"[^\W\d_]")
_UNSPACED = re.compile(f"[{UNSPACED}\u0e00-\u0eff]")
_NAMED_TEXT = re.compile(r"text(\(\d+\))?")  # A second column named "text" is "text (2)".
_ENDS_IN_ID = re.compile(r"(?i:[ _.-]id)$|[a-z]I[dD]$")  # "review_id" or "reviewId", but not "valid".
_CODE = re.compile(r"[^\W\d]+-?\d+")  # "R001"


class ColumnChoice(SimcoreError):
    """The text column is not evident. Ask which it is, and load again with `text_column`."""

    def __init__(self, file: str, candidates: list[str], columns: list[str], missing: str | None = None):
        self.file = file
        self.candidates = candidates
        self.columns = columns
        self._missing = missing
        if missing is None:
            problem = f"The text of {file} could be in more than one column: {in_quotes(candidates)}."
        else:
            problem = f"There is no column {quoted(missing)} in {file}. It has {in_quotes(columns)}."
        super().__init__(f"{problem} Choose one with text_column= (--text-column).")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.file, self.candidates, self.columns, self._missing)


def in_quotes(names: list[str]) -> str:
    """Names to choose from, in full, so that they can be copied."""
    shown = ", ".join(f'"{name}"' for name in names[:50])
    if len(names) > 50:
        return f"{shown} and others"
    return shown


def find(table: Table, name: str | None) -> str | None:
    """The table's own spelling of a column that the user named, by its name or its code."""
    if not name:
        return None
    if name in table.columns:
        return name
    for column in table.columns:
        if key(column) == key(name):
            return column
    for code, column in table.codes.items():
        if key(code) == key(name):
            return column
    return None


def text_candidates(table: Table, id_column: str | None = None) -> list[str]:
    """The columns that could hold the text. If there is only one, it is evident."""
    named_text = [name for name in table.columns if _NAMED_TEXT.fullmatch(key(name))]
    if named_text:
        return named_text

    samples = {name: _sample(table, name) for name in table.columns if name != id_column}
    lettered = [name for name, cells in samples.items() if any(map(_LETTER.search, cells))]
    unlabelled = [name for name in lettered if key(name) not in (*ID_NAMES, *LABEL_NAMES)]
    prose = [name for name in lettered if _is_prose(samples[name])]
    likely = [name for name in unlabelled if key(name) in TEXT_NAMES or name in prose]
    return likely or prose or unlabelled or lettered


def is_plainly_text(table: Table, name: str) -> bool:
    """Whether a column holds prose, or is named as columns of text are."""
    cells = _sample(table, name)
    return bool(cells) and (key(name) in TEXT_NAMES or _is_prose(cells))


def _sample(table: Table, name: str) -> list[str]:
    return [cell[:500] for cell in first_filled(table.columns[name], _SAMPLE_SIZE)]


def _is_prose(cells: list[str]) -> bool:
    together = "".join(cells)
    # About two Chinese, Japanese or Thai characters make a word.
    unspaced_words = len(_UNSPACED.findall(together)) / 2
    mean_words = fmean(len(cell.split()) for cell in cells) + unspaced_words / len(cells)
    if mean_words < 2.5:
        return False
    # A survey's multiple-choice answers are short and repeat.
    if mean_words < 7 and 2 * len(set(cells)) < len(cells):
        return False
    return len(_LETTER.findall(together)) > sum(map(str.isdigit, together))


def evident_id(table: Table, text_column: str) -> str | None:
    """The column that plainly holds the ids, if one does."""
    others = [name for name in table.columns if name != text_column]
    by_key = {key(name): name for name in reversed(others)}

    def identifies(name: str) -> bool:
        return _are_ids(_id_cells(table, name, text_column))

    if table.index in others and "id" not in by_key and identifies(table.index):
        return table.index
    for usual in ID_NAMES:
        if usual in by_key and (usual in SURE_ID_NAMES or identifies(by_key[usual])):
            return by_key[usual]
    for name in others:
        if _ENDS_IN_ID.search(name) and identifies(name):
            return name

    first = next(iter(table.columns))
    if first != text_column and identifies(first) and _numbers_rows(_id_cells(table, first, text_column)):
        return first
    return None


def _id_cells(table: Table, name: str, text_column: str) -> list[str]:
    """A column's cells, but for rows such as a total at the foot, which have no text and need no id."""
    cells = table.columns[name]
    is_needed = pc.or_(is_filled(cells), is_filled(table.columns[text_column]))
    return cells.filter(is_needed).to_pylist()


def _are_ids(cells: list[str]) -> bool:
    are_distinct = len(set(cells)) == len(cells)
    return are_distinct and all(cells) and max(map(len, cells), default=0) <= _LONGEST_ID


def _numbers_rows(cells: list[str]) -> bool:
    """Whether the cells count up one by one, or are codes."""
    if all(map(str.isdecimal, cells)):
        return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(cells))
    return all(map(_CODE.fullmatch, cells))
