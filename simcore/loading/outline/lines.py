"""The lines of a text with the space around them, and whether a passage is running text."""

import re
from dataclasses import dataclass

from simcore.loading.outline.numbering import Numbering, numbering_of
from simcore.loading.outline.vocabulary import IMPRINT
from simcore.loading.parts import UNSPACED
from simcore.words.spelling import LETTER_OR_DIGIT

LONGEST_HEADING = 160
BOOK_LENGTH = 20_000  # Characters. A shorter text has no title page to speak of.
WIDE_GAP = 3  # Blank lines. The first line of a text counts as having this many above it.
BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")

_LINE = re.compile(r"\S.*+")
_NOT_WORD = re.compile(r"[\W_]+")
_PUNCTUATION = re.compile(r"[.!?,;:…。！？，।؟]")
_SHORTEST_SENTENCE = 6  # Words.


@dataclass(slots=True)
class Line:
    """A line that is not blank."""

    start: int
    end: int
    words: str  # One space apart. Empty for a line that is too long to be a heading.
    above: int  # Blank lines.
    below: int = 1
    numbering: Numbering | None = None
    runs_on: bool = False  # The next line begins with a small letter.

    @property
    def stands_alone(self) -> bool:
        """Whether the line is a paragraph of its own."""
        return self.above > 0 and self.below > 0


def lines_of(text: str) -> list[Line]:
    """Patterns see one short line at a time, which keeps every search of the outline linear."""
    lines: list[Line] = []
    for match in _LINE.finditer(text):
        line = Line(match.start(), match.end(), "", WIDE_GAP)
        if lines:
            line.above = lines[-1].below = text.count("\n", lines[-1].end, line.start) - 1
            lines[-1].runs_on = text[line.start].islower()
        if line.end - line.start <= LONGEST_HEADING:
            line.words = " ".join(match[0].split())
            if not line.words[0].islower():
                line.numbering = numbering_of(line.words)
        lines.append(line)
    return lines


def key_of(title: str) -> str:
    """A title without its case and punctuation, which differ between the contents and the heading."""
    return _NOT_WORD.sub(" ", title.casefold()).strip()


def has_words(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` has a letter or digit."""
    return LETTER_OR_DIGIT.search(text, start, end) is not None


def running_length(passage: str) -> int:
    """How many characters of a passage are sentences or verse, and not titles, lists or a publisher's notices."""
    return sum(len(paragraph) for paragraph in BLANK_LINES.split(passage) if _is_running(paragraph[:1000]))


def _is_running(paragraph: str) -> bool:
    words = WORD.findall(paragraph)
    if len(words) < _SHORTEST_SENTENCE or (len(paragraph) < 600 and IMPRINT.search(paragraph)):
        return False
    if len(words) < 2 * _SHORTEST_SENTENCE and not _PUNCTUATION.search(paragraph):
        return False
    uncapitalised = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    return 2 * uncapitalised >= len(words)


def is_body(passage: str, whole_length: int) -> bool:
    """Whether a passage under no heading of its own is part of the work.

    One sentence is, before the first heading of an article. In a book that is a motto or a dedication.
    """
    if len(passage.strip()) > min(5000, max(2000, whole_length / 4)):
        return True
    return running_length(passage) > min(300, whole_length / 300)
