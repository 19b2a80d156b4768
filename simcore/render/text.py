"""A text set as verse or prose, with words and passages marked.

Each kind of markup is a list of tags to insert at places in the text. They are sorted once, and woven in.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from html import escape
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.features.places import places_to_mark
from simcore.render.html import note, tag
from simcore.results.comparison import Comparison
from simcore.results.lines import is_verse, line_numbers, paragraphs

# Past this many, a browser stalls. The strongest words keep their marks.
MAX_MARKS = 120_000
_MOST_TOOLTIPS = 5_000
_BRIGHTEST = 9
_SECTION = 4_000
_OPEN_SECTIONS = 6
_SECTION_BREAK = "<break>"


class Mark(NamedTuple):
    """How a term is shown. With a brightness of None it is unlit, but can still be found by pointing at it."""

    brightness: float | None
    tooltip: str


class Span(NamedTuple):
    """Where a passage starts and ends, and its name in the page."""

    start: int
    end: int
    name: str


class Opening(NamedTuple):
    """The place that the text is scrolled to, and the name of the passage there, if there is one."""

    place: int
    name: str = ""


@dataclass(frozen=True)
class Marking:
    """`marks` are by term number, strongest first. `part` is the start and end of as much as is shown.

    `looks` are stretches that do not overlap each other, each named for a class of the stylesheet.
    """

    marks: Mapping[int, Mark]
    spans: Sequence[Span] = ()
    opening: Opening | None = None
    part: tuple[int, int] | None = None
    looks: Sequence[Span] = ()


class _Turn(IntEnum):
    """The order of the tags that fall on one place, which makes them nest."""

    WORD_END = auto()
    SPAN_END = auto()
    PARAGRAPH_END = auto()
    PARAGRAPH_START = auto()
    OPENING = auto()
    SPAN_START = auto()
    WORD_START = auto()


@dataclass
class _Inserts:
    """Tags, with their places in a text."""

    places: list[int] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)

    def add(self, turn: _Turn, places: list[int], tags: list[str]) -> None:
        self.places += places
        self.turns += [turn.value] * len(places)
        self.tags += tags

    def woven_into(self, text: str) -> str:
        """The escaped text from the first tag to the last, with the tags in it."""
        order = np.lexsort((self.turns, self.places)).tolist()
        places = [self.places[insert] for insert in order]
        stretches = [text[start:end] for start, end in pairwise(places)]
        if any(character in text for character in "&<>"):
            stretches = [escape(stretch, quote=False) for stretch in stretches]
        parts = [""] * (len(order) + len(stretches))
        parts[0::2] = [self.tags[insert] for insert in order]
        parts[1::2] = stretches
        return "".join(parts)


def typeset(corpus: Corpus, words: str) -> str:
    """Words of a corpus as they are shown. The sonnets' file types each dash as two hyphens."""
    if corpus.has_sonnets:
        return words.replace("--", "—")
    return words


def marked_text(comparison: Comparison, position: int, marking: Marking) -> Markup:
    """The text of one document, with numbered lines or paragraphs."""
    text = comparison.corpus.texts[position]
    kind = "div.text.prose"
    if is_verse(text):
        kind = "div.text.verse"
    start, end = marking.part or (0, len(text))
    shown = text[start:end]
    blocks = [(first - start, last - start) for first, last in paragraphs(text, start, end)]
    if not blocks:
        return tag(kind, note("This text is empty."))

    inserts = _Inserts()
    numbers = line_numbers(text, np.array([start + first for first, _ in blocks]))
    section_starts = _add_paragraphs(inserts, shown, blocks, numbers.tolist())
    _add_spans(inserts, _moved(marking.spans, -start), _moved(marking.looks, -start), blocks)
    has_every_mark = _add_words(inserts, comparison, shown, marking.marks)
    first_section = 0
    if marking.opening:
        place = _within_a_block(marking.opening.place - start, blocks)
        inserts.add(_Turn.OPENING, [place], [f'<span data-opens="{marking.opening.name}"></span>'])
        first_section = max(bisect_right(section_starts, place) - 2, 0)

    caution = None
    if not has_every_mark:
        caution = note("This text is long, so only its strongest words are marked.")
    marked = typeset(comparison.corpus, inserts.woven_into(shown))
    return tag(kind, caution, _in_sections(marked, first_section))


def _moved(spans: Sequence[Span], by: int) -> list[Span]:
    return [Span(span.start + by, span.end + by, span.name) for span in spans]


def _within_a_block(place: int, blocks: list[tuple[int, int]]) -> int:
    """The place itself, or the start of the block after it, or else of the last block."""
    block = bisect_right(blocks, place, key=lambda block: block[1])
    if block == len(blocks):
        return blocks[-1][0]
    return max(place, blocks[block][0])


