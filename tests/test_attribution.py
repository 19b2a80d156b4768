"""Attribution: its answers, the honesty of its checks and confidence, and corpora that cannot answer."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore.results.attribution.calibration import Calibration, Trials
from tests.hands import analysis_of, attribute, corpus_of, known, text, unknown

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_each_unknown_text_goes_to_its_hand():
    result = attribute(known() + unknown(2) + unknown(0))
    assert result.predictions[["document", "label"]].values.tolist() == [["19", "C"], ["20", "A"]]
    assert len(result.checks) == 18 and result.accuracy == 1 and result.confusions.empty
    assert result.labels.values.tolist() == [[label, 6, 6, 6000, 6, 6] for label in "ABC"]
    first, second = (result.candidates[result.candidates["rank"] == rank] for rank in (1, 2))
    assert first.confidence.tolist() == result.predictions.confidence.tolist()
    assert second.label.tolist() == result.predictions.runner_up.tolist()


def test_the_federalist():
    result = simcore.analyze(simcore.federalist(), "style").attribute("author")
    assert result.checks[result.checks.actual != "Hamilton and Madison"].correct.sum() >= 68
    assert (result.predictions.label == "Madison").sum() >= 11
    assert result.reasons.term.value_counts().index[0] == "upon"


def test_a_wrong_label_is_caught_and_not_learnt_by_heart():
    rows = known()
    rows[0]["author"] = "B"
    result = attribute(rows)
    assert result.confusions.values.tolist() == [["B", "A", 1]]


@pytest.mark.parametrize("habit", ["whilst", ";"])
def test_reasons_give_a_habit_with_its_rates(habit):
    rows = known(2, strength=0) + unknown(0, strength=0)
    for row in [*rows[:6], rows[-1]]:
        row["text"] += f" {habit}" * 25
    rate = 1000 * 25 / (1000 + 25 * habit.isalpha())
    reason = attribute(rows).reasons.set_index("term").loc[habit]
    assert (reason.label, reason.runner_up_rate) == ("A", 0)
    assert [reason.rate, reason.label_rate] == pytest.approx([rate, rate])
    assert ";" not in attribute(rows, words_only=True).reasons.term.tolist()
    assert "whilst" not in analysis_of(rows, ignore=["whilst"]).attribute("author").reasons.term.tolist()


def test_the_order_of_the_documents_does_not_matter():
    rows = known(each=14, words=300, strength=0.1) + unknown(1, 3, 200)
    rows = [row | {"id": number} for number, row in enumerate(rows)]
    one, other = attribute(rows), attribute(list(np.random.default_rng(0).permutation(rows)))
    for part in ("predictions", "checks"):
        tables = [getattr(result, part).sort_values("document", ignore_index=True) for result in (one, other)]
        pd.testing.assert_frame_equal(*tables, atol=1e-5)


def chapters():
    """The hands are all the same, so only a leak from the same book can tell a chapter's author."""
    return [
        {"author": f"A{hand}", "of": f"{hand}{'xyz'[book]}", "text": text(hand, 600, seed, book=book, strength=0)}
        for hand in range(5)
        for book in range(3)
        for seed in range(10 * book, 10 * book + 4)
    ]


def by_ids(rows):
    return [{"id": f"{row.pop('of')}-{number}", **row} for number, row in enumerate(rows)]


def as_copies(rows):
    return [{"author": row["author"], "text": row["text"]} for row in rows[::4] * 3]


def as_editions(rows):
    return [{"author": row["author"], "text": row["text"][cut:]} for row in rows[::4] for cut in (0, 200, 900)]


@pytest.mark.parametrize("arrange", [list, by_ids, as_copies, as_editions])
def test_a_work_is_never_on_both_sides(arrange):
    result = attribute(arrange(chapters()))
    assert result.labels.works.tolist() == [3] * 5
    assert result.accuracy < 0.6 and result.checks.confidence.max() < 0.9


