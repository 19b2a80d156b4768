"""From elements to prose: what HTML, XML and DOCX have in common."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from lxml import etree

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import clean, decode
from simcore.loading.notes import Note
from simcore.loading.prose import Heading, Prose

Element: TypeAlias = etree._Element
# Writes one element. It yields each child that is to be written, at the point where it belongs.
Visit = Callable[[Element], Iterator[Element]]

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
_RANK = {"": 0, SPACE: 1, LINE: 2, PARAGRAPH: 3}
_DECLARATION = re.compile(rb"""(?i)(?:charset|encoding)=["']?((?:utf-8|iso-8859-[1-9]|windows-125[0-8])\b)""")
_SPACES = re.compile(r"[ \t\r\n]+")


class Writer:
    """Collects text. Of the gaps asked for between two pieces, the widest is written."""

    def __init__(self) -> None:
        self.headings: list[Heading] = []
        self.size = 0
        self._pieces: list[str] = []
        self._gap = ""
        self._in_heading = False

    def gap(self, gap: str) -> None:
        if _RANK[gap] > _RANK[self._gap]:
            self._gap = gap

    def line_break(self) -> None:
        """Two of these in a row end a paragraph."""
        self.gap(PARAGRAPH if self._gap == LINE else LINE)

    def verbatim(self, text: str | None) -> None:
        if text:
            gap = self._gap.removeprefix(LINE * self._pieces[-1].endswith(LINE)) if self.size else ""
            self._pieces.append(gap + clean(text))
            self.size += len(self._pieces[-1])
            self._gap = ""

    def write(self, text: str | None) -> None:
        """Write text whose line ends and indents are only the layout of its source."""
        if text:
            text = _SPACES.sub(SPACE, text)
            self.gap(SPACE if text[0] == SPACE else "")
            self.verbatim(text.strip(SPACE))
            self.gap(SPACE if text[-1] == SPACE else "")

    def contents(self, element: Element) -> Iterator[Element]:
        self.write(element.text)
        for child in element:
            yield child
            self.write(child.tail)

    @contextmanager
    def heading(self, level: int | None) -> Iterator[None]:
        """What the block writes is a heading, unless `level` is None."""
        if level is None or self._in_heading:
            yield
            return
        start, first, self._in_heading = self.size, len(self._pieces), True
        yield
        self._in_heading = False
        label = "".join(self._pieces[first:]).strip()
        # Anything longer is body text in a heading's style, or follows a tag that was never closed.
        if 0 < len(label) <= 300:
            self.headings.append(Heading(start, self.size, level, label))

    def walk(self, root: Element, visit: Visit) -> Prose:
        stack = [visit(root)]
        while stack:
            child = next(stack[-1], None)
            if child is None:
                stack.pop()
            elif isinstance(child.tag, str):  # Not a comment.
                stack.append(visit(child))
        return self.prose()

    def prose(self) -> Prose:
        return Prose("".join(self._pieces), self.headings)


def tag(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def decode_markup(data: bytes, encoding: str | None, note: Note) -> str:
    """The text of an HTML or XML file, in the encoding that it declares unless one is given."""
    declaration = _DECLARATION.search(data[:1024])
    if declaration and not encoding:
        encoding = declaration[1].decode()
    return decode(data, encoding, note)


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """Entities defined in the file itself are expanded. No other file or address is ever opened."""
    limits.check(data.count(b"<"), "tags")
    parser = etree.XMLParser(encoding=encoding, resolve_entities="internal", no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SimcoreError(
            f"not well-formed XML, or it needs entities from elsewhere ({error.msg}). Correct that line."
        ) from error
