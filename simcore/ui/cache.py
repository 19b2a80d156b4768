"""One cache for all visitors, bounded in bytes."""

import gc
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from simcore.runtime import jobs, progress
from simcore.runtime.bounded import BoundedStore
from simcore.runtime.environment import whole_number_setting
from simcore.runtime.memory import return_freed_memory as return_freed_memory

BUDGET = 400_000_000
IDLE_SECONDS = 600
_TIDYING_SECONDS = 1.0
_IDLE_TIDYING_SECONDS = 30.0
_LARGE = 100_000_000
T = TypeVar("T")

_MISSING = object()
_has_been_used = threading.Event()


@st.cache_resource(max_entries=1, show_spinner=False)
def _shared() -> BoundedStore:
    """Streamlit holds the cache. Its own bound counts entries, but ours range from kilobytes to gigabytes."""
    store = BoundedStore(budget(), IDLE_SECONDS)
    threading.Thread(target=_keep_tidy, args=(weakref.ref(store),), daemon=True).start()
    return store


def budget() -> int:
    """In bytes: SIMCORE_CACHE_MB, or else the usual."""
    megabytes = whole_number_setting("SIMCORE_CACHE_MB")
    if megabytes is None:
        return BUDGET
    return megabytes * 1_000_000


def remember(key: Hashable, make: Callable[[], T]) -> T:
    """What is kept under this key, made first if need be. Visitors who want it at once wait for one of them."""
    store = _shared()
    held: dict[Hashable, Any] = {}
    visit = jobs.current_visit()
    if visit is not None:
        held = visit.held

    def find() -> T:
        return store.get(key, held.get(key, _MISSING))

    def find_or_make() -> T:
        value = find()  # Another visitor's job may have ended a moment ago.
        if value is _MISSING:
            value = store[key] = make()
        return value

    value = find()
    if value is _MISSING:
        value = jobs.once(key, find_or_make)
    held[key] = value
    if visit is not None and store.size(key) > _LARGE:
        visit.has_large_data = True
    _has_been_used.set()
    return value


@contextmanager
def visiting(show: progress.Listener, *, has_bar: bool = True) -> Iterator[None]:
    """One run of a page, or one answer of a route.

    At its end all that it has used counts as the latest, even what other visits pushed out meanwhile, for the page's
    next request will need it.
    """
    store = _shared()
    with jobs.visiting(show) as visit:
        visit.has_bar = has_bar
        try:
            yield
        finally:
            for key, value in visit.held.items():
                if store.get(key, _MISSING) is _MISSING:
                    store[key] = value
            _has_been_used.set()


def forget_all() -> None:
    """Empty the cache, so that nothing of a deleted project stays in it."""
    _shared.clear()
    gc.collect()
    return_freed_memory()


def after_running_out() -> str:
    """Free what memory can be freed, and give the message for the visitor whose work found none."""
    forget_all()
    return (
        "There is not enough memory for this. Try again when other work has ended, or with fewer or shorter documents."
    )


def _keep_tidy(reference: weakref.ref[BoundedStore]) -> None:
    """Until the store is replaced: soon after each use, and now and then, hold it to its bound."""
    while True:
        _has_been_used.wait(_IDLE_TIDYING_SECONDS)
        time.sleep(_TIDYING_SECONDS)
        if reference() is None:
            return
        _has_been_used.clear()
        _tidy(reference())


def _tidy(store: BoundedStore | None) -> None:
    if store is None:
        return
    if store.trim() > _LARGE:
        gc.collect()  # It takes a tenth of a second, so it waits for something large to have gone.
    return_freed_memory()
