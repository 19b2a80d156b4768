"""EPUB: the pages in their reading order, with the book's own table of contents as their headings."""

import posixpath
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.archives import Budget, damaged, entry_names, open_zip, unpack
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Aside, Heading, Prose
from simcore.loading.readers.html import CUT_SHORT, PageWriter
from simcore.loading.readers.html_tree import Node, parse_html
from simcore.loading.readers.markup import Element, Omissions, decode_markup, parse_xml
from simcore.phrases import listed

_KIND = "an EPUB file"
_UNLISTED = 100  # Added to the level of a heading that the contents do not list.
_LONGEST_TITLE_PAGE = 2000  # Characters.
_GUIDE = {"toc": "the contents", "cover": "the front matter", "title-page": "the front matter"}
_GUIDE |= {"copyright-page": "the publisher's pages"}


class _Entry(NamedTuple):
    """A line of the contents."""

    level: int
    label: str
    path: str
    anchor: str


def read_epub(data: bytes, budget: Budget, note: Note) -> Prose:
    """The text of the book. One that is locked against copying is refused."""
    with damaged(_KIND):
        book = _Book(open_zip(data, budget, _KIND))
        paths = book.page_paths()
        entries = book.contents()
        guide = book.guide()
        if book.locked_paths() & set(paths):
            raise SimcoreError("locked against copying (DRM). Use a copy that is not locked.")
    note(f"Read {FILE} as EPUB, without its tags, styles and images.")
    missing = [path for path in paths if path not in book.files]
    if missing:
        note(f"Some pages of {FILE} are missing from it: {listed(missing)}.")
    paths = [path for path in paths if path in book.files]
    limits.check(sum(book.files[path].file_size for path in paths), "bytes", "It unpacks to that much; divide it.")

    omissions = Omissions()
    writer = PageWriter(omissions)
    places: dict[tuple[str, str], int] = {}
    tags = 0
    for path in paths:
        html = book.text(path)
        tags += html.count("<")
        limits.check(tags, "tags")
        start = places[path, ""] = writer.size
        page = parse_html(html)
        if page.is_cut_short:
            note(CUT_SHORT)
        writer.add(page)
        places |= {(path, anchor): place for anchor, place in writer.anchors.items() if anchor}
        # A long page that the guide calls the title page goes on to the first chapter.
        if path in guide and len(paths) > 2 and writer.size - start < _LONGEST_TITLE_PAGE:
            writer.asides.append(Aside(start, writer.size, guide[path]))
    omissions.report(note)
    prose = writer.prose()
    prose.headings = _headings(prose, entries, places)
    return prose


def _headings(prose: Prose, entries: list[_Entry], places: dict[tuple[str, str], int]) -> list[Heading]:
    """A heading for each entry of the contents, and below those the pages' other headings."""
    entries = [entry for entry in entries if (entry.path, entry.anchor) in places and entry.label]
    if len(entries) < 2:
        return prose.headings
    printed = prose.headings
    starts = [heading.start for heading in printed]
    entries.sort(key=lambda entry: places[entry.path, entry.anchor])
    entry_starts = [places[entry.path, entry.anchor] for entry in entries]
    ends = [*entry_starts[1:], len(prose.text)]
    headings = []
    used = set()
    for entry, start, end in zip(entries, entry_starts, ends, strict=True):
        heading = Heading(start, start, entry.level, entry.label)
        nearest = bisect_left(starts, start)
        if nearest < len(printed):
            own = printed[nearest]
            if own.end <= end and not prose.text[start : own.start].strip():
                heading = own._replace(level=entry.level, label=entry.label)
                used.add(own)
        headings.append(heading)
    for heading in printed:
        has_entry_inside = bisect_left(entry_starts, heading.end) > bisect_left(entry_starts, heading.start + 1)
        if heading not in used and not has_entry_inside:
            headings.append(heading._replace(level=heading.level + _UNLISTED))
    return sorted(headings, key=lambda heading: (heading.start, heading.end))


class _Book:
    """The files of an EPUB, and what its package document says of them."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.files = dict(zip(entry_names(archive.infolist()), archive.infolist(), strict=True))
        container = self._xml("META-INF/container.xml")
        self.package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        self.package = self._xml(self.package_path)
        self.items = {item.get("id"): item for item in self.package.iterfind(".//{*}item")}

    def text(self, path: str) -> str:
        return decode_markup(unpack(self.archive, self.files[path]) or b" ", None, lambda _: None)

    def page_paths(self) -> list[str]:
        references = [reference.get("idref") for reference in self.package.iterfind(".//{*}itemref")]
        items = [self.items[reference] for reference in references if reference in self.items]
        pages = [item for item in items if "ml" in item.get("media-type", "html")]  # XHTML, HTML and SVG.
        return list(dict.fromkeys(map(self._path, pages)))

    def locked_paths(self) -> set[str]:
        if "META-INF/encryption.xml" not in self.files:
            return set()
        references = self._xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        return {unquote(reference.get("URI", "")) for reference in references}

    def guide(self) -> dict[str, str]:
        """What EPUB 2 calls the pages around the work."""
        references = self.package.iterfind(".//{*}guide/{*}reference")
        return {self._path(page): _GUIDE[page.get("type", "")] for page in references if page.get("type") in _GUIDE}

    def contents(self) -> list[_Entry]:
        """From the navigation page of EPUB 3, or else the NCX file of EPUB 2."""
        present = [item for item in self.items.values() if self._path(item) in self.files]
        navigation = [self._path(item) for item in present if "nav" in item.get("properties", "").split()]
        for path in navigation[:1]:  # The format allows one.
            for node in parse_html(self.text(path)).root.elements():
                if node.name == "nav" and "toc" in node.tokens("epub:type"):
                    return list(_listed_entries(node, path, 0))
        for item in present:
            if item.get("media-type") == "application/x-dtbncx+xml":
                return list(_ncx_entries(self._xml(self._path(item)), self._path(item)))
        return []

    def _xml(self, path: str) -> Element:
        return parse_xml(unpack(self.archive, self.files[path]).lstrip())

    def _path(self, item: Element) -> str:
        return _resolved(item.get("href", ""), self.package_path)[0]


def _listed_entries(node: Node, path: str, level: int) -> Iterator[_Entry]:
    for child in node.children:
        if isinstance(child, Node) and child.name == "a":
            yield _Entry(level, child.text("").strip(), *_resolved(child.attributes.get("href", ""), path))
        elif isinstance(child, Node):
            yield from _listed_entries(child, path, level + (child.name == "li"))


def _ncx_entries(ncx: Element, path: str) -> Iterator[_Entry]:
    for point in ncx.iterfind(".//{*}navPoint"):
        level = 1 + len(list(point.iterancestors("{*}navPoint")))
        label = point.findtext("{*}navLabel/{*}text", "").strip()
        for content in point.findall("{*}content")[:1]:
            yield _Entry(level, label, *_resolved(content.get("src", ""), path))


def _resolved(address: str, source: str) -> tuple[str, str]:
    """The file and anchor that a link in the file `source` leads to."""
    file, _, anchor = address.partition("#")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(file))) if file else source
    return path, unquote(anchor)
