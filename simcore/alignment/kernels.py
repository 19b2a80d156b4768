"""Inner loops that are written once, and run as plain Python or compiled by Numba.

Numba is optional. It takes a second to load, and several to compile the kernels the first time. So a process runs them
plain until they have had as much work as would repay that. Kernels count in whole numbers, so the results are the same.
"""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

# Work is counted in glances at a hit. Plain Python takes about a second for the first of these.
WORTH_LOADING = 100_000
WORTH_COMPILING = 500_000

_ONE_AT_A_TIME = threading.Lock()


class Compiler:
    """Decides whether the next piece of work is compiled: once there has been more than `most_plain_work`."""

    def __init__(self) -> None:
        self.most_plain_work: float = WORTH_COMPILING
        if _were_compiled_before():
            self.most_plain_work = WORTH_LOADING
        self._work_so_far = 0

    def takes(self, work: int) -> bool:
        """Count this work, and say whether to compile it."""
        self._work_so_far += work
        return self._work_so_far > self.most_plain_work and _has_numba()


class Kernel:
    """A function of arrays and whole numbers. `helpers` are the functions that it calls, from its own file."""

    def __init__(self, function: Callable[..., Any], helpers: Sequence[Callable[..., Any]] = ()) -> None:
        self._function = function
        self._helpers = helpers
        self._compiled: Any = None

    def run(self, *arguments: Any, work: int) -> Any:
        """Call the function. `work` is about how many glances it will take as long as."""
        if not COMPILER.takes(work):
            return self._function(*map(_for_python, arguments))
        with _ONE_AT_A_TIME:
            if self._compiled is None:
                self._compiled = self._compile()
        return self._compiled(*arguments)

    def _compile(self) -> Any:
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


def _were_compiled_before() -> bool:
    """Whether Numba's cache is in its usual place. If it is elsewhere, only some seconds are lost."""
    return any(Path(__file__).parent.glob("__pycache__/chains.*.nbi"))


# Numba is loaded once for a whole process, so the process has one count of its work.
COMPILER = Compiler()
