"""Headings of one kind, such as all the chapters, and whether typed ones really count up."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from simcore.loading.outline.lines import WIDE_GAP, has_words, key_of
from simcore.loading.outline.marks import Mark, in_order
from simcore.loading.outline.numbering import UNKNOWN
from simcore.loading.outline.vocabulary import CONTAINERS, WORKS

Series: TypeAlias = list[Mark]

_MOST_SERIES = 16  # Series are compared in pairs, so only the longest are kept.
_SHORTEST_TITLED_PART = 400  # Characters. "1. Mix it" with less under it is an item of a list.


class _Form(NamedTuple):
    """What the headings of a series have in common."""

    word: str
    is_arabic: bool = False
    is_titled: bool = False
    is_set_off: bool = False


def marked_series(marks: list[Mark]) -> list[Series]:
    """The headings of each level that the format marks. One level may hold both books and chapters."""
    groups = defaultdict(list)
    for mark in marks:
        is_bare = mark.numbering is not None and not mark.numbering.word and not mark.noun
        groups[mark.markup, mark.noun, is_bare].append(mark)
    return list(groups.values())


def numbered_series(marks: list[Mark], text: str, paged: bool) -> list[Series]:
    """The series among typed, numbered lines. Strays, lists and running heads are left out."""
    groups = defaultdict(list)
    for mark in marks:
        groups[_form(mark)].append(mark)
    longest = sorted(groups.values(), key=lambda group: (bool(group[0].noun), len(group)), reverse=True)
    found = []
    for group in _joined([_without_lists(group, text) for group in longest[:_MOST_SERIES]]):
        if paged:
            group = _without_running_heads(group)
        if not noun_of(group):
            group = _without_strays(group)
        if _is_series(group):
            found.append(group)
    return found


def noun_of(series: Series) -> str:
    """What most of the parts are called, or "" if they are only numbered or titled."""
    return Counter(mark.noun for mark in series).most_common(1)[0][0] if series else ""


def steps(series: Series) -> int:
    """How many headings have the number after the one before: 3 for 1, 2, 3, 1, 2."""
    return sum(_follows(mark, previous) for previous, mark in pairwise(series))


def restarts(series: Series) -> int:
    """How often the count begins again: once for 1, 2, 3, 1, 2."""
    return sum(mark.value == 1 for mark in series[1:])


def _follows(mark: Mark, previous: Mark, most: int = 1) -> bool:
    return mark.value is not None and previous.value is not None and 0 < mark.value - previous.value <= most


def _form(mark: Mark) -> _Form:
    numbering = mark.numbering
    assert numbering
    if numbering.word:
        return _Form(numbering.word)
    return _Form("", numbering.label.isdecimal(), bool(numbering.title), mark.above >= WIDE_GAP)


def _joined(groups: list[Series]) -> list[Series]:
    """Groups that carry on one count are one series, as "ADVENTURE VI" and then "VII. THE BLUE CARBUNCLE"."""
    joined: list[Series] = []
    for group in filter(None, groups):
        for place, earlier in enumerate(joined):
            form, earlier_form = _form(group[0]), _form(earlier[0])
            if (form.word and earlier_form.word) or (
                form.is_arabic != earlier_form.is_arabic and not earlier_form.word
            ):
                continue
            both = in_order(earlier + group)
            gain = steps(both) - steps(earlier) - steps(group)
            if gain > 0 and 2 * steps(both) >= len(both) and 2 * (steps(group) + gain) >= len(group):
                joined[place] = both
                break
        else:
            joined.append(group)
    return joined


def _without_lists(group: Series, text: str) -> Series:
    """Three numbered lines with nothing between them are a list."""
    listed: set[Mark] = set()
    for first, second, third in zip(group, group[1:], group[2:], strict=False):
        if not has_words(text, first.end, second.start) and not has_words(text, second.end, third.start):
            listed |= {first, second}
            if third.value != 1:
                listed.add(third)
    return [mark for mark in group if mark not in listed]


def _without_running_heads(group: Series) -> Series:
    return group[:1] + [mark for previous, mark in pairwise(group) if mark.value != previous.value]


def _without_strays(group: Series) -> Series:
    """A number belongs if it fits a neighbour, or is a misprint where one is missing: the 9 of 3, 9, 5."""
    kept: Series = []
    for place, mark in enumerate(group):
        following = group[place + 1 : place + 3]
        continues = bool(kept) and _follows(mark, kept[-1], most=3)
        interrupts = bool(kept and following) and _follows(following[0], kept[-1]) and not _follows(mark, kept[-1])
        is_continued = any(_follows(later, mark) for later in following)
        is_misprint = bool(kept and following) and _follows(following[0], kept[-1], most=2)
        if not interrupts and (continues or is_continued or is_misprint):
            kept.append(mark)
    return kept


def _is_series(group: Series) -> bool:
    if len(group) < 2:
        return False
    if noun_of(group):
        return any(mark.value != UNKNOWN for mark in group) and len({mark.value for mark in group}) > 1
    if 2 * steps(group) < len(group) - 1:
        return False
    form = _form(group[0])
    if form.word and 3 * restarts(group) >= len(group):
        return False  # Speakers, such as "CITIZEN 1" and "CITIZEN 2".
    if form.is_arabic and form.is_titled:
        lengths = sorted(mark.start - previous.end for previous, mark in pairwise(group))
        return lengths[len(lengths) // 4] >= _SHORTEST_TITLED_PART and 3 * restarts(group) < len(group)
    return True


def are_listed_titles(series: Series, listed: set[str]) -> bool:
    """Whether these are a few among many titles in the contents, as "Elegy I" and "Elegy II" may be."""
    are_listed = all(_form(mark).word and key_of(mark.label) in listed for mark in series)
    return are_listed and not noun_of(series) and 10 * len(series) < len(listed)


def numbers_of_titles(titles: Series, numbers: list[Mark], listed: set[str], text: str) -> dict[Mark, Mark]:
    """The number over each title, where a few of the tales that the contents name are numbered as a cycle."""
    pairs = {}
    for number, title in pairwise(in_order(titles + numbers)):
        is_bare = number.numbering is not None and not number.numbering.word and not number.numbering.title
        is_listed = not title.numbering and key_of(title.label) in listed
        if is_bare and is_listed and not has_words(text, number.end, title.start):
            pairs[title] = number
    return pairs if 3 * len(pairs) < len(titles) else {}


def titles_beside(titles: Series, numbered: list[Series], listed: set[str], text: str) -> Series:
    """The typed titles that head parts. Among numbered chapters, a title is a caption, a date or a subtitle."""
    chapters = in_order([mark for series in numbered if noun_of(series) in WORKS for mark in series])
    single_counts = [series for series in numbered if not noun_of(series) and not restarts(series)]
    has_containers = any(noun_of(series) in CONTAINERS for series in numbered)
    for series in filter(None, [chapters, *single_counts]):
        first, last = series[0].start, series[-1].start
        usual_length = (last - first) / (len(series) - 1)
        if last + usual_length - first < 0.6 * len(text):
            continue
        # Where the count starts again under a title, that is the title of a story or a part.
        kept: set[Mark] = set()
        if restarts(series) and not has_containers:
            pairs = pairwise(in_order(titles + series))
            kept = {title for title, mark in pairs if mark.value == 1 and mark.start - title.end < 500}
            kept = kept if len(kept) > 1 else set()
        afterwards = [title for title in titles if title.start > last and title.above >= WIDE_GAP]
        kept |= {title for title in afterwards if key_of(title.label) in listed}
        titles = [title for title in titles if title in kept or not first < title.start < last + usual_length]

    numbers = [mark for series in numbered for mark in series]
    counts = Counter(mark.noun for mark in numbers)
    subtitles = set()
    for number, title in pairwise(in_order(titles + numbers)):
        # Under "BOOK I", a title may be that of the first of many poems.
        is_one_of_many = number.noun in CONTAINERS and len(titles) >= 2 * counts[number.noun]
        if number.numbering and not is_one_of_many and not has_words(text, number.end, title.start):
            subtitles.add(title)
    return [title for title in titles if title not in subtitles]
