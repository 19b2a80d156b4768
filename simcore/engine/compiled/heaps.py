"""Each document's best neighbours so far, kept in a heap."""

from typing import Any

import numpy as np
from numba import njit, uint64
from numba.extending import register_jitable

from simcore.engine.compiled import kernel
from simcore.engine.keys import POSITIONS, sort_key

register_jitable(sort_key)

# Cells are tested this many at a time, without a branch, since most runs hold no new neighbour.
_RUN = 16


@kernel
def offer_tile(
    tile: np.ndarray,
    first_row: int,
    first_column: int,
    keys: np.ndarray,
    closeness: np.ndarray,
    floors: np.ndarray,
    steps_per_unit: int,
) -> None:
    """Offer each pair to the heaps of both its documents, where it reaches their floors.

    Row d of `keys` and of `closeness` is document d's heap, with its worst entry first. Unsigned indices spare
    Numba a check for negative ones.
    """
    height, width = tile.shape
    k = keys.shape[1]
    column_floors = floors[first_column : first_column + width]
    for row_place in range(height):
        document = first_row + row_place
        row = tile[row_place]
        # A heap that few pairs reach is filled up with the first documents, so those offer all their pairs.
        offers_all = document <= k

        for run_start in range(0, width, _RUN):
            floor = floors[document]
            if run_start + _RUN <= width and not offers_all:
                hits = 0
                for place in range(uint64(run_start), uint64(run_start + _RUN)):
                    hits += (row[place] >= floor) | (row[place] >= column_floors[place])
                if not hits:
                    continue

            for place in range(uint64(run_start), uint64(min(run_start + _RUN, width))):
                value = row[place]
                other = first_column + np.int64(place)
                is_filler = offers_all and value > -np.inf
                if value >= floor or is_filler:
                    offer(keys, closeness, floors, document, other, value, steps_per_unit)
                if value >= column_floors[place] or is_filler:
                    offer(keys, closeness, floors, other, document, value, steps_per_unit)


@kernel
def offer_tile_to_rows(
    tile: np.ndarray,
    first_row: int,
    first_column: int,
    keys: np.ndarray,
    closeness: np.ndarray,
    floors: np.ndarray,
    steps_per_unit: int,
) -> None:
    """The same for a rectangle, where only the rows have heaps."""
    height, width = tile.shape
    k = keys.shape[1]
    for row_place in range(height):
        document = first_row + row_place
        row = tile[row_place]
        floor = floors[document]
        for place in range(np.uint64(width)):
            other = first_column + np.int64(place)
            is_filler = other < k
            if row[place] >= floor or is_filler:
                offer(keys, closeness, floors, document, other, row[place], steps_per_unit)
                floor = floors[document]


@njit(inline="always")
def offer(
    keys: np.ndarray,
    closeness: np.ndarray,
    floors: np.ndarray,
    document: Any,
    neighbor: Any,
    value: float,
    steps_per_unit: int,
) -> None:
    """If the neighbour beats the worst in the document's heap, put it in that one's place and sift it down."""
    key = sort_key(np.int64(np.rint(value * steps_per_unit)), neighbor)
    if key > keys[document, 0]:
        k = keys.shape[1]
        place = 0
        child = 1
        while child < k:
            if child + 1 < k:
                child += keys[document, child + 1] < keys[document, child]
            if keys[document, child] > key:
                break
            keys[document, place] = keys[document, child]
            closeness[document, place] = closeness[document, child]
            place = child
            child = 2 * child + 1
        keys[document, place] = key
        closeness[document, place] = value

        # A pair in the same step as the worst may still come before it. Empty places give a floor far below all.
        worst_steps = keys[document, 0] // POSITIONS
        floors[document] = max(floors[document], (worst_steps - 0.501) / steps_per_unit)
