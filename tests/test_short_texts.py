"""The search through posting lists gives the neighbours that scoring every pair gives."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.engine import short_texts
from simcore.results import comparison
from tests import needs
from tests.samples import analyze, zipf_texts


def neighbors(analysis, k, top_n, is_searched):
    needs.numba()
    verdicts = []
    fill_heaps = short_texts.fill_heaps
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(comparison, "_worth_compiling", lambda *_: 0)
        patch.setattr(short_texts, "LEAST_PAIRS_FOR_TRIAL", 0)
        patch.setattr(short_texts, "PAIRS_FOR_EACH_STEP", 0 if is_searched else 10**9)
        patch.setattr(short_texts, "fill_heaps", lambda *given: verdicts.append(fill_heaps(*given)) or verdicts[-1])
        found = analysis().neighbors(k, top_n)
    assert verdicts == [is_searched]
    return found


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(
    st.integers(0, 999),
    st.sampled_from([30, 400]),
    st.sampled_from([2, 4, 20]),
    st.sampled_from([1, 5, 40]),
    st.sampled_from([None, 3]),
    st.sampled_from(["standard", "article"]),
    st.booleans(),
)
def test_the_search_agrees_with_the_sweep(seed, count, length, k, top_n, preset, has_sets):
    texts = ["lone", "", *zipf_texts(count, length, seed), "w1 w2", "w1 w2"]

    def analysis():
        whole = analyze(texts, preset, scope="own")
        return whole.compare(whole.corpus.ids[::3]) if has_sets else whole

    searched = neighbors(analysis, k, top_n, is_searched=True)
    swept = neighbors(analysis, k, top_n, is_searched=False)
    pd.testing.assert_frame_equal(searched, swept, rtol=0, atol=1e-11)
