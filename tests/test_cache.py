"""The app's cache holds no more than it says, and a lack of memory is a message."""

import gc
import tracemalloc

import numpy as np
import pytest

import simcore
from simcore import selection
from simcore.runtime.bounded import BoundedStore
from simcore.runtime.sizes import size_of
from tests.pages import alerts, run_page

MB = 1_000_000


def block(megabytes):
    return np.empty(megabytes * MB, np.uint8)


def kept(store, keys):
    return [key for key in keys if store.get(key, None) is not None]


def test_only_one_entry_larger_than_the_budget_is_kept():
    store = BoundedStore(4 * MB, idle_seconds=600)
    store["small"] = block(1)
    for number in range(6):
        store[number] = block(10)
    assert kept(store, ["small", *range(6)]) == ["small", 5]


def test_the_large_entry_goes_when_nobody_uses_it(monkeypatch):
    store = BoundedStore(4 * MB, idle_seconds=600)
    store["small"] = block(1)
    store["large"] = block(10)
    monkeypatch.setattr(store, "_idle_seconds", -1)
    assert store.trim() >= 10 * MB
    assert kept(store, ["small", "large"]) == ["small"]


def test_entries_that_grow_are_measured_again():
    store = BoundedStore(4 * MB, idle_seconds=600)
    for number in range(3):
        store[number] = []
    store.trim()
    for number in range(3):
        store.get(number, None).append(block(10))
    store.trim()
    assert kept(store, range(3)) == [2]


def test_what_entries_share_is_counted_once():
    store = BoundedStore(4 * MB, idle_seconds=600)
    store["corpus"] = corpus = block(10)
    store["analysis"] = analysis = [corpus, block(10)]
    store["table"] = lambda: analysis
    store["a few rows"] = corpus[:5]
    store.trim()
    assert len(kept(store, ["corpus", "analysis", "table", "a few rows"])) == 4


@pytest.mark.parametrize("preset", ["standard", "article"])
def test_the_size_of_an_analysis_is_near_what_it_holds(preset, sonnets):
    def analyzed():
        texts = [f"“{text} {number}" for number, text in enumerate(sonnets.texts)]
        analysis = simcore.analyze(simcore.Corpus.from_texts(texts), preset)
        analysis.pairs(20, limit=3)
        return analysis

    analyzed()  # Imports and word lists are not to be counted.
    tracemalloc.start()
    try:
        analysis = analyzed()
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    size, _ = size_of(analysis)
    assert 0.8 * held < size < 1.5 * held


def test_a_page_that_runs_out_of_memory_says_so(monkeypatch):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(selection, "survey", fail)
    page = run_page("heatmap", {"ignore": "memory"})
    assert not page.exception
    assert alerts(page)[0].startswith("There is not enough memory")
