"""Dates and numbers, as people write them, in bins."""

import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.binning.columns import binnings
from simcore.binning.dates import AmbiguousDates
from simcore.results.grouping import column_choices


def corpus_with(cells):
    ids = [str(number) for number in range(len(cells))]
    texts = [f"word{number % 7} and word{number % 3}" for number in range(len(cells))]
    return simcore.Corpus(ids, texts, pd.DataFrame({"when": cells}))


def binned(cells, size):
    return corpus_with(cells).column(f"when:{size}").tolist()


FORMS = ["%Y-%m-%d", "%Y/%m/%d %H:%M", "%Y-%m-%dT%H:%M:%S.%fZ", "%Y-%m-%d %H:%M:%S+01:00", "%d %B %Y", "%b %d, %Y"]
FORMS += ["%A, %B %d, %Y at %I:%M %p", "%a %b %d %H:%M:%S +0000 %Y", "%d.%m.%Y", "%Y%m%d", "%Y年%m月%d日", "%d-%b-%Y"]


@given(st.datetimes(datetime.datetime(1500, 1, 1), datetime.datetime(2200, 1, 1)), st.sampled_from(FORMS))
def test_a_date_is_read_in_any_usual_form(moment, form):
    assert binned([moment.strftime(form), ""], "day") == [moment.date().isoformat(), ""]
    if "%M" in form:
        assert binned([moment.strftime(form)], "hour") == [moment.strftime("%Y-%m-%d %H:00")]


def test_the_units():
    assert [binned(["24 Feb 2015"], unit)[0] for unit in ("year", "quarter", "month", "week")] == [
        "2015",
        "2015 Q1",
        "2015-02",
        "2015-02-23 week",
    ]


def test_a_rough_date_is_in_no_finer_period_than_it_names():
    cells = ["1815", "March 1788", "3rd May 99", "soon", "May", "31/2/2015"]
    assert binned(cells, "year") == ["1815", "1788", "1999", "", "", ""]
    assert binned(cells, "month") == ["", "1788-03", "1999-05", "", "", ""]
    assert binned(cells, "day") == ["", "", "1999-05-03", "", "", ""]


def test_one_date_settles_the_order_of_all():
    assert binned(["3/4/2015", "3/24/15"], "month") == ["2015-03", "2015-03"]
    assert binned(["3/4/2015", "24/3/15"], "month") == ["2015-04", "2015-03"]


def test_an_ambiguous_day_and_month_is_asked_about():
    cells = ["3/4/2015", "5/5/2015"]
    with pytest.raises(AmbiguousDates, match="3/4/2015 could have its day or its month first"):
        binned(cells, "month")
    assert binned(cells, "month:dmy") == ["2015-04", "2015-05"]
    assert binned(cells, "month:mdy") == ["2015-03", "2015-05"]
    assert binned(cells, "year") == ["2015", "2015"]


def test_dates_that_contradict_each_other_are_refused():
    with pytest.raises(simcore.SimcoreError, match="Write them all one way"):
        binned(["24/3/2015", "3/24/2015"], "month")


@pytest.mark.parametrize(
    ("cells", "width", "starts"),
    [
        (["7", "10", "-3", "n/a"], 10, ["0", "10", "-10", ""]),
        (["$1,200", "950", "12,000.50"], 1000, ["1000", "0", "12000"]),
        (["1.200,5", "3,25", "45 %"], 1, ["1200", "3", "45"]),
        (["0.3", "0.29"], 0.1, ["0.3", "0.2"]),
        (["１２５０．５", "٣", "5²", "1 2"], 1, ["1250", "3", "", ""]),
        (["(12.5)", "12.5-", "-$12", "−12", "(1815)", "1815-"], 1, ["-13", "-13", "-12", "-12", "", ""]),
        (["0,125", "2,250"], 1, ["0", "2"]),
        (["1,20,000", "1,200", "1,2,3"], 100, ["120000", "1200", ""]),
        (["1.200.000", "1.200", "1 200 000 000", "1'200"], 100, ["1200000", "1200", "1200000000", "1200"]),
        (["3,5", "4.5"], 1, ["3", "4"]),
        (["12 kg", "3.5kg", "n/a"], 1, ["12", "3", ""]),
        (["12 kg", "300 g"], 1, ["", ""]),
        (["5k", "300"], 1, ["", "300"]),
        (["1e308", "-1e308", "2e1"], 0.1, ["", "", "20"]),
    ],
)
def test_numbers_fall_in_ranges(cells, width, starts):
    assert [name.partition(" to under ")[0] for name in binned(cells, width)] == starts


