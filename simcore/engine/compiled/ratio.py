"""A measure's own formula, applied to a tile in one pass."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numba.extending import register_jitable

from simcore.engine.compiled import kernel


@cache
def compiled_ratio(formula: Callable[..., Any]) -> Callable[..., np.ndarray]:
    """A kernel that turns a tile of dot products into scores, in place. See `RatioScorer`."""
    register_jitable(error_model="numpy")(formula)

    def apply(
        dot: np.ndarray,
        row_squares: np.ndarray,
        column_squares: np.ndarray,
        more_in_rows: np.ndarray,
        more_in_columns: np.ndarray,
        has_more: bool,
    ) -> np.ndarray:
        for row in range(dot.shape[0]):
            own_square = row_squares[row]
            for column in range(dot.shape[1]):
                row_square = own_square
                column_square = column_squares[column]
                if has_more:
                    row_square += more_in_rows[row, column]
                    column_square += more_in_columns[row, column]
                dot[row, column] = formula(dot[row, column], row_square, column_square)
        return dot

    # Numba names its machine code and its cache files after the function, so each formula needs a name of its own.
    apply.__qualname__ = f"apply_{formula.__module__}_{formula.__name__}".replace(".", "_")
    return kernel(apply)
