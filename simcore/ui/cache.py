"""One cache for all visitors, bounded in bytes."""

import ctypes
import gc
import platform
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st
from cachetools import LRUCache, cached
from scipy import sparse

BUDGET = 400_000_000
_SMALLEST = 200_000
T = TypeVar("T")


@st.cache_resource(max_entries=1, show_spinner=False)
def _shared() -> Callable[[Hashable, Callable[[], Any]], Any]:
    """Streamlit holds the cache. Its own bound counts entries, but ours range from kilobytes to gigabytes."""
    entries: LRUCache = LRUCache(BUDGET, getsizeof=_cost)
    # Visitors who want the same thing at once wait for one of them to make it.
    return cached(entries, key=lambda key, make: key, condition=threading.Condition())(lambda key, make: make())


def remember(key: Hashable, make: Callable[[], T]) -> T:
    """What is kept under this key, made first if need be."""
    return _shared()(key, make)


def forget_all() -> None:
    """Empty the cache, so that nothing of a deleted project stays in it."""
    _shared.clear()
    gc.collect()
    return_freed_memory()


def return_freed_memory() -> None:
    """glibc keeps the gaps that evicted entries leave, so without this the process creeps up with each upload."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _cost(value: Any) -> int:
    """However large an entry is, a few must fit together, or each would push out the one that it needs."""
    return min(_SMALLEST + _size(value, set()), BUDGET // 6)


def _size(value: Any, counted: set[int]) -> int:
    """Roughly the bytes that a value keeps alive, beyond the objects whose ids are `counted` already."""
    if isinstance(value, str | bytes):
        return 60 + len(value)
    if id(value) in counted:
        return 0
    counted.add(id(value))

    if isinstance(value, np.ndarray) and value.dtype == object:
        return 10 * value.nbytes
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage().sum())
    if isinstance(value, sparse.csr_array):
        return 24 * value.nnz  # With the weights and places that are cached beside it.
    if isinstance(value, dict):
        return sum(_size(item, counted) for item in value.values())
    if isinstance(value, list | tuple):
        step = len(value) // 1000 + 1
        return step * sum(_size(item, counted) for item in value[::step])
    if type(value).__module__.startswith("simcore"):
        return sum(_size(part, counted) for part in list(vars(value).values()))
    return 0
