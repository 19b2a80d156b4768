"""A column of text, held by Arrow. A Python string for each cell would take several times the time and memory."""

from collections.abc import Sequence
from typing import TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from simcore.loading.decoding import clean_all

Cells: TypeAlias = pa.ChunkedArray
TEXT = pa.large_string()  # What pandas keeps strings in, so the metadata needs no copy.


def cells_of(texts: Sequence[str] | Cells) -> Cells:
    """The texts as a column."""
    if isinstance(texts, pa.ChunkedArray):
        return texts
    return pa.chunked_array([pa.array(clean_all(list(texts)), TEXT)])


def joined(parts: Sequence[Cells]) -> Cells:
    """One column after another."""
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], TEXT)


def is_filled(cells: Cells) -> pa.ChunkedArray:
    """For each cell, whether it has anything but spaces in it."""
    return pc.not_equal(pc.utf8_trim_whitespace(cells), "")


def first_filled(cells: Cells, count: int) -> list[str]:
    """The first cells that are not blank. Only a sparse column is searched to its end."""
    texts = [text for text in cells[:count].to_pylist() if text.strip()]
    if 2 * len(texts) < count < len(cells):
        return cells.filter(is_filled(cells))[:count].to_pylist()
    return texts
