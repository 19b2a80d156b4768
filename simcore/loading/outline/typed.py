"""Headings that no format marks: numbered lines, and titles that the contents name or the layout sets off."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from simcore.loading.outline.lines import WIDE_GAP, Line, key_of
from simcore.loading.outline.marks import Mark, in_order
from simcore.loading.outline.numbering import UNKNOWN, is_cardinal
from simcore.loading.outline.vocabulary import BYLINE, CAST, NAMED_PART, NOT_PARTS, THE_END

_HASHES = re.compile(r"(#{1,6}) +(.*[^# ])[# ]*")
_TITLE = re.compile(r"""[_"“‘'«¿¡]*[^\W_].{0,88}(?<![,;:-])""")
_UNDERLINE = re.compile(r"([=~^*#-])\1{2,}")
_FEWEST_TITLES = 3


def hashed_marks(lines: list[Line]) -> list[Mark]:
    """Markdown's headings in a plain text. One in small letters is a comment in a program."""
    marks = []
    for line in lines:
        hashes = _HASHES.fullmatch(line.words)
        if hashes and not hashes[2][0].islower():
            marks.append(Mark(line.start, line.end, hashes[2], markup=len(hashes[1])))
    return marks if len(marks) > 1 else []


def underlined_marks(lines: list[Line]) -> list[Mark]:
    """Titles over a rule of their own length. Each new kind of rule is one level deeper."""
    marks = []
    levels: dict[str, int] = {}
    for place, (title, rule) in enumerate(pairwise(lines)):
        if title.below or abs(len(title.words) - len(rule.words)) > 3 or not _UNDERLINE.fullmatch(rule.words):
            continue
        is_overlined = not title.above and lines[place - 1].words == rule.words
        if key_of(title.words) and (title.above or is_overlined):
            level = levels.setdefault(rule.words[0], len(levels) + 1)
            start = lines[place - 1].start if is_overlined else title.start
            marks.append(Mark(start, rule.end, title.words, markup=level))
    return marks if len(marks) > 1 else []


def numbered_marks(lines: list[Line], paged: bool) -> list[Mark]:
    """The numbered lines that are laid out as headings. Whether they make a series is decided later."""
    # Bare numbers that often fall in the middle of a sentence are page numbers.
    bare = [line for line in lines if line.words.isdecimal()]
    mid_sentence = sum(line.runs_on for line in bare)
    if len(bare) / 4 <= mid_sentence < len(bare):
        lines = [line for line in lines if not line.words.isdecimal()]
    marks = []
    for line in lines:
        numbering = line.numbering
        if numbering and _is_numbered_heading(line, paged):
            label = numbering.label if numbering.noun or not numbering.title else _label(line)
            marks.append(Mark(line.start, line.end, label, numbering, numbering.noun, above=line.above))
    return marks


def _is_numbered_heading(line: Line, paged: bool) -> bool:
    numbering = line.numbering
    if not numbering or numbering.word in NOT_PARTS:
        return False
    title = numbering.title
    is_spaced = line.above > 0 or paged
    is_arabic = numbering.label.isdecimal()
    if numbering.value == UNKNOWN:
        return line.above > 0 and (line.below > 0 or not title)
    if not title:
        if is_arabic:
            return line.above > 0 and not paged
        if is_cardinal(numbering.label):
            return line.stands_alone
        if numbering.word and not numbering.noun and paged:
            return line.words.isupper()  # A textbook numbers its remarks, in any language.
        # "Chapter 2." may end a sentence that was wrapped.
        return is_spaced or not (numbering.word and line.words.endswith("."))
    is_wrapped_prose = line.runs_on and line.below == 0 and line.above < 2 and not _is_capitalised(line)
    if not is_spaced or is_wrapped_prose:
        return False
    if numbering.noun:
        return not title[0].islower() or (line.below > 0 and numbering.stop not in ("", "."))
    is_sentence = title.endswith((".", ",", ";", ":")) and not _is_capitalised(line)
    if title[0].islower() or (is_arabic and is_sentence):
        return False
    if numbering.word:
        return line.words.isupper() or (line.stands_alone and bool(numbering.stop) and _is_capitalised(line))
    if not numbering.stop:
        return line.stands_alone and (is_arabic or title.isupper() or line.above > 1)
    return line.below > 0 or title.isupper() or line.above > 1 or (paged and not is_arabic)


def named_marks(lines: list[Line]) -> list[Mark]:
    """Lines such as "PREFACE" and "Epilogue"."""
    alone = [line for line in lines if line.stands_alone and _could_be_title(line)]
    return [_mark(line) for line in alone if NAMED_PART.fullmatch(key_of(line.words)) and _is_capitalised(line)]


