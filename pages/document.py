"""One text: its top words and nearest neighbours; where a word occurs; and search."""

from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from simcore.phrases import shorten
from simcore.render.concordance import concordance
from simcore.render.found import search_results, span_of_link
from simcore.render.html import join, link, note, scroller, table, tag
from simcore.render.names import document_link, first_words
from simcore.render.reading import Reading
from simcore.render.readings import reading_of
from simcore.render.text import Opening, Span, marked_text
from simcore.results.neighbors import alike_neighbors
from simcore.results.pairs import leading_words_of_neighbors
from simcore.ui import controls, shell
from simcore.ui.components import show
from simcore.ui.picker import picker
from simcore.ui.reuse.document import passage_downloads
from simcore.ui.set_params import set_params
from simcore.ui.sets import one_row_link, say_sets_do_not_apply, sets_around
from simcore.ui.toolbar import toolbar
from simcore.ui.view import View

MOST_FOUND = 10
LONGEST_SEARCH = 200_000


def chosen_document(view: View) -> str:
    """The link's; or else the first of the closest pair, where that is quick to find."""
    corpus = view.selection.corpus
    if view.params.text("a"):
        return view.params.text("a")
    if len(corpus) == 1 or view.selection.is_too_large_to_draw:
        return corpus.ids[0]
    return view.pair[0]


def document_picker(view: View) -> None:
    """Picking either document of the open pair keeps the pair."""
    pair = [view.params.text("a"), view.params.text("b")]
    own_links = {document: view.link("document", doc=document) for document in pair if document}
    picker(view, view.selection.corpus.noun.capitalize(), "a", view.link("document", b=None), own_links)


def lit_text(reading: Reading, document: str, found: Span | None) -> Markup:
    """The text, with its marks. It opens at the line that a link has `found`."""
    comparison = reading.selection.comparison
    corpus = comparison.corpus
    position = corpus.position(document)
    marking = reading.marking(document)
    if found:
        marking = replace(marking, spans=[*marking.spans, found], opening=Opening(found.start, found.name))

    facts = []
    for column in corpus.metadata:
        value = corpus.column(column)[position]
        if value:
            facts.append(f"{column}: {value}")
    heading = tag("h3", tag("bdi", corpus.name(document)), " ", tag("small", shorten(" · ".join(facts), 200)))
    body = marked_text(comparison, position, marking)
    return tag("article", heading, scroller("The text", body))


def nearest(view: View, document: str) -> Markup:
    """Each neighbour is a link to the pair."""
    selection = view.selection
    corpus = selection.corpus
    heading = tag("h3", "Nearest neighbours")
    if len(corpus) == 1:
        return tag("div", heading, note(f"There is no other {corpus.noun}."))
    sets = sets_around(view, document)
    others = f"other {corpus.noun}"
    if sets is not None:
        heading = tag("h3", "Nearest neighbours ", tag("small", "in the other set"))
        others += " that it is compared with"
    elif view.request.sets is not None:
        heading = tag("h3", "Nearest neighbours ", tag("small", "among all, since it is in neither set"))
    neighbors = alike_neighbors(selection.comparison, document, selection.top_n, MOST_FOUND, sets)
    no_likeness = f"Every {others} scores {selection.comparison.scale.farthest:g} against this one"
    if neighbors.empty:
        return tag("div", heading, note(f"{no_likeness}, so it has no nearest neighbour."))

    rows = []
    words = leading_words_of_neighbors(selection.comparison, document, neighbors, selection.top_n, 4)
    for other, score, shared_words in zip(neighbors.neighbor, neighbors.score, words, strict=True):
        to_the_pair = document_link(corpus, other, view.link("compare", a=document, b=other))
        opening = first_words(corpus, other, view.request.options.template)
        rows.append((join([to_the_pair, opening], " "), score, shared_words))
    about_the_rest = None
    if len(neighbors) < min(MOST_FOUND, len(corpus) - 1):
        about_the_rest = f"{no_likeness}. "
    around = link("Draw its neighbourhood.", view.link("", near=document, a=document, b=None, **set_params(sets)))
    one_row = link("Draw it against all the others.", one_row_link(view, document))
    listed = table("Neighbours", ["Compare with", "Score", "Shared words"], rows)
    return tag("div", heading, listed, note(about_the_rest, around, " ", one_row))


def main() -> None:
    """The page."""
    view = shell.current_view()
    document = chosen_document(view)
    found = span_of_link(view.params.text("at"), document)
    view = view.but(a=document, at=None)
    selection = view.selection
    reading = reading_of(selection, view.link, view.params.text("passage"))

    with toolbar(view):
        document_picker(view)
        controls.top_n_slider(view)
    last_column = reading.beside_profile(document) or nearest(view, document)
    columns = tag("div.reading.columns", lit_text(reading, document, found), reading.profile(document), last_column)
    show("document", reading.above_document(document), columns, subject=f"{document}\n{reading.passage}")
    passage_downloads(view, document)

    say_sets_do_not_apply(view, "The concordance and the search")
    lines, searching = st.columns(2, gap="large")
    with lines:
        word = view.params.text("word") or next(iter(reading.top_terms(document).term), "")
        show("lines-title", tag("h3", "Where a word or phrase occurs"))
        controls.field("Word or phrase", "word", word, lambda new: {"word": new, "page": None, "at": None})
        if word:
            page = view.params.whole_number("page", 1)
            show("lines", concordance(selection.comparison, word, page, view.link), subject=f"{word}\n{page}")
    with searching:
        show("search-title", tag("h3", "Search"))
        # A pasted text stays out of the URL: it may be long, or private.
        label = f"Rank the {selection.corpus.noun}s against words or pasted text"
        query = st.text_input(label, key="query", max_chars=LONGEST_SEARCH, persist_state="session")
        if query:
            show("found", search_results(selection.comparison, query, MOST_FOUND, view.link))


main()
