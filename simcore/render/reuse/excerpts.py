"""Aligned passages side by side, each in a little of its context."""

import html
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
import pandas as pd
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import counted
from simcore.render.html import note, tag
from simcore.render.reuse.looks import SIDES, Looks
from simcore.render.reuse.passages import numbered
from simcore.render.reuse.shares import names
from simcore.render.text import Span, typeset
from simcore.results.edits import spans_of
from simcore.results.explanation import Explanation
from simcore.results.lines import is_verse, line_numbers, quotation

# Room is measured in characters of one column. A line of verse, and the heading and context of a passage, take:
_LINE = 45
_SURROUNDINGS = 300
_FEWEST_SHOWN = 6
# In print, a passage of up to this many characters stays on one page.
_LONGEST_UNBROKEN = 600


def excerpts(why: Explanation, room: int) -> Markup:
    """The strongest passages that fit in so many characters, in the first text's order."""
    corpus = why.pair.corpus
    alignments = numbered(why.alignments)
    count, longest = _fit(alignments, room)
    shown = alignments[:count].sort_index()
    looks = Looks(why, shown)
    columns = [Column(corpus, position, spans_of(shown, side)) for position, side in enumerate(SIDES)]

    rows = []
    for row, number in enumerate(shown.index):
        alignment = shown[row : row + 1]
        cells = []
        for column, its_looks, kept in zip(columns, looks.under(alignment), looks.kept_phrases(alignment), strict=True):
            heading = note(tag("b", f"Passage {number:,}"), f", {column.lines(row)}: {kept}")
            cells.append(tag("td", heading, column.excerpt(row, its_looks, longest)))
        rows.append(tag("tr", *cells))
    head = tag("tr", *[tag("th", name, scope="col") for name in names(why)])
    passages = tag("table.excerpts", tag("thead", head), tag("tbody", *rows))
    if len(shown) == len(why.alignments):
        return passages
    extent = f"Shown here: the strongest {len(shown):,} of {counted(len(why.alignments), 'passage')}."
    return note(f"{extent} The shares count them all.") + passages


def _fit(alignments: pd.DataFrame, room: int) -> tuple[int, int]:
    """How many of the first passages to show, and how much of each. They are cut only if all cannot be whole."""
    sizes = []
    for texts in zip(alignments.a_text, alignments.b_text, strict=True):
        sizes.append(max(max(len(text), _LINE * (text.count("\n") + 1)) for text in texts))
    if sum(sizes) + _SURROUNDINGS * len(sizes) <= room:
        return len(sizes), room

    longest = room // min(len(sizes), _FEWEST_SHOWN) - _SURROUNDINGS
    used = np.cumsum(np.minimum(sizes, longest) + _SURROUNDINGS)
    return int(np.count_nonzero(used <= room)), longest


class Column:
    """Some spans of one text, to be shown one at a time."""

    def __init__(self, corpus: Corpus, position: int, spans: Sequence[tuple[int, int]]) -> None:
        self._corpus = corpus
        self._text = corpus.texts[position]
        self._spans = spans
        self._is_verse = is_verse(self._text)
        first_and_last = np.array(spans, dtype=np.intp).reshape(-1, 2) - [0, 1]
        self._lines = line_numbers(self._text, first_and_last).tolist()

    def lines(self, row: int) -> str:
        """Where a span is: "lines 13–14"."""
        first, last = self._lines[row]
        if first == last:
            return f"line {first:,}"
        return f"lines {first:,}–{last:,}"

    def excerpt(self, row: int, looks: Sequence[Span], longest: int) -> Markup:
        """A span with these looks, and the words around it. A very long one is cut short, and says so."""
        text = self._text
        start, end = self._spans[row]
        shown_end = self._cut(start, end, longest)
        around = quotation(text, start, end, line=0)

        parts: list[str] = []
        if around.is_cut_before:
            parts.append("…")
        parts.append(self._with_looks(around.start, start, looks))
        parts.append(tag("span.passage", self._with_looks(start, shown_end, looks)))
        if shown_end < end:
            parts.append(tag("span.note", f" [It goes on for {counted(end - shown_end, 'more character')}.]"))
        else:
            parts.append(self._with_looks(end, around.end, looks))
            if around.is_cut_after:
                parts.append("…")

        kind = "p.excerpt"
        if self._is_verse:
            kind += ".in-lines"
        if shown_end - start > _LONGEST_UNBROKEN:
            kind += ".long"
        return tag(kind, *parts, dir="auto")

    def _cut(self, start: int, end: int, longest: int) -> int:
        """Where a span must end to fit in so many characters: at a line's end, or a word's, if there is one."""
        passage = self._text[start:end]
        if self._is_verse:
            lines = passage.split("\n")
            passage = "\n".join(lines[: longest // _LINE])
        if len(passage) > longest:
            passage = passage[:longest].rsplit(" ", 1)[0]
        return start + len(passage)

    def _with_looks(self, start: int, end: int, looks: Sequence[Span]) -> Markup:
        first = bisect_right(looks, start, key=lambda look: look.end)
        stop = bisect_left(looks, end, key=lambda look: look.start)
        parts = []
        written_to = start
        for look in looks[first:stop]:
            look_start = max(look.start, written_to)
            look_end = min(look.end, end)
            parts.append(self._words(written_to, look_start))
            parts.append(f"<span class={look.name} title={look.name}>{self._words(look_start, look_end)}</span>")
            written_to = look_end
        parts.append(self._words(written_to, end))
        return Markup("".join(parts))

    def _words(self, start: int, end: int) -> str:
        """Escaped."""
        return html.escape(typeset(self._corpus, self._text[start:end]), quote=False)
