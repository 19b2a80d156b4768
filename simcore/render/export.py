"""Tables as CSV or JSON, and the places that they may be written to."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from simcore.errors import SimcoreError
from simcore.results.long_table import LongTable
from simcore.results.own_table import free_name
from simcore.runtime.writing import check_writable

# Excel reads a CSV file as UTF-8 only if it begins with this.
BOM = b"\xef\xbb\xbf"
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
_NEGATIVE_NUMBER = r"^-[0-9]+([.,][0-9]+)*$"  # No formula. With an apostrophe it would stop being a number.
_NEEDS_QUOTES = '[",\r\n]'


def csv_file(table: LongTable) -> Iterator[bytes]:
    """The pieces of a CSV file that Excel opens."""
    pieces = csv_pieces(table)
    yield BOM + next(pieces)
    yield from pieces


def csv_pieces(table: LongTable) -> Iterator[bytes]:
    """UTF-8 CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    for number, part in enumerate(table.parts()):
        if not table.is_matrix:
            yield _csv_lines(part, has_header=number == 0)
            continue
        if number == 0:
            names = [free_name("id", part), *part.columns]
            yield ",".join(_as_fields(names).to_pylist()).encode() + b"\n"
        yield _matrix_lines(part)


def _matrix_lines(part: pd.DataFrame) -> bytes:
    """The scores are written as one long column, which is several times faster than thousands of short ones."""
    scores = pa.array(part.to_numpy().ravel(), from_pandas=True).cast(pa.string()).fill_null("")
    row_starts = np.arange(len(part) + 1) * part.shape[1]
    rows = pc.binary_join(pa.ListArray.from_arrays(row_starts, scores), ",")
    lines = pc.binary_join_element_wise(_as_fields(list(part.index)), ",", rows, "\n", "")
    return b"".join(lines.cast(pa.binary()).to_pylist())


def _as_fields(texts: list[str]) -> pa.Array:
    """Texts as Arrow's own writer would give them."""
    cells = _without_formulas(pa.array(texts, pa.string()))
    if _quoting([cells]) == "none":
        return cells
    return pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")


def _csv_lines(table: pd.DataFrame, has_header: bool) -> bytes:
    names = _without_formulas(pa.array([str(name) for name in table.columns], pa.string()))
    columns = []
    text_columns = []
    for _, values in table.items():
        column = pa.array(values, from_pandas=True)
        if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            column = _without_formulas(column)
            text_columns.append(column)
        columns.append(column)

    options = csv.WriteOptions(
        include_header=has_header, quoting_style=_quoting(text_columns), quoting_header=_quoting([names])
    )
    sink = pa.BufferOutputStream()
    csv.write_csv(pa.table(columns, names=names.to_pylist()), sink, options)
    return sink.getvalue().to_pybytes()


def _without_formulas(cells: pa.Array) -> pa.Array:
    if not _any_cell_matches(cells, _FORMULA):
        return cells
    guarded = pc.replace_substring_regex(cells, _FORMULA, r"'\1")
    return pc.if_else(pc.match_substring_regex(cells, _NEGATIVE_NUMBER), cells, guarded)


def _quoting(text_columns: list[pa.Array]) -> str:
    """Arrow quotes either every text or none, so it is told to only where some cell needs it."""
    for column in text_columns:
        if _any_cell_matches(column, _NEEDS_QUOTES):
            return "needed"
    return "none"


def _any_cell_matches(cells: pa.Array, pattern: str) -> bool:
    """A million pairs have few distinct ids, so each is tried once."""
    matches = pc.match_substring_regex(pc.unique(cells), pattern)
    return bool(pc.any(matches).as_py())


def json_pieces(table: LongTable) -> Iterator[bytes]:
    """A UTF-8 JSON array, with an object for each row."""
    before = "["
    for part in table.parts():
        if table.is_matrix:
            part = with_ids(part)
        objects = to_json(part)[1:-1]
        yield f"{before}{objects}".encode()
        before = ","
    yield b"]\n"


def to_json(table: pd.DataFrame) -> str:
    """The same as one text."""
    return table.to_json(orient="records", force_ascii=False, double_precision=12)


def with_ids(matrix: pd.DataFrame) -> pd.DataFrame:
    """A matrix with its labels as a first column."""
    ids = pd.DataFrame({free_name("id", matrix): matrix.index})
    return pd.concat([ids, matrix.reset_index(drop=True)], axis=1)


def check_target(path: Path, inputs: Iterable[str]) -> None:
    """Refuse, before any work, a path that cannot be written, or that is one of the inputs under any name."""
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise SimcoreError(f"Cannot write {path}. Give a file name in a folder that exists.")
    if os.path.isfile(path):
        for file in _files_in(inputs):
            if os.path.exists(file) and path.samefile(file):
                raise SimcoreError(f"{path} is part of the input. Write to another file.")
    check_writable(path)


def _files_in(inputs: Iterable[str]) -> Iterator[str]:
    for source in map(os.path.expanduser, inputs):
        yield source
        for folder, _, names in os.walk(source):
            for name in names:
                yield os.path.join(folder, name)


def is_inside(path: Path, inputs: Iterable[str]) -> bool:
    """Whether the path is in one of the input folders."""
    target = Path(os.path.realpath(path))
    folders = [os.path.realpath(os.path.expanduser(source)) for source in inputs]
    return any(target.is_relative_to(folder) for folder in folders)
