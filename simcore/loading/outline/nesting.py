"""Which series of headings lie inside which."""

from itertools import pairwise, permutations

from simcore.loading.outline.lines import has_words
from simcore.loading.outline.marks import in_order
from simcore.loading.outline.series import Series, noun_of
from simcore.loading.outline.vocabulary import CONTAINERS, WORKS

_MOST_SERIES = 24  # Series are compared in pairs. Any shorter ones take the level of their markup.


def assign_levels(all_series: list[Series], text: str) -> None:
    """Set the level of every mark: one more than that of the deepest series around its own."""
    by_length = sorted(filter(None, all_series), key=len, reverse=True)
    compared = by_length[:_MOST_SERIES]
    outer_ones: list[set[int]] = [set() for _ in compared]
    for outer, inner in permutations(range(len(compared)), 2):
        if _holds(compared[outer], compared[inner], text):
            outer_ones[inner].add(outer)

    levels: dict[int, int] = {}
    waiting = list(range(len(compared)))
    while waiting:
        ready = min(waiting, key=lambda place: len(outer_ones[place] - levels.keys()))
        waiting.remove(ready)
        levels[ready] = 1 + max((levels.get(outer, 0) for outer in outer_ones[ready]), default=0)

    # Where books and chapters have the same markup, an interlude with that markup goes with the chapters.
    deepest: dict[int, int] = {}
    for place, series in enumerate(compared):
        deepest[series[0].markup] = max(levels[place], deepest.get(series[0].markup, 1))
    for place, series in enumerate(by_length):
        markup = series[0].markup
        held = [other for other, outers in zip(compared, outer_ones, strict=True) if place in outers]
        level = levels.get(place, 1)
        if markup and not any(other[0].markup in (markup, 0) for other in held):
            level = deepest.get(markup, markup)
        for mark in series:
            mark.level = level


def _holds(outer: Series, inner: Series, text: str) -> bool:
    """Whether the parts of `inner` are divisions of the parts of `outer`."""
    outer_markup, inner_markup = outer[0].markup, inner[0].markup
    outer_noun, inner_noun = noun_of(outer), noun_of(inner)
    are_marked = outer_markup > 0 and inner_markup > 0
    if outer_noun and outer_noun == inner_noun and _are_one_count(outer, inner):
        return False
    if are_marked and outer_markup != inner_markup and not (outer_noun and inner_noun):
        return outer_markup < inner_markup
    if are_marked and outer_markup == inner_markup and not any(mark.numbering for mark in inner[:3]):
        return False

    openings, reversed_openings = _openings(outer, inner, text), _openings(inner, outer, text)
    if max(openings, reversed_openings) > 1 and openings != reversed_openings:
        return openings > reversed_openings
    if are_marked and outer_markup != inner_markup:
        return outer_markup < inner_markup
    if outer_noun in CONTAINERS and openings > reversed_openings:
        return True
    if inner_noun in CONTAINERS and reversed_openings > openings:
        return False
    if are_marked:
        return outer_noun == "act" and inner_noun == "scene"
    if _surrounds(outer, inner) or _surrounds(inner, outer):
        return _surrounds(outer, inner)
    return _standing(outer) > _standing(inner)


def _openings(outer: Series, inner: Series, text: str) -> int:
    """How many parts of `outer` open with a part of `inner`: its number 1, or one with no text before it."""
    outer_marks = set(outer)
    count = 0
    for previous, mark in pairwise(in_order(outer + inner)):
        if previous in outer_marks and mark not in outer_marks:
            is_first = mark.value == 1 and (previous.value is None or len(inner) > len(outer))
            count += is_first or not has_words(text, previous.end, mark.start)
    return count


def _are_one_count(first: Series, second: Series) -> bool:
    """Whether no number is in both, as when a few chapters were given the wrong markup."""
    values = [mark.value for mark in first + second]
    return None not in values and len(set(values)) == len(values)


def _surrounds(outer: Series, inner: Series) -> bool:
    """Whether all of `inner` is inside one part of `outer`, and that not the last."""
    if not outer[0].start < inner[0].start <= inner[-1].start < outer[-1].start:
        return False
    return not any(inner[0].start < mark.start < inner[-1].start for mark in outer)


def _standing(series: Series) -> int:
    """Where nothing else tells, books are above chapters and titles, and those above bare numbers."""
    noun = noun_of(series)
    if noun in CONTAINERS:
        return 3
    if noun in WORKS or series[0].markup or not series[0].numbering:
        return 2
    return 1 if noun or series[0].numbering.word or series[0].numbering.title else 0
