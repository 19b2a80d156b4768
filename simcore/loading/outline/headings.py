"""Which headings divide a text: those its format marks or, failing that, numbered lines."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from simcore.loading.prose import Heading, Prose
from simcore.words.spelling import LETTER_OR_DIGIT

_OUTER = {"book", "part", "volume", "act", "canto", "livre", "partie", "teil", "parte", "часть", "卷", "部"}
_CHAPTER = {"chapter", "chapitre", "kapitel", "capítulo", "capitolo", "hoofdstuk", "глава", "章", "回"}
_TITLED = _OUTER | _CHAPTER | {"section", "article", "scene", "letter", "sonnet", "psalm", "stave", *"节節条"}
_NEVER = {"page", "figure", "fig", "table", "plate", "note", "footnote"}
_SPELLED = (
    "(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[- ](?:{0}))?|{0}|ten|eleven|twelve"
    "|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:the )?(?:first|second|third|fourth|fifth|last)|premier"
).format("one|two|three|four|five|six|seven|eight|nine")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}

# Patterns see one short line at a time, which keeps the search linear.
_SHORT_LINE = re.compile(r"(?m)^[^\S\n]*+(\S.{0,119}+)[^\S\n]*+$")
_HASHES = re.compile(r"(#{1,6}) +(.*[^# ])[# ]*")
_NUMBERED = re.compile(
    r"(?P<label>(?:(?P<word>[^\W\d_]{2,20})\.? (?:(?i:no)\.? ?)?)?"
    rf"(?P<number>\d{{1,4}}|[IVXLCDM]{{1,15}}|(?(word)(?i:{_SPELLED}|[ivxlc]{{1,9}})|(?!))))"
    r"(?:[.:)]?|(?P<title>(?: ?[.:—–]| -|--) ?\D.*| \D.*))"
)
_CHINESE = re.compile(
    r"(?P<label>第(?P<number>[\d〇零一二三四五六七八九十百千]+)(?P<word>[章回卷部节節条]))(?P<title> .*)?"
)


class _Line(NamedTuple):
    heading: Heading
    number: str
    doubtful: bool  # It could be a line of wrapped prose, or of a table of contents.


def dividing(prose: Prose) -> list[Heading]:
    """The headings to cut at, in order; none if there are not two."""
    return _upper_levels(prose.text, prose.headings) or _typed(prose)


def _upper_levels(text: str, headings: list[Heading]) -> list[Heading]:
    """Down to the first level that repeats and has text of its own, rather than only lower headings."""
    counts = Counter(heading.level for heading in headings)
    holders = Counter(
        a.level for a, b in pairwise(headings) if b.level > a.level and not LETTER_OR_DIGIT.search(text, a.end, b.start)
    )
    repeated = sorted(level for level, count in counts.items() if count > 1)
    if not repeated:
        return []
    depth = next((level for level in repeated if 2 * holders[level] < counts[level]), repeated[-1])
    chosen = [heading for heading in headings if heading.level <= depth]
    is_title = all(chosen[0].level < heading.level for heading in chosen[1:])
    return chosen[is_title:]


def _typed(prose: Prose) -> list[Heading]:
    text = prose.text
    hashed: list[Heading] = []
    series: dict[str, list[_Line]] = defaultdict(list)
    for line in _SHORT_LINE.finditer(text):
        words = " ".join(line[1].split())
        if hashes := _HASHES.fullmatch(words):
            hashed.append(Heading(*line.span(), len(hashes[1]), hashes[2]))
        elif match := _NUMBERED.fullmatch(words.strip("_*")) or _CHINESE.fullmatch(words):
            word, number, title = (match["word"] or "").casefold(), match["number"], match["title"] or ""
            above = text[max(0, line.start() - 100) : max(0, line.start() - 1)].rpartition("\n")[2]
            spaced = not above.strip()
            if word in _NEVER or (word not in _TITLED and words[0].islower()):
                continue
            # "IV. THE STORM" is a heading; "4. See above" and "I am" are not.
            if (
                title
                and word not in _TITLED
                and (word or number.isdecimal() or title[0] != "." or not (spaced or prose.paged))
            ):
                continue
            if not word and number.isdecimal() and (prose.paged or not spaced):
                continue
            sentence = title[:1] == " " and title[1].islower() and title[1].isalpha()
            doubtful = sentence or not (spaced or prose.paged or not (title or (word and words[-1] == ".")))
            kind = word or ("1" if number.isdecimal() else "I")
            if prose.paged and series[kind] and series[kind][-1].number == number:
                continue  # A running head.
            series[kind].append(_Line(Heading(*line.span(), 2, match["label"]), number, doubtful))
    return _upper_levels(text, hashed) or _main_series(text, series)


def _main_series(text: str, series: dict[str, list[_Line]]) -> list[Heading]:
    """The chapters, or else the longest series, with any books or parts around them."""
    found = {}
    for kind, lines in series.items():
        lines = [line for line in _after_contents(text, lines) if not line.doubtful]
        steps = sum(_value(b.number) == _value(a.number) + 1 for a, b in pairwise(lines))
        if len(lines) > 1 and (kind in _TITLED or 2 * steps >= len(lines) - 1):
            found[kind] = [line.heading for line in lines]
    if not found:
        return []
    main = max(found, key=lambda kind: (kind in _CHAPTER, len(found[kind])))
    outer = sorted(h._replace(level=1) for kind in _OUTER & found.keys() - {main} for h in found[kind])
    earlier = sum(heading.start < found[main][0].start for heading in outer)
    return sorted(found[main] + outer[max(0, earlier - 1) :])


def _after_contents(text: str, lines: list[_Line]) -> list[_Line]:
    """A table of contents is a run of headings with no text between them, which then starts again."""
    again = next((place for place in range(2, len(lines)) if lines[place].number == lines[0].number), 0)
    gaps = (text[a.heading.end : b.heading.start] for a, b in pairwise(lines[:again]))
    if again and 2 * sum(not LETTER_OR_DIGIT.search(gap) for gap in gaps) >= again:
        return lines[again:]
    return lines


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    digits = [_ROMAN.get(letter, 0) for letter in number.upper()]
    return sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0]))
