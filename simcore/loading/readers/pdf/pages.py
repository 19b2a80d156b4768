"""A PDF as it is laid out: pages of lines, and bookmarks."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(eq=False, slots=True)
class Line:
    """`baseline` is in points from the top of the page. Two lines with the same text are still two lines."""

    text: str
    baseline: float
    size: float = 0.0  # 0 for what was typed into a form.
    is_artifact: bool = False  # The file itself says that this is not content.
    is_sideways: bool = False
    marks: tuple[str, ...] = ()  # The footnote marks that were taken out of it.
    is_footnote: bool = False  # The first line of one.


@dataclass
class Page:
    """`lines` are printed, in reading order. `answers` were typed into its form fields."""

    height: float
    lines: list[Line]
    answers: list[Line]


class Bookmark(NamedTuple):
    """Level 1 is the outermost, and page 0 the first."""

    title: str
    level: int
    page: int


def body_size(pages: list[Page]) -> float:
    """The size of type in which most of the text is set."""
    characters: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            characters[line.size] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0.0)