def _in_sections(marked: str, first_section: int) -> Markup:
    """A browser leaves <noscript> unparsed. A script opens those sections once the others are on the screen."""
    sections = []
    for number, section in enumerate(marked.split(_SECTION_BREAK)):
        if not first_section <= number < first_section + _OPEN_SECTIONS:
            section = f"<noscript>{section}</noscript>"
        sections.append(f"<div class=section>{section}</div>")
    return Markup("".join(sections))


def _add_paragraphs(inserts: _Inserts, text: str, blocks: list[tuple[int, int]], numbers: list[int]) -> list[int]:
    """Returns where the sections start."""
    section_starts = [0]
    previous_end = blocks[0][0]
    openings = []
    for (start, end), number in zip(blocks, numbers, strict=True):
        opening = f"<p dir=auto data-n={number}>"
        if text.count("\n", previous_end, start) > 1:
            opening = f"<p dir=auto data-n={number} class=gap>"
        if start - section_starts[-1] > _SECTION:
            opening = _SECTION_BREAK + opening
            section_starts.append(start)
        openings.append(opening)
        previous_end = end
    inserts.add(_Turn.PARAGRAPH_START, [start for start, _ in blocks], openings)
    inserts.add(_Turn.PARAGRAPH_END, [end for _, end in blocks], ["</p>"] * len(blocks))
    return section_starts


def _add_words(inserts: _Inserts, comparison: Comparison, text: str, marks: Mapping[int, Mark]) -> bool:
    """Returns whether every lit word has its mark."""
    if not marks:
        return True
    wanted = np.array(list(marks), dtype=int)
    terms, starts, ends = places_to_mark(comparison.features, text, wanted)
    uses = np.bincount(terms, minlength=len(comparison.features.vocabulary))[wanted]
    is_kept = np.cumsum(uses) <= MAX_MARKS
    has_tooltip = np.cumsum(uses) <= _MOST_TOOLTIPS

    opening_of = {}
    closing_of = {}
    for term, shows_tooltip in zip(wanted[is_kept].tolist(), has_tooltip[is_kept].tolist(), strict=True):
        opening_of[term], closing_of[term] = _word_tags(term, marks[term], shows_tooltip)
    found = np.flatnonzero(np.isin(terms, wanted[is_kept]))
    found_terms = terms[found].tolist()
    inserts.add(_Turn.WORD_START, starts[found].tolist(), [opening_of[term] for term in found_terms])
    inserts.add(_Turn.WORD_END, ends[found].tolist(), [closing_of[term] for term in found_terms])
    return all(marks[term].brightness is None for term in wanted[~is_kept].tolist())


def _word_tags(term: int, mark: Mark, shows_tooltip: bool) -> tuple[str, str]:
    attributes = f"data-t={term}"
    if shows_tooltip:
        attributes += f' title="{escape(mark.tooltip)}"'
    if mark.brightness is None:
        return f"<span {attributes}>", "</span>"
    return f"<mark {attributes} class=s{round(_BRIGHTEST * mark.brightness)}>", "</mark>"


def _add_spans(inserts: _Inserts, spans: Sequence[Span], looks: Sequence[Span], blocks: list[tuple[int, int]]) -> None:
    """Spans overlap and cross lines, so they are cut into stretches, each with its look and all the spans over it.

    spans       p0 from 0 to 6, p1 from 4 to 9
    looks       kept from 0 to 2
    stretches   0-2 "p0" kept   2-4 "p0"   4-6 "p0 p1"   6-9 "p1"
    """
    names_changing_at = _changes(spans)
    looks_changing_at = _changes(looks)
    block_starts = [start for start, _ in blocks]
    block_ends = [end for _, end in blocks]

    open_names: set[str] = set()
    open_looks: set[str] = set()
    for start, end in pairwise(sorted(names_changing_at | looks_changing_at)):
        open_names ^= names_changing_at[start]  # Those that start here come in, and those that end here go.
        open_looks ^= looks_changing_at[start]
        if not open_names and not open_looks:
            continue
        opening = _span_tag(open_names, open_looks)
        for block_start, block_end in blocks[bisect_right(block_ends, start) : bisect_left(block_starts, end)]:
            inserts.add(_Turn.SPAN_START, [max(start, block_start)], [opening])
            inserts.add(_Turn.SPAN_END, [min(end, block_end)], ["</span>"])


def _changes(spans: Sequence[Span]) -> dict[int, set[str]]:
    """For each place, the names that start or end there. A name that does both carries on."""
    changes_at: dict[int, set[str]] = defaultdict(set)
    for span in spans:
        changes_at[span.start] ^= {span.name}
        changes_at[span.end] ^= {span.name}
    return changes_at


def _span_tag(names: set[str], looks: set[str]) -> str:
    attributes = ""
    if names:
        attributes += f' data-p="{" ".join(sorted(names))}"'
    if looks:
        look = min(looks)
        attributes += f" class={look} title={look}"
    return f"<span{attributes}>"
