"""Long texts in pieces, and short ones in batches, so that work on them takes a bounded amount of memory."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

_SPACE = re.compile("[ \t\n]")
_IDS_AT_ONCE = 2_000_000


def pieces_of(text: str, size: int) -> Iterator[str]:
    """The text, cut at the first space or line end after every `size` characters. No word is parted."""
    start = 0
    while space := _SPACE.search(text, start + size):
        yield text[start : space.end()]
        start = space.end()
    yield text[start:]


def batches_of(lengths: np.ndarray, size: int) -> list[slice]:
    """Runs of texts with less than twice `size` together. A text that is longer than `size` is a batch alone.

    lengths   1  1  1  9  1      size 3
    batches   0:2   2:3  3:4  4:5
    """
    starts = np.flatnonzero(np.diff(np.cumsum(lengths) // size)) + 1
    long_texts = np.flatnonzero(lengths > size)
    bounds = np.unique(np.concatenate([[0], starts, long_texts, long_texts + 1, [len(lengths)]]))
    return [slice(start, stop) for start, stop in pairwise(bounds.tolist())] or [slice(0, 0)]


def count_ids(ids: np.ndarray, id_count: int) -> np.ndarray:
    """How often each id occurs. `np.bincount` alone would first copy them all, at twice the width."""
    counts = np.zeros(id_count, dtype=np.int64)
    for start in range(0, len(ids), _IDS_AT_ONCE):
        counts += np.bincount(ids[start : start + _IDS_AT_ONCE], minlength=id_count)
    return counts


def as_arrow(texts: Sequence[str], errors: str = "strict") -> pa.StringArray:
    """Given a text that is not ASCII, Arrow would have Python keep a copy in UTF-8 for as long as the text lives."""
    encoded = [text if text.isascii() else text.encode(errors=errors) for text in texts]
    return pa.array(encoded, pa.binary()).view(pa.string())
