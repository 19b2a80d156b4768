"""One outline for every format: the headings with their levels, and what surrounds the work."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from simcore.loading import limits
from simcore.loading.outline import typed
from simcore.loading.outline.contents import find_contents
from simcore.loading.outline.lines import Line, has_words, key_of, lines_of, running_length
from simcore.loading.outline.marks import Mark, in_order
from simcore.loading.outline.nesting import assign_levels
from simcore.loading.outline.numbering import UNKNOWN, numbering_of
from simcore.loading.outline.series import Series, marked_series, noun_of, numbered_series, restarts
from simcore.loading.outline.vocabulary import BYLINE, CAST, CONTAINERS, THE_END, WORKS
from simcore.loading.prose import Aside, Heading, Prose

_BOOK_LENGTH = 20_000  # Characters. A shorter text has no title page to speak of.


class Outline(NamedTuple):
    """The headings in order, of which each is inside the last one of a lower level. Asides do not overlap."""

    text: str
    marks: list[Mark]
    asides: list[Aside]


def outline_of(prose: Prose) -> Outline:
    """The outline that the markup, the numbered lines, the contents and the layout together give."""
    text = prose.text
    lines = lines_of(text)
    contents = find_contents(prose, lines)
    asides = _merged(prose.asides + contents.asides)
    is_aside = _inside((aside.start, aside.end) for aside in asides)

    marked = [_mark(heading, text) for heading in prose.headings] or typed.hashed_marks(lines)
    marked = [mark for mark in marked if not is_aside(mark.start)]
    limits.check(len(marked), "documents", "Split it into larger parts.")
    _number(marked)
    is_marked = _inside((mark.start, mark.end) for mark in marked)
    free_lines = [line for line in lines if not is_aside(line.start) and not is_marked(line.start)]

    numbered = numbered_series(typed.numbered_marks(free_lines, prose.paged), text, prose.paged)
    numbered_marks = [mark for series in numbered for mark in series]
    marked = _with_subtitles(marked, text)
    titles: Series = []
    if len(marked) < 3 or _is_mostly_one_part(marked, text):
        taken = {mark.start for mark in numbered_marks}
        titles = typed.title_marks([line for line in free_lines if line.start not in taken], contents.titles)
        titles = _beside_numbered(titles, numbered, text)

    marks = _without_title_page(in_order(marked + numbered_marks + titles), text, asides)
    kept = set(marks)
    all_series = [*marked_series(marked), *numbered, titles]
    assign_levels([[mark for mark in series if mark in kept] for series in all_series], text)
    marks = _with_outer_parts(marks, typed.named_marks(free_lines))

    back_matter = _after_the_end(lines, marks, text)
    if back_matter:
        marks = [mark for mark in marks if not back_matter.start <= mark.start < back_matter.end]
        asides = _merged([*asides, back_matter])
    return Outline(text, marks, asides)


def _mark(heading: Heading, text: str) -> Mark:
    printed = text[heading.start : heading.end].lstrip()
    label = " ".join(heading.label.split())
    return Mark(heading.end - len(printed), heading.end, label, noun=heading.noun, markup=heading.level)


def _number(marked: list[Mark]) -> None:
    """Read the numbers of marked headings. "Henry V", "The Book" and "I Remember" are titles."""
    for mark in marked:
        numbering = numbering_of(mark.label[:200])
        if numbering and (numbering.noun or not numbering.word):
            is_title = numbering.title and not numbering.stop and not numbering.noun and not mark.noun
            if not is_title:
                mark.numbering = numbering
    counted_words = {mark.numbering.word for mark in marked if mark.numbering and mark.value != UNKNOWN}
    for mark in marked:
        if mark.numbering and mark.numbering.word not in counted_words:
            mark.numbering = None
        if mark.numbering:
            mark.noun = mark.numbering.noun or mark.noun


def _merged(asides: list[Aside]) -> list[Aside]:
    merged: list[Aside] = []
    for aside in sorted(asides):
        if merged and aside.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(aside.end, merged[-1].end))
        elif aside.start < aside.end:
            merged.append(aside)
    return merged


def _inside(spans: Iterable[tuple[int, int]]) -> Callable[[int], bool]:
    """A test of whether a position is in one of these spans, which are in order.

    The spans (2, 5) and (8, 9) have the edges 2, 5, 8, 9. An odd number of edges are at or before 4, which is inside.
    """
    edges = [edge for span in spans for edge in span]
    return lambda position: bisect_right(edges, position) % 2 == 1


def _is_mostly_one_part(marks: list[Mark], text: str) -> bool:
    starts = [0, *(mark.start for mark in marks), len(text)]
    longest = max(end - start for start, end in pairwise(starts))
    return longest > max(_BOOK_LENGTH, len(text) / 2)


def _with_subtitles(marked: list[Mark], text: str) -> list[Mark]:
    """A number and the title under it, marked as two headings, are one."""
    pairs = [
        (number, title)
        for number, title in pairwise(marked)
        if number.numbering and not number.numbering.title and not title.numbering and not title.noun
        if title.start < title.end and not has_words(text, number.end, title.start)
    ]
    titles = Counter(mark.markup for mark in marked if not mark.numbering)
    subtitles = Counter(title.markup for _, title in pairs)
    joined = set()
    for number, title in pairs:
        # Under "BOOK I", a title may be that of the first of many poems.
        if (
            number.noun not in CONTAINERS
            or title.markup == number.markup
            or 2 * subtitles[title.markup] > titles[title.markup]
        ):
            number.end = title.end
            number.label = f"{number.label.rstrip('.')}. {title.label}"
            joined.add(title)
    return [mark for mark in marked if mark not in joined]


def _beside_numbered(titles: Series, numbered: list[Series], text: str) -> Series:
    """In a book of numbered chapters, a title among them is a caption or a subtitle, unless it starts a new count."""
    for series in numbered:
        noun = noun_of(series)
        first, last = series[0].start, series[-1].start
        last_end = last + (last - first) / (len(series) - 1)
        if (noun in WORKS or (not noun and not restarts(series))) and last_end - first > 0.6 * len(text):
            openers = {
                title
                for title, mark in pairwise(in_order(titles + series))
                if mark.value == 1 and mark.start - title.end < 500
            }
            if not restarts(series) or any(noun_of(other) in CONTAINERS for other in numbered):
                openers = set()
            titles = [title for title in titles if title in openers or not first < title.start < last_end]
    numbers = [mark for series in numbered for mark in series]
    subtitles = {
        title
        for mark, title in pairwise(in_order(titles + numbers))
        if mark.numbering and not has_words(text, mark.end, title.start)
        if mark.noun not in CONTAINERS
        or len(titles) < 2 * sum(len(each) for each in numbered if noun_of(each) == mark.noun)
    }
    return [title for title in titles if title not in subtitles]


def _without_title_page(marks: list[Mark], text: str, asides: list[Aside]) -> list[Mark]:
    """The headings from the first part on. Those of the title, the author and the publisher head no part."""
    marks = [mark for mark in marks if not CAST.fullmatch(key_of(mark.label))]
    markups = Counter(mark.markup for mark in marks)
    outermost = min(filter(None, markups), default=0)
    aside_starts = [aside.start for aside in asides] + [len(text)]
    for first, mark in enumerate(marks):
        if mark.numbering or mark.noun:
            break
        following = marks[first + 1].start if first + 1 < len(marks) else len(text)
        next_aside = aside_starts[min(bisect_right(aside_starts, mark.start), len(asides))]
        own_text = text[mark.end : min(following, next_aside)]
        is_title = mark.markup == outermost and markups[outermost] == 1 and not mark.is_named
        is_byline = BYLINE.fullmatch(key_of(mark.label)) and first > 0 and len(text) > _BOOK_LENGTH
        if len(text) > _BOOK_LENGTH:
            has_text = running_length(own_text) > 80 or len(own_text) > 2000
        else:
            has_text = has_words(own_text, 0, len(own_text))
        if has_text and not is_title and not is_byline:
            break
    else:
        return []

    # A heading such as "Songs of Innocence" stays, if it holds the first part and has fellows further on.
    later_markups = {mark.markup for mark in marks[first:] if not mark.is_named}
    holders: list[Mark] = []
    for mark in reversed(marks[:first]):
        inner = holders[0] if holders else marks[first]
        if mark.markup and inner.markup:
            is_outer = mark.markup < inner.markup or (
                mark.markup == inner.markup and inner.value == 1 and not inner.noun
            )
        else:
            is_outer = inner.value == 1
        is_before_aside = aside_starts[bisect_right(aside_starts, mark.start, hi=len(asides))] < inner.start
        if (
            is_outer
            and not is_before_aside
            and mark.markup in later_markups
            and not BYLINE.fullmatch(key_of(mark.label))
        ):
            holders.insert(0, mark)
    return holders + marks[first:]


def _with_outer_parts(marks: list[Mark], typed_named: list[Mark]) -> list[Mark]:
    """A preface before all the other parts, or an epilogue after them, is inside none of them."""
    main = [mark for mark in marks if not mark.is_named]
    if not main:
        return marks
    top_level = min(mark.level for mark in main)
    numbered = [mark for mark in main if mark.noun or mark.numbering] or main
    first = next(mark for mark in main if mark.level == top_level or mark.noun)
    last = numbered[-1]
    starts = {mark.start for mark in marks}
    added = [mark for mark in typed_named if mark.start not in starts]
    # A line just under the last heading is its title, as in "CHAPTER XX" and then "CONCLUSION".
    added = [mark for mark in added if mark.start < first.start or (mark.start > main[-1].end + 20 and not last.markup)]
    for mark in marks + added:
        is_after = mark.start > last.start and mark.markup <= last.markup and (last.numbering or mark.markup == 0)
        if mark.is_named and (mark.start < first.start or is_after):
            mark.level = top_level
    return in_order(marks + added)


def _after_the_end(lines: list[Line], marks: list[Mark], text: str) -> Aside | None:
    """What follows "THE END" in a book of chapters, such as the publisher's advertisements."""
    chapters = [mark for mark in marks if mark.noun in ("chapter", "act")]
    if not chapters or len(text) < _BOOK_LENGTH:
        return None
    earliest = max(chapters[-1].end + 500, 0.97 * len(text))
    for line in lines:
        if line.start > earliest and line.stands_alone and THE_END.fullmatch(key_of(line.words)):
            parts = (mark.start for mark in marks if mark.start > line.start and (mark.is_named or mark.numbering))
            return Aside(line.start, next(parts, len(text)), "the back matter")
    return None
