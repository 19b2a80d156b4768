"""DataFrames."""

import pandas as pd

from simcore.errors import SimcoreError
from simcore.loading.parts import Table
from simcore.loading.tables.grid import check_shape, named_columns
from simcore.loading.tables.names import key


def read_frame(frame: pd.DataFrame) -> Table:
    """An index that has a name, or is not of integers, becomes the first column, and may give the ids.

    Row numbers that were filtered or shuffled are kept too, so that results can be joined back.
    """
    check_shape(*frame.shape)
    columns = [(str(name), _written_column(cells)) for name, cells in frame.items()]
    has_labels = any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index)
    if has_labels:
        columns = _index_columns(frame) + columns
    elif not frame.index.equals(pd.RangeIndex(len(frame))):
        columns.append(("frame row", _written_column(frame.index.to_series())))

    table = named_columns(columns)
    if has_labels:
        table.index = next(iter(table.columns))
    return table


def _index_columns(frame: pd.DataFrame) -> list[tuple[str, list[str]]]:
    has_id_column = any(key(str(name)) == "id" for name in frame.columns)
    default_name = "index" if has_id_column else "id"
    columns = []
    for level, name in enumerate(frame.index.names):
        labels = frame.index.get_level_values(level).to_series()
        columns.append((str(name or default_name), _written_column(labels)))
    return columns


def _written_column(cells: pd.Series) -> list[str]:
    # One missing value turns a column of integers into floats.
    were_integers = cells.dtype.kind == "f" and cells.hasnans and bool((cells.dropna() % 1 == 0).all())
    written = []
    for cell, is_missing in zip(cells.tolist(), cells.isna().tolist(), strict=True):
        if is_missing:
            written.append("")
        elif were_integers:
            written.append(f"{cell:.0f}")
        elif isinstance(cell, bytes):
            written.append(_decoded(cell))
        else:
            written.append(str(cell))
    return written


def _decoded(cell: bytes) -> str:
    try:
        return cell.decode()
    except UnicodeDecodeError:
        raise SimcoreError("a column holds bytes that are not UTF-8. Decode it with Series.str.decode.") from None
