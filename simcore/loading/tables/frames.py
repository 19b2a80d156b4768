"""DataFrames."""

import pandas as pd

from simcore.errors import SimcoreError
from simcore.loading.parts import Table
from simcore.loading.tables.columns import key
from simcore.loading.tables.grid import check_shape, named_columns


def read_frame(frame: pd.DataFrame) -> Table:
    """An index that has a name, or is not of integers, becomes the first column, and may give the ids.

    Row numbers that were filtered or shuffled are kept too, so that results can be joined back.
    """
    check_shape(*frame.shape)
    columns = [(str(name), _frame_column(cells)) for name, cells in frame.items()]
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        unnamed = "index" if any(key(name) == "id" for name, _ in columns) else "id"
        columns[:0] = [
            (str(name or unnamed), _frame_column(frame.index.get_level_values(level).to_series()))
            for level, name in enumerate(frame.index.names)
        ]
    has_labels = len(columns) > frame.shape[1]
    if not has_labels and not frame.index.equals(pd.RangeIndex(len(frame))):
        columns.append(("frame row", _frame_column(frame.index.to_series())))
    table = named_columns(columns)
    table.index = next(iter(table.columns)) if has_labels else None
    return table


def _frame_column(cells: pd.Series) -> list[str]:
    # One missing value turns a column of integers into floats.
    whole = cells.dtype.kind == "f" and cells.hasnans and bool((cells.dropna() % 1 == 0).all())
    return [
        "" if missing else f"{cell:.0f}" if whole else _decoded(cell) if type(cell) is bytes else str(cell)
        for cell, missing in zip(cells.tolist(), cells.isna().tolist(), strict=True)
    ]


def _decoded(cell: bytes) -> str:
    try:
        return cell.decode()
    except UnicodeDecodeError:
        raise SimcoreError("a column holds bytes that are not UTF-8. Decode it with Series.str.decode.") from None
