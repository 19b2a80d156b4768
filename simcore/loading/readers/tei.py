"""TEI, whose divisions count as headings, and other XML."""

import re
from collections.abc import Iterator

from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.outline.vocabulary import NOUNS, WORKS
from simcore.loading.prose import Aside, Heading, Prose
from simcore.loading.readers.html import read_html
from simcore.loading.readers.hyphens import Hyphenation
from simcore.loading.readers.markup import LINE, PARAGRAPH, SPACE, Element, Writer, decode_markup, parse_xml, tag
from simcore.loading.readers.note_marks import is_note_mark
from simcore.phrases import listed

_INCLUDE = "{http://www.w3.org/2001/XInclude}include"
_DIVISIONS = {"div", "TEI", *(f"div{level}" for level in range(8))}
_GAPS = {
    **dict.fromkeys(("p", "ab", "lg", "sp", "head", "list", "table", "text", *_DIVISIONS), PARAGRAPH),
    **dict.fromkeys(("front", "body", "back", "titlePage", "opener", "closer", "trailer"), PARAGRAPH),
    **dict.fromkeys(("l", "lb", "item", "row", "speaker", "stage", "byline", "dateline", "line", "u"), LINE),
    **dict.fromkeys(("salute", "signed", "titlePart", "docAuthor", "docImprint", "castItem"), LINE),
    **dict.fromkeys(("cell", "note", "label", "s", "w"), SPACE),
}
_EDITORIAL = {
    "teiHeader": "the TEI header",
    "standOff": "the editor's lists of people, places and events",
    **dict.fromkeys(("listPerson", "listPlace", "listWit", "index"), "the editor's lists and index terms"),
    "facsimile": "descriptions of page images",
    "binaryObject": "image data",
    "fw": "running heads and catchwords",
    "gap": "descriptions of gaps",
    **dict.fromkeys(("figDesc", "desc"), "descriptions of figures"),
    "del": "deleted words",
    "rdg": "variant readings",
    "witDetail": "variant readings",
}
_BROKEN_WORD = re.compile(r"[^\W\d_][-¬⸗]\Z")
# Types of division in the front or back matter that are the author's prose.
_AUTHORS_MATTER = {"liminal", "preface", "foreword", "introduction", "prologue", "epilogue", "afterword", "appendix"}
_AUTHORS_MATTER |= {"chapter", "poem", "letter"}


def read_xml(data: bytes, encoding: str | None, note: Note) -> Prose:
    """TEI and XHTML by their own rules, and all the text of any other XML."""
    root = parse_xml(decode_markup(data, encoding, note).lstrip().encode(), "utf-8")
    included = [quoted(element.get("href", "")) for element in root.iter(_INCLUDE)]
    if included:
        note(f"Did not read the files that {FILE} includes: {listed(included)}. Load them too.")
    if tag(root) in ("TEI", "TEI.2", "teiCorpus"):
        return _Tei(root, note).read()
    if tag(root) == "html":
        return read_html(data, encoding, note)
    note(f"Left out the tags and attributes of {FILE}.")
    writer = Writer()

    def visit(element: Element) -> Iterator[Element]:
        # Elements amid text are inline. Others are fields, and those just under the root are records.
        own_texts = [element.text, *(child.tail for child in element)]
        gap = PARAGRAPH if element is root else LINE
        if any(text and text.strip() for text in own_texts):
            gap = ""
        for child in writer.contents(element):
            if not child.text and len(child) == 0:
                writer.gap(SPACE)
            writer.gap(gap)
            yield child
            writer.gap(gap)

    return writer.walk(root, visit)


