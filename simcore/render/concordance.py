"""Every line where a word occurs, a page at a time."""

import math

from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.html import Linker, join, link, note, table, tag
from simcore.results.comparison import Comparison
from simcore.results.concordance import Concordance

PAGE_ROWS = 200
_CONTEXT = 70


def concordance(comparison: Comparison, word: str, page: int, linker: Linker) -> Markup:
    """One page of occurrences, counted from 1."""
    found = Concordance.of(comparison, word)
    if found is None:
        return note(f"“{word}” is not one of the words that are counted in this corpus.")
    corpus = comparison.corpus
    total = int(found.uses.sum())
    last_page = max(math.ceil(total / PAGE_ROWS), 1)
    page = min(page, last_page)
    first = (page - 1) * PAGE_ROWS
    stop = min(first + PAGE_ROWS, total)

    rows = []
    for position, line, start, end in found.occurrences(first, stop):
        document = corpus.ids[position]
        source = link(corpus.name(document), linker("document", doc=document))
        rows.append((source, line, _in_context(corpus.texts[position], start, end)))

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


def _in_context(text: str, start: int, end: int) -> Markup:
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    if len(before) == _CONTEXT:
        before = f"…{before}"
    if len(after) == _CONTEXT:
        after = f"{after}…"
    return tag("span.quote", before, tag("mark.s6", text[start:end]), after)
