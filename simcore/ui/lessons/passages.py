"""How passages are found and counted, on a source and a text that rewords it."""

import streamlit as st
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.options import Options
from simcore.render.html import join, link, tag
from simcore.render.reuse.excerpts import excerpts
from simcore.render.reuse.looks import key
from simcore.render.reuse.shares import percent, shortest_phrase
from simcore.results.comparison import Comparison
from simcore.results.explanation import Explanation, explain
from simcore.ui.lessons.edits import LONGEST_TEXT, editable_texts, field
from simcore.ui.lessons.layout import formula, step
from simcore.ui.params import Params

TEXTS = {
    "A": (
        "A tidal mill stores the sea behind a dam. At high water the miller shuts the sluice, and when the tide has "
        "fallen he lets the pond drain slowly over a wooden wheel. His working day thus moves with the moon. Steam "
        "ended the trade, and few such mills still stand."
    ),
    "B": (
        "My aunt owns one in Brittany. At high water her miller closes the sluice, and when the tide falls "
        "he lets the little pond drain over a wooden wheel."
    ),
}
LENGTHS = (3, 5, 8, 12, 20, 30, 50)
USUAL_LENGTH = 8


def lesson() -> None:
    """Draw the lesson."""
    step("How passages are found", "Text B rewords a sentence of text A. Edit either, and every number follows.")
    texts = editable_texts("passages", TEXTS, height=170)
    if texts is None:
        return
    min_words = field(st.select_slider, "Shortest passage", "passages-length", USUAL_LENGTH, options=LENGTHS)
    comparison = Comparison.build(Corpus.from_texts(texts), Options.create("reuse"))
    why = explain(comparison, "A", "B", min_words)

    step(
        "1. Chain the words that match",
        "Words that both texts have in the same order make a chain. A rare word adds more to it than a common one, and "
        "each gap takes something off. So a passage survives a few edits, but not a change of subject.",
        _passages(why),
    )
    _shares(why)
    to_the_sonnets = link("Read sonnets 36 and 96.", Params({}).link("compare", preset="reuse", a="36", b="96"))
    step(
        "3. What it cannot tell",
        "Short passages are often chance, or stock phrases; the slider passes over them. A thought that is put in "
        "wholly new words is not found; compare by meaning for that.",
        tag("p", "Nor does overlap say who took from whom, or why. A poet may repeat himself. ", to_the_sonnets),
    )


def _passages(why: Explanation) -> Markup:
    if why.alignments.empty:
        return formula(f"No shared passage {shortest_phrase(why.coverage.min_words)} was found.")
    return join([excerpts(why, 2 * LONGEST_TEXT), key(why)])


def _shares(why: Explanation) -> None:
    coverage = why.coverage
    step(
        "2. Count the share of each text",
        "Divide the words that lie in passages, edited ones too, by all the words of the text.",
        formula(f"Share of A = {coverage.a_words} ÷ {coverage.a_length} = {percent(coverage.a_share)}"),
        formula(f"Share of B = {coverage.b_words} ÷ {coverage.b_length} = {percent(coverage.b_share)}"),
        "The score is the larger share, so a short essay that is taken from a long book still scores high.",
        formula(f"Score = {why.score:.4f}"),
    )
