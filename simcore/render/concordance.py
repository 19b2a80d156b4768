"""Every line where a word or a phrase occurs, a page at a time."""

import math

from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.found import link_to_place, quoted
from simcore.render.html import Linker, join, link, note, table, tag
from simcore.results.comparison import Comparison
from simcore.results.concordance import Concordance
from simcore.results.gram_concordance import GramConcordance
from simcore.results.lines import quotation

PAGE_ROWS = 200


def concordance(comparison: Comparison, typed: str, page: int, linker: Linker, *, of_words: bool = False) -> Markup:
    """One page of occurrences, counted from 1. With `of_words`, what is typed is never taken for an n-gram."""
    kind = Concordance if of_words else GramConcordance
    found = kind.of(comparison, typed)
    corpus = comparison.corpus
    if found is None or not found.uses.any():
        return note("No ", corpus.noun, " has “", tag("bdi", typed), "”.")
    total = int(found.uses.sum())
    last_page = math.ceil(total / PAGE_ROWS)
    page = min(page, last_page)
    first = (page - 1) * PAGE_ROWS
    stop = min(first + PAGE_ROWS, total)

    rows = []
    for position, line, start, end in found.occurrences(first, stop):
        in_context = quotation(corpus.texts[position], start, end, line)
        source = link_to_place(corpus, position, start, end, linker)
        rows.append((source, line, quoted(corpus, position, in_context, [(start, end)])))

    document_count = int((found.uses > 0).sum())
    summary = [f"{counted(total, 'use')} in {counted(document_count, corpus.noun)}."]
    if last_page > 1:
        summary.append(f"These are {first + 1:,} to {stop:,}.")
    if page > 1:
        summary.append(link("Earlier", linker("document", page=page - 1)))
    if page < last_page:
        summary.append(link("Later", linker("document", page=page + 1)))
    lines = table("Lines", [corpus.noun.capitalize(), "Line", "Text"], rows)
    return join([note(join(summary, " ")), lines])
