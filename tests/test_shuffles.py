"""Tests of groups against chance."""

import numpy as np
import pytest

from simcore.results import shuffles
from tests import needs


def random_closeness(size, seed):
    random = np.random.default_rng(seed)
    upper = np.triu(random.normal(size=(size, size)) * (random.random((size, size)) < 0.6), 1)
    return (upper + upper.T).astype(np.float32)


@pytest.mark.parametrize("size", [9, 62])
def test_the_compiled_loop_gives_the_same_p_values(size, monkeypatch):
    needs.numba()
    closeness = random_closeness(size, seed=size)
    members = [np.arange(0, size, 3), np.array([1, 4]), np.arange(2, size, 3)]
    plain = shuffles.permutation_test(closeness, members, seed=1)
    monkeypatch.setattr(shuffles, "COMPILED_FROM", 0)
    monkeypatch.delattr(shuffles, "_plain_sums")
    np.testing.assert_array_equal(shuffles.permutation_test(closeness, members, seed=1), plain)


@pytest.mark.parametrize(("start", "size"), [(0, 2), (5, 7), (28, 2), (1, 29)])
def test_a_run_is_held_against_every_other_of_its_length(start, size):
    closeness = random_closeness(30, seed=start)
    sums = [closeness[at : at + size, at : at + size].sum() for at in range(31 - size)]
    as_alike = sum(total >= sums[start] for total in sums) - 1
    found = shuffles.compare_with_runs(closeness, [np.arange(start, start + size), np.array([0, 2])])
    assert found[0].tolist() == [30 - size, as_alike]
    assert np.isnan(found[1]).all()
