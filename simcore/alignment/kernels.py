"""Inner loops that are written once, and run as plain Python or compiled by Numba.

Numba is optional, and takes a second to load. So a process runs its kernels plain until they have had as much work as
would repay the loading, and compiled from then on. Kernels count in whole numbers, so the results are the same.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any

import numpy as np

# Plain Python takes about a second for this much work, which is counted in glances at a hit.
WORTH_LOADING = 100_000


class Compiler:
    """Decides whether the next piece of work is compiled."""

    def __init__(self, worth_loading: float = WORTH_LOADING) -> None:
        self._work_left = worth_loading

    def takes(self, work: int) -> bool:
        """Count this work, and say whether to compile it."""
        self._work_left -= work
        return self._work_left < 0 and _has_numba()


# Numba is loaded once for a whole process, so the process has one count of its work.
COMPILER = Compiler()


class Kernel:
    """A function of arrays and whole numbers. `helpers` are the functions that it calls, from its own file."""

    def __init__(self, function: Callable[..., Any], helpers: Sequence[Callable[..., Any]] = ()) -> None:
        self._function = function
        self._helpers = helpers

    def run(self, *arguments: Any, compiled: bool) -> Any:
        """Call the function."""
        if compiled:
            return self._compiled(*arguments)
        return self._function(*map(_for_python, arguments))

    @cached_property
    def _compiled(self) -> Any:
        from numba import njit
        from numba.extending import register_jitable

        for helper in self._helpers:
            # Helpers make no arrays, and counting references to those that they are given would double their time.
            register_jitable(_nrt=False)(helper)
        try:
            return njit(self._function, cache=True, nogil=True)
        except RuntimeError:
            # Neither the installation nor the user's cache folder can be written, so each process compiles anew.
            return njit(self._function, nogil=True)


def _for_python(argument: Any) -> Any:
    """Python reads a memory view several times faster than an array, and gets numbers that cannot overflow."""
    if isinstance(argument, np.ndarray):
        return argument.data
    if hasattr(argument, "_fields"):
        return argument._make(map(_for_python, argument))
    return argument


@cache
def _has_numba() -> bool:
    return find_spec("numba") is not None