@pytest.mark.parametrize(
    ("cells", "usual"),
    [
        ([f"2020-{month:02}-15" for month in range(1, 13)], "month"),
        ([str(year) for year in range(1790, 1900)], "10"),
        (["1.2015", "3.1999", "12.2001"], "1"),
        (["red", "green", "May"], None),
    ],
)
def test_the_usual_binning_suits_the_column(cells, usual):
    found = binnings("when", np.array(cells, dtype=object))
    assert next((binning.size for binning in found), None) == usual


@pytest.mark.parametrize(
    ("cells", "size", "bins"),
    [
        (["45306", "2024-02-03", "n/a"], "day", ["2024-01-15", "2024-02-03", ""]),
        (["45306.5", "45306,04166666", "45306"], "hour", ["2024-01-15 12:00", "2024-01-15 01:00", ""]),
        (["1705320000", "1705320000123"], "hour", ["2024-01-15 12:00"] * 2),
        (["1815", "18150"], "year", ["1815", ""]),
        (["２０２４／０１／１５　１２：３０", "\u200e2024‑01‑15\xa0١٢:٣٠"], "hour", ["2024-01-15 12:00"] * 2),
        (["2024/01/15 3:04:05 PM GMT+1", "2024-01-15 15:04:05+00"], "hour", ["2024-01-15 15:00"] * 2),
        (["Fri 3/4/2015", "Tuesday, 24/3/2015"], "month", ["2015-04", "2015-03"]),
        (["03.04.2015", "03.24.2015"], "month", ["2015-03", "2015-03"]),
        (["2015-00-10"], "day", [""]),
    ],
)
def test_dates_as_programs_and_keyboards_write_them(cells, size, bins):
    assert binned(cells, size) == bins


def test_a_count_of_days_is_a_number_until_a_unit_of_time_is_named():
    assert binnings("pay", np.array(["45306", "45406"], dtype=object))[0].size == "10"


@pytest.mark.parametrize(
    ("cells", "width", "message"),
    [(["3,5", "4.5", "1,200"], 1, "1,200 could be either"), (["1e18", "2"], 1, "too small"), (["2"], 1e-320, "width")],
)
def test_numbers_that_cannot_be_binned_are_refused(cells, width, message):
    with pytest.raises(simcore.SimcoreError, match=message):
        binned(cells, width)


@pytest.mark.parametrize("cells", [["1e-320", "0"], ["570306133677760513", "570306133677760999"], ["-1e100", "1e100"]])
def test_the_offered_bins_work_at_any_scale(cells):
    cells = np.array(cells, dtype=object)
    for binning in binnings("size", cells):
        assert all(binning.bins(cells).cells)


def test_bins_serve_wherever_a_group_does():
    moments = pd.date_range("2020-01-01", periods=600, freq="4h").strftime("%d/%m/%Y %H:%M").tolist()
    corpus = corpus_with(moments)
    analysis = simcore.analyze(corpus)
    assert analysis.groups("when").group[0] == "2019-12-30 week"
    assert len(analysis.only("when:month", "2020-02").corpus) == 29 * 6
    pairs = analysis.pairs(limit=50, within="when:day")
    assert (pairs.a.astype(int) // 6 == pairs.b.astype(int) // 6).all()
    assert column_choices(corpus)["when:month:dmy"] == "when, by month"


def test_a_trend_says_how_many_documents_it_left_out():
    trend = simcore.analyze(corpus_with(["2024-01-15", "soon"])).trend("word0", along="when:month")
    assert trend.attrs["notes"] == ["Left out 1 document with no value in a bin of when:month."]
