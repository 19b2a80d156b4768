"""Running text, as every reader of documents hands it on."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Heading(NamedTuple):
    """`text[start:end]` is the heading as printed and `label` its id. Level 1 is the outermost."""

    start: int
    end: int
    level: int
    label: str
    noun: str = ""  # What the format calls the part, such as "chapter" or "poem".


class Aside(NamedTuple):
    """`text[start:end]` surrounds the work and is in none of its parts. `what` names it, as "the contents"."""

    start: int
    end: int
    what: str


@dataclass
class Prose:
    """Running text, with the headings and the front and back matter that its format marks."""

    text: str
    headings: list[Heading] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    paged: bool = False  # Laid out as pages, so no blank line need set off a heading.

    def excerpt(self, start: int, end: int) -> "Prose":
        """`text[start:end]`, with the headings and asides that lie in it.

        A heading at 12 to 20 is at 2 to 10 in `excerpt(10, 50)`, and an aside at 40 to 60 is at 30 to 40.
        """
        headings = [
            heading._replace(start=max(heading.start, start) - start, end=heading.end - start)
            for heading in self.headings
            if (start <= heading.start or start < heading.end) and heading.end <= end
        ]
        asides = [
            Aside(max(aside.start, start) - start, min(aside.end, end) - start, aside.what)
            for aside in self.asides
            if start < aside.end and aside.start < end
        ]
        return Prose(self.text[start:end], headings, asides, self.paged)
