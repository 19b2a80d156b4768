"""Cutting a text at one level of its outline. Every word ends in a section, a heading or a passage set aside."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from simcore.loading.outline.lines import BOOK_LENGTH, has_words, is_body, key_of
from simcore.loading.outline.marks import Mark
from simcore.loading.outline.numbering import NOTE_MARK
from simcore.loading.outline.tree import Outline
from simcore.loading.outline.vocabulary import PUBLISHERS_PAGE
from simcore.loading.prose import Aside

OPENING = "Opening"
_LONGEST_ID = 100
_LONGEST_HALF_TITLE = 80  # Characters.
_LONGEST_MOTTO = 1000
_LONGEST_PUBLISHERS_PAGE = 3000


class Section(NamedTuple):
    """One document: the text under a heading, or with `mark` None the text before the first."""

    mark: Mark | None
    around: list[Mark]  # The headings above it, from the outermost.
    whole_text: str
    spans: list[tuple[int, int]]

    @property
    def text(self) -> str:
        """Made when it is asked for, or each level of the outline would hold a copy of the book."""
        return "\n\n".join(self.whole_text[start:end] for start, end in self.spans)


@dataclass
class Cutting:
    """The outcome of cutting at one level."""

    sections: list[Section] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    empty: list[Mark] = field(default_factory=list)  # Headings with no text under them.


def cut(outline: Outline, level: int) -> Cutting:
    """Cut at the headings of this level and those above it."""
    text = outline.text
    marks = [mark for mark in outline.marks if mark.level <= level]
    cutting = Cutting(asides=list(outline.asides))
    around: list[Mark] = []
    usual_length = len(text) / (len(marks) + 1)
    for mark, following, spans in _parts(outline, marks):
        holds_parts = mark is None or (following is not None and _is_inside(following, mark))
        if mark and _is_publishers(mark, spans, text):
            cutting.asides += [Aside(start, end, "the publisher's pages") for start, end in spans]
            spans = []
        elif holds_parts or _is_half_title(mark, spans, text, usual_length):
            what = "the front matter" if mark is None else "a subtitle, motto or dedication"
            slight = [span for span in spans if not is_body(text[span[0] : span[1]], len(text))]
            if mark:
                slight = [(start, end) for start, end in slight if end - start <= _LONGEST_MOTTO]
            cutting.asides += [Aside(start, end, what) for start, end in slight]
            spans = sorted(set(spans) - set(slight))
        while mark and around and not _is_inside(mark, around[-1]):
            around.pop()
        if spans:
            cutting.sections.append(Section(mark, around[:], text, spans))
        if mark:
            around.append(mark)
    cutting.asides.sort()
    used = {mark for section in cutting.sections for mark in (section.mark, *section.around)}
    cutting.empty = [mark for mark in marks if mark not in used]
    return cutting


def _is_publishers(mark: Mark, spans: list[tuple[int, int]], text: str) -> bool:
    """A long passage under such a heading has run on into the work, and one in the middle is a part of it."""
    length = sum(end - start for start, end in spans)
    is_short = length < min(_LONGEST_PUBLISHERS_PAGE, len(text) / 20)
    is_at_an_end = not 0.1 * len(text) < mark.start < 0.9 * len(text)
    return is_short and is_at_an_end and PUBLISHERS_PAGE.fullmatch(key_of(mark.label)) is not None


def _is_half_title(mark: Mark | None, spans: list[tuple[int, int]], text: str, usual_length: float) -> bool:
    """Among long chapters, a title over a few words that are no sentence is the rest of a title page."""
    if mark is None or mark.numbering or mark.is_named or len(spans) != 1 or len(text) < BOOK_LENGTH:
        return False
    start, end = spans[0]
    words = text[start:end].strip()
    if words.isupper():
        return len(words) < usual_length / 50
    is_sentence = words.endswith((".", "!", "?", "”", '"'))
    return len(words) < min(_LONGEST_HALF_TITLE, usual_length / 100) and not is_sentence


def _is_inside(mark: Mark, outer: Mark) -> bool:
    return mark.level > outer.level and not (mark.noun and outer.is_named)


def _parts(outline: Outline, marks: list[Mark]) -> Iterator[tuple[Mark | None, Mark | None, list[tuple[int, int]]]]:
    """Each heading, the next, and the spans of text between them that are not set aside and have words."""
    asides = outline.asides[::-1]
    for mark, following in zip([None, *marks], [*marks, None], strict=True):
        start = mark.end if mark else 0
        end = following.start if following else len(outline.text)
        spans = []
        while asides and asides[-1].start < end:
            aside = asides.pop()
            spans.append((start, aside.start))
            start = max(start, aside.end)
        spans.append((start, end))
        yield mark, following, [span for span in spans if has_words(outline.text, *span)]


def ids_of(sections: list[Section]) -> list[str]:
    """The headings, with those above them where they repeat: "BOOK II, Chapter 1"."""
    labels = [label_of(section.mark) if section.mark else OPENING for section in sections]
    counts = Counter(labels)
    numbers_repeat = any(
        counts[label] > 1 and section.mark and section.mark.numbering
        for label, section in zip(labels, sections, strict=True)
    )
    # The title of the whole work tells no two parts apart.
    held = Counter(mark for section in sections for mark in section.around)
    whole_work = {mark for mark, count in held.items() if not mark.numbering and count > 0.8 * len(sections)}
    ids = []
    for label, section in zip(labels, sections, strict=True):
        is_numbered = section.mark is not None and section.mark.numbering is not None
        if counts[label] > 1 or (is_numbered and numbers_repeat):
            around = [_short_label(mark) for mark in section.around[-3:] if mark not in whole_work]
            label = ", ".join([*around, label])
        ids.append(label)
    return ids


def label_of(mark: Mark) -> str:
    """The heading as an id."""
    return NOTE_MARK.sub("", mark.label).rstrip(".,:; ")[:_LONGEST_ID] or "untitled"


def _short_label(mark: Mark) -> str:
    if mark.numbering and mark.numbering.noun:
        return mark.numbering.label
    return label_of(mark)
