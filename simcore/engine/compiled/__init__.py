"""Inner loops, compiled by Numba. Only large jobs import these modules.

Numba checks its cache against a kernel's own file alone. After changing `sort_key`, vectors.py or the formula
of a measure, delete __pycache__ here.
"""

from collections.abc import Callable
from typing import Any

from numba import njit


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function on first use, to run without the interpreter's lock."""
    try:
        return njit(function, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:
        # Neither the installation nor the user's cache folder can be written, so each process compiles anew.
        return njit(function, nogil=True, error_model="numpy")
