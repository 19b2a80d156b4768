"""The rolling view along one document."""

from functools import partial

import streamlit as st

from simcore.calls import Call
from simcore.render.authors import along, sentences
from simcore.render.authors.lanes import Lanes, rolling_of
from simcore.render.html import note, tag
from simcore.render.publishing import Publication
from simcore.results.attribution.rolling import LEAST_WINDOW, usual_document
from simcore.ui import controls
from simcore.ui.authors import Question, table_scripts
from simcore.ui.components import notice, show
from simcore.ui.downloads import csv_button
from simcore.ui.figures import figure_menu
from simcore.ui.picker import picker
from simcore.ui.view import View

_WINDOWS = (LEAST_WINDOW, 250, 500, 1_000, 2_000, 5_000)
_TABLES = {"Stretches": "stretches", "Windows": "windows", "Chances": "chances"}


def draw(view: View, question: Question) -> None:
    """This part of the page."""
    selection = view.selection
    corpus = selection.corpus
    document = view.params.text("a")
    if not document:
        document = selection.remember(
            ("usual document", question.column), [], partial(usual_document, corpus, question.column)
        )
    window = view.params.whole_number("window", None, LEAST_WINDOW)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        picker(view.but(a=document), corpus.noun.capitalize(), "a", view.link("authors", b=None), {})
        _pick_window(window)
        question.pick(view)

    rolling = rolling_of(selection, document, question.column, window, question.work_column, question.words_only)
    with st.container(key="remarks-authors"):
        for text in rolling.notes:
            notice(text)
    lanes = Lanes.of(rolling, corpus)
    finding = tag("p.lede", sentences.about_the_changes(rolling))
    reading = note(sentences.about_the_windows(rolling), " Click anywhere to read that place. ", lanes.remark())
    method = note(sentences.method(selection, words_only=question.words_only))
    picture = along.picture(lanes, view.link)
    show("along", finding, reading, picture, along.stretch_table(lanes, corpus, view.link), method, subject=document)

    arguments = (document, question.column)
    keywords = question.keywords()
    if window is not None:
        keywords["window"] = window
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text("Download:")
        for label, part in _TABLES.items():
            csv_button(label, part, selection, partial(getattr, rolling, part))
        figure_menu(selection, Publication("rolling_chart", arguments, keywords))
    table_scripts(view, {label: Call("rolling", arguments, keywords, part) for label, part in _TABLES.items()})


def _pick_window(window: int | None) -> None:
    sizes = sorted({*_WINDOWS, window or LEAST_WINDOW})
    labels = {"": "To fit the text"} | {str(size): f"{size:,} words" for size in sizes}
    controls.pick("Window", "window", str(window or ""), labels, width=160)
