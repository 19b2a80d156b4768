"""Every line where a word occurs."""

import numpy as np
from markupsafe import Markup

from simcore.analysis import Analysis
from simcore.passages import line_numbers
from simcore.phrases import counted
from simcore.render.html import Linker, join, link, note, table, tag

PAGE_ROWS = 200
_CONTEXT = 70


def concordance(analysis: Analysis, word: str, page: int, linker: Linker) -> Markup:
    """One page of occurrences. Only the documents on that page are read again."""
    corpus, (_, found) = analysis.corpus, analysis.locate(word)
    if len(found) != 1 or found[0] < 0:
        return note(f"“{word}” is not one of the words that are counted in this corpus.")
    uses = analysis.weights.counts[:, [found[0]]].toarray()[:, 0]
    before, total = np.cumsum(uses) - uses, int(uses.sum())
    page = max(min(page, -(-total // PAGE_ROWS)), 1)
    first, last = (page - 1) * PAGE_ROWS, min(page * PAGE_ROWS, total)

    rows = []
    for position in np.flatnonzero((uses > 0) & (before + uses > first) & (before < last)):
        name, text = corpus.ids[position], corpus.texts[position]
        tokens, terms = analysis.locate(text)
        hits = np.flatnonzero(terms == found[0])[max(first - before[position], 0) : last - before[position]]
        source = link(corpus.name(name), linker("document", doc=name))
        starts, ends = tokens.starts[hits], tokens.ends[hits]
        for line, start, end in zip(line_numbers(text, starts).tolist(), starts, ends, strict=True):
            rows.append((source, line, _in_context(text, start, end)))

    summary = [f"{counted(total, 'use')} in {counted(int((uses > 0).sum()), corpus.noun)}."]
    if total > PAGE_ROWS:
        summary.append(f"These are {first + 1:,} to {last:,}.")
    summary += [link("Earlier", linker("document", page=page - 1))] if first else []
    summary += [link("Later", linker("document", page=page + 1))] if last < total else []
    return join([note(join(summary, " ")), table("Lines", [corpus.noun.capitalize(), "Line", "Text"], rows)])


def _in_context(text: str, start: int, end: int) -> Markup:
    left, right = (text[max(start - _CONTEXT, 0) : start].split("\n")[-1], text[end : end + _CONTEXT].split("\n")[0])
    left, right = "…" * (len(left) == _CONTEXT) + left, right + "…" * (len(right) == _CONTEXT)
    return tag("span.quote", left, tag("mark.s6", text[start:end]), right)
