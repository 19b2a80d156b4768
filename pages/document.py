"""One text: its top words and nearest neighbours; where a word occurs; and search."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.phrases import counted, first_line, shorten
from simcore.render.concordance import concordance
from simcore.render.html import join, link, note, scroller, table, tag
from simcore.render.text import marked_text
from simcore.results.neighbors import has_words, neighbors_of, search
from simcore.results.pairs import leading_words_of_neighbors
from simcore.results.terms import document_terms
from simcore.ui import controls, shell
from simcore.ui.components import show
from simcore.ui.picker import picker
from simcore.ui.toolbar import toolbar
from simcore.ui.view import View

MOST_TERMS = 500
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


def lit_text(view: View, document: str, terms: pd.DataFrame) -> Markup:
    """The text, with each top word lit by its weight."""
    comparison = view.selection.comparison
    corpus = comparison.corpus
    position = corpus.position(document)
    heaviest = terms.weight.max() or 1
    marks = {}
    for number, term, weight in terms[["term", "weight"]].itertuples():
        marks[number] = (weight / heaviest, f"{term}: weight {weight:.4f}")

    facts = []
    for column in corpus.metadata:
        value = corpus.column(column)[position]
        if value:
            facts.append(f"{column}: {value}")
    heading = tag("h3", tag("bdi", corpus.name(document)), " ", tag("small", shorten(" · ".join(facts), 200)))
    body = marked_text(comparison.features, corpus.texts[position], marks)
    return tag("article", heading, scroller("The text", body))


def top_words(view: View, terms: pd.DataFrame) -> Markup:
    """Each word is a link to its lines."""
    rows = []
    for number, term, *figures in terms[:MOST_TERMS].itertuples():
        rows.append((link(term, view.link("document", word=term, page=None), data_t=number), *figures))
    heading = "All words"
    if view.selection.top_n:
        heading = f"Top {counted(view.selection.top_n, 'word')}"
    about = "Choose a word to see every line where it occurs."
    if len(terms) > MOST_TERMS:
        about += f" These are the first {MOST_TERMS} of {len(terms):,}; Export has all."
    words = table("Top words", ["Word", "Count", "tf", "df", "idf", "Weight"], rows)
    return tag("div", tag("h3", heading), words, note(about))


def nearest(view: View, document: str) -> Markup:
    """Each neighbour is a link to the pair."""
    selection = view.selection
    corpus = selection.corpus
    heading = tag("h3", "Nearest neighbours")
    neighbors = neighbors_of(selection.comparison, document, selection.top_n)[:MOST_FOUND]
    if neighbors.empty:
        return tag("div", heading, note(f"There is no other {corpus.noun}."))

    rows = []
    words = leading_words_of_neighbors(selection.comparison, document, neighbors, selection.top_n, 4)
    for other, score, shared_words in zip(neighbors.neighbor, neighbors.score, words, strict=True):
        rows.append((link(corpus.name(other), view.link("compare", a=document, b=other)), score, shared_words))
    around = link("Draw its neighbourhood.", view.link("", near=document, a=document, b=None))
    return tag("div", heading, table("Neighbours", ["Compare with", "Score", "Shared words"], rows), note(around))


def search_results(view: View, query: str) -> Markup:
    """The documents nearest to the query, and its words that the corpus lacks."""
    comparison = view.selection.comparison
    corpus = comparison.corpus
    if not has_words(comparison, query):
        return note("The search has no words.")
    found = search(comparison, query, MOST_FOUND)

    parts = []
    missing = found.attrs["missing"]
    if missing:
        parts.append(note(f"The corpus lacks {counted(len(missing), 'word')}: {shorten(', '.join(missing), 300)}"))
    rows = []
    for document, score in found.itertuples(index=False):
        opening = first_line(corpus.texts[corpus.position(document)])
        rows.append((link(corpus.name(document), view.link("document", doc=document)), score, opening))
    if rows:
        parts.append(table("Search results", [corpus.noun.capitalize(), "Score", "First line"], rows))
    else:
        parts.append(note("Nothing matches."))
    return join(parts)


def main() -> None:
    """The page."""
    view = shell.current_view()
    document = chosen_document(view)
    view = view.but(a=document)
    selection = view.selection
    terms = document_terms(selection.comparison, document)[: selection.top_n]

    with toolbar(view):
        document_picker(view)
        controls.top_n_slider(view, {"a": document})
    columns = [lit_text(view, document, terms), top_words(view, terms), nearest(view, document)]
    show("document", tag("div.reading.columns", *columns))

    lines, searching = st.columns(2, gap="large")
    with lines:
        word = view.params.text("word") or next(iter(terms.term), "")
        show("lines-title", tag("h3", "Where a word occurs"))
        controls.field("Word", "word", word, lambda new: {"word": new, "page": None})
        if word:
            show("lines", concordance(selection.comparison, word, view.params.whole_number("page", 1), view.link))
    with searching:
        show("search-title", tag("h3", "Search"))
        # A pasted text stays out of the URL: it may be long, or private.
        label = f"Rank the {selection.corpus.noun}s against words or pasted text"
        query = st.text_input(label, key="query", max_chars=LONGEST_SEARCH, persist_state="session")
        if query:
            show("found", search_results(view, query))


main()
