"""The sparse product. Common terms are multiplied densely, and rare ones from posting lists.

Indices are unsigned throughout, which spares Numba a check for negative ones.
"""

from collections.abc import Callable

import numpy as np
from numba import uint32, uint64
from scipy import sparse

from simcore.engine.compiled import kernel
from simcore.engine.compiled.vectors import STRIP, sum_strip_rows

# Past this share of documents, adding a term's whole row with SIMD beats walking its postings.
_COMMON_SHARE = 0.13
# This many rows are taken through one strip while it is in the processor's cache.
_BAND = 64
_RARE = -1


def prepare_product(
    left: sparse.csr_array, right: sparse.csr_array, columns: slice, uses: np.ndarray
) -> Callable[[slice], np.ndarray]:
    """Blocks of rows of `left @ right[columns].T`. `uses` counts each term's rows in `right`.

    The order of each sum depends on `uses` alone, so the size of a block changes no bit of a result.
    """
    width = columns.stop - columns.start
    is_common = uses > _COMMON_SHARE * right.shape[0]
    panel = _transpose(*_arrays(right), is_common, columns.start, width)
    padded_width = len(panel[-1]) * STRIP
    left_arrays = _arrays(left)

    def block(rows: slice) -> np.ndarray:
        out = np.empty((rows.stop - rows.start, padded_width))
        _multiply(*left_arrays, *panel, rows.start, out)
        return np.ascontiguousarray(out[:, :width])

    return block


def _arrays(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each row's entries start, their terms and their values. One index type means one compilation."""
    row_starts = matrix.indptr.astype(np.int32, copy=False).view(np.uint32)
    terms = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return row_starts, terms, matrix.data


@kernel
def _transpose(
    row_starts: np.ndarray, terms: np.ndarray, values: np.ndarray, is_common: np.ndarray, first: int, width: int
) -> tuple[np.ndarray, ...]:
    """Arrange `width` documents by term. With rare terms 0 and 2, a common term 1, and strips 2 wide:

    documents         {0: a, 1: b}  {1: c, 2: d}  {0: e}
    posting_starts    0  2  2  3
    posting_columns   0  2  1          posting_values   a  e  d
    slots             -1  0  -1        strips           [[b, c]]  [[0, 0]]
    """
    term_count = len(is_common)
    # A term's postings are counted two places on, so that filling them in moves each start to its own place.
    posting_starts = np.zeros(term_count + 2, np.uint32)
    for entry in range(uint64(row_starts[first]), uint64(row_starts[first + width])):
        posting_starts[terms[entry] + uint32(2)] += not is_common[terms[entry]]

    slots = np.full(term_count, _RARE, np.int32)
    common_count = 0
    for term in range(term_count):
        posting_starts[term + 2] += posting_starts[term + 1]
        if is_common[term]:
            slots[term] = common_count
            common_count += 1

    strip_count = (width + STRIP - 1) // STRIP
    strips = np.zeros((strip_count, common_count, STRIP))
    posting_columns = np.empty(posting_starts[-1], np.uint32)
    posting_values = np.empty(posting_starts[-1])
    for column in range(width):
        for entry in range(uint64(row_starts[first + column]), uint64(row_starts[first + column + 1])):
            term = terms[entry]
            if is_common[term]:
                strips[column // STRIP, uint32(slots[term]), column % STRIP] = values[entry]
            else:
                posting = posting_starts[term + uint32(1)]
                posting_columns[posting] = column
                posting_values[posting] = values[entry]
                posting_starts[term + uint32(1)] = posting + 1
    return posting_starts, posting_columns, posting_values, slots, strips


@kernel
def _multiply(
    row_starts: np.ndarray,
    terms: np.ndarray,
    values: np.ndarray,
    posting_starts: np.ndarray,
    posting_columns: np.ndarray,
    posting_values: np.ndarray,
    slots: np.ndarray,
    strips: np.ndarray,
    first_row: int,
    out: np.ndarray,
) -> None:
    """Fill `out` with the products of rows from `first_row` on and the columns that `_transpose` arranged."""
    height, width = out.shape
    most_entries = 1
    for top in range(first_row, first_row + height, _BAND):
        bottom = min(top + _BAND, first_row + height)
        most_entries = max(most_entries, 1 + row_starts[bottom] - row_starts[top])
    common_offsets = np.empty(most_entries, np.int64)
    common_values = np.empty(most_entries)
    common_starts = np.zeros(_BAND + 1, np.int64)
    rare_entries = np.empty(most_entries, np.uint32)
    rare_starts = np.zeros(_BAND + 1, np.int64)

    for top in range(0, height, _BAND):
        band_height = min(_BAND, height - top)

        # Sort the band's entries into common and rare. A branch would be mispredicted, so each entry is written to
        # both lists, and only the list where it belongs moves on.
        common_count = uint64(0)
        rare_count = uint64(0)
        for row in range(band_height):
            document = first_row + top + row
            for entry in range(uint64(row_starts[document]), uint64(row_starts[document + 1])):
                term = terms[entry]
                common_offsets[common_count] = slots[term] * STRIP
                common_values[common_count] = values[entry]
                rare_entries[rare_count] = entry
                has_postings = posting_starts[term] < posting_starts[term + uint32(1)]
                common_count += uint64(slots[term] != _RARE)
                rare_count += uint64(has_postings)
            common_starts[row + 1] = common_count
            rare_starts[row + 1] = rare_count

        for strip in range(len(strips)):
            strip_start = strip * strips.shape[1] * STRIP
            for row in range(band_height):
                at = (top + row) * width + strip * STRIP
                begin = common_starts[row]
                end = common_starts[row + 1]
                sum_strip_rows(out, at, strips, strip_start, common_offsets, common_values, begin, end)

        for row in range(band_height):
            sums = out[top + row]
            for place in range(uint64(rare_starts[row]), uint64(rare_starts[row + 1])):
                term = terms[rare_entries[place]]
                value = values[rare_entries[place]]
                for posting in range(uint64(posting_starts[term]), uint64(posting_starts[term + uint32(1)])):
                    sums[posting_columns[posting]] += value * posting_values[posting]
