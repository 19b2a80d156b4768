"""What an attribution's numbers mean, in words. The page, the figure and the command all say them."""

from typing import TYPE_CHECKING, Any

from simcore.phrases import counted
from simcore.render import captions
from simcore.render.wording import departures
from simcore.results.attribution.counting import counting_options
from simcore.results.habits import rate_text
from simcore.selection import Selection

if TYPE_CHECKING:
    from simcore.results.attribution.answer import Attribution
    from simcore.results.attribution.rolling import Rolling

SURE = 0.9
_LIKELY = 0.7


def percent(chance: float) -> str:
    """Rounded down, so that nothing short of a threshold seems to reach it, and nothing is called certain."""
    if chance < 0.01:
        return "under 1%"
    return f"{min(int(100 * chance), 99)}%"


def verdict(confidence: float, is_like_none: bool) -> str:
    """A confidence in a word or two."""
    if is_like_none:
        return "like none of these"
    if confidence >= SURE:
        return "very likely"
    if confidence >= _LIKELY:
        return "likely"
    return "unsure"


def method(selection: Selection, *, words_only: bool) -> str:
    """The documents, and what was counted in them."""
    options = selection.request.options
    terms = f"{options.gram_rule.noun}s"
    if not words_only:
        terms += ", with punctuation"
    sentences = [f"{captions.documents(selection)}. Judged by the commonest {terms}."]
    changes = departures(counting_options(options))
    if changes:
        sentences.append(f"{'; '.join(changes)}.")
    if options.culling or options.sample:
        sentences.append("Culling and samples do not apply here.")
    return " ".join(sentences)


def how_often_right(result: "Attribution", noun: str) -> str:
    """The checks in one sentence."""
    checks = result.checks
    if checks.empty:
        return f"No known {noun} could be checked, so how often this is right is not known."
    right = f"{checks.correct.sum():,} of {counted(len(checks), f'known {noun}')} ({result.accuracy:.0%})"
    by_guessing = f"Giving them all one answer would get {result.labels.checked.max():,} at best."
    return f"With the answer hidden, the method was right on {right}. {by_guessing}"


def how_often_sure(result: "Attribution") -> str:
    """Whether a high confidence held on the checks."""
    sure = result.checks[result.checks.confidence >= SURE]
    if sure.empty:
        return f"None of those answers had a confidence of {SURE:.0%} or more."
    wrong = len(sure) - sure.correct.sum()
    return f"At a confidence of {SURE:.0%} or more, it was wrong on {wrong:,} of {len(sure):,}."


def false_alarms(result: "Attribution") -> str:
    """How often a known text was called like none."""
    return (
        f"It called {result.checks.like_none.sum():,} of the {len(result.checks):,} “like none of these”. "
        "Those were false alarms, since their answer was among the choices."
    )


def how_often_noticed(result: "Attribution", noun: str) -> str:
    """What became of the known documents with their true label withheld."""
    strangers = result.strangers
    if strangers.empty:
        return f"To try it with the true {result.column} missing, there must be three or more to choose from."
    sure = (strangers.confidence >= SURE).sum()
    return (
        f"With the true {result.column} missing from the choices, it called {strangers.like_none.sum():,} of "
        f"{counted(len(strangers), f'known {noun}')} “like none of these”, and gave {sure:,} to another at a "
        f"confidence of {SURE:.0%} or more."
    )


def about_confidence(column: str) -> str:
    """How to read a table of predictions."""
    return (
        f"Confidence is the chance that the answer is right, if the true {column} is among the choices: of ten answers "
        "at 90%, expect one to be wrong. “Like none of these” means that a text fits its best choice less well than "
        "nine in ten known texts of its length did, and it halves the confidence. A stranger often goes unnoticed, "
        "above all among few choices, and can then get a high confidence."
    )


def about_one(prediction: Any, name: str) -> str:
    """One row of `predictions`."""
    confidence = percent(prediction.confidence)
    if prediction.like_none:
        return f"{name} is like none of these. If it must be one, it is {prediction.label}, at {confidence}."
    return f"{name} is most like {prediction.label}: {confidence}, which is {verdict(prediction.confidence, False)}."


def habit(reason: Any) -> str:
    """What follows the term of one row of `reasons`."""
    how = "more"
    if reason.label_rate < reason.runner_up_rate:
        how = "less"
    here = f"{rate_text(reason.rate)} in 1,000 words here"
    if not reason.rate:
        here = "never used here"
    rates = f"{rate_text(reason.label_rate)} against {rate_text(reason.runner_up_rate)}"
    return f": {here}. {reason.label} uses it {how} than {reason.runner_up}, {rates}."


def about_the_changes(rolling: "Rolling") -> str:
    """Whether the hand changes."""
    stretches = rolling.stretches
    if len(stretches) > 1:
        return f"The likeliest {rolling.column} changes {counted(len(stretches) - 1, 'time')} along this text."
    only = stretches.iloc[0]
    if only.like_none:
        return f"No change of hand was found, but most of this text is like none of these. {only.label} is nearest."
    return f"No change of hand was found: on the whole, this text is most like {only.label}."


def about_the_windows(rolling: "Rolling") -> str:
    """How to read the picture of a rolling view."""
    return (
        f"A window of {rolling.window:,} words moves along the text, which was not learnt from. Each bar is the "
        f"chance, from 0 to 100%, that its window is by that {rolling.column}; a pale one is like none of these. "
        "The top band changes only where the evidence lasts, and a change may be off by half a window."
    )
