"""Tables of contents: runs of lines that come again as headings."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

from simcore.loading.outline.lines import WIDE_GAP, Line, key_of, running_length
from simcore.loading.outline.numbering import is_cardinal, numbering_of
from simcore.loading.outline.vocabulary import CONTENTS
from simcore.loading.prose import Aside, Prose

_PAGE_NUMBER = re.compile(r"(?<=\D)[ .·…](?:\d{1,4}|[ivxl]{1,6})\.?$")
_DESCRIPTION = re.compile(r"(?<=[A-Z]{2}),? [a-z]{2}.*")  # As in "THE HIVE, by A. Writer".
_LONGEST_SUMMARY = 700  # Characters between two entries.
_MOST_REPEATS = 6  # A line that comes more often is a speaker's name or a refrain.


class Contents(NamedTuple):
    """Where the tables of contents are, and the keys of the titles that they list."""

    asides: list[Aside]
    titles: list[str]


def find_contents(prose: Prose, lines: list[Line]) -> Contents:
    """The tables under a heading such as "Contents", and any that opens the text without one."""
    finder = _Finder(prose, lines)
    contents = Contents([], [])
    opening_length = max(3000, len(prose.text) // 20)
    place = 0
    while place < len(lines):
        line = lines[place]
        end = place
        if _is_header(line) and (line.above or prose.paged):
            end = finder.end_under_header(place)
        elif line.start < opening_length and line.above and not contents.titles:
            end = finder.end_without_header(place)
        if end > place:
            what = "the list of illustrations" if _lists_pictures(line) else "the contents"
            contents.asides.append(Aside(line.start, lines[end - 1].end, what))
            if what == "the contents":
                contents.titles.extend(key for entry in lines[place:end] for key in title_keys(entry))
        place = max(end, place + 1)
    return contents


def title_keys(line: Line) -> set[str]:
    """The keys of the line's title, with and without a number before it and a page number after it."""
    titles = {line.words}
    numbering = line.numbering
    if numbering and numbering.title:
        titles.add(numbering.title)
    elif numbering and (numbering.noun or not numbering.word):
        return set()  # "IV" and "Chapter 4" are no titles, as "Elegy IV" is.
    first_word, _, rest = line.words.partition(" ")
    if rest[:1].isupper() and is_cardinal(first_word):
        titles.add(rest)
    titles |= {_PAGE_NUMBER.sub("", title) for title in titles}
    titles |= {_DESCRIPTION.sub("", title) for title in titles}
    return {key_of(title) for title in titles} - {""}


def _is_header(line: Line) -> bool:
    return len(line.words) < 60 and not line.words[:1].islower() and CONTENTS.fullmatch(key_of(line.words)) is not None


def _lists_pictures(header: Line) -> bool:
    return key_of(header.words).endswith(("illustrations", "plates"))


def _keys(line: Line) -> set[str]:
    """What an entry has in common with its heading: the title, or the word and number."""
    keys = title_keys(line)
    numbering = line.numbering
    if not numbering and line.words[-1:].isdecimal():
        numbering = numbering_of(_PAGE_NUMBER.sub("", line.words).rstrip(" .·…"))  # As in "FIRST ACT 3".
    if numbering and (numbering.noun or not numbering.title):
        keys.add(f"#{numbering.word} {numbering.value}")
    return keys


def _continues(line: Line, previous: Line) -> bool:
    if not line.numbering or not previous.numbering:
        return False
    return line.numbering.word == previous.numbering.word and line.numbering.value == previous.numbering.value + 1


