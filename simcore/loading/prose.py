"""Running text, as every reader of documents hands it on."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Heading(NamedTuple):
    """`text[start:end]` is the heading as printed and `label` its id. Level 1 is the outermost."""

    start: int
    end: int
    level: int
    label: str


@dataclass
class Prose:
    """Running text, with the headings that its format marks."""

    text: str
    headings: list[Heading] = field(default_factory=list)
    back_matter: int | None = None
    paged: bool = False  # A number alone on a line is then a page number.
