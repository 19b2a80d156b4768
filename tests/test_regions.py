"""Rows against columns: the engine scores the pairs that are asked for, and few others."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.engine import regions, sweep
from simcore.engine.neighbors import nearest
from simcore.engine.pairs import best_pairs
from simcore.results.comparison import score_block
from simcore.results.pair_limit import PairLimit
from simcore.results.survey import survey
from tests.samples import analyze, compare, corpora, option_sets, top_ns, zipf_texts

pytestmark = pytest.mark.filterwarnings("ignore:.*scores 0 against")


def grouped(texts, groups):
    ids = [str(number) for number in range(len(texts))]
    return simcore.Corpus(ids, texts, pd.DataFrame({"group": groups}))


@given(st.lists(st.sampled_from(["a", "b", "c", ""]), min_size=1, max_size=30), option_sets, top_ns)
def test_pairs_across_and_within_are_those_of_all_pairs(engine, groups, options, top_n):
    corpus = grouped(zipf_texts(len(groups), 6), groups)
    analysis = simcore.analyze(corpus, **options)
    every = analysis.pairs(top_n)
    first, second = (corpus.metadata.group[every[side]].to_numpy() for side in "ab")
    have_groups = (first != "") & (second != "")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sweep, "TILE_CELLS", 20)
        patch.setattr(sweep, "TILE_COLUMNS", 7)
        for kind, is_kept in {"across": first != second, "within": first == second}.items():
            expected = every[is_kept & have_groups].reset_index(drop=True)
            pd.testing.assert_frame_equal(analysis.pairs(top_n, **{kind: "group"}), expected, atol=1e-11)


@pytest.mark.parametrize("kind", ["across", "within"])
def test_a_survey_of_some_pairs_puts_each_level_in_its_own_cell(engine, kind):
    groups = np.random.default_rng(0).choice(["a", "b", "c"], 250)
    comparison = compare(grouped(zipf_texts(250), groups))
    is_kept = (groups[:, None] == groups) == (kind == "within")
    found = survey(comparison, None, PairLimit(kind, "group"))
    assert np.array_equal(found.levels, survey(comparison, None).levels * is_kept)
    assert found.spread.pairs == np.triu(is_kept, 1).sum()


@pytest.mark.parametrize(("kind", "groups"), [("across", "a" * 29 + "b"), ("within", "abcdefghij")])
def test_little_work_is_spent_on_pairs_that_are_not_asked_for(kind, groups):
    comparison = compare(grouped(["word"] * 6000, list(groups) * (6000 // len(groups))))
    job = comparison.job(None, PairLimit(kind, "group"))
    cells = []
    sweep.sweep(job, [lambda tile: cells.append(tile.closeness.size)])
    assert job.region.pair_count <= sum(cells) < 6000 * 5999 / 2 / 2.2


def test_one_set_against_another(engine):
    texts = zipf_texts(300)
    comparison = compare(texts)
    rows, columns = np.arange(0, 300, 3), np.arange(1, 300, 3)
    expected = analyze(texts).matrix(4).to_numpy()[np.ix_(rows, columns)]
    job = comparison.job_on(regions.rectangle(rows, columns), 4)
    np.testing.assert_allclose(best_pairs(job, 9, None).scores, np.sort(expected, axis=None)[::-1][:9], atol=1e-6)
    found = nearest(job, 3)
    assert np.array_equal(found.positions, columns[np.argsort(-expected.round(6), axis=1, kind="stable")[:, :3]])


@given(corpora, option_sets, top_ns)
def test_a_text_from_outside_is_scored_as_its_copy_inside(texts, options, top_n):
    comparison = compare(texts, **options)
    outside = comparison.features.transform([f"{texts[0]} unheard", texts[1]])
    scores = score_block(comparison.measure, outside.take([1]), comparison.documents, top_n)
    assert scores[0, 0] == pytest.approx(analyze(texts, **options).matrix(top_n)["2"]["1"], abs=1e-9)
    assert outside.weights.lengths[0] == len(texts[0].split()) + 1
    assert list(comparison.features.unknown_words(f"{texts[0]} unheard")) == ["unheard"]
