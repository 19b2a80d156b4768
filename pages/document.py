"""One text: its top words and nearest neighbours; where a word occurs; and search."""

import streamlit as st
from markupsafe import Markup

from simcore.phrases import counted, first_line, shorten
from simcore.render.concordance import concordance
from simcore.render.html import join, link, note, scroller, table, tag
from simcore.render.text import marked_text
from simcore.render.wording import top_phrase
from simcore.ui import controls, shell
from simcore.ui.components import show
from simcore.ui.toolbar import toolbar

MOST_TERMS = 500
MOST_FOUND = 10
LONGEST_SEARCH = 200_000

work = shell.current()
analysis, top_n = work.analysis, work.top_n
corpus = analysis.corpus
name = work.view.text("a") or (work.pair[0] if len(corpus) > 1 and not work.is_large else corpus.ids[0])
view, position = work.view.but(a=name), corpus.position(name)
terms = analysis.terms(name)[:top_n]


def text() -> Markup:
    numbers, heaviest = analysis.vocabulary.terms.searchsorted(terms.term.to_numpy()), terms.weight.max() or 1
    marks = {
        number: (weight / heaviest, f"{term}: weight {weight:.4f}")
        for number, term, weight in zip(numbers.tolist(), terms.term, terms.weight, strict=True)
    }
    rows = (
        (link(term, view.link("document", word=term, page=None), data_t=number), *figures)
        for number, (term, *figures) in zip(numbers, terms[:MOST_TERMS].itertuples(index=False), strict=False)
    )
    cut = f" These are the first {MOST_TERMS} of {len(terms):,}; Export has all." if len(terms) > MOST_TERMS else ""
    about = " · ".join(f"{column}: {value}" for column in corpus.metadata if (value := corpus.column(column)[position]))
    body = scroller("The text", marked_text(analysis, corpus.texts[position], marks))
    columns = [
        tag("article", tag("h3", tag("bdi", corpus.name(name)), " ", tag("small", shorten(about, 200))), body),
        tag(
            "div",
            tag("h3", top_phrase(top_n).removeprefix("the ").capitalize()),
            table("Top words", ["Word", "Count", "tf", "df", "idf", "Weight"], rows),
            note(f"Choose a word to see every line where it occurs.{cut}"),
        ),
        tag("div", tag("h3", "Nearest neighbours"), neighbors()),
    ]
    return tag("div.reading.columns", *columns)


def neighbors() -> Markup:
    near = analysis.neighbors_of(name, top_n)[:MOST_FOUND]
    if near.empty:
        return note(f"There is no other {corpus.noun}.")
    rows = (
        (
            link(corpus.name(other), view.link("compare", a=name, b=other)),
            score,
            ", ".join(analysis.explain(name, other, top_n).terms.term[:4]),
        )
        for other, score in zip(near.neighbor, near.score, strict=True)
    )
    around = link("Draw its neighbourhood.", view.link("", near=name, a=name, b=None))
    return join([table("Neighbours", ["Compare with", "Score", "Shared words"], rows), note(around)])


def search(query: str) -> Markup:
    if not len(analysis.locate(query)[1]):
        return note("The search has no words.")
    found = analysis.search(query, MOST_FOUND)
    missing = found.attrs["missing"]
    rows = (
        (
            link(corpus.name(each), view.link("document", doc=each)),
            score,
            first_line(corpus.texts[corpus.position(each)]),
        )
        for each, score in found.itertuples(index=False)
    )
    lacks = f"The corpus lacks {counted(len(missing), 'word')}: {shorten(', '.join(missing), 300)}"
    results = table("Search results", [corpus.noun.capitalize(), "Score", "First line"], rows)
    return join([note(lacks) if missing else None, results if len(found) else note("Nothing matches.")])


toolbar(
    work,
    lambda: controls.pick_document(work, corpus.noun.capitalize(), "a", name, view.with_first),
    lambda: controls.top_n_slider(work, {"a": name}),
)
show("document", text())
lines, searching = st.columns(2, gap="large")
with lines:
    word = view.text("word") or next(iter(terms.term), "")
    show("lines-title", tag("h3", "Where a word occurs"))
    controls.field("Word", "word", word, lambda new: {"word": new, "page": None})
    if word:
        show("lines", concordance(analysis, word, view.number("page", 1), view.link))
with searching:
    show("search-title", tag("h3", "Search"))
    # A pasted text stays out of the URL: it may be long, or private.
    label = f"Rank the {corpus.noun}s against words or pasted text"
    if query := st.text_input(label, key="query", max_chars=LONGEST_SEARCH, persist_state="session"):
        show("found", search(query))