class _Tei:
    def __init__(self, root: Element, note: Note) -> None:
        self.root = root
        self.note = note
        self.remarks: dict[str, None] = {}
        self.writer = Writer()
        self.hyphenation = Hyphenation("\n".join(map(str, root.itertext())))
        self.level = 0
        self.is_aside = False
        self.is_in_head = False
        self.head_notes: list[Element] = []

    def read(self) -> Prose:
        prose = self.writer.walk(self.root, self.visit)
        for remark in self.remarks:
            self.note(remark)
        return prose

    def visit(self, element: Element) -> Iterator[Element]:
        name = tag(element)
        if name in _EDITORIAL:
            self.remarks[f"Left out {_EDITORIAL[name]} in {FILE}."] = None
        elif name == "note" and element.get("type", "").startswith("editor"):
            self.remarks[f"Left out the editor's notes in {FILE}."] = None
        elif self.is_note_mark(element):
            self.remarks[f"Left out the footnote marks in {FILE}."] = None
        elif name == "note" and self.is_in_head:
            self.head_notes.append(element)
        elif name == "choice":
            self.remarks[f"Took the correction, or else the first reading, of each choice in {FILE}."] = None
            yield from (element.findall("{*}corr") or element.findall("*"))[:1]
        elif name == "app":
            yield from self.reading(element)
        elif element.get("break") == "no" or element.get("ref") == "char:EOLhyphen":
            self.writer.rejoin()
            element.tail = (element.tail or "").lstrip()
        elif name == "lb" and _BROKEN_WORD.search(self.writer.last_word()) and (element.tail or "").strip():
            self.mend_word(element)
        else:
            self.writer.gap(_GAPS.get(name, ""))
            yield from self.contents(element, name)
            self.writer.gap(_GAPS.get(name, ""))

    def is_note_mark(self, element: Element) -> bool:
        text = element.text or ""
        if len(element) > 0:
            return False
        if tag(element) == "ref" and element.get("target", "").startswith("#") and self.writer.last_word():
            return is_note_mark(text, before="")
        is_raised = "sup" in element.get("rend", "") + element.get("rendition", "")
        return is_raised and is_note_mark(text, self.writer.last_word())

    def mend_word(self, line_break: Element) -> None:
        """A word goes on after a hyphen at the end of a line. The hyphen stays if it is the author's."""
        line_break.tail = (line_break.tail or "").lstrip()
        first_half = self.writer.last_word()[:-1]
        mended = self.hyphenation.mend(f"{first_half}-\n{line_break.tail[:40]}")
        if mended.startswith(f"{first_half}-\n"):
            self.writer.gap(LINE)
        elif not mended.startswith(f"{first_half}-"):
            self.writer.rejoin()

    def contents(self, element: Element, name: str) -> Iterator[Element]:
        if name in ("front", "back") and not self.is_aside:
            return self.matter(element, f"the {name} matter")
        if name in _DIVISIONS and element is not self.root and not self.is_aside:
            return self.division(element)
        if name == "lg" and not self.is_aside and (element.find("{*}head") is not None or _noun(element) in WORKS):
            return self.division(element)
        return self.writer.contents(element)

    def reading(self, apparatus: Element) -> Iterator[Element]:
        """The editor's reading, or else that of the first witness."""
        readings = apparatus.findall(".//{*}lem") or apparatus.findall(".//{*}rdg")
        self.remarks[f"Left out variant readings in {FILE}."] = None
        if readings:
            yield from self.writer.contents(readings[0])

    def matter(self, element: Element, what: str) -> Iterator[Element]:
        """Front or back matter is set aside, except for divisions such as a prologue."""
        writer = self.writer
        start = writer.size
        for child in writer.contents(element):
            if tag(child) in _DIVISIONS and child.get("type", "").lower() in _AUTHORS_MATTER:
                writer.asides.append(Aside(start, writer.size, what))
                yield child
                start = writer.size
            else:
                self.is_aside = True
                yield child
                self.is_aside = False
        writer.asides.append(Aside(start, writer.size, what))

    def division(self, element: Element) -> Iterator[Element]:
        """A division has a heading, which is empty if nothing is printed."""
        writer = self.writer
        self.level += 1
        start = writer.size
        place = len(writer.headings)
        writer.headings.append(Heading(start, start, self.level, element.get("type") or "division", _noun(element)))
        head_texts: list[str] = []
        for child in writer.contents(element):
            if tag(child) != "head" or writer.size != writer.headings[place].end:
                yield child
                continue
            self.is_in_head = True
            first_piece = writer.pieces_written()
            yield child
            self.is_in_head = False
            head_texts.append(writer.text_since(first_piece))
            writer.headings[place] = writer.headings[place]._replace(end=writer.size)
            notes, self.head_notes = self.head_notes, []
            yield from notes
        # The editor's number comes before the printer's, which may be missing or wrong.
        label = element.get("n") or " ".join(head_texts).strip()
        if label:
            writer.headings[place] = writer.headings[place]._replace(label=label)
        self.level -= 1


def _noun(division: Element) -> str:
    kind = division.get("subtype", "") if division.get("type") == "textpart" else division.get("type", "")
    kind = kind.casefold()
    return kind if kind in WORKS else NOUNS.get(kind, "")