class _Finder:
    """Finds where a table ends. Places are indexes of `lines`, and an end is the place after the last line."""

    def __init__(self, prose: Prose, lines: list[Line]) -> None:
        self.text = prose.text
        self.lines = lines
        starts = [line.start for line in lines]
        self.marked = {bisect_left(starts, heading.start) for heading in prose.headings}
        self.places: dict[str, list[int]] = defaultdict(list)  # Of the lines that could be headings.
        for place, line in enumerate(lines):
            if line.above or place in self.marked or prose.paged:
                for key in _keys(line):
                    self.places[key].append(place)

    def end_under_header(self, header: int) -> int:
        """The end of the table under a header, or the header's own place if no table is under it."""
        entries = self._entries(header + 1)
        end = entries[-1] + 1 if len(entries) > 1 else header + 1
        if len(entries) < 2 and key_of(self.lines[header].words) in ("table", "tabla", "content", "scenes"):
            return header
        rest_end = self._next_break(end, header)
        if rest_end > end:
            # Captions come again only by chance, so a list of pictures is judged as a whole.
            rest_start = header + 1 if _lists_pictures(self.lines[header]) else end
            rest = self.text[self.lines[rest_start].start : self.lines[rest_end - 1].end]
            is_list = 4 * running_length(rest) < len(rest) and 4 * len(rest) < max(len(self.text), 1000)
            is_rest_of_entry = len(entries) > 1 and rest_end == end + 1 and bool(self.lines[end].words)
            if (is_list or is_rest_of_entry) and (rest_end < len(self.lines) or len(entries) > 1):
                return rest_end
            if len(entries) < 2:
                return header
        return end

    def end_without_header(self, first: int) -> int:
        """The end of a table that starts here, or this place if none does. Its first entries all come again."""
        opening = range(first, min(first + 3, len(self.lines)))
        are_titles = len(opening) == 3 and all(self._comes_once_more(place) for place in opening)
        are_numbers = any(
            _continues(self.lines[place], self.lines[place - 1])
            and all(self._comes_again(earlier) for earlier in range(first, place + 1))
            for place in opening[1:]
        )
        if first in self.marked or not (are_titles or (are_numbers and self.lines[first].numbering)):
            return first
        entries = self._entries(first)
        return entries[-1] + 1 if len(entries) > 1 else first

    def _entries(self, first: int) -> list[int]:
        """The entries from here on, up to running text or to the heading that the first entry names."""
        entries: list[int] = []
        opening_keys: set[str] = set()
        for place in range(first, len(self.lines)):
            line = self.lines[place]
            previous = self.lines[entries[-1] if entries else first]
            if line.end - previous.end > _LONGEST_SUMMARY or _is_header(line):
                break
            is_set_off = place in self.marked or line.above >= WIDE_GAP
            if is_set_off and len(entries) > 1 and not self._comes_again(place) and not _continues(line, previous):
                break
            repeats_first = bool(opening_keys & _keys(line)) and not _continues(line, previous)
            if repeats_first and not self._comes_again(place):
                break
            if self._opens_part(place) and (repeats_first or self._heads_running_text(place, previous)):
                break
            if self._is_entry(place):
                opening_keys = opening_keys or _keys(line)
                entries.append(place)
        return entries

    def _is_entry(self, place: int) -> bool:
        line = self.lines[place]
        numbering = line.numbering
        if numbering and (numbering.noun or numbering.stop or not numbering.title):
            return True
        if _continues(line, self.lines[place - 1]):
            return True
        return self._comes_again(place) or _PAGE_NUMBER.search(line.words) is not None

    def _opens_part(self, place: int) -> bool:
        """Whether the line is set off as a heading, or text follows it closely."""
        line = self.lines[place]
        if place in self.marked or line.above >= WIDE_GAP:
            return True
        following = range(place + 1, min(place + 4, len(self.lines)))
        return not all(map(self._is_entry, following))

    def _heads_running_text(self, place: int, previous_entry: Line) -> bool:
        """Whether the line is the heading of a first part, such as a preface, that the table does not open with."""
        line = self.lines[place]
        if _continues(line, previous_entry) or line is previous_entry:
            return False
        is_first = line.numbering is not None and line.numbering.value == 1 and line.above > 0
        if not (is_first or place in self.marked or line.above >= WIDE_GAP):
            return False
        following = range(place + 1, min(place + 40, len(self.lines)))
        entries = (self.lines[later].start for later in following if self._is_entry(later))
        passage = self.text[line.end : min(next(entries, len(self.text)), line.end + 2000)]
        if is_first:
            # After the entries "I", "II" and "III", the only "CHAPTER I" is no entry with its summary.
            follows_bare_number = previous_entry.numbering is not None and not previous_entry.numbering.word
            if follows_bare_number and not self._comes_again(place):
                return running_length(passage) > 0
            return running_length(passage) > _LONGEST_SUMMARY
        return running_length(passage) > 0 and (place in self.marked or not self._comes_again(place))

    def _next_break(self, place: int, header: int) -> int:
        """The place of the next line that could be a heading."""
        is_of_pictures = _lists_pictures(self.lines[header])
        while place < len(self.lines):
            line = self.lines[place]
            is_set_off = line.above >= WIDE_GAP and place > header + 1
            is_numbered = line.numbering is not None and line.above > 0 and (line.numbering.noun or not is_of_pictures)
            if is_set_off or is_numbered or place in self.marked or _is_header(line):
                break
            if line.stands_alone and not is_of_pictures and any(self.places[key][0] < place for key in _keys(line)):
                break
            place += 1
        return place

    def _later(self, key: str, place: int) -> int:
        places = self.places.get(key, [])
        return len(places) - bisect_right(places, place)

    def _comes_again(self, place: int) -> bool:
        for key in _keys(self.lines[place]):
            repeats = self._later(key, place)
            if repeats and (key[0] == "#" or repeats <= _MOST_REPEATS):
                return True
        return False

    def _comes_once_more(self, place: int) -> bool:
        return any(self._later(key, place) == 1 for key in title_keys(self.lines[place]))
