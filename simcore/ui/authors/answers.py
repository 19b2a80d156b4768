"""Who wrote each unknown document, why, and how often the method is right."""

from functools import partial

import streamlit as st

from simcore.calls import Call
from simcore.render.authors import sentences, tables
from simcore.render.html import note, tag
from simcore.results.attribution.answer import Attribution, attribute
from simcore.ui.authors import Question, table_scripts
from simcore.ui.components import notice, show
from simcore.ui.downloads import csv_button
from simcore.ui.view import View

_TABLES = {
    "Answers": "predictions",
    "Runners-up": "candidates",
    "Habits": "reasons",
    "Checks": "checks",
    "Checks by label": "labels",
    "Confusions": "confusions",
}


def draw(view: View, question: Question) -> None:
    """This part of the page."""
    selection = view.selection
    corpus = selection.corpus
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        question.pick(view)

    def make() -> Attribution:
        return attribute(selection.comparison, question.column, **question.keywords())

    result = selection.remember(("attribution", question), [], make)
    with st.container(key="remarks-authors"):
        for text in result.notes:
            notice(text)
    show("how-often-right", tag("p.lede", sentences.how_often_right(result, corpus.noun)))
    _answers_and_reasons(view, result)
    show("checks", tables.checks(result, corpus, view.link))
    _with_the_truth_missing(view, result)
    show("method", note(sentences.method(selection, words_only=question.words_only)))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.text("Download:")
        for label, part in _TABLES.items():
            csv_button(label, part, selection, partial(getattr, result, part))
    parts = _TABLES | {"Strangers": "strangers"}
    calls = {label: Call("attribute", (question.column,), question.keywords(), part) for label, part in parts.items()}
    table_scripts(view, calls)


def _with_the_truth_missing(view: View, result: Attribution) -> None:
    """It is slow, so it waits until its fold is opened."""
    fold = st.expander("Would it notice a stranger?", key="fold-strangers", on_change="rerun")
    if not fold.open:
        return
    with fold:
        finding = sentences.how_often_noticed(result, view.selection.corpus.noun)
        show("strangers", tag("p", finding, data_testid="strangers"))
        if len(result.strangers):
            csv_button("Strangers", "strangers", view.selection, lambda: result.strangers)


def _answers_and_reasons(view: View, result: Attribution) -> None:
    """The reasons are those of the link's document or, if that is not unknown, of the first that is."""
    unknown = result.predictions.document.tolist()
    corpus = view.selection.corpus
    with st.container(key="remarks-answers"):
        if not unknown:
            return
        document = view.params.text("a")
        if document not in unknown:
            document = unknown[0]
        left, right = st.columns(2, gap="large")
        with left:
            show("answers", tables.answers(result, corpus, view.link))
        with right:
            show("reasons", tables.reasons(result, document, corpus, view.link), subject=document)
