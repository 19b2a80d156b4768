"""TEI, whose divisions count as headings, and other XML."""

from collections.abc import Iterator

from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Heading, Prose
from simcore.loading.readers.markup import LINE, PARAGRAPH, SPACE, Element, Writer, decode_markup, parse_xml, tag

_DIVISIONS = {"div", "TEI", *(f"div{level}" for level in range(8))}
_GAPS = {
    **dict.fromkeys(("p", "ab", "lg", "sp", "head", "list", "table", "text", *_DIVISIONS), PARAGRAPH),
    **dict.fromkeys(("front", "body", "back", "titlePage", "opener", "closer", "trailer"), PARAGRAPH),
    **dict.fromkeys(("l", "lb", "item", "row", "speaker", "stage", "byline", "dateline"), LINE),
    **dict.fromkeys(("salute", "signed", "titlePart", "docAuthor", "docImprint", "castItem"), LINE),
    **dict.fromkeys(("cell", "note", "label", "s", "w"), SPACE),
}
_EDITORIAL = {
    "teiHeader": "the TEI header",
    "fw": "running heads and catchwords",
    "gap": "descriptions of gaps",
    "figDesc": "descriptions of figures",
    "del": "deleted words",
    "rdg": "variant readings",
}


def read_xml(data: bytes, encoding: str | None, note: Note) -> Prose:
    text = decode_markup(data, encoding, note)
    root = parse_xml(text.lstrip().encode(), "utf-8")
    if tag(root) in ("TEI", "TEI.2", "teiCorpus"):
        return _Tei(root, note).read()
    note(f"Left out the tags and attributes of {FILE}.")
    writer = Writer()

    def visit(element: Element) -> Iterator[Element]:
        # Elements amid text are inline. Others are fields, and those just under the root are records.
        mixed = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
        gap = "" if mixed else PARAGRAPH if element is root else LINE
        for child in writer.contents(element):
            writer.gap(gap if len(child) or child.text else gap or SPACE)
            yield child
            writer.gap(gap)

    return writer.walk(root, visit)


class _Tei:
    def __init__(self, root: Element, note: Note) -> None:
        self.root, self.note = root, note
        self.writer = Writer()
        self.level = 0
        self.outside_body = 0
        self.back_matter: int | None = None

    def read(self) -> Prose:
        prose = self.writer.walk(self.root, self.visit)
        prose.back_matter = self.back_matter
        return prose

    def visit(self, element: Element) -> Iterator[Element]:
        name, writer = tag(element), self.writer
        if name in _EDITORIAL:
            self.note(f"Left out {_EDITORIAL[name]} in {FILE}.")
            return
        if name == "choice":
            self.note(f"Took the first reading wherever there is a choice in {FILE}.")
            yield from element.findall("*")[:1]
            return
        gap = "" if element.get("break") == "no" else _GAPS.get(name, "")
        outside = name in ("front", "back")
        division = name in _DIVISIONS and element is not self.root and not self.outside_body
        if name == "back" and not self.outside_body:
            self.back_matter = writer.size
        self.outside_body += outside
        self.level += division
        writer.gap(gap)
        yield from self.division(element) if division else writer.contents(element)
        writer.gap(gap)
        self.outside_body -= outside
        self.level -= division

    def division(self, element: Element) -> Iterator[Element]:
        writer = self.writer
        self.back_matter = None
        head = element.find("{*}head")
        # The editor's number comes before the printer's, which may be missing or wrong.
        printed = "" if head is None else "".join(head.itertext()).strip()
        label = element.get("n") or printed or element.get("type") or "division"
        start, place = writer.size, len(writer.headings)
        writer.headings.append(Heading(start, start, self.level, label))
        for child in writer.contents(element):
            opens = child is head and writer.size == start
            yield child
            if opens:
                writer.headings[place] = writer.headings[place]._replace(end=writer.size)
