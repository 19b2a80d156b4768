"""A table as text, in aligned columns under their names."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from rich.cells import cell_len

from simcore.cli.terminal import printable
from simcore.phrases import shorten
from simcore.results.long_table import LongTable
from simcore.results.own_table import free_name

_WIDEST = 300
_DECIMALS = 4
_GAP = "  "


def as_table(table: pd.DataFrame) -> str:
    """All of a small table."""
    return "".join(text_pieces(LongTable.of(table)))


def text_pieces(table: LongTable) -> Iterator[str]:
    """The lines, some at a time. The rows are made twice, as the first line needs the width of every column."""
    if table.is_matrix:
        yield from _matrix_pieces(table)
        return

    widths = np.zeros(1, dtype=int)
    for part in table.parts("Measuring columns"):
        part_widths = [_width(_distinct_texts(column)[1]) for _, column in part.items()]
        widths = np.maximum(widths, part_widths)

    for number, part in enumerate(table.parts()):
        columns = []
        for place, (_, column) in enumerate(part.items()):
            cells = _aligned(column, int(widths[place]), is_last=place == len(widths) - 1)
            if number > 0:
                cells = cells[1:]
            columns.append(cells)
        yield "\n".join(map(_GAP.join, zip(*columns, strict=True))) + "\n"


def _distinct_texts(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """A code for the name and then for each cell, and the texts of the codes. There may be millions of cells.

    column   0.5   NaN   0.5
    codes    -2    0     -1    0
    texts    "0.5000", the name, ""
    """
    if column.dtype.kind == "f":
        codes, values = pd.factorize(column.round(_DECIMALS))
        texts = [f"{value:.{_DECIMALS}f}" for value in values.tolist()]
    else:
        codes, values = pd.factorize(column)
        texts = [shorten(str(value), _WIDEST) for value in values.tolist()]
    name_code = -2
    return np.append(name_code, codes), [printable(text) for text in [*texts, str(column.name), ""]]


def _aligned(column: pd.Series, width: int, is_last: bool) -> np.ndarray:
    """The name and then each cell, all of this width."""
    codes, texts = _distinct_texts(column)
    is_number = column.dtype.kind in "fiu"
    if is_number:
        texts = [_padding(text, width) + text for text in texts]
    elif not is_last:
        texts = [text + _padding(text, width) for text in texts]
    return np.array(texts, dtype=object)[codes]


def _matrix_pieces(table: LongTable) -> Iterator[str]:
    """A matrix has too many columns to take one by one, so a whole line is formatted at once."""
    id_width = 0
    score_width = 0
    for part in table.parts("Measuring columns"):
        scores = part.to_numpy()
        extremes = pd.Series([scores.min(), scores.max()], name="")
        id_width = max(id_width, _width(_distinct_texts(_ids(part))[1]))
        score_width = max(score_width, _width(_distinct_texts(extremes)[1]))

    for number, part in enumerate(table.parts()):
        id_name, *ids = _aligned(_ids(part), id_width, is_last=False)
        if number == 0:
            names = [printable(name) for name in part.columns]
            names = [_padding(name, score_width) + name for name in names]
            line_format = "".join(f"{_GAP}%{cell_len(name)}.{_DECIMALS}f" for name in names)
            yield _GAP.join([id_name, *names]) + "\n"
        scores = part.to_numpy().round(_DECIMALS) + 0.0  # Adding turns -0.0 into 0.0.
        for name, row in zip(ids, scores, strict=True):
            yield name + line_format % tuple(row.tolist()) + "\n"


def _ids(matrix: pd.DataFrame) -> pd.Series:
    return pd.Series(matrix.index, name=free_name("id", matrix))


def _width(texts: list[str]) -> int:
    return max(map(cell_len, texts))


def _padding(text: str, width: int) -> str:
    return " " * (width - cell_len(text))
