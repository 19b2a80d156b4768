"""Exact neighbours from posting lists, without scoring the pairs that a bound shows to be too far apart.

Terms are numbered from the commonest, so a text's entries run from common to rare. A row walks its entries backwards.
A column that it first meets under some term shares no rarer term with it, so their product is that term's part, plus
at most the lengths of their commoner entries multiplied together (Cauchy and Schwarz). Common terms weigh little, so
their long lists are seldom reached.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from simcore.engine.compiled import kernel
from simcore.engine.compiled.heaps import offer

# A mask has a bit for each of this many commonest terms. All the other terms share the rest of its 64.
_OWN_BITS = 20
# Postings are put in order of reach to one part in this many, which a radix sort does in one pass.
_LEVELS = 255
# Bounds are raised by this factor, which is more than single precision can lose.
_MARGIN = 1.00001

_POSTING = np.dtype(
    [
        ("mask", np.uint64),  # The bits of the text's commoner terms.
        ("column", np.uint32),
        ("value", np.float32),
        ("commoner", np.float32),  # The length of the text's commoner entries.
        ("reach", np.float32),  # No less than the length of those and this one together.
    ]
)


class Texts(NamedTuple):
    """The arrays of a sparse matrix with a row for each text."""

    starts: np.ndarray
    terms: np.ndarray
    values: np.ndarray


class Index(NamedTuple):
    """For each term, the columns that have it, farthest reach first."""

    starts: np.ndarray
    postings: np.ndarray


def index_of(columns: Texts, term_count: int) -> Index:
    """Arrange the columns by term."""
    postings = np.empty(len(columns.terms), _POSTING)
    _describe_entries(columns, postings)
    level_height = postings["reach"].max() / (_LEVELS - 1)
    levels = np.ceil(postings["reach"] / level_height).astype(np.uint8)
    postings["reach"] = levels * level_height

    starts = np.zeros(term_count + 1, np.uint32)
    starts[1:] = np.bincount(columns.terms, minlength=term_count).cumsum()
    farthest_first = np.argsort(_LEVELS - levels, kind="stable")
    return Index(starts, _by_term(postings, farthest_first, columns.terms, starts))


@kernel
def _describe_entries(columns: Texts, postings: np.ndarray) -> None:
    for column in range(len(columns.starts) - 1):
        mask = uint64(0)
        squares = 0.0
        for entry in range(columns.starts[column], columns.starts[column + 1]):
            value = columns.values[entry]
            posting = postings[entry]
            posting.mask = mask
            posting.column = column
            posting.value = value * _MARGIN
            posting.commoner = np.sqrt(squares) * _MARGIN
            squares += value * value
            posting.reach = np.sqrt(squares) * _MARGIN
            mask |= uint64(1) << _bit_of(columns.terms[entry])


@kernel
def _by_term(postings: np.ndarray, order: np.ndarray, terms: np.ndarray, starts: np.ndarray) -> np.ndarray:
    next_places = starts.copy()
    arranged = np.empty_like(postings)
    for entry in order:
        arranged[next_places[terms[entry]]] = postings[entry]
        next_places[terms[entry]] += 1
    return arranged


@kernel
def search(
    wanted_rows: np.ndarray,
    rows: Texts,
    columns: Texts,
    index: Index,
    is_square: bool,
    keys: np.ndarray,
    closeness: np.ndarray,
    floors: np.ndarray,
    steps_per_unit: int,
) -> int:
    """Fill the heaps of these rows, as `offer_tile` would. It gives the work done: the postings and entries read."""
    k = keys.shape[1]
    row_values = np.zeros(len(index.starts) - 1)
    squares_at_bit = np.zeros(64)
    last_scored_for = np.full(len(columns.starts) - 1, -1, np.int32)
    work = 0

    for row in wanted_rows:
        first = np.int64(rows.starts[row])
        stop = np.int64(rows.starts[row + 1])
        squares = 0.0
        mask = uint64(0)
        for entry in range(first, stop):
            value = rows.values[entry]
            bit = _bit_of(rows.terms[entry])
            row_values[rows.terms[entry]] = value
            squares_at_bit[bit] += value * value
            squares += value * value
            mask |= uint64(1) << bit
        if is_square:
            last_scored_for[row] = row
        floor = floors[row]
        first_floor = floor
        slack = squares * 1e-12  # More than the subtractions below can lose.

        for entry in range(stop - 1, first - 1, -1):
            term = rows.terms[entry]
            value = rows.values[entry]
            reach = np.sqrt(squares + slack)
            squares -= value * value
            squares_at_bit[_bit_of(term)] -= value * value

            for place in range(uint64(index.starts[term]), uint64(index.starts[term + 1])):
                posting = index.postings[place]
                work += 1
                if reach * posting.reach < floor:
                    break
                lacking = floor - value * posting.value
                if lacking > 0:
                    shared_squares = slack + _sum_at_bits(squares_at_bit, mask & posting.mask)
                    if shared_squares * posting.commoner * posting.commoner < lacking * lacking:
                        continue
                column = np.int64(posting.column)
                if last_scored_for[column] != row:
                    last_scored_for[column] = row
                    work += 1 + (columns.starts[column + 1] - columns.starts[column]) // 8
                    score = _product(row_values, columns, column)
                    if score >= floor:
                        offer(keys, closeness, floors, row, column, score, steps_per_unit)
                        floor = floors[row]
                    elif floor == first_floor:
                        last_scored_for[column] = -1  # It may yet be needed below.

        # A heap that few pairs reach is filled up with the first columns.
        if floor == first_floor:
            for filler in range(min(k + 1, len(last_scored_for))):
                if last_scored_for[filler] != row:
                    offer(keys, closeness, floors, row, filler, _product(row_values, columns, filler), steps_per_unit)

        for entry in range(first, stop):
            row_values[rows.terms[entry]] = 0
            squares_at_bit[_bit_of(rows.terms[entry])] = 0
    return work


@kernel
def _bit_of(term: Any) -> Any:
    if term < _OWN_BITS:
        return uint64(term)
    return uint64(_OWN_BITS + term % (64 - _OWN_BITS))


@kernel
def _sum_at_bits(values: np.ndarray, mask: Any) -> float:
    total = 0.0
    while mask:
        total += values[trailing_zeros(mask)]  # type: ignore[call-arg]  # Numba passes the first argument.
        mask &= mask - uint64(1)  # This clears the lowest bit.
    return total


@kernel
def _product(row_values: np.ndarray, columns: Texts, column: Any) -> float:
    total = 0.0
    for entry in range(uint64(columns.starts[column]), uint64(columns.starts[column + 1])):
        total += row_values[columns.terms[entry]] * columns.values[entry]
    return total
