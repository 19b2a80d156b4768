"""From elements to prose: what HTML, XML and DOCX have in common."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import webencodings  # type: ignore[import-untyped, unused-ignore]
from lxml import etree

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.attributes import check_attributes
from simcore.loading.decoding import clean, decode
from simcore.loading.notes import FILE, Note, described
from simcore.loading.prose import Aside, Heading, Prose
from simcore.loading.readers.note_marks import without_note_marks

Element: TypeAlias = etree._Element
# Writes one element. It yields each child that is to be written, at the point where it belongs.
Visit = Callable[[Element], Iterator[Element]]

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
_RANK = {"": 0, SPACE: 1, LINE: 2, PARAGRAPH: 3}
_DECLARATION = re.compile(rb"""(?i)<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s*=\s*["']?([\w:.-]+)""")
_LONGEST_HEAD = 2**16  # Bytes in which a declaration is looked for.
_LONGEST_HEADING = 300
_SPACES = re.compile(r"[ \t\r\n]+")


class Writer:
    """Collects text. Of the gaps asked for between two pieces, the widest is written."""

    def __init__(self) -> None:
        self.headings: list[Heading] = []
        self.asides: list[Aside] = []
        self.size = 0
        self._pieces: list[str] = []
        self._gap = ""
        self._in_heading = False

    def gap(self, gap: str) -> None:
        """Ask for a space, a new line or a new paragraph before the next piece."""
        if _RANK[gap] > _RANK[self._gap]:
            self._gap = gap

    def line_break(self) -> None:
        """Two of these in a row end a paragraph."""
        self.gap(PARAGRAPH if self._gap == LINE else LINE)

    def verbatim(self, text: str | None) -> None:
        """Write text with its line ends and indents."""
        if not text:
            return
        gap = self._gap if self.size else ""
        if gap and self._pieces[-1].endswith(LINE):
            gap = gap.removeprefix(LINE)
        self._pieces.append(gap + without_note_marks(clean(text)))
        self.size += len(self._pieces[-1])
        self._gap = ""

    def write(self, text: str | None) -> None:
        """Write text whose line ends and indents are only the layout of its source."""
        if not text:
            return
        text = _SPACES.sub(SPACE, text)
        if text.startswith(SPACE):
            self.gap(SPACE)
        self.verbatim(text.strip(SPACE))
        if text.endswith(SPACE):
            self.gap(SPACE)

    def rejoin(self) -> None:
        """What comes next is the rest of the last word, which a line end broke. Its hyphen is removed."""
        self._gap = ""
        if self._pieces and self._pieces[-1].endswith(("-", "\xad", "¬", "‐", "⸗")):
            self._pieces[-1] = self._pieces[-1][:-1]
            self.size -= 1

    def last_word(self) -> str:
        """The end of the word that the next piece would continue, or "" after a gap."""
        if self._gap or not self._pieces:
            return ""
        return re.split(r"\s", self._pieces[-1][-20:])[-1]

    def pieces_written(self) -> int:
        """A bookmark for `text_since`."""
        return len(self._pieces)

    def text_since(self, bookmark: int) -> str:
        """What was written after `pieces_written` gave this bookmark."""
        return "".join(self._pieces[bookmark:]).strip()

    def contents(self, element: Element) -> Iterator[Element]:
        """Write the element's own text, and yield each child where it belongs."""
        self.write(element.text)
        for child in element:
            yield child
            self.write(child.tail)

    @contextmanager
    def heading(self, level: int | None, noun: str = "") -> Iterator[None]:
        """What the block writes is a heading, unless `level` is None."""
        if level is None or self._in_heading:
            yield
            return
        start = self.size
        bookmark = self.pieces_written()
        self._in_heading = True
        yield
        self._in_heading = False
        label = self.text_since(bookmark)
        # Anything longer is body text in a heading's style, or follows a tag that was never closed.
        if 0 < len(label) <= _LONGEST_HEADING:
            self.headings.append(Heading(start, self.size, level, label, noun))

    @contextmanager
    def aside(self, what: str | None) -> Iterator[None]:
        """What the block writes is front or back matter with this name, unless `what` is None."""
        start = self.size
        yield
        if what and self.size > start:
            self.asides.append(Aside(start, self.size, what))

    def walk(self, root: Element, visit: Visit) -> Prose:
        """Write a tree, however deep, by visiting its elements."""
        stack = [visit(root)]
        while stack:
            child = next(stack[-1], None)
            if child is None:
                stack.pop()
            elif isinstance(child.tag, str):  # Not a comment.
                stack.append(visit(child))
        return self.prose()

    def prose(self) -> Prose:
        """All that has been written."""
        return Prose("".join(self._pieces), self.headings, self.asides)


class Omissions:
    """Collects what a reader leaves out, to report each kind once with its size and first words."""

    def __init__(self) -> None:
        self._texts: dict[str, list[str]] = defaultdict(list)

    def add(self, what: str, text: str) -> None:
        """`what` completes "Left out …", as "the hidden text" does."""
        if text.strip():
            self._texts[what].append(" ".join(text.split()))

    def report(self, note: Note) -> None:
        """One sentence for each kind."""
        for what, texts in self._texts.items():
            note(f"Left out {what} of {FILE} ({described(' '.join(texts))}).")


def tag(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def decode_markup(data: bytes, encoding: str | None, note: Note) -> str:
    """The text of an HTML or XML file. Unless an encoding is given, the one that the file declares is used."""
    return decode(data, encoding or _declared_encoding(data), note)


def _declared_encoding(data: bytes) -> str | None:
    """Labels mean what they mean to a browser, for which iso-8859-1 is Windows-1252."""
    declaration = _DECLARATION.search(data, 0, _LONGEST_HEAD)
    declared = declaration and webencodings.lookup(declaration[1].decode())
    # Editors save a file in another encoding and leave its declaration, so the bytes must bear it out.
    if not declared or declared.name.startswith("utf-16") or not _is_valid(data, declared.codec_info.name):
        return None
    if not data.isascii() and _is_valid(data, "utf-8"):
        return "utf-8"
    return str(declared.codec_info.name)


def _is_valid(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """Entities defined in the file itself are expanded. No other file or address is ever opened."""
    limits.check(data.count(b"<"), "tags")
    check_attributes(data)
    parser = etree.XMLParser(encoding=encoding, resolve_entities="internal", no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        raise SimcoreError(
            f"not well-formed XML, or it needs entities from elsewhere ({error.msg}). Correct that line."
        ) from error
