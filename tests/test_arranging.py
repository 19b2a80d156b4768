"""The Arrange menu's lists, and the orders and pairs that they give."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.calls import Call
from simcore.results.filters import count_copies
from simcore.ui.labels import distinct_labels
from tests.keeping import kept
from tests.pages import alerts, run_page, view_of

SCHOOL = "Department of English and Related Literature, The University of "


def corpus_with(column, values):
    ids = [str(number) for number in range(len(values))]
    texts = [f"red rose number{name}" for name in ids]
    return simcore.Corpus(ids, texts, pd.DataFrame({column: values}))


def open_arrange(corpus):
    app = run_page("compare", {"corpus": kept(corpus)})
    app.session_state["popover-Arrange"] = True
    return app.run()


def test_values_that_start_alike_are_listed_by_what_differs():
    app = open_arrange(corpus_with("school", [f"{SCHOOL}York", f"{SCHOOL}Leeds"] * 2))
    assert sorted(app.multiselect[-1].options) == ["Department of Englis…Leeds", "Department of Englis…York"]


@given(st.lists(st.lists(st.sampled_from([SCHOOL, "York", " ", "(blank)", " (2)"])).map("".join), unique=True))
def test_no_two_labels_are_the_same(names):
    assert len(set(distinct_labels(names, 60))) == len(names)


@pytest.mark.parametrize(
    "ordered",
    [["", "-300", "-44", "1.25", "1.5", "8", "1e3"], [-300, -44, 1.25, 1.5, 8], ["", "2", "10", "act 2", "act 10"]],
)
def test_a_column_is_ordered_by_number_if_it_holds_nothing_else(ordered):
    values = ordered[::-1]
    matrix = simcore.analyze(corpus_with("value", values)).matrix(order_by="value")
    assert [values[int(name)] for name in matrix.index] == ordered


@pytest.mark.parametrize(("a", "kind"), [("18", "across"), ("18", "within"), ("153", "across"), ("126", "within")])
def test_a_named_document_opens_with_its_nearest_in_a_kept_pair(a, kind):
    view = view_of(a=a, **{kind: "group"})
    pairs = view.selection.run(Call("pairs"))
    closest = pairs[(pairs.a == a) | (pairs.b == a)].iloc[0]
    assert set(view.pair) == {closest.a, closest.b}


@pytest.mark.parametrize("page", ["heatmap", "compare", "structure"])
def test_a_filter_that_leaves_one_document_is_named(page):
    token = kept(corpus_with("kind", ["x", "y", "y"]))
    [alert] = alerts(run_page(page, {"corpus": token, "only": "kind", "is": "x"}))
    assert alert.startswith("Only where kind is “x”: that leaves one document")


def test_a_column_s_name_is_shown_as_plain_text():
    app = open_arrange(corpus_with("a -> b", ["x", "y"]))
    assert "Only where a -> b is" in [text.value for text in app.text]
    assert app.multiselect[-1].label == "Values to keep"


def test_a_copy_stays_if_a_filter_drops_its_original():
    corpus = simcore.Corpus(list("abcd"), ["rose", "rose", "rose", "red rose"], pd.DataFrame({"kind": list("xyyy")}))
    view = view_of(corpus=kept(corpus), only="kind", distinct=1, **{"is": "y"})
    assert list(view.selection.corpus.ids) == ["b", "d"]
    assert count_copies(corpus) == 2
