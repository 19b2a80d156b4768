"""All the places that hold one passage, one under another."""

import pandas as pd
from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.html import Linker, link, note, scroller, tag
from simcore.render.names import document_link
from simcore.render.reuse.excerpts import Column
from simcore.render.reuse.looks import looks_of_runs
from simcore.render.reuse.passages import place
from simcore.render.text import Span
from simcore.results.comparison import Comparison
from simcore.results.edits import Words, edit_runs
from simcore.results.witnesses import witnesses_with_parts
from simcore.selection import Selection

_MOST_SHOWN = 100
_LONGEST_SHOWN = 3_000


def witnesses(selection: Selection, document: str, passage: Span, linker: Linker) -> Markup:
    """The passage, and then each other place with its words marked against it."""
    comparison = selection.comparison
    corpus = comparison.corpus
    found = witnesses_with_parts(comparison, document, passage.start, passage.end, selection.top_n)
    asked = place(document, passage.start, passage.end)
    places = found[["document", "start", "end", "part_start", "part_end"]][:_MOST_SHOWN].itertuples()

    rows = []
    for number, witness, start, end, part_start, part_end in places:
        address = None
        looks = []
        if witness != document:
            address = linker("compare", a=document, b=witness, passage=asked)
        if number > 0:
            looks = _looks_against(comparison, (document, part_start, part_end), (witness, start, end))
        column = Column(corpus, corpus.position(witness), [(start, end)])
        name = tag("th", document_link(corpus, witness, address), note(column.lines(0)), scope="row")
        rows.append(tag("tr", name, tag("td", column.excerpt(0, looks, _LONGEST_SHOWN))))

    extent = f"{counted(len(found), 'place')} in {counted(found.document.nunique(), corpus.noun)}"
    if len(found) > _MOST_SHOWN:
        extent = f"the first {_MOST_SHOWN} of {extent}"
    heading = tag(
        "h3", "Witnesses of a passage ", tag("small", extent, " · ", link("Close", linker("document", passage=None)))
    )
    marks = [tag("li", tag(f"span.{look}", look)) for look in ("kept", "changed", "added")]
    key = tag("ul.key.looks", tag("li", "Against the first:"), *marks)
    listed = scroller("Witnesses", tag("table.excerpts", tag("tbody", *rows)))
    return tag("div.witnesses", heading, listed, key, data_testid="witnesses")


def _looks_against(comparison: Comparison, first: tuple[str, int, int], other: tuple[str, int, int]) -> list[Span]:
    """The edits of the other place. Each place is a document, a start and an end."""
    corpus = comparison.corpus
    words = []
    for document, start, end in (first, other):
        words.append(Words.of(comparison.features, corpus.texts[corpus.position(document)], [(start, end)]))
    alignment = pd.DataFrame([[*first[1:], *other[1:]]], columns=["a_start", "a_end", "b_start", "b_end"])
    _, runs = edit_runs(words[0], words[1], alignment)
    return looks_of_runs(runs, left_out=[])
