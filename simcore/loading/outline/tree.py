"""One outline for every format: the headings with their levels, and what surrounds the work."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from simcore.loading import limits
from simcore.loading.outline import marked, matter, typed
from simcore.loading.outline.contents import find_contents
from simcore.loading.outline.lines import BOOK_LENGTH, has_words, key_of, lines_of
from simcore.loading.outline.marks import Mark, in_order
from simcore.loading.outline.nesting import assign_levels
from simcore.loading.outline.series import (
    Series,
    are_listed_titles,
    marked_series,
    numbered_series,
    numbers_of_titles,
    titles_beside,
)
from simcore.loading.prose import Aside, Prose


class Outline(NamedTuple):
    """The headings in order, of which each is inside the last one of a lower level. Asides do not overlap."""

    text: str
    marks: list[Mark]
    asides: list[Aside]


def outline_of(prose: Prose) -> Outline:
    """The outline that the markup, the numbered lines, the contents and the layout together give."""
    text = prose.text
    limits.check(len(prose.headings), "documents", "Split it into larger parts.")
    lines = lines_of(text)
    contents = find_contents(prose, lines)
    listed = set(contents.titles)
    asides = _merged(prose.asides + contents.asides)
    is_aside = _inside(asides)

    headings = marked.marks_of(prose, _inside(_merged(prose.asides)))
    headings = headings or typed.hashed_marks(lines) or typed.underlined_marks(lines)
    headings = marked.tidied([mark for mark in headings if not is_aside(mark.start)], text)
    headings = matter.without_sections_of_preface(marked.without_captions(headings, listed))
    is_heading = _inside(headings)
    free_lines = [line for line in lines if not is_aside(line.start) and not is_heading(line.start)]

    if "\f" in text:  # It was saved from pages, with their numbers.
        free_lines = [line for line in free_lines if not line.words.isdecimal()]

    numbered = numbered_series(typed.numbered_marks(free_lines, prose.paged), text, prose.paged)
    numbered = [series for series in numbered if not are_listed_titles(series, listed)]
    numbers = [mark for series in numbered for mark in series]
    titles: Series = []
    if len(headings) < 3 or _is_mostly_one_part(headings, text):
        taken = {mark.start for mark in numbers}
        other_lines = [line for line in free_lines if line.start not in taken]
        titles = typed.title_marks(other_lines, contents.titles, prose.paged)
        cycle = numbers_of_titles(titles, numbers, listed, text)
        for title, number in cycle.items():
            title.start = number.start
        absorbed = set(cycle.values())
        numbers = [mark for mark in numbers if mark not in absorbed]
        numbered = [series for series in numbered if not absorbed.issuperset(series)]
        titles = titles_beside(titles, numbered, listed, text)

    marks = matter.without_title_page(in_order(headings + numbers + titles), text, asides)
    named = typed.named_marks(free_lines)
    marks = matter.without_headings_of_notes(marks, named, text)
    kept = set(marks)
    all_series = [*marked_series(headings), *numbered, titles]
    assign_levels([[mark for mark in series if mark in kept] for series in all_series], text)
    marks = _with_whole_titles(marks, listed, text)
    marks = matter.with_outer_parts(marks, named, text)

    asides = _merged(asides + matter.cast_list(lines, marks, text) + matter.after_the_end(lines, marks, text))
    is_aside = _inside(asides)
    return Outline(text, [mark for mark in marks if not is_aside(mark.start)], asides)


def _merged(asides: list[Aside]) -> list[Aside]:
    merged: list[Aside] = []
    for aside in sorted(asides):
        if merged and aside.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(aside.end, merged[-1].end))
        elif aside.start < aside.end:
            merged.append(aside)
    return merged


def _inside(spans: Sequence[Aside] | Sequence[Mark]) -> Callable[[int], bool]:
    """A test of whether a position is in one of these spans, which are in order.

    The spans (2, 5) and (8, 9) have the edges 2, 5, 8, 9. An odd number of edges are at or before 4, which is inside.
    """
    edges = [edge for span in spans for edge in (span.start, span.end)]
    return lambda position: bisect_right(edges, position) % 2 == 1


def _is_mostly_one_part(marks: list[Mark], text: str) -> bool:
    starts = [0, *(mark.start for mark in marks), len(text)]
    longest = max(end - start for start, end in pairwise(starts))
    return longest > max(BOOK_LENGTH, len(text) / 2)


def _with_whole_titles(marks: list[Mark], listed: set[str], text: str) -> list[Mark]:
    """Join each title with the subtitles and bylines under it, which the contents do not list."""
    if len(text) < BOOK_LENGTH:
        return marks
    whole: list[Mark] = []
    for mark in marks:
        is_continuation = not (mark.numbering or mark.noun or mark.is_named or key_of(mark.label) in listed)
        if is_continuation and whole and not has_words(text, whole[-1].end, mark.start):
            is_byline = matter.is_byline(mark) and mark.level > whole[-1].level
            if (mark.level == whole[-1].level or is_byline) and len(whole[-1].label) < 300:
                whole[-1].join(mark)
                continue
        whole.append(mark)
    return whole