def title_marks(lines: list[Line], listed_titles: list[str], paged: bool) -> list[Mark]:
    """The unnumbered titles of stories, poems or essays."""
    if not lines:
        return []
    usual_gap = _usual_gap(lines)
    times_listed = Counter(listed_titles)
    spaced = [line for line in _with_two_line_titles(lines, times_listed) if line.above or paged]
    candidates = [line for line in spaced if _could_be_title(line)]
    repeats = Counter(key_of(line.words) for line in candidates)
    # The contents vouch for a line such as "The End" or "Night Sketches,", if it is well set off.
    unlikely = [line for line in spaced if line.above >= WIDE_GAP and line.below and not line.numbering]
    listed = _listed(candidates + [line for line in unlikely if not _could_be_title(line)], times_listed, paged)
    # The names of speakers are set off as titles are, but they come again and again.
    alone = [line for line in candidates if line.below and repeats[key_of(line.words)] <= max(4, len(repeats) / 10)]
    set_off = [line for line in alone if line.above >= usual_gap + 2]
    if len(listed) > 1:
        # A title that the contents misspell or omit looks like those that they name.
        looks = Counter(map(_look, listed))
        alike = [line for line in alone if line.above > usual_gap and 2 * looks[_look(line)] > len(listed)]
        titles = listed + alike
    elif len(set_off) >= _FEWEST_TITLES:
        titles = set_off
    else:
        titles = []
    if len(titles) <= _FEWEST_TITLES and len(listed) < 2:
        capitalised = [line for line in alone if line.above > usual_gap and _is_capitalised(line)]
        if len(capitalised) >= 3 * _FEWEST_TITLES:
            titles = capitalised
    by_start = {line.start: line for line in titles}
    return in_order([_mark(line) for line in by_start.values()])


def _with_two_line_titles(lines: list[Line], times_listed: Counter[str]) -> list[Line]:
    """A title may be on two lines, if the contents name it or it is set off in capitals. A list holds no title."""
    whole = []
    for line, following in pairwise(lines):
        words = f"{line.words} {following.words}"
        are_two_lines = line.words and following.words and following.below
        if line.below:
            whole.append(line)
        elif are_two_lines and (key_of(words) in times_listed or (_is_displayed(line) and _in_capitals(following))):
            whole.append(replace(line, end=following.end, words=words, below=following.below))
        elif not (line.numbering and following.numbering):
            whole.append(line)
    return whole + lines[-1:]


def _listed(candidates: list[Line], times_listed: Counter[str], paged: bool) -> list[Line]:
    """For each entry of the contents, the line with its words that is most set off."""
    named = [line for line in candidates if key_of(line.words) in times_listed]
    # The contents may quote first lines too. These run on into their poems, as the titles do not.
    distinct = [line for line in named if line.below or line.above >= WIDE_GAP or line.words.isupper() or paged]
    by_key = defaultdict(list)
    for line in distinct if len(distinct) > 1 else named:
        by_key[key_of(line.words)].append(line)
    listed = []
    for key, alike in by_key.items():
        alike.sort(key=lambda line: (min(line.above, WIDE_GAP), line.words.isupper(), line.start), reverse=True)
        listed += alike[: times_listed[key]]
    return listed


def _usual_gap(lines: list[Line]) -> int:
    """The blank lines between paragraphs. Where most parts are one paragraph, the gaps under titles show it."""
    gaps = sorted(line.above for line in lines if line.above)
    return gaps[len(gaps) // 4] if gaps else 1


def _look(line: Line) -> tuple[int, bool]:
    return min(line.above, WIDE_GAP), _in_capitals(line)


def _in_capitals(line: Line) -> bool:
    """A long title may end in small letters, with a date or a byline."""
    return line.words[:25].isupper()


def _is_displayed(line: Line) -> bool:
    return line.above >= WIDE_GAP and line.words[:1].isalpha() and _in_capitals(line)


def _could_be_title(line: Line) -> bool:
    is_end_of_bracket = line.words.endswith("]") and "[" not in line.words
    if line.words[:1].islower() or is_end_of_bracket or not (_TITLE.fullmatch(line.words) or _is_displayed(line)):
        return False
    if line.numbering and (line.numbering.noun or not (line.numbering.word or line.numbering.title)):
        return False
    key = key_of(line.words)
    return not (THE_END.fullmatch(key) or CAST.fullmatch(key) or (line.start < 2000 and BYLINE.fullmatch(key)))


def _is_capitalised(line: Line) -> bool:
    return not any(word[0].islower() and len(word) > 4 for word in line.words.split())


def _label(line: Line) -> str:
    return line.words.strip("_*= ")


def _mark(line: Line) -> Mark:
    return Mark(line.start, line.end, _label(line), above=line.above)
