"""How much memory an object keeps alive."""

import gc
import sys
from array import array
from collections.abc import Collection
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np
import pyarrow as pa

# The objects of any other package are shared by the whole process, as a logger or a compiled function is.
_PACKAGES = {"builtins", "collections", "functools", "cachetools", "numpy", "pandas", "scipy", "simcore"}
_FLAT = (str, bytes, bytearray, array, int, float)
_CONTAINERS = (list, tuple, dict, set, frozenset)
_ANY_OBJECT = 100
_MOST_PARTS = 500


def size_of(value: Any, counted: Collection[int] = ()) -> tuple[int, set[int]]:
    """The bytes that a value keeps alive, apart from the objects whose ids are `counted`; and the ids of the rest.

    Of a long collection only a sample is visited, in which each part stands for several.
    """
    total = 0
    seen: set[int] = set()
    waiting = [(value, 1)]
    while waiting:
        item, stands_for = waiting.pop()
        if id(item) in seen or id(item) in counted:
            continue
        seen.add(id(item))
        own_bytes, parts = _own_bytes_and_parts(item)
        if len(parts) > _MOST_PARTS and set(map(type, parts)) == {str}:  # One text may outweigh all the others.
            own_bytes += sum(map(str.__sizeof__, parts))
            parts = []
        total += stands_for * own_bytes
        step = len(parts) // _MOST_PARTS + 1
        waiting += [(part, stands_for * step) for part in parts[::step]]
    return total, seen


def _own_bytes_and_parts(item: Any) -> tuple[int, list[Any]]:
    if isinstance(item, _FLAT):
        return sys.getsizeof(item), []
    if isinstance(item, np.ndarray):
        return _of_array(item)
    if isinstance(item, pa.Array | pa.ChunkedArray | pa.Table):
        return item.get_total_buffer_size(), []
    if isinstance(item, list):
        return sys.getsizeof(item), item.copy()
    if isinstance(item, _CONTAINERS):
        return sys.getsizeof(item), gc.get_referents(item)
    if isinstance(item, FunctionType):
        return _ANY_OBJECT, list(item.__closure__ or ())
    package = str(type(item).__module__).partition(".")[0]
    if isinstance(item, type | ModuleType | FrameType) or package not in _PACKAGES:
        return 0, []
    return _ANY_OBJECT, gc.get_referents(item)


def _of_array(item: np.ndarray) -> tuple[int, list[Any]]:
    """A view keeps all of the array that it is a view of."""
    if isinstance(item.base, np.ndarray):
        return _ANY_OBJECT, [item.base]
    if item.dtype == object:
        return item.nbytes, item.ravel().tolist()
    return _ANY_OBJECT + item.nbytes, []
