"""A measure may have a slider of its own, with its own lowest and usual values."""

import pytest

import simcore
from simcore.measures.cosine import Cosine
from simcore.measures.sliders import TopWords
from simcore.options import MEASURES
from simcore.ui.controls import stop_list
from tests.pages import view_of


class FromThree(TopWords):
    lowest = 3

    def usual(self, documents):
        return 7


class CosineFromThree(Cosine):
    slider = FromThree()


@pytest.fixture
def from_three(monkeypatch, sonnets):
    monkeypatch.setitem(MEASURES, "from-three", f"{__name__}:CosineFromThree")
    return simcore.analyze(sonnets, measure="from-three")


def test_a_call_that_names_no_value_takes_the_usual_one(from_three, standard):
    assert from_three.matrix().equals(standard.matrix(top_n=7))
    assert from_three.pairs(limit=5, across="group").equals(standard.pairs(7, limit=5, across="group"))
    assert from_three.explain("46", "47").score == standard.explain("46", "47", 7).score


def test_a_value_past_the_end_is_the_end_and_one_before_the_start_is_refused(from_three, standard):
    assert from_three.matrix(top_n=10_000).equals(standard.matrix())
    with pytest.raises(simcore.SimcoreError, match="Give 3 or more"):
        from_three.matrix(top_n=2)


def test_the_last_stop_is_a_number_since_no_number_means_the_usual_one(from_three):
    stops = [stop["n"] for stop in stop_list(view_of(measure="from-three"))]
    assert stops[0] == "3"
    assert stops[-1].isdigit()


def test_a_value_does_not_pass_from_one_slider_to_another(from_three):
    assert view_of(n=40).changed({"measure": "jaccard"}).request.top_n == 40
    assert view_of(n=40).changed({"measure": "from-three"}).params.text("n") == ""
