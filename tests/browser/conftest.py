from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect

from simcore.embedding.hub import fetch
from simcore.options import DEFAULT_MODEL
from tests import needs
from tests.browser.visitor import Visitor
from tests.serving import SIMCORE, chromium, serving

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    """A click can fall into one of Streamlit's redraws and be lost. A test that then waits in vain runs once more."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=1, only_rerun="TimeoutError"))


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            launched = stack.enter_context(chromium())
        except Error as error:
            needs.lacking(f"Chromium or Google Chrome ({error.message.splitlines()[0]})")
        yield launched


@pytest.fixture(scope="session")
def server():
    with serving([*SIMCORE, "app"]) as (address, _):
        yield address


@pytest.fixture(scope="session")
def model():
    """Puts the sentence model where the server finds it. Without its libraries, the test is skipped."""
    needs.model()
    fetch(DEFAULT_MODEL)


@pytest.fixture
def visit(browser, server, request):
    """Opens a path as a new visitor. The test fails on a script error, a traceback or a foreign request."""
    visitors = []

    def open_page(path="/", address=server, **settings):
        if "preset=meaning" in path:
            request.getfixturevalue("model")
        visitors.append(Visitor(browser, address, **settings))
        return visitors[-1].open(path)

    yield open_page
    for visitor in visitors:
        faults = visitor.faults + visitor.page.get_by_test_id("stException").all_inner_texts()
        visitor.page.context.close()
        assert not faults
