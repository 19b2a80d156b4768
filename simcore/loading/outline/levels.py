"""The levels at which a text can be cut, and the one that a reader would call its works or chapters."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from simcore.loading.outline.lines import BLANK_LINES
from simcore.loading.outline.marks import Mark
from simcore.loading.outline.sections import Cutting, Section, cut
from simcore.loading.outline.series import noun_of, restarts
from simcore.loading.outline.tree import Outline, outline_of
from simcore.loading.outline.vocabulary import CONTAINERS, WORKS
from simcore.loading.prose import Prose
from simcore.phrases import counted

_DEEPEST = 9
_DECIMAL = re.compile(r"\d{1,2}(?:\.\d+)*\.? ")  # How a report numbers its sections: "2 " and "2.1 ".
_SHORT_TEXT = 2000  # Characters. The shares of a shorter text say little.


class Level(NamedTuple):
    """`split=f"headings:{depth}"` gives `count` documents, most of which are what `noun` says."""

    depth: int
    count: int  # type: ignore[assignment]  # It hides tuple.count.
    noun: str
    is_default: bool

    def __str__(self) -> str:
        if self.noun == "story":
            return f"{self.count:,} stories"
        return counted(self.count, self.noun)


def levels_of(prose: Prose) -> list[Level]:
    """The levels of the outline, from the outermost. If the outline is doubtful, none is the default."""
    return [level for level, _ in cuttings_of(outline_of(prose))]


def cuttings_of(outline: Outline) -> list[tuple[Level, Cutting]]:
    """Each level that gives more documents than the one above it, with those documents."""
    cuttings: list[Cutting] = []
    for level in sorted({mark.level for mark in outline.marks})[:_DEEPEST]:
        cutting = cut(outline, level)
        fewest = len(cuttings[-1].sections) if cuttings else 1
        if len(cutting.sections) > fewest:
            cuttings.append(cutting)
    default = _default(cuttings)
    result: list[tuple[Level, Cutting]] = []
    for depth, cutting in enumerate(cuttings, 1):
        outer_noun = result[-1][0].noun if result else ""
        noun = noun_of(_innermost(cutting)) or _plain_noun(cutting, outer_noun)
        result.append((Level(depth, len(cutting.sections), noun, cutting is default), cutting))
    return result


def _plain_noun(cutting: Cutting, outer_noun: str) -> str:
    """A name for parts that do not say what they are."""
    if not outer_noun:
        return "part"
    is_in_books = any(mark.noun in CONTAINERS for mark in cutting.sections[len(cutting.sections) // 2].around[-1:])
    return "chapter" if is_in_books and _innermost(cutting)[0].numbering else "section"


def _default(cuttings: list[Cutting]) -> Cutting | None:
    if not cuttings:
        return None
    chosen = cuttings[-1]
    for upper, lower in pairwise(cuttings):
        if not _is_doubtful(upper) and not _only_gathers(upper, lower):
            chosen = upper
            break
    return None if _is_doubtful(chosen) else chosen


def _is_doubtful(cutting: Cutting) -> bool:
    """Whether the headings leave most of the text undivided, as those of an essay's notes and appendices do."""
    total = _length(cutting.sections)
    if total < _SHORT_TEXT:
        return False
    longest = max(cutting.sections, key=lambda section: len(section.text))
    if longest.mark is None:
        return len(longest.text) > 0.6 * total
    if longest.mark.numbering and longest.mark.noun:
        return False
    others = [section for section in cutting.sections if section is not longest]
    works = [section for section in others if section.mark and not section.mark.is_named]
    return len(longest.text) > 0.6 * total and _length(works) < 0.05 * total


def _only_gathers(upper: Cutting, lower: Cutting) -> bool:
    """Whether the parts of `upper` are books or groups, whose works or chapters are the parts of `lower`."""
    marks = _innermost(lower)
    divisions = [section for section in lower.sections if section.mark and section.mark.level == marks[0].level]
    holders = {section.around[-1] for section in divisions if section.around}
    divided = [section for section in upper.sections if section.mark in holders]
    main = [section for section in upper.sections if section.mark and not section.mark.is_named]
    heading_length = sum(mark.end - mark.start for mark in marks)
    divided_share = (_length(divisions) + heading_length) / max(1, _length(main))

    if divided and all(section.mark and section.mark.is_named for section in divided):
        return False  # Only a preface or an appendix has divisions.
    # What the parts are called decides, where they are called anything.
    upper_noun, lower_noun = _main_noun(divided), noun_of(marks)
    is_group_of_works = upper_noun == "chapter" and lower_noun in ("poem", "story", "essay")
    if upper_noun in CONTAINERS or is_group_of_works:
        return divided_share >= 0.5
    if upper_noun in WORKS or divided_share < 0.6:
        return False
    if lower_noun in WORKS and divided_share > 0.8:
        return True

    if len(divided) > 1 and all(section.mark and _DECIMAL.match(section.mark.label) for section in divided):
        return False
    # One long work with a few short ones beside it is cut into its own parts.
    longest = max((len(section.text) for section in divided), default=_length(main))
    if len(divided) < 3 and 2 * longest > _length(main):
        return True
    # The sections of stories and the stanzas of poems are counted afresh in each.
    if 2 * sum(map(_is_only_numbered, divisions)) > len(divisions):
        return not restarts(marks)
    # A group of titled parts has no text of its own, and more than one part.
    with_own_text = sum(section.mark in holders for section in lower.sections)
    return 2 * with_own_text < len(holders) and len(lower.sections) >= 1.5 * len(upper.sections)


def _main_noun(sections: list[Section]) -> str:
    """What the parts that hold most of the text are called."""
    lengths: Counter[str] = Counter()
    for section in sections:
        if section.mark:
            lengths[section.mark.noun] += len(section.text)
    return max(lengths, key=lengths.__getitem__, default="")


def _is_only_numbered(section: Section) -> bool:
    """Whether the section has a number, and no title beside it or under it."""
    mark = section.mark
    if not mark or not mark.numbering or mark.label.rstrip(".") != mark.numbering.label:
        return False
    paragraphs = BLANK_LINES.split(section.text[:300].strip())
    has_title = len(paragraphs) > 1 and len(paragraphs[0]) < 60 and paragraphs[0][-1].isalnum()
    return not has_title


def _innermost(cutting: Cutting) -> list[Mark]:
    marks = [section.mark for section in cutting.sections if section.mark]
    level = max(mark.level for mark in marks)
    return [mark for mark in marks if mark.level == level]


def _length(sections: list[Section]) -> int:
    return sum(len(section.text) for section in sections)