def test_the_work_column_can_be_named_or_turned_off():
    assert attribute(chapters(), work_column="none").accuracy > 0.9
    rows = [row | {"of": row["of"][-1]} for row in chapters()]
    assert "share their of" in attribute(rows, work_column="of").holding_out
    assert attribute(rows, work_column="of").labels.works.tolist() == [3] * 5


def test_the_pieces_of_a_split_text_stay_together():
    table = pd.DataFrame(known(2, each=1, words=3000) + unknown(0))
    result = simcore.analyze(simcore.load(table, split="words:500"), "style").attribute("author")
    assert result.checks.empty and set(result.predictions.label) == {"A"}


@pytest.mark.parametrize("words", [20, 150, 1000])
def test_confidence_holds_at_every_length(words):
    asked = [row for hand in range(3) for row in unknown(hand, 100, words, strength=0.15)]
    found = attribute(known(each=10, words=2000, strength=0.15) + asked).predictions
    is_right = found.label == np.repeat(list("ABC"), 100)
    assert abs(found.confidence.mean() - is_right.mean()) < 0.15
    is_sure = found.confidence >= 0.9
    assert (is_sure & ~is_right).sum() <= 0.1 * is_sure.sum()
    assert is_sure.any() or words < 1000


def test_a_check_s_confidence_does_not_depend_on_its_own_answer():
    likeness = np.random.default_rng(0).normal(size=(12, 3))
    labels = likeness.argmax(axis=1)
    changed = np.append(likeness[0].argmin(), labels[1:])
    one, other = (Calibration.fit(1024, Trials(likeness, each, np.arange(12))) for each in (labels, changed))
    assert one.judge(likeness, 0).chances == pytest.approx(other.judge(likeness, 0).chances)
    assert one.judge(likeness).chances != pytest.approx(other.judge(likeness).chances)


def test_a_huge_lead_is_not_trusted_where_the_largest_leads_were_wrong():
    likeness = np.repeat([[1.5, 0], [9, 0]], [590, 10], axis=0)
    labels = np.repeat([0, 1], [590, 10])
    calibration = Calibration.fit(16, Trials(likeness, labels, np.arange(600)))
    assert 0.5 < calibration.judge(np.array([[12.0, 0]])).chances[0, 0] < 0.7


def test_with_few_trials_those_of_a_small_lead_do_not_count_against_a_large_one():
    likeness = np.repeat([[8.0, 0], [0.2, 0]], 8, axis=0)
    labels = np.repeat([0, 1], [12, 4])
    calibration = Calibration.fit(2048, Trials(likeness, labels, np.arange(16)))
    large, small = calibration.judge(likeness[[0, -1]]).chances[:, 0]
    assert large > 0.9 and small < 0.6


def test_a_stranger_is_like_none_and_still_gets_a_label():
    strangers = [row for hand in range(10, 30) for row in unknown(hand)]
    result = attribute(known(4, each=10) + strangers + unknown(0, 20))
    of_strangers, of_a = result.predictions[:20], result.predictions[20:]
    assert of_strangers.like_none.mean() > 0.7 and of_a.like_none.mean() < 0.3
    assert set(of_strangers.label) <= set("ABCD") and of_strangers[of_strangers.like_none].confidence.max() <= 0.5
    assert result.checks.like_none.mean() < 0.2


def test_each_label_is_withheld_in_turn_as_if_its_values_were_blank():
    rows = known(4, each=5)
    strangers = attribute(rows).strangers
    assert len(strangers) == 20 and not (strangers.label == strangers.actual).any()
    blanked = attribute([row | {"author": row["author"].replace("C", "")} for row in rows]).predictions
    of_c = strangers[strangers.actual == "C"].drop(columns="actual").reset_index(drop=True)
    pd.testing.assert_frame_equal(of_c, blanked, atol=1e-5)
    assert attribute(known(2)).strangers.empty


