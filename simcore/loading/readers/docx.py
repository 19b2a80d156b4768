"""DOCX. It is read from its XML, since python-docx omits footnotes, text boxes and tracked insertions."""

import posixpath
import re
from email import message_from_bytes, policy
from urllib.parse import unquote

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.archives import Budget, damaged, open_zip, unpack
from simcore.loading.decoding import decode
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.docx_styles import Styles, attribute
from simcore.loading.readers.html import read_html
from simcore.loading.readers.markup import Element, parse_xml, tag
from simcore.loading.readers.paragraphs import (
    CHANGES_ACCEPTED,
    FOOTNOTES_MOVED,
    PROMPTS_LEFT_OUT,
    Look,
    Paragraph,
    Run,
    left_out,
    paragraphs_of,
    prose_of,
)
from simcore.loading.readers.rtf import read_rtf

_KIND = "a DOCX file"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-", "br": "\n", "cr": "\n"}
_MARGINS = {"header": "page headers", "footer": "page footers", "comments": "comments"}
# Formatting, the reading above a ruby's base, and the fallback that repeats the text box before it.
_NOT_TEXT = {"pPr", "rPr", "sdtPr", "rt", "Fallback"}
_MOST_NESTED = 3
_LONGEST_PROMPT = 500


def read_docx(data: bytes, budget: Budget, note: Note) -> Prose:
    """The text of a Word document, with its footnotes, text boxes and embedded parts."""
    try:
        return prose_of(_Document(data, budget, note, depth=0).paragraphs(), note)
    except RecursionError:
        raise SimcoreError("its footnotes or tables are nested too deeply. Save it as PDF or text.") from None


