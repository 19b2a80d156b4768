"""Skipping the tests of what this machine lacks. CI sets SIMCORE_TEST_EVERYTHING, and then they fail instead."""

import os
import shutil
from importlib.util import find_spec

import pytest

from simcore.embedding.extra import LIBRARIES


def lacking(what):
    reason = f"needs {what}"
    if os.environ.get("SIMCORE_TEST_EVERYTHING"):
        pytest.fail(reason)
    pytest.skip(reason)


def numba():
    if find_spec("numba") is None:
        lacking("Numba")


def model():
    """In the tests' own process there is no need to ask: conftest.py notices the library's error."""
    for library in LIBRARIES:
        if find_spec(library) is None:
            lacking(f"{library}, of the `meaning` extra")


def program(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        path = shutil.which(name)
        if path:
            return path
    lacking(names[0])
