"""Lines that a search or a concordance has found, and the links that open a document at one."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import counted, shorten
from simcore.render.html import Linker, join, note, table, tag
from simcore.render.names import document_link
from simcore.render.text import Span, typeset
from simcore.results import search
from simcore.results.comparison import Comparison
from simcore.results.lines import Quotation, is_verse

FOUND = "found"
# A link's `at` is START-END-ID. With the id in it, it marks nothing once the visitor has moved to another document.
_PLACE = re.compile(r"(\d{1,12})-(\d{1,12})-(.*)", re.DOTALL)
_LINE_BREAK = re.compile(r"[^\S\n]*\n\s*")
_LONGEST_MISSING = 300


def link_to_place(corpus: Corpus, position: int, start: int, end: int, linker: Linker) -> Markup:
    """A link that opens a document with these characters marked."""
    document = corpus.ids[position]
    return document_link(corpus, document, linker("document", doc=document, at=f"{start}-{end}-{document}"))


def span_of_link(at: str, document: str) -> Span | None:
    """What a link from `link_to_place` marks in this document, if anything."""
    place = _PLACE.fullmatch(at)
    if place is None or place[3] != document or int(place[1]) >= int(place[2]):
        return None
    return Span(int(place[1]), int(place[2]), FOUND)


def quoted(corpus: Corpus, position: int, quotation: Quotation, marked: Iterable[tuple[int, int]]) -> Markup:
    """A quotation on one line, with these stretches of its text lit. A slash divides lines of verse."""
    text = corpus.texts[position]
    between_lines = " "
    if "\n" in text[quotation.start : quotation.end] and is_verse(text):
        between_lines = " / "

    def words(start: int, end: int) -> str:
        return typeset(corpus, _LINE_BREAK.sub(between_lines, text[start:end]))

    parts = []
    if quotation.is_cut_before:
        parts.append("…")
    written_to = quotation.start
    for start, end in marked:
        parts += [words(written_to, start), tag("mark.s6", words(start, end))]
        written_to = end
    parts.append(words(written_to, quotation.end))
    if quotation.is_cut_after:
        parts.append("…")
    return tag("span.quote", *parts)


def search_results(comparison: Comparison, query: str, most: int, linker: Linker) -> Markup:
    """The documents nearest to the query, each with its matching line; and the words that the corpus lacks."""
    corpus = comparison.corpus
    if not search.has_words(comparison, query):
        return note("The search has no words.")
    found = search.find(comparison, query, most)

    parts = []
    missing = comparison.features.unknown_words(query)
    if missing:
        words = shorten(", ".join(missing), _LONGEST_MISSING)
        parts.append(note(f"The corpus lacks {counted(len(missing), 'word')}: {words}"))
    rows = []
    for position, score in zip(found.positions.tolist(), found.scores.tolist(), strict=True):
        quotation, marked = search.matching_line(comparison, position, found.line)
        source = link_to_place(corpus, position, quotation.start, quotation.end, linker)
        rows.append((source, score, quotation.line, quoted(corpus, position, quotation, marked.tolist())))
    if not rows:
        return join([*parts, note("Nothing matches.")])

    parts.append(table("Search results", [corpus.noun.capitalize(), "Score", "Line", "Text"], rows))
    if search.is_too_short_for_style(comparison, query):
        parts.append(note("So few words show no style, so these are ranked by the words that they share with yours."))
    if found.is_by_line:
        parts.append(note("A score is higher the more of your words stand together, in your order."))
    else:
        parts.append(note(f"Each score is that of your text against the whole {corpus.noun}."))
    return join(parts)
