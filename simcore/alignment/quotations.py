"""Where a text quotes: between quotation marks, as many languages write them."""

import re

# Each opening mark, and those that may close it.
_CLOSERS = {
    '"': '"”',
    "“": '”"',
    "„": '“”"',  # German, Czech, Polish.
    "”": "”",  # Swedish, Finnish.
    "«": "»",
    "»": "«»",  # German, Danish, Swedish.
    "‹": "›",
    "›": "‹",
    "'": "'’",
    "‘": "’'",
    "‚": "‘’",
    "「": "」",
    "『": "』",
    "〝": "〞〟",
    "＂": "＂",
}
_APOSTROPHES = "'’‘"
# These open a quotation wherever they stand. The others are also closing marks, apostrophes or signs for inches.
_ONLY_OPENING = "„「『〝＂"
_MAY_BE_SPACED = "«‹"
# The most characters in a quotation. One in single marks is more easily mistaken, so it has less room.
LONGEST = 2000
LONGEST_IN_SINGLE_MARKS = 600

_MARK = re.compile("[" + "".join({*_CLOSERS, *"".join(_CLOSERS.values())}) + "]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# Words that start with an apostrophe: 'tis, 'em, the '90s, rock 'n' roll, and Dutch 's and 't.
_ELISION = re.compile(
    r"(?:t|tis|twas|twere|twill|twould|twixt|tween|gainst|neath|mongst|til|till|em|cause|bout|n|s|\d\ds?)\b", re.I
)
# Scripts that set no space before a quotation: Thai, Lao, Chinese and Japanese, with their punctuation.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]")


def quotations(text: str) -> list[tuple[int, int]]:
    """The start and end of each outermost quotation, with its marks.

    A mark that is not closed in its paragraph, or before the same mark opens again, starts none.
    """
    marks = [match.start() for match in _MARK.finditer(text)]
    found = []
    quoted_up_to = 0
    for number, start in enumerate(marks):
        if start < quoted_up_to or not _opens(text, start):
            continue
        end = _end_of_quotation(text, marks, number)
        if end is not None:
            found.append((start, end))
            quoted_up_to = end
    return found


def _end_of_quotation(text: str, marks: list[int], number: int) -> int | None:
    start = marks[number]
    opener = text[start]
    longest = LONGEST
    if opener in _APOSTROPHES:
        longest = LONGEST_IN_SINGLE_MARKS

    for later in range(number + 1, len(marks)):
        place = marks[later]
        if place - start > longest or _BLANK_LINE.search(text, marks[later - 1], place):
            return None
        if text[place] in _CLOSERS[opener] and _closes(text, place, opener):
            return place + 1
        if text[place] == opener and _opens(text, place):
            return None
    return None


def _opens(text: str, place: int) -> bool:
    mark = text[place]
    if mark not in _CLOSERS:
        return False
    if mark in _ONLY_OPENING:
        return True
    before, after = _neighbors(text, place)
    if after.isspace():
        return mark in _MAY_BE_SPACED
    if mark in _APOSTROPHES and _ELISION.match(text, place + 1):
        return False
    if _UNSPACED.match(before):
        return mark != "”"
    if mark in "“«":
        return not before.isalnum() or after.isalnum()
    return not before.isalnum() and before not in ".,!?"


def _closes(text: str, place: int, opener: str) -> bool:
    mark = text[place]
    before, after = _neighbors(text, place)
    if mark != opener and mark not in _APOSTROPHES + '"':
        return True
    is_inside_a_word = after.isalnum() and not _UNSPACED.match(after)
    return not before.isspace() and not is_inside_a_word


def _neighbors(text: str, place: int) -> tuple[str, str]:
    """The characters before and after a place. Beyond the text's ends are spaces."""
    return text[place - 1 : place] or " ", text[place + 1 : place + 2] or " "
