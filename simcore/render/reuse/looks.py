"""How the words of two aligned texts look, and the key to that. The classes are those of reuse.css."""

from bisect import bisect_right

import pandas as pd
from markupsafe import Markup

from simcore.render.html import join, tag
from simcore.render.reuse.shares import names
from simcore.render.text import Span
from simcore.results.comparison import Comparison
from simcore.results.edits import Edit, Run, Words, edit_runs, spans_of, word_edits
from simcore.results.explanation import Explanation
from simcore.results.witnesses import left_out_spans

SIDES = ("a", "b")


def left_out_looks(comparison: Comparison, document: str) -> list[Span]:
    """The templates and quotations that are left out of a text, in its order."""
    if not comparison.options.template and not comparison.options.skip_quotes:
        return []
    spans = left_out_spans(comparison, document)
    return [Span(*span) for span in zip(spans.start.tolist(), spans.end.tolist(), spans.kind, strict=True)]


class Looks:
    """The looks of a pair's texts. Only the words within `alignments` are read, so a long text costs no more."""

    def __init__(self, why: Explanation, alignments: pd.DataFrame) -> None:
        pair = why.pair
        self._left_out = [left_out_looks(pair, document) for document in pair.corpus.ids]
        self._words = []
        for text, side in zip(pair.corpus.texts, SIDES, strict=True):
            self._words.append(Words.of(pair.features, text, spans_of(alignments, side)))

    def under(self, alignments: pd.DataFrame) -> list[list[Span]]:
        """For each text, in its order: the edits of some of the alignments, and all that is left out."""
        first, second = self._words
        both_runs = edit_runs(first, second, alignments)
        return [looks_of_runs(runs, left_out) for runs, left_out in zip(both_runs, self._left_out, strict=True)]

    def kept_phrases(self, alignment: pd.DataFrame) -> list[str]:
        """For each side of one alignment: "12 of 69 words kept"."""
        passages = []
        for words, side in zip(self._words, SIDES, strict=True):
            [span] = spans_of(alignment, side)
            passages.append(words[words.within(*span)])
        return [f"{(edits == Edit.KEPT).sum():,} of {len(edits):,} words kept" for edits in word_edits(*passages)]


def looks_of_runs(runs: list[Run], left_out: list[Span]) -> list[Span]:
    """The edits and what is left out, in the text's order."""
    edits = [Span(run.start, run.end, run.edit.name.lower()) for run in runs]
    return sorted([*outside(edits, left_out), *left_out])


def outside(spans: list[Span], left_out: list[Span]) -> list[Span]:
    """The parts of spans that are not left out. From 0 to 9, without 3 to 5, leaves 0 to 3 and 5 to 9."""
    parts = []
    for start, end, name in spans:
        part_start = start
        number = bisect_right(left_out, start, key=lambda span: span.end)
        while number < len(left_out) and left_out[number].start < end:
            parts.append(Span(part_start, left_out[number].start, name))
            part_start = left_out[number].end
            number += 1
        parts.append(Span(part_start, end, name))
    return [part for part in parts if part.start < part.end]


def key(why: Explanation) -> Markup | None:
    """What each look means, in that look."""
    entries = []
    if not why.alignments.empty:
        a, b = names(why)
        entries += [
            tag("li", tag("span.kept", "kept")),
            tag("li", tag("span.changed", "changed")),
            tag("li", tag("span.dropped", "dropped"), ": only in ", a),
            tag("li", tag("span.added", "added"), ": only in ", b),
        ]
    entries += left_out_entries(why.pair, why.pair.corpus.ids)
    if not entries:
        return None
    return tag("ul.key.looks", join(entries), aria_label="Key to the marks")


def left_out_entries(comparison: Comparison, documents: list[str]) -> list[Markup]:
    """An entry of the key for each kind of matter that is left out of these documents."""
    kinds = {span.name for document in documents for span in left_out_looks(comparison, document)}
    return [tag("li", tag(f"span.{kind}", kind), ": left out") for kind in sorted(kinds)]
