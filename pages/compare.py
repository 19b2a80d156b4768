"""Why two texts are alike: their words, their passages, and how firm the score is."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.phrases import shorten
from simcore.render import pair
from simcore.render.html import join, link, note, table, tag
from simcore.render.reading import Reading
from simcore.render.readings import reading_of
from simcore.render.selection_charts import ABOUT_TIES
from simcore.render.text import typeset
from simcore.results.alignments import scores_by_passages
from simcore.results.explanation import Explanation
from simcore.results.neighbors import rank_among_neighbors
from simcore.results.passages import recurring_passages
from simcore.ui import controls, shell
from simcore.ui.components import show
from simcore.ui.downloads import folded_script
from simcore.ui.figures import pair_chart
from simcore.ui.picker import picker
from simcore.ui.reuse.compare import below_the_texts
from simcore.ui.toolbar import toolbar
from simcore.ui.view import MOST_MIN_WORDS, View

MOST_RECURRING = 100
LONGEST_NAME = 40


def pickers(view: View, a: str, b: str) -> None:
    """One for each side. Picking the other side's document swaps the two."""
    noun = view.selection.corpus.noun
    link_here = view.link("compare")
    swapped = view.link("compare", a=b, b=a)
    picker(view, f"First {noun}", "a", link_here, {b: swapped})
    picker(view, f"Second {noun}", "b", link_here, {a: swapped})


def context(view: View, why: Explanation) -> Markup:
    """Where the pair stands among all pairs, and each text among the other's neighbours."""
    selection = view.selection
    corpus = selection.corpus
    if view.request.sets is not None:  # Ranks among all neighbours would count pairs that are not asked for.
        return note(f"{pair.rank_phrase(selection, why)}.")
    places = []
    for document, among in ((why.b, why.a), (why.a, why.b)):
        rank = rank_among_neighbors(selection.comparison, document, among, selection.top_n)
        if rank is None:
            return note(f"They score {why.score:g}, as far apart as can be, so neither is a neighbour of the other.")
        name = corpus.short_name(document, LONGEST_NAME)
        places.append(f"{name} is number {rank:,} among the neighbours of {corpus.short_name(among, LONGEST_NAME)}")
    return note(f"{pair.rank_phrase(selection, why)}. {'; '.join(places)}.")


def texts_and_reasons(reading: Reading, why: Explanation) -> Markup:
    """The texts, beside what makes the score."""
    texts = tag("div", reading.texts(why), reading.under_texts(why))
    return tag("div.reading.compare", texts, tag("div", reading.reasons(why)))


def corpus_passages(view: View, min_words: int) -> Markup:
    """The longest passages that any two documents share."""
    selection = view.selection

    def find() -> pd.DataFrame:
        return recurring_passages(selection.comparison, min_words, None, view.request.pair_limit)

    found = selection.remember(("passages", min_words), ["pair_limit"], find)
    rows = []
    columns = ["a", "b", "text", "words", "documents"]
    for a, b, text, words, documents in found[columns][:MOST_RECURRING].itertuples(index=False):
        ids = " · ".join(selection.corpus.short(document, LONGEST_NAME // 2) for document in (a, b))
        passage = tag("span.quote", typeset(selection.corpus, shorten(text, 240)))
        rows.append((link(ids, view.link("compare", a=a, b=b)), documents, words, passage))
    count = note(f"The longest {len(rows)} of {len(found):,}.")
    return join([count, table("Passages across the corpus", ["Pair", "Documents", "Words", "Passage"], rows)])


def firmness(view: View, why: Explanation) -> None:
    """The score among all pairs, and the score and rank at each N."""
    selection = view.selection
    among, by_score, by_rank = st.columns(3)
    with among:
        show("among", tag("h3", "Among all pairs"))
        pair_chart(selection, why.a, why.b, "among", "Histogram of all scores")
    if len(view.stops) == 1:
        return

    with by_score:
        show("by-score", tag("h3", "Score as N grows"))
        pair_chart(selection, why.a, why.b, "scores", "The pair's score at each N")
    with by_rank:
        show("by-rank", tag("h3", "Rank as N grows"))
        if not selection.keeps(why.a, why.b):
            show("no-ranks", note("This pair has no rank, since Arrange leaves it out."))
        elif not selection.is_too_large_to_draw or st.toggle("Rank all pairs at each N (slow at this size)"):
            pair_chart(selection, why.a, why.b, "ranks", "The pair's rank at each N")
            show("about-ties", note(ABOUT_TIES))


def further_down(view: View, reading: Reading, why: Explanation) -> None:
    """The passages of the whole corpus, and how firm the score is."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bounds: dict[str, Any] = {"min_value": 1, "max_value": MOST_MIN_WORDS}
        controls.bound(st.number_input, "Shortest passage, in words", "min_words", why.min_words, width=190, **bounds)
        fold = st.expander("Shared passages across the whole corpus", key="recurring-fold", on_change="rerun")
        if fold.open:
            with fold:
                show("recurring", reading.way_to_passages(), corpus_passages(view, why.min_words))
    show("measures", reading.afterword(why))
    firmness(view, why)
    folded_script(view.selection, Call("explain", (why.a, why.b), {"min_words": why.min_words}))


def main() -> None:
    """The page."""
    view = shell.current_view()
    why = view.explanation()
    view = view.but(a=why.a, b=why.b)
    with toolbar(view):
        pickers(view, why.a, why.b)
        controls.top_n_slider(view)

    # The heading waits for a pass over all pairs, and the texts need not.
    heading = st.container()
    reading = reading_of(view.selection, view.link, view.params.text("passage"))
    show("reading", texts_and_reasons(reading, why))
    with heading:
        about_the_score = [reading.summary(why), context(view, why), reading.parts_of_score(why)]
        subject = "\n".join([why.a, why.b, reading.passage, view.request.options.preset])
        show("pair-title", pair.title(why), *about_the_score, subject=subject)

    if scores_by_passages(view.selection.comparison):
        below_the_texts(view, why)
    else:
        further_down(view, reading, why)


main()