@pytest.mark.parametrize("preset", ["standard", "themes", "sklearn", "reuse"])
def test_every_preset_gives_the_answers_of_style(preset):
    rows = known(2, each=3, words=300) + unknown(1, words=300)
    for number, row in enumerate(rows):
        row["text"] += " a walking the walks" * number
    found = simcore.analyze(corpus_of(rows), preset).attribute("author")
    pd.testing.assert_frame_equal(found.reasons, attribute(rows).reasons)


def test_more_known_text_wins_no_answers():
    shares = []
    for turn in range(6):
        rows = [{"author": "rich", "text": text(turn, 1500, seed)} for seed in range(24)]
        rows += [{"author": "poor", "text": text(turn, 1500, seed)} for seed in (50, 51)]
        shares.append((attribute(rows + unknown(turn, 40, 1500)).predictions.label == "poor").mean())
    assert 0.3 < np.mean(shares) < 0.7


def test_spellings_of_no_value_and_of_one_label():
    blanks = [None, " ", "?", "—", "n/a", "NA", "NaN", "Unknown", "(anon.)", "\u200b"]
    rows = known(2) + [row | {"author": blank} for row, blank in zip(unknown(0, 10), blanks, strict=True)]
    rows[0]["author"] = " a "
    rows.append({"author": "Na", "text": text(5, 1000, 0)})
    result = attribute(rows)
    assert result.predictions.label.tolist() == ["A"] * 10
    assert result.labels[["label", "documents", "checked"]].values.tolist() == [["A", 6, 6], ["B", 6, 6], ["Na", 1, 0]]
    assert any(note.startswith("Na: not checked") for note in result.notes)


def test_with_one_text_for_each_label_it_answers_but_is_never_sure():
    result = attribute(known(each=1, words=5000, strength=1) + unknown(1, words=5000, strength=1))
    assert result.predictions.label[0] == "B" and result.predictions.confidence[0] < 0.9
    assert result.checks.empty and np.isnan(result.accuracy) and "Nothing could be checked" in result.notes[0]


def test_no_unknowns_and_empty_ones():
    result = attribute(known())
    assert result.predictions.empty and result.reasons.empty and "nothing to attribute" in result.notes[0]
    assert "has 300 words, often too short" in attribute(known(words=300)).notes[1]
    result = attribute([*known(), {"author": "", "text": "..."}])
    assert result.predictions.confidence[0] < 0.34 and "too short" in result.notes[0]


@pytest.mark.parametrize(
    ("authors", "message"),
    [(["", "?"], "No document has a value"), (["A", "a", ""], "only value"), (range(1001), "up to 1,000")],
)
def test_labels_that_allow_no_choice_are_refused(authors, message):
    with pytest.raises(simcore.SimcoreError, match=message):
        attribute([{"author": str(author), "text": "some words"} for author in authors])


def test_many_labels_with_little_text():
    rows = [{"author": hand, "text": text(hand, 200, seed, strength=1)} for hand in range(60) for seed in range(2)]
    assert attribute(rows).accuracy > 0.8


scraps = st.lists(st.sampled_from(["a", "b", "c", "你好", ",", "!"]), max_size=14).map(" ".join)
tables = st.lists(st.fixed_dictionaries({"author": st.sampled_from([*"ABC", ""]), "text": scraps}), min_size=3)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(tables, st.sampled_from(["words", "words:2", "chars:4"]))
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_table_gets_chances_or_a_reason(rows, features):
    try:
        result = analysis_of(rows, features=features).attribute("author")
    except simcore.SimcoreError:
        return
    assert len(result.predictions) == sum(not row["author"] for row in rows)
    assert result.reasons.weight.between(0, 1).all() and result.labels.checked.sum() == len(result.checks)
    for table in (result.predictions, result.checks):
        assert (table.runner_up_confidence > 0).all() and (table.confidence >= table.runner_up_confidence).all()
        assert (table.confidence + table.runner_up_confidence <= 1 + 1e-9).all()
