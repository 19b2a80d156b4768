"""What holds for any corpus."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import simcore
from simcore.alignment import hashes, hits
from simcore.alignment.kernels import COMPILER
from simcore.runtime import progress
from tests import needs
from tests.alignment.prose import OTTERS, amid_filler, reuse

seeds = st.integers(0, 10_000)
few = settings(max_examples=6)


def borrowing_texts(seed, count=5):
    """Texts with common and rare words, which take edited stretches from one another."""
    random = np.random.default_rng(seed)
    texts = []
    for _ in range(count):
        words = (random.zipf(1.2, random.integers(20, 120)) % 3000).tolist()
        for earlier in texts:
            start = random.integers(len(earlier))
            stretch = earlier[start : start + random.integers(40)]
            place = random.integers(len(words))
            words[place:place] = [word for word in stretch if random.random() > 0.15]
        texts.append(words)
    return [" ".join(f"w{word}" for word in words) for words in texts]


def rows(table):
    return sorted(table.itertuples(index=False, name=None))


@few
@given(seeds, st.integers(3, 20))
def test_rows_are_ordered_long_enough_and_index_the_texts(kernels, seed, min_words):
    texts = borrowing_texts(seed)
    analysis = reuse(texts)
    found = analysis.alignments(min_words)
    assert found.strength.is_monotonic_decreasing
    assert rows(analysis.alignments(min_words, 3)) == rows(found.head(3))
    assert not found.duplicated().any()
    for row in found.itertuples():
        assert int(row.a) < int(row.b)
        assert texts[int(row.a) - 1][row.a_start : row.a_end] == row.a_text
        assert texts[int(row.b) - 1][row.b_start : row.b_end] == row.b_text
        assert min(len(row.a_text.split()), len(row.b_text.split())) >= min_words


@few
@given(seeds, st.integers(3, 20))
def test_a_share_is_that_of_the_words_in_the_pairs_alignments(kernels, seed, min_words):
    texts = borrowing_texts(seed)
    analysis = reuse(texts)
    found = analysis.alignments(min_words)
    for pair in analysis.pairs(min_words=min_words).itertuples():
        own = found[(found.a == pair.a) & (found.b == pair.b)]
        text = texts[int(pair.a) - 1]
        covered = set()
        for row in own.itertuples():
            covered.update(range(text.count(" ", 0, row.a_start), text.count(" ", 0, row.a_end) + 1))
        assert pair.a_share == pytest.approx(len(covered) / len(text.split()))
        assert pair.score == pytest.approx(max(pair.a_share, pair.b_share))


@few
@given(seeds)
def test_a_pair_has_the_same_alignments_alone_as_among_all(kernels, seed):
    texts = borrowing_texts(seed, 4)
    found = reuse(texts).alignments(5)
    # This one has aligned nothing yet, so it cannot look the pairs up.
    fresh = reuse(texts)
    for a, b in combinations("1234", 2):
        assert rows(fresh.explain(a, b, min_words=5).alignments) == rows(found[(found.a == a) & (found.b == b)])


@few
@given(seeds)
def test_the_order_of_the_texts_changes_no_score(kernels, seed):
    texts = borrowing_texts(seed)
    forwards = reuse(texts).matrix(5).to_numpy()
    backwards = reuse(texts[::-1]).matrix(5).to_numpy()
    assert np.array_equal(forwards, backwards[::-1, ::-1])


@few
@given(seeds)
@example(seed=11)
@example(seed=45)
def test_texts_that_share_five_words_in_a_row_are_aligned(kernels, seed):
    texts = borrowing_texts(seed)
    analysis = reuse(texts)
    found = analysis.alignments(5)
    for a, b in combinations("12345", 2):
        if len(analysis.explain(a, b, min_words=5).passages):
            assert ((found.a == a) & (found.b == b)).any()


@few
@given(seeds, st.sampled_from([None, 1, 3, 50]), st.sampled_from([None, 0, 0.1]), st.sampled_from([None, "side"]))
def test_the_best_pairs_are_the_first_of_all_pairs(seed, limit, min_score, across):
    metadata = pd.DataFrame({"side": list("babab")})
    analysis = simcore.analyze(simcore.Corpus(list("12345"), borrowing_texts(seed), metadata), "reuse")
    every = analysis.pairs(across=across)
    expected = every[every.score >= (min_score or 0)][:limit]
    pd.testing.assert_frame_equal(analysis.pairs(limit=limit, min_score=min_score, across=across), expected)


@few
@given(seeds)
def test_numba_batches_and_threads_change_nothing(seed):
    needs.numba()
    texts = borrowing_texts(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(COMPILER, "most_plain_work", float("inf"))
        plain = reuse(texts).alignments(3)
        patch.setattr(COMPILER, "most_plain_work", -1)
        patch.setattr(hits, "_BATCH_HITS", 10)
        patch.setattr(hits, "_BATCH_USES", 100)
        patch.setattr(hashes, "_MOST_SEARCHED", 0)
        patch.setenv("SIMCORE_THREADS", "2")
        pd.testing.assert_frame_equal(reuse(texts).alignments(3), plain)


class Cancelled(Exception):
    pass


@pytest.mark.parametrize("task", ["Finding rare phrases", "Indexing rare phrases", "Aligning", "Placing passages"])
def test_each_step_can_be_cancelled_and_asked_for_again(task):
    def cancel(reported_task, done):
        if reported_task == task:
            raise Cancelled

    analysis = reuse(amid_filler([OTTERS] * 3))
    with pytest.raises(Cancelled), progress.listening(cancel):
        analysis.alignments()
    assert len(analysis.alignments()) == 3


def test_progress_rises_to_the_end(monkeypatch):
    monkeypatch.setattr(hits, "_BATCH_HITS", 10)
    reports = []
    with progress.listening(lambda *report: reports.append(report)):
        reuse(borrowing_texts(0, 8)).alignments()
    shares = [done for task, done in reports if task == "Aligning"]
    assert shares == sorted(shares) and shares[-1] == 1 and len(set(shares)) > 3
