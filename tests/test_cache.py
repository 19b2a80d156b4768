"""The app's cache holds no more than it says, and a lack of memory is a message."""

import gc
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import anyio
import numpy as np
import pytest
from starlette.requests import Request

import simcore
from simcore import selection
from simcore.results import long_table
from simcore.runtime import jobs, progress
from simcore.runtime.bounded import BoundedStore
from simcore.runtime.sizes import size_of
from simcore.ui import cache, server
from simcore.ui.downloads import exports
from simcore.ui.launch import Launch
from tests.pages import alerts, run_page, view_of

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


def test_an_open_tab_keeps_no_analysis_that_the_cache_has_dropped():
    view = view_of(ignore="dropped")
    comparison = weakref.ref(view.selection.drawn)
    cache.forget_all()
    assert comparison() is None
    assert len(view.selection.comparison) == 154


def awaited(function, *arguments):
    """Once the browser tests have run, Playwright has an event loop in the main thread, where no other can start."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(anyio.run, function, *arguments).result()


def route(question, **params):
    """The response of one of the server's routes, to a browser that has gone if it is asked."""

    async def receive():
        return {"type": "http.disconnect"}

    scope = {"type": "http", "path_params": {"question": question}, "query_string": urlencode(params).encode()}
    return awaited(anyio.to_thread.run_sync, server.Server(Launch())._answer, Request(scope, receive))


def test_a_route_that_runs_out_of_memory_says_so(monkeypatch):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(selection, "survey", fail)
    response = route("ranks", ignore="memory")
    assert response.status_code == 503 and b"not enough memory" in response.body


def test_a_route_stops_once_its_browser_has_gone(monkeypatch):
    monkeypatch.setattr(server, "_SECONDS_BETWEEN_LOOKS", -1)
    monkeypatch.setattr(selection, "survey", lambda *arguments: progress.report("Comparing", 1, 2) or pytest.fail())
    assert route("ranks", ignore="gone").status_code == 499


def test_a_table_is_streamed_by_its_route(monkeypatch):
    monkeypatch.setattr(long_table, "PART_CELLS", 5000)
    response = route("table", table="Matrix", n=7)

    async def read():
        return [piece async for piece in response.body_iterator]

    pieces = awaited(read)
    assert len(pieces) > 4
    assert b"".join(pieces) == exports(view_of(n=7))["Matrix"].to_bytes()
    assert response.headers["Content-Disposition"].endswith("matrix-article-cosine-n7.csv")
    assert route("table", table="Report").status_code == 400


@pytest.fixture
def small_cache(monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE_MB", "4")
    cache.forget_all()
    yield
    cache.forget_all()


def test_a_visit_ends_with_its_own_results_in_the_cache(small_cache, monkeypatch):
    monkeypatch.setattr(cache, "_LARGE", 5 * MB)
    with ThreadPoolExecutor(1) as other_visitor, cache.visiting(progress.ignore):
        own = cache.remember("own", lambda: block(10))
        assert jobs.current_visit().has_large_data
        other_visitor.submit(cache.remember, "other", lambda: block(10)).result()
        assert cache.remember("own", pytest.fail) is own
    assert cache.remember("own", pytest.fail) is own
    assert cache.remember("other", lambda: "made again") == "made again"


def test_a_visit_puts_nothing_back_that_was_to_be_forgotten(small_cache):
    with cache.visiting(progress.ignore):
        cache.remember("deleted", lambda: "text")
        cache.forget_all()
    assert cache.remember("deleted", lambda: "gone") == "gone"


def test_a_click_on_an_open_page_does_not_queue_as_a_page_would(monkeypatch):
    real = selection.survey
    monkeypatch.setattr(selection, "survey", lambda *given: progress.report("Comparing", 1, 2) or real(*given))
    monkeypatch.setattr(server, "_SECONDS_BETWEEN_LOOKS", 600)
    monkeypatch.setattr(jobs, "HEAVY_SECONDS", -1)
    monkeypatch.setattr(jobs, "HEAVY_SECONDS_WITHOUT_BAR", 600)
    monkeypatch.setattr(jobs.Visit, "_wait_for_turn", lambda visit: pytest.fail("It queued."))
    assert route("ranks", ignore="click").status_code == 200
