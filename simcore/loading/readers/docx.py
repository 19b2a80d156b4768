"""DOCX. It is read from its XML, since python-docx omits footnotes, text boxes and tracked insertions."""

import re
from collections.abc import Iterator

from simcore.loading.archives import Budget, damaged, office_parts
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.markup import LINE, PARAGRAPH, Element, Writer, parse_xml, tag

_KIND = "a DOCX file"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_EXTRAS = {"header": "page headers", "footer": "page footers", "comments": "comments"}


def read_docx(data: bytes, budget: Budget, note: Note) -> Prose:
    parts = office_parts(data, budget, _KIND)
    with damaged(_KIND):
        links = parse_xml(parts["_rels/.rels"])
        main = next(link for link in links if link.get("Type", "").endswith("/officeDocument"))
        body = parse_xml(parts[main.get("Target").lstrip("/")]).findall("{*}body")[0]
    for name, part in parts.items():
        extra = re.fullmatch(r"word/(header|footer|comments)\d*\.xml", name)
        if extra and b"</w:t>" in part:
            note(f"Left out the {_EXTRAS[extra[1]]} of {FILE}.")

    def children(name: str) -> list[Element]:
        return parse_xml(parts.get(f"word/{name}.xml", b"<none/>")).findall("*")

    levels = {_attribute(style, "styleId"): _level(style) for style in children("styles")}
    footnotes = {
        (f"{tag(footnote)}Reference", _attribute(footnote, "id")): footnote
        for footnote in children("footnotes") + children("endnotes")
    }
    writer = Writer()
    cited: list[Element] = []

    def visit(element: Element) -> Iterator[Element]:
        name = tag(element)
        if name == "t":
            writer.verbatim(element.text)
        elif name in _CHARACTERS:
            writer.verbatim(_CHARACTERS[name])
        elif name in ("br", "cr"):
            writer.gap(LINE)
        elif name in ("del", "moveFrom"):
            note(f"Read {FILE} with tracked changes accepted.")
        elif name in ("footnoteReference", "endnoteReference"):
            if (footnote := footnotes.pop((name, _attribute(element, "id")), None)) is not None:
                note(f"Put the footnotes and endnotes of {FILE} after the paragraphs that cite them.")
                cited.append(footnote)
        elif name == "p":
            style = _attribute(element.find("{*}pPr/{*}pStyle"), "val")
            writer.gap(PARAGRAPH)
            with writer.heading(_level(element) or levels.get(style)):
                yield from element
            writer.gap(PARAGRAPH)
            due, cited[:] = cited[:], []
            yield from due
        elif name not in ("pPr", "rPr", "Fallback"):  # A fallback repeats the text box before it.
            yield from element

    return writer.walk(body, visit)


def _level(element: Element) -> int | None:
    """The heading level of a style or paragraph. Built-in styles have English names in every language."""
    if named := re.fullmatch(r"(?i)heading ?([1-9])", _attribute(element.find("{*}name"), "val")):
        return int(named[1])
    outline = _attribute(element.find("{*}pPr/{*}outlineLvl"), "val")
    return int(outline) + 1 if re.fullmatch("[0-8]", outline) else None


def _attribute(element: Element | None, name: str) -> str:
    """Attributes share their element's namespace, which differs in Word's strict format."""
    return "" if element is None else element.get(element.tag.removesuffix(tag(element)) + name, "")
