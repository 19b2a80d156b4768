"""What sets a group apart, and how a share changes."""

import math
import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import simcore
from tests.pages import run_page

FILLER = "the day was long and the road was dry "


def analysis_of(rows, **options):
    groups, texts = zip(*rows, strict=True)
    ids = [str(number) for number in range(len(rows))]
    return simcore.analyze(simcore.Corpus(ids, list(texts), pd.DataFrame({"group": groups})), **options)


def test_the_figures_are_those_of_the_published_formulas(standard, sonnets):
    is_in_group = sonnets.column("group") == "Dark Lady"
    weights = standard.terms().assign(inside=lambda table: is_in_group[table.document.astype(int) - 1])
    words, rest_words = weights[weights.inside]["count"].sum(), weights[~weights.inside]["count"].sum()
    found = standard.keywords("group").query("group == 'Dark Lady'").set_index("term")
    for term in ("black", "her", "foul"):
        of_term = weights[weights.term == term]
        uses, rest_uses = of_term[of_term.inside]["count"].sum(), of_term[~of_term.inside]["count"].sum()
        observed = [[uses, words - uses], [rest_uses, rest_words - rest_uses]]
        reference = chi2_contingency(observed, correction=False, lambda_="log-likelihood")
        row = found.loc[term]
        assert (row["count"], row.rest_count, row.documents) == (uses, rest_uses, of_term.inside.sum())
        assert (row.log_likelihood, row.p) == pytest.approx((reference.statistic, reference.pvalue))
        assert row.log_ratio == pytest.approx(math.log2((uses / words) / (rest_uses / rest_words)))
    assert found.keyness.is_monotonic_decreasing


def test_one_text_cannot_make_a_keyword():
    rows = [("a", FILLER + "heron " * 3)] * 4 + [("a", FILLER + "zebra " * 60)] + [("b", FILLER * 2)] * 8
    terms = set(analysis_of(rows).keywords("group").query("group == 'a'").term)
    assert "heron" in terms
    assert "zebra" not in terms


def test_a_phrase_may_hold_a_stop_word_and_never_spans_two_texts():
    rows = [("a", f"left out of pocket{ending} {FILLER} sadly") for ending in ("", "s", "", "", "")]
    rows += [("b", FILLER * 2)] * 8
    terms = set(analysis_of(rows, words="stem", ignore=["of"]).keywords("group").term)
    assert "out of pocket" in terms
    assert not terms & {"out of", "of pocket", "sadly left"}


@given(st.permutations(range(9)))
def test_the_order_of_the_documents_changes_nothing(order):
    rows = [("ab"[number % 2], FILLER + ["red rose ", "blue sky "][number % 2] * number) for number in range(9)]
    shuffled = analysis_of([rows[place] for place in order]).keywords("group")
    expected = analysis_of(rows).keywords("group")
    pd.testing.assert_frame_equal(
        shuffled.sort_values(["group", "term"], ignore_index=True),
        expected.sort_values(["group", "term"], ignore_index=True),
    )


def test_a_selection_stands_against_the_rest_of_the_corpus(standard):
    selected = standard.only("group", "Cupid").keywords(":selection")
    as_a_group = standard.keywords("group").query("group == 'Cupid'")
    assert selected.drop(columns="group").values.tolist() == as_a_group.drop(columns="group").values.tolist()
    with pytest.raises(simcore.SimcoreError, match="no rest"):
        standard.keywords(":selection")


def test_each_cluster_has_keywords_of_its_own():
    rows = [("", f"{topic} {topic} number{number}") for topic in ("cat purr", "ship sail") for number in range(10)]
    found = analysis_of(rows).keywords(k=2)
    assert sorted(sorted(terms[~terms.str.contains(" ")]) for _, terms in found.groupby("group").term) == [
        ["cat", "purr"],
        ["sail", "ship"],
    ]


DIARY = [("2020-01-05", "rain and more rain"), ("2020-01-20", "sun"), ("2020-03-02", "rain at last"), ("", "rain")]


def test_a_word_s_share_is_of_all_the_words_of_its_period():
    table = analysis_of(DIARY, stop_words=True).trend(["rain", "at last", "snow"], "group:month")
    rain = table[table.series == "rain"]
    assert rain.period.tolist() == ["2020-01", "2020-02", "2020-03"]
    assert rain.share.fillna(-1).tolist() == [2 / 5, -1, 1 / 3]
    assert table[table.series == "at last"]["count"].tolist() == [0, 0, 1]
    assert (table.attrs["undated"], table.attrs["missing"]) == (1, ["snow"])


def test_the_shares_of_groups_add_up_in_each_stretch_of_the_corpus(standard):
    table = standard.trend(share_of="group")
    assert table.groupby("period").share.sum().tolist() == pytest.approx([1] * 30)
    assert table.query("series == 'Procreation'").share.tolist()[:3] == [1, 1, 1]
    assert table.period[0] == "1 to 6"


def markup_of(page):
    return "".join(str(element.proto) for element in page.get("bidi_component"))


def test_the_page_shows_a_keyword_s_lines_in_its_own_group():
    markup = markup_of(run_page("structure", {"show": "groups", "key_of": "Dark Lady", "key": "black"}))
    assert "9 uses in 5 sonnets" in markup
    assert re.search(r"10\.8 times as often", markup)
