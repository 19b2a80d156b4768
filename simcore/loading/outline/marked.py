"""Headings that the format marks."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from simcore.loading.outline.lines import BOOK_LENGTH, has_words, key_of, running_length
from simcore.loading.outline.marks import Mark
from simcore.loading.outline.numbering import UNKNOWN, numbering_of
from simcore.loading.outline.vocabulary import AUTHOR, CONTAINERS, INSETS
from simcore.loading.prose import Prose

_EARLIEST_YEAR = 1400  # A heading that is only such a number is a date.


def marks_of(prose: Prose, is_aside: Callable[[int], bool]) -> list[Mark]:
    """The headings, without those of the front and back matter. What one of those holds moves up a level."""
    marks = []
    dropped_level = None
    for heading in prose.headings:
        printed = prose.text[heading.start : heading.end].lstrip()
        title, *subtitles = heading.label.split("\n")
        subtitles = [line for line in subtitles if not AUTHOR.fullmatch(line.strip())]
        label = " ".join(" ".join([title, *subtitles]).split())
        mark = Mark(heading.end - len(printed), heading.end, label, noun=heading.noun, markup=heading.level)
        if dropped_level is not None and heading.level <= dropped_level:
            dropped_level = None
        if is_aside(mark.start):
            dropped_level = dropped_level or heading.level
            continue
        if dropped_level is not None:
            mark.markup -= 1
        marks.append(mark)
    return marks


def tidied(marks: list[Mark], text: str) -> list[Mark]:
    """The headings with their numbers read and their subtitles joined, and without sentences in a heading's style."""
    marks = [mark for mark in marks if not _is_inset(mark)]
    _read_numbers(marks)
    marks = _with_subtitles(marks, text)
    if len(text) < BOOK_LENGTH:
        return marks
    sentences = {
        mark
        for mark, following in pairwise(marks)
        if not mark.numbering and mark.markup > following.markup and not has_words(text, mark.end, following.start)
        if running_length(mark.label) or ". " in mark.label
    }
    return [mark for mark in marks if mark not in sentences]


def without_captions(marks: list[Mark], listed: set[str]) -> list[Mark]:
    """A rare heading between chapters 2 and 3, in their style, is a sign or a quotation if the contents omit it."""
    captions = set()
    for before, mark, after in zip(marks, marks[1:], marks[2:], strict=False):
        interrupts = before.value is not None and after.value == before.value + 1 and not mark.numbering
        is_unlisted = key_of(mark.label) not in listed and (bool(listed) or mark.label.startswith(('"', "“")))
        if interrupts and is_unlisted and before.markup == mark.markup == after.markup and not mark.is_named:
            captions.add(mark)
    if 10 * len(captions) > len(marks):
        return marks
    return [mark for mark in marks if mark not in captions]


def _is_inset(mark: Mark) -> bool:
    numbering = numbering_of(mark.label[:200])
    return numbering is not None and numbering.word in INSETS


def _read_numbers(marks: list[Mark]) -> None:
    """ "Henry V", "I Remember" and "1919" are titles, and not numbers."""
    for mark in marks:
        numbering = numbering_of(mark.label[:200])
        if not numbering:
            continue
        is_bare = not numbering.word and numbering.value < _EARLIEST_YEAR
        is_set_apart = numbering.stop or not numbering.title or mark.noun
        if numbering.noun or (is_bare and is_set_apart):
            mark.numbering = numbering
    counted_words = {mark.numbering.word for mark in marks if mark.numbering and mark.value != UNKNOWN}
    for mark in marks:
        if mark.numbering and mark.numbering.word not in counted_words:
            mark.numbering = None
        if mark.numbering:
            mark.noun = mark.numbering.noun or mark.noun


def _with_subtitles(marks: list[Mark], text: str) -> list[Mark]:
    """A number and the title under it, marked as two headings, are one."""
    pairs = []
    for number, title in pairwise(marks):
        is_number = number.numbering is not None and not number.numbering.title
        is_title = not title.numbering and not title.noun and title.start < title.end
        is_title = is_title and key_of(title.label) != "scene" and not title.label.startswith("[")
        if is_number and is_title and not has_words(text, number.end, title.start):
            pairs.append((number, title))
    titles = Counter(mark.markup for mark in marks if not mark.numbering)
    subtitles = Counter(title.markup for _, title in pairs)
    joined = set()
    for number, title in pairs:
        # Under "BOOK I", a title may be that of the first of many poems.
        is_one_of_many = title.markup != number.markup and 2 * subtitles[title.markup] <= titles[title.markup]
        if not (number.noun in CONTAINERS and is_one_of_many):
            number.join(title)
            joined.add(title)
    return [mark for mark in marks if mark not in joined]
