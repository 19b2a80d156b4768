"""This set against that set, in the library, the commands and links."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.engine import sweep
from simcore.results.pair_limit import PairLimit
from simcore.results.sets import Sets
from tests.samples import option_sets, top_ns, zipf_texts

pytestmark = pytest.mark.filterwarnings("ignore:.*scores 0 against")

# Each document is a row, a column, both or neither, and has a group or none.
layouts = st.lists(st.tuples(st.sampled_from("rcbn"), st.sampled_from(["x", "y", "z", ""])), max_size=20).flatmap(
    lambda more: st.permutations([("r", "x"), ("c", "y"), *more])
)


def laid_out(layout):
    ids = [f"d{number}" for number in range(len(layout))]
    corpus = simcore.Corpus(ids, zipf_texts(len(ids), 6), pd.DataFrame(layout, columns=["role", "group"]))
    rows = list(corpus.metadata.index[corpus.metadata.role.isin(["r", "b"])])
    columns = list(corpus.metadata.index[corpus.metadata.role.isin(["c", "b"])])
    return corpus, rows, columns


@given(layouts, option_sets, top_ns)
def test_the_answers_are_those_of_all_pairs_that_have_a_row_and_a_column(engine, layout, options, top_n):
    corpus, rows, columns = laid_out(layout)
    analysis = simcore.analyze(corpus, **options)
    narrowed = analysis.compare(rows, columns)
    every = analysis.pairs(top_n)
    is_upright = every.a.isin(rows) & every.b.isin(columns)
    is_wanted = is_upright | (every.b.isin(rows) & every.a.isin(columns))
    turned = every.assign(a=every.a.where(is_upright, every.b), b=every.b.where(is_upright, every.a))
    first, second = (corpus.metadata.group[every[side]].to_numpy() for side in "ab")
    have_groups = (first != "") & (second != "")
    limits = [
        ({}, True),
        ({"across": "group"}, have_groups & (first != second)),
        ({"within": "group"}, have_groups & (first == second)),
    ]
    near = analysis.neighbors(len(corpus), top_n)
    near = near[near.document.isin(rows) & near.neighbor.isin(columns)].groupby("document").head(2)
    near = near.assign(rank=near.groupby("document").cumcount() + 1).reset_index(drop=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sweep, "TILE_CELLS", 20)
        patch.setattr(sweep, "TILE_COLUMNS", 7)
        for limit, is_kept in limits:
            expected = turned[is_wanted & is_kept].reset_index(drop=True)
            pd.testing.assert_frame_equal(narrowed.pairs(top_n, **limit), expected, atol=1e-11)
        pd.testing.assert_frame_equal(narrowed.matrix(top_n), analysis.matrix(top_n).loc[rows, columns], atol=1e-11)
        pd.testing.assert_frame_equal(narrowed.neighbors(2, top_n), near, atol=1e-11)


@given(layouts, st.sampled_from(["", "across", "within"]))
def test_a_limit_keeps_the_pairs_of_its_region(layout, kind):
    corpus, rows, columns = laid_out(layout)
    limit = PairLimit(kind, "group", Sets.of_arguments(corpus, rows, columns))
    region = limit.region(corpus)
    times_scored = np.zeros((len(corpus), len(corpus)), dtype=int)
    for column, start, stop in zip(region.columns, region.starts, region.stops, strict=True):
        times_scored[region.rows[start:stop], column] += 1
    assert np.array_equal(times_scored + times_scored.T, limit.keeps(corpus, *np.indices(times_scored.shape)))
