"""A heading while the outline is being worked out."""

from dataclasses import dataclass

from simcore.loading.outline.lines import key_of
from simcore.loading.outline.numbering import Numbering
from simcore.loading.outline.vocabulary import AUTHOR, NAMED_PART


@dataclass(slots=True, eq=False)
class Mark:
    """`text[start:end]` is a heading, whose part has the id `label`."""

    start: int
    end: int
    label: str
    numbering: Numbering | None = None
    noun: str = ""  # "chapter", if the heading or the format says so.
    markup: int = 0  # The level that the format gives it, or 0 for a typed heading.
    above: int = 0  # Blank lines above a typed heading.
    level: int = 1  # Its level in the outline.

    @property
    def value(self) -> int | None:
        """The heading's number."""
        return self.numbering.value if self.numbering else None

    @property
    def is_named(self) -> bool:
        """Whether it heads a preface, an epilogue or the like."""
        return not self.numbering and NAMED_PART.fullmatch(key_of(self.label)) is not None

    def join(self, subtitle: "Mark") -> None:
        """Take in the heading that comes straight after this one. A byline is no part of an id."""
        self.end = subtitle.end
        if not AUTHOR.fullmatch(subtitle.label):
            self.label = f"{self.label.rstrip('.,:')}. {subtitle.label}"


def in_order(marks: list[Mark]) -> list[Mark]:
    """The marks as they come in the text."""
    return sorted(marks, key=lambda mark: mark.start)