class _Package:
    """The zip, whose parts refer to each other by id."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        self._archive = open_zip(data, budget, _KIND)
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._archive.infolist()}
        xml_size = sum(entry.file_size for name, entry in self._entries.items() if name.endswith((".xml", ".rels")))
        limits.check(xml_size, "bytes", "It unpacks to that much; divide it.")

    def names(self) -> list[str]:
        return list(self._entries)

    def read(self, name: str) -> bytes:
        """A part that is missing is empty."""
        if name not in self._entries:
            return b""
        return unpack(self._archive, self._entries[name])

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name) or b"<none/>")

    def links(self, name: str) -> list[tuple[str, str, str]]:
        """The id, kind and name of each part that this one refers to."""
        folder, file = posixpath.split(name)
        links = []
        for link in self.xml(posixpath.join(folder, "_rels", f"{file}.rels")).findall("*"):
            target = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))
            kind = link.get("Type", "").rpartition("/")[2]
            links.append((link.get("Id", ""), kind, target.lstrip("/").lower()))
        return links


class _Document:
    """Collects paragraphs. A footnote or text box comes after the paragraph that holds it."""

    def __init__(self, data: bytes, budget: Budget, note: Note, depth: int) -> None:
        self._budget = budget
        self._note = note
        self._depth = depth
        self._package = _Package(data, budget)
        with damaged(_KIND):
            main = next(name for _, kind, name in self._package.links("") if kind == "officeDocument")
            self._body = self._package.xml(main).findall("{*}body")[0]

        links = self._package.links(main)
        self._unread_parts = {link_id: name for link_id, _, name in links}
        names_by_kind = {kind: name for _, kind, name in links}

        def part(kind: str) -> Element:
            return self._package.xml(names_by_kind.get(kind, f"word/{kind}.xml"))

        self._styles = Styles(part("styles"))
        self._footnotes = {}
        for footnote in part("footnotes").findall("*") + part("endnotes").findall("*"):
            self._footnotes[f"{tag(footnote)}Reference", attribute(footnote, "id")] = footnote
        self._paragraphs: list[Paragraph] = []
        self._unfinished: Paragraph | None = None

    def paragraphs(self) -> list[Paragraph]:
        for name in self._package.names():
            margin = re.fullmatch(r"word/(header|footer|comments)\d*\.xml", name)
            if margin and b"</w:t>" in self._package.read(name):
                self._note(left_out(_MARGINS[margin[1]]))
        self._read_children(self._body, Paragraph(), "", Look.PLAIN)
        return self._paragraphs

    def _read_children(self, parent: Element, paragraph: Paragraph, style: str, look: Look) -> None:
        """`paragraph` and its `style`, and the `look` of the run, are those around `parent`."""
        for element in parent.iterchildren("*"):
            name = tag(element)
            if name == "t":
                paragraph.runs.append(Run(element.text or "", look))
            elif name == "r":
                self._read_children(element, paragraph, style, self._styles.look(element, style))
            elif name == "p":
                self._read_paragraph(element)
            elif name in _CHARACTERS:
                paragraph.runs.append(Run(_CHARACTERS[name], look))
            elif name in ("del", "moveFrom"):
                self._note(CHANGES_ACCEPTED)
            elif name == "sdt" and _is_prompt(element):
                self._note(PROMPTS_LEFT_OUT)
            elif name in ("footnoteReference", "endnoteReference"):
                self._read_footnote(element)
            elif name == "altChunk":
                self._read_embedded(self._linked_part(element, "id"))
            elif name == "relIds":
                self._read_diagram(self._linked_part(element, "dm"))
            elif name == "OLEObject" and element.get("ProgID", "").startswith("Word.Document"):
                self._read_embedded(self._linked_part(element, "id"))
            elif name not in _NOT_TEXT:
                self._read_children(element, paragraph, style, look)

    def _read_paragraph(self, element: Element) -> None:
        style = attribute(element.find("{*}pPr/{*}pStyle"), "val")
        paragraph = self._unfinished
        self._unfinished = None
        if paragraph is None:
            paragraph = Paragraph()
            self._paragraphs.append(paragraph)
        paragraph.level = self._styles.level(element, style)
        self._read_children(element, paragraph, style, Look.PLAIN)

        # Word keeps a large initial letter as a paragraph of its own.
        is_initial = attribute(element.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
        is_end_deleted = element.find("{*}pPr/{*}rPr/{*}del") is not None
        if is_initial or is_end_deleted:
            self._unfinished = paragraph

    def _read_footnote(self, reference: Element) -> None:
        footnote = self._footnotes.pop((tag(reference), attribute(reference, "id")), None)
        if footnote is not None:
            self._note(FOOTNOTES_MOVED)
            self._read_children(footnote, Paragraph(), "", Look.PLAIN)

    def _linked_part(self, element: Element, key: str) -> str:
        """The name of the part that an attribute refers to. Each is given once, however often it is referred to."""
        for name, link_id in element.items():
            if name.endswith("}" + key):
                return self._unread_parts.pop(link_id, "")
        return ""

    def _read_diagram(self, name: str) -> None:
        """SmartArt keeps its words in a part of its own."""
        for element in self._package.xml(name).iter("{*}p"):
            self._paragraphs.append(Paragraph([Run(text.text or "") for text in element.iter("{*}t")]))

    def _read_embedded(self, name: str) -> None:
        """Programs that write Word files often put the whole text in as a web page, or as another document."""
        if not name:
            return
        try:
            self._paragraphs += self._embedded_paragraphs(name)
        except SimcoreError as error:
            self._note(f"Left out {posixpath.basename(name)}, which is embedded in {FILE}: {error}")

    def _embedded_paragraphs(self, name: str) -> list[Paragraph]:
        data = self._package.read(name)
        if not data:
            raise SimcoreError("it is missing or empty.")
        if data.startswith(b"PK"):
            if self._depth == _MOST_NESTED:
                raise SimcoreError(f"documents are read no more than {_MOST_NESTED} deep.")
            return _Document(data, self._budget, self._note, self._depth + 1).paragraphs()
        if data.startswith(b"{\\rtf"):
            return paragraphs_of(read_rtf(data, self._note))
        if name.endswith((".mht", ".mhtml")):
            return paragraphs_of(_read_web_archive(data))
        if name.endswith((".html", ".htm", ".xhtml")) or data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            return paragraphs_of(read_html(data, None, _unsaid))
        if name.endswith(".txt"):
            return paragraphs_of(Prose(decode(data, None, _unsaid)))
        raise SimcoreError("not a format that can be read.")


def _is_prompt(field: Element) -> bool:
    """A program that fills in a field may leave it marked as unfilled, so a long text is taken for an answer."""
    if field.find("{*}sdtPr/{*}showingPlcHdr") is None:
        return False
    length = sum(len(text.text or "") for text in field.iter("{*}t"))
    return length <= _LONGEST_PROMPT


def _read_web_archive(data: bytes) -> Prose:
    with damaged("a web archive"):
        parts = message_from_bytes(data, policy=policy.default).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
        html = page.get_payload(decode=True)
        assert isinstance(html, bytes)
        return read_html(html, page.get_content_charset(), _unsaid)


def _unsaid(said: object) -> None:
    """The encoding and tags of an embedded part are not those of the file."""
