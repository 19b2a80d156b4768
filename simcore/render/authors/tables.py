"""An attribution on a page: its answers, the reasons for one of them, and its checks."""

from typing import TYPE_CHECKING

import pandas as pd
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.render.authors import sentences
from simcore.render.authors.sentences import percent, verdict
from simcore.render.html import Linker, join, link, note, table, tag
from simcore.render.names import document_link

if TYPE_CHECKING:
    from simcore.results.attribution.answer import Attribution

MOST_ROWS = 200


def answers(result: "Attribution", corpus: Corpus, linker: Linker) -> Markup:
    """A row for each unknown document, which leads to its reasons."""
    rows = []
    for row in result.predictions[:MOST_ROWS].itertuples():
        name = document_link(corpus, row.document, linker("authors", doc=row.document))
        confidence = f"{percent(row.confidence)}, {verdict(row.confidence, row.like_none)}"
        rows.append((name, tag("b", row.label), confidence, f"{row.runner_up}, {percent(row.runner_up_confidence)}"))
    listed = table("Answers", [corpus.noun.capitalize(), "Likeliest", "Confidence", "Runner-up"], rows)
    meaning = note(sentences.about_confidence(result.column))
    heading = tag("h3", "With no ", tag("bdi", result.column), " ", tag("small", "Choose one to see why"))
    return tag("div", heading, listed, _the_rest(result.predictions), meaning, data_testid="answers")


def _the_rest(rows: pd.DataFrame) -> Markup | None:
    if len(rows) <= MOST_ROWS:
        return None
    return note(f"These are the first {MOST_ROWS} of {len(rows):,}. The download has all.")


def reasons(result: "Attribution", document: str, corpus: Corpus, linker: Linker) -> Markup:
    """One unknown document's runners-up, and the habits that decided it."""
    [prediction] = result.predictions[result.predictions.document == document].itertuples()
    name = corpus.name(document)
    others = result.candidates[result.candidates.document == document][1:]
    runners_up = [f"{other.label}, {percent(other.confidence)}" for other in others.itertuples()]
    summary = tag("p", sentences.about_one(prediction, name), " Runners-up: ", join(runners_up, "; "), ".")

    items = []
    for reason in result.reasons[result.reasons.document == document].itertuples():
        items.append(tag("li", tag("b", tag("bdi", f"“{reason.term}”")), sentences.habit(reason)))
    about = "These habits weigh most against the runner-up. Many others add a little each."
    if not items:
        about = "No habit speaks for it over the runner-up."
    read = link("Read it", linker("document", doc=document))
    along = link("See it along its length", linker("authors", doc=document, part="along"))
    parts = [
        tag("h3", "Why: ", tag("bdi", name)),
        summary,
        note(about),
        tag("ul.members", *items),
        tag("p", read, " · ", along),
    ]
    return tag("div", *parts, data_testid="reasons")


def checks(result: "Attribution", corpus: Corpus, linker: Linker) -> Markup:
    """How each label fared, and the mistakes."""
    if result.checks.empty:
        return _by_label(result, corpus)
    findings = tag("p", sentences.how_often_sure(result), " ", sentences.false_alarms(result))
    parts = [tag("h3", "How often it is right"), findings, note(result.holding_out)]
    return join([*parts, tag("div.columns", _by_label(result, corpus), _mistakes(result, corpus, linker))])


def _by_label(result: "Attribution", corpus: Corpus) -> Markup:
    taken_for: dict[str, list[str]] = {}
    for confusion in result.confusions.itertuples():
        taken_for.setdefault(confusion.actual, []).append(f"{confusion.label} ({confusion.documents:,})")
    rows = []
    for row in result.labels[:MOST_ROWS].itertuples():
        right = "not checked"
        if row.checked:
            right = f"{row.correct:,} of {row.checked:,}"
        rows.append((tag("b", row.label), row.documents, row.words, right, ", ".join(taken_for.get(row.label, []))))
    head = ["Known", f"{corpus.noun.capitalize()}s", "Words", "Right", "Taken for"]
    return tag("div", table("Checks by label", head, rows), _the_rest(result.labels), data_testid="checks")


def _mistakes(result: "Attribution", corpus: Corpus, linker: Linker) -> Markup:
    wrong = result.checks[~result.checks.correct].sort_values("confidence", ascending=False, kind="stable")
    if wrong.empty:
        return note("It made no mistakes.")
    rows = []
    for row in wrong[:MOST_ROWS].itertuples():
        name = document_link(corpus, row.document, linker("document", doc=row.document))
        rows.append(
            (name, row.actual, row.label, f"{percent(row.confidence)}, {verdict(row.confidence, row.like_none)}")
        )
    return tag("div", table("Mistakes", ["Mistake", "Known to be", "Taken for", "Confidence"], rows), _the_rest(wrong))
