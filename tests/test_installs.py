"""Machines without Numba or the model's libraries, and installations that cannot be written to."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import run
from tests import needs
from tests.samples import analyze, zipf_texts
from tests.serving import ROOT

NEIGHBORS = """
import json, sys
from simcore.results import comparison
from tests.samples import analyze, zipf_texts
comparison._worth_compiling = lambda *_: 0
found = analyze(zipf_texts(300)).neighbors(3, 5)
print(json.dumps([found.neighbor.tolist(), found.score.tolist(), "llvmlite" in sys.modules]))
"""


def check_neighbors(setup, **environment):
    """Runs a large job in a process of its own, and says whether that loaded the compiler."""
    command = [sys.executable, "-c", setup + NEIGHBORS]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    neighbors, scores, has_compiled = json.loads(done.stdout)
    expected = analyze(zipf_texts(300)).neighbors(3, 5)
    assert neighbors == expected.neighbor.tolist()
    np.testing.assert_allclose(scores, expected.score, atol=1e-11)
    return has_compiled


def test_without_numba_the_results_are_the_same():
    assert not check_neighbors("import sys; sys.modules['numba'] = None")


def test_kernels_run_where_no_cache_can_be_written():
    needs.numba()
    refuse_every_folder = """
from numba.core import caching
def refuse(self):
    raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
"""
    assert check_neighbors(refuse_every_folder)


def test_setting_up_carries_on_without_the_model_but_not_without_the_rest(monkeypatch, tmp_path, capsys):
    targets = []

    def pip_without_the_model(command, **settings):
        targets.append(command[-1])
        return int("meaning" in command[-1])

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda *given, **settings: None)
    monkeypatch.setattr(subprocess, "call", pip_without_the_model)
    run.install(["test"])
    run.install(["test"])
    assert targets == [".[test,meaning]", ".[test]"]
    assert "Everything works but comparing by meaning" in capsys.readouterr().err

    monkeypatch.setattr(subprocess, "call", lambda command, **settings: 1)
    with pytest.raises(SystemExit, match="Setting up failed"):
        run.install([])
    assert not run.stamp_for([]).exists()
