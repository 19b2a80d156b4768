"""Tables as CSV or JSON, and the places that they may be written to."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from simcore.errors import SimcoreError
from simcore.results.own_table import free_name

# Excel reads a CSV file as UTF-8 only if it begins with this.
BOM = b"\xef\xbb\xbf"
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
_NEEDS_QUOTES = '[",\r\n]'


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    names = _without_formulas(pa.array([str(name) for name in table.columns], pa.string()))
    columns = []
    text_columns = []
    for _, values in table.items():
        column = pa.array(values, from_pandas=True)
        if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            column = _without_formulas(column)
            text_columns.append(column)
        columns.append(column)

    options = csv.WriteOptions(quoting_style=_quoting(text_columns), quoting_header=_quoting([names]))
    sink = pa.BufferOutputStream()
    csv.write_csv(pa.table(columns, names=names.to_pylist()), sink, options)
    return sink.getvalue().to_pybytes()


def _without_formulas(cells: pa.Array) -> pa.Array:
    if not _any_cell_matches(cells, _FORMULA):
        return cells
    return pc.replace_substring_regex(cells, _FORMULA, r"'\1")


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


def to_json(table: pd.DataFrame) -> bytes:
    """A UTF-8 JSON array, with an object for each row."""
    text = table.to_json(orient="records", force_ascii=False, double_precision=12)
    return f"{text}\n".encode()


def with_ids(matrix: pd.DataFrame) -> pd.DataFrame:
    """A matrix with its labels as a first column."""
    ids = pd.DataFrame({free_name("id", matrix): matrix.index})
    return pd.concat([ids, matrix.reset_index(drop=True)], axis=1)


def check_target(path: Path, inputs: Iterable[str]) -> None:
    """Refuse, before any work, a path that cannot be written, or that is one of the inputs under any name."""
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise SimcoreError(f"Cannot write {path}. Give a file name in a folder that exists.")
    if not os.path.isfile(path):
        return
    for file in _files_in(inputs):
        if os.path.exists(file) and path.samefile(file):
            raise SimcoreError(f"{path} is part of the input. Write to another file.")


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
