"""A distance, added by one class and one line, in the browser."""

import io
import re
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.serving import serving


@pytest.fixture(scope="module")
def with_trials():
    with serving([sys.executable, "-m", "tests.trial_measures", "app"]) as (address, _):
        yield address


def test_the_threshold_of_a_distance_keeps_the_smallest(visit, with_trials):
    visitor = visit("/?min=0.2&n=5", with_trials)
    visitor.press("Options")
    visitor.choose("Measure", "Manhattan")
    assert "min" not in visitor.params
    visitor.slider("Maximum distance").fill("9")
    assert visitor.params["min"] == "9"

    visitor.press("Export")
    pairs = pd.read_csv(io.BytesIO(visitor.download(re.compile("^Pairs$"))))
    assert pairs.score.is_monotonic_increasing and pairs.score.max() == 9
    expect(visitor.body).to_contain_text(f"9.00 · {len(pairs)} of 11,781 pairs")
    expect(visitor.page.locator(".pairs li").first).to_contain_text(f"{pairs.score[0]:.4f}")
