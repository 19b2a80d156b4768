"""A text set as verse or prose, with words and passages marked."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import pairwise

import numpy as np
from markupsafe import Markup

from simcore.features.documents import Features
from simcore.render.html import note, tag
from simcore.results.lines import is_verse, line_numbers

# Past this many, a browser stalls. The strongest words keep their marks.
MAX_MARKS = 120_000
_MOST_TOOLTIPS = 5_000
_SECTION = 4_000
_OPEN_SECTIONS = 6
_BREAK = "<break>"
_LONGEST_LINE = 20_000
_WRAPPED_WIDTH = 100

# Term number: its strength from 0 to 1, and its tooltip.
Marks = Mapping[int, tuple[float, str]]
# Where a passage starts and ends, and its name in the page.
Span = tuple[int, int, str]


def marked_text(features: Features, text: str, marks: Marks, spans: Sequence[Span] = ()) -> Markup:
    blocks = _blocks(text)
    inserts = _span_inserts(spans, blocks)
    numbers = line_numbers(text, np.array([start for start, _ in blocks], dtype=int)).tolist()
    section_start = previous_end = 0
    for (start, end), number in zip(blocks, numbers, strict=True):
        section = _BREAK if start - section_start > _SECTION else ""
        section_start = start if section else section_start
        gap = " class=gap" if previous_end and text.count("\n", previous_end, start) > 1 else ""
        inserts += [(start, 3, f"{section}<p dir=auto data-n={number}{gap}>"), (end, 2, "</p>")]
        previous_end = end

    starts, ends, openings, complete = _marked_words(features, text, marks)
    places = np.concatenate([ends, np.array([at for at, _, _ in inserts], dtype=int), starts])
    orders = np.concatenate([np.zeros(len(ends)), [order for _, order, _ in inserts], np.full(len(starts), 5)])
    order = np.lexsort((orders, places))
    parts = np.empty((len(order), 2), dtype=object)
    stretches = [text[start:end] for start, end in pairwise([0, *places[order].tolist()])]
    parts[:, 0] = [escape(each, quote=False) for each in stretches] if re.search("[&<>]", text) else stretches
    parts[:, 1] = np.array(["</mark>"] * len(ends) + [markup for _, _, markup in inserts] + openings, object)[order]
    marked = "".join(parts.ravel().tolist())
    # A browser leaves <noscript> unparsed. The script opens those sections once the first are on the screen.
    sections = (
        f"<div class=section>{part if number < _OPEN_SECTIONS else f'<noscript>{part}</noscript>'}</div>"
        for number, part in enumerate(marked.split(_BREAK))
    )
    body = Markup("".join(sections)) if blocks else note("This text is empty.")
    caution = None if complete else note("This text is long, so only its strongest words are marked.")
    return tag(f"div.text.{'verse' if is_verse(text) else 'prose'}", caution, body)


def _blocks(text: str) -> list[tuple[int, int]]:
    """Lines; or, where prose was wrapped at a margin, paragraphs."""
    lines = [line.span() for line in re.finditer(rf"\S.{{0,{_LONGEST_LINE}}}\S*", text)]
    if is_verse(text) or any(end - start > _WRAPPED_WIDTH for start, end in lines):
        return lines
    blocks = lines[:1]
    for start, end in lines[1:]:
        if text.count("\n", blocks[-1][1], start) == 1 and end - blocks[-1][0] < _SECTION:
            start = blocks.pop()[0]
        blocks.append((start, end))
    return blocks


# An insert is (place, order among those at one place, markup). Words close at order 0, and open at 5.
Insert = tuple[int, int, str]


def _marked_words(features: Features, text: str, marks: Marks) -> tuple[np.ndarray, np.ndarray, list[str], bool]:
    """Their starts, ends and opening tags; and whether they are all that `marks` asks for."""
    tokens, terms = features.locate(text)
    strongest = np.array(sorted(marks, key=lambda term: -marks[term][0]), dtype=int)
    uses = np.bincount(terms[terms >= 0], minlength=len(features.vocabulary))[strongest]
    kept = strongest[np.cumsum(uses) <= MAX_MARKS]
    title = ' title="{}"' if uses.sum() <= _MOST_TOOLTIPS else ""
    opening = {
        term: f"<mark data-t={term} class=s{round(9 * marks[term][0])}{title.format(escape(marks[term][1]))}>"
        for term in kept.tolist()
    }
    found = np.flatnonzero(np.isin(terms, kept))
    openings = [opening[term] for term in terms[found].tolist()]
    return tokens.starts[found], tokens.ends[found], openings, len(kept) == len(marks)


def _span_inserts(spans: Sequence[Span], blocks: list[tuple[int, int]]) -> list[Insert]:
    """Spans overlap and cross lines, so cut them into stretches, each naming all the spans over it."""
    changes: dict[int, set[str]] = defaultdict(set)
    for start, end, name in spans:
        changes[start].add(name)
        changes[end].add(name)
    inserts, active, block_ends = [], set[str](), [end for _, end in blocks]
    for start, end in pairwise(sorted(changes)):
        active ^= changes[start]
        block = bisect_right(block_ends, start)
        while active and block < len(blocks) and blocks[block][0] < end:
            opening = f'<span data-p="{" ".join(sorted(active))}">'
            inserts += [(max(start, blocks[block][0]), 4, opening), (min(end, blocks[block][1]), 1, "</span>")]
            block += 1
    return inserts
