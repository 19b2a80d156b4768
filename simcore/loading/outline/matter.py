"""What comes before the first part of a book and after the last: title page, cast, preface, advertisements."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise

from simcore.loading.outline.lines import BOOK_LENGTH, Line, has_words, key_of, running_length
from simcore.loading.outline.marks import Mark, in_order
from simcore.loading.outline.vocabulary import AUTHOR, BYLINE, CAST, THE_END
from simcore.loading.prose import Aside

_LONGEST_CAST = 5000  # Characters.


def without_title_page(marks: list[Mark], text: str, asides: list[Aside]) -> list[Mark]:
    """The headings from the first part on. Those of the title, the author and the publisher head no part."""
    if len(text) > BOOK_LENGTH and any(mark.noun in ("act", "scene") for mark in marks):
        marks = [mark for mark in marks if not CAST.fullmatch(key_of(mark.label))]
    aside_starts = [aside.start for aside in asides] + [len(text)]

    def next_aside(mark: Mark) -> int:
        return aside_starts[bisect_right(aside_starts, mark.start, hi=len(asides))]

    markups = Counter(mark.markup for mark in marks)
    outermost = min(filter(None, markups), default=0)
    ends = [mark.start for mark in marks[1:]] + [len(text)]
    for place, mark in enumerate(marks):
        is_title = mark.markup == outermost and markups[outermost] == 1 and not mark.is_named
        own_text = text[mark.end : min(ends[place], next_aside(mark))]
        names_author = place > 0 and len(text) > BOOK_LENGTH and is_byline(mark)
        may_be_front = key_of(mark.label) == "dedication" or AUTHOR.fullmatch(mark.label)
        is_front = is_title or names_author or (may_be_front and not running_length(own_text))
        if mark.numbering or mark.noun or (_is_substantial(own_text, len(text)) and not is_front):
            break
    else:
        return []

    # A heading such as "Songs of Innocence" stays, if it holds the first part and has fellows further on.
    kept = marks[place:]
    later_markups = {mark.markup for mark in kept if not mark.is_named and not mark.numbering}
    holders = [kept[0]]
    for mark in reversed(marks[:place]):
        inner = holders[-1]
        has_fellows = mark.markup in later_markups and not is_byline(mark)
        if has_fellows and _could_hold(mark, inner) and inner.start <= next_aside(mark):
            holders.append(mark)
    return in_order(holders[1:]) + kept


def is_byline(mark: Mark) -> bool:
    """Whether the heading begins as one that names the author does."""
    return BYLINE.fullmatch(key_of(mark.label)) is not None


def _is_substantial(passage: str, whole_length: int) -> bool:
    if whole_length > BOOK_LENGTH:
        return running_length(passage) > 80 or len(passage) > 2000
    return has_words(passage, 0, len(passage))


def _could_hold(outer: Mark, inner: Mark) -> bool:
    if not outer.markup or not inner.markup:
        return inner.value == 1
    if outer.markup == inner.markup:
        return inner.value == 1 and not inner.noun
    return outer.markup < inner.markup


def with_outer_parts(marks: list[Mark], typed_named: list[Mark], text: str) -> list[Mark]:
    """A preface before all the other parts, or an epilogue after them, is inside none of them."""
    main = [mark for mark in marks if not mark.is_named]
    if not main:
        return marks
    top_level = min(mark.level for mark in main)
    first = next(mark for mark in main if mark.level == top_level or mark.noun)
    last = ([mark for mark in main if mark.noun] or [mark for mark in main if mark.numbering] or main)[-1]

    starts = [mark.start for mark in marks] + [len(text)]
    section_starts = {mark.start for mark in marks if mark.value == 1 and mark.level > first.level}
    added = []
    for mark in typed_named:
        next_start = starts[bisect_right(starts, mark.start - 1)]
        # A preface may open with the number of its first section.
        own_end = first.start if next_start in section_starts else next_start
        own_text = text[mark.end : min(own_end, mark.end + 2000)]
        has_text = running_length(own_text) > 0 or (len(text) < BOOK_LENGTH and _is_substantial(own_text, len(text)))
        is_preface = mark.start < first.start and has_text
        # A line just under the last heading is its title, as in "CHAPTER XX" and then "CONCLUSION".
        is_epilogue = mark.start > last.end and not last.markup and has_words(text, last.end, mark.start)
        if next_start != mark.start and (is_preface or is_epilogue):
            added.append(mark)
    # With the markup of the chapters' sections, "Conclusion" is a section of the last chapter.
    section_markups = {mark.markup for mark in main if mark.markup > last.markup and first.start < mark.start}
    for mark in marks + added:
        is_after = (
            mark.start > last.start and mark.markup not in section_markups and (last.numbering or not mark.markup)
        )
        is_typed_title = not mark.markup and not mark.numbering and last.noun == "chapter"
        is_before = mark.start < first.start and key_of(mark.label) != "footnotes"  # Those are the preface's own.
        if (mark.is_named or is_typed_title) and (is_before or is_after):
            mark.level = top_level
    return in_order(marks + added)


def without_sections_of_preface(marks: list[Mark]) -> list[Mark]:
    """Bare numbers between an introduction and the first chapter only divide the introduction."""
    first_chapter = next((place for place, mark in enumerate(marks) if mark.noun == "chapter"), 0)
    sections = set()
    preface_markup = None
    for mark in marks[:first_chapter]:
        if mark.numbering and not mark.noun and mark.markup == preface_markup:
            sections.add(mark)
        elif preface_markup is None or mark.markup <= preface_markup:
            preface_markup = mark.markup if mark.is_named else None
    return [mark for mark in marks if mark not in sections]


def without_headings_of_notes(marks: list[Mark], typed_named: list[Mark], text: str) -> list[Mark]:
    """Notes at the end of a book repeat the headings of the chapters that they are about."""
    named = in_order([mark for mark in marks if mark.is_named] + typed_named)
    for notes in [mark for mark in named if mark.start > 0.7 * len(text) and "note" in mark.label.casefold()][:20]:
        earlier = [mark for mark in marks if mark.numbering and mark.noun and mark.start < notes.start]
        later = [mark for mark in marks if mark.numbering and mark.noun and mark.start > notes.start]
        if not earlier or not later:
            continue
        seen = {(mark.noun, mark.value) for mark in earlier}
        goes_on = later[0].noun == earlier[-1].noun and (later[0].value or 0) > (earlier[-1].value or 0)
        if not goes_on and all((mark.noun, mark.value) in seen for mark in later):
            return [mark for mark in marks if mark.start < notes.start or not mark.numbering]
    return marks


def cast_list(lines: list[Line], marks: list[Mark], text: str) -> list[Aside]:
    """The list of a play's characters, with any other lists between it and the play."""
    first_act = next((mark for mark in marks if mark.noun in ("act", "scene")), None)
    if not first_act:
        return []
    nearby = (line for line in lines if 0 < first_act.start - line.start < _LONGEST_CAST)
    title = next((line for line in nearby if line.above and CAST.fullmatch(key_of(line.words))), None)
    if not title:
        return []
    end = first_act.start
    for mark, following in pairwise(mark for mark in marks if title.start < mark.start <= first_act.start):
        if mark.is_named or mark.numbering or running_length(text[mark.end : following.start]) > 200:
            end = mark.start
            break
    return [Aside(title.start, end, "the list of characters")]


def after_the_end(lines: list[Line], marks: list[Mark], text: str) -> list[Aside]:
    """What follows "THE END" in a book of chapters, such as the publisher's advertisements."""
    chapters = [mark for mark in marks if mark.noun in ("chapter", "act")]
    if not chapters or len(text) < BOOK_LENGTH:
        return []
    earliest = max(chapters[-1].end + 500, 0.97 * len(text))
    for line in lines:
        if line.start > earliest and line.stands_alone and THE_END.fullmatch(key_of(line.words)):
            parts = (mark.start for mark in marks if mark.start > line.start and (mark.is_named or mark.numbering))
            return [Aside(line.start, next(parts, len(text)), "the back matter")]
    return []
