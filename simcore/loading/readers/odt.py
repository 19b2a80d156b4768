"""ODT, as LibreOffice, Word and Google Docs save it. It is read from its XML, as DOCX is."""

import re

from simcore.errors import SimcoreError
from simcore.loading.archives import Budget, damaged, office_parts
from simcore.loading.notes import Note
from simcore.loading.prose import Prose
from simcore.loading.readers.markup import Element, parse_xml, tag
from simcore.loading.readers.paragraphs import (
    CHANGES_ACCEPTED,
    FOOTNOTES_MOVED,
    PROMPTS_LEFT_OUT,
    Look,
    Paragraph,
    Run,
    left_out,
    look_of,
    prose_of,
)

_KIND = "an ODT file"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}"
_PICTURE_TITLE = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title"
_SPACES = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_LEFT_OUT = {"tracked-changes": CHANGES_ACCEPTED, "annotation": left_out("comments"), "placeholder": PROMPTS_LEFT_OUT}
_NOT_TEXT = {"note-citation", "ruby-text", "number", "binary-data", "desc", "forms", "script", "object"}
_RAISED = re.compile(r"super|[1-9]|0\.\d*[1-9]")
_LONGEST_ANCESTRY = 20
_SETTINGS = (
    _STYLE + "parent-style-name",
    _STYLE + "default-outline-level",
    _STYLE + "text-position",
    _TEXT + "display",
)


def read_odt(data: bytes, budget: Budget, note: Note) -> Prose:
    """The text of an OpenDocument file, with its footnotes and text boxes."""
    parts = _parts(data, budget)
    with damaged(_KIND):
        content = parse_xml(parts["content.xml"])
        body = content.findall("{*}body/{*}text")[0]
    styles = parse_xml(parts.get("styles.xml", b"<none/>"))
    for margin in ("header", "footer"):
        if any("".join(element.itertext()).strip() for element in styles.iter(_STYLE + margin)):
            note(left_out(f"page {margin}s"))

    document = _Document([*styles.iter(_STYLE + "style"), *content.iter(_STYLE + "style")], note)
    document.read(body, None, Look.PLAIN)
    return prose_of(document.paragraphs, note)


def _parts(data: bytes, budget: Budget) -> dict[str, bytes]:
    parts = office_parts(data, budget, _KIND)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise SimcoreError("locked with a password. Save a copy without one.")
    return parts


class _Document:
    """Collects paragraphs. A footnote or text box comes after the paragraph that holds it."""

    def __init__(self, styles: list[Element], note: Note) -> None:
        self.paragraphs: list[Paragraph] = []
        self._styles = {style.get(_STYLE + "name"): _settings(style) for style in styles}
        self._note = note

    def read(self, element: Element, paragraph: Paragraph | None, look: Look) -> None:
        """Read an element that stands in `paragraph`, or between paragraphs, in text of this `look`."""
        name = tag(element)
        if name in _NOT_TEXT or name.endswith("-source") or element.tag == _PICTURE_TITLE:
            return
        if name in _LEFT_OUT:
            if len(element) or element.text:
                self._note(_LEFT_OUT[name])
            return
        if element.get(_LIBREOFFICE + "showing-place-holder") == "true":
            self._note(PROMPTS_LEFT_OUT)
            return
        if name in _CHARACTERS and paragraph is not None:
            paragraph.runs.append(Run(_CHARACTERS[name], look))
            return

        if name in ("note", "frame") and look is Look.RAISED:
            look = Look.PLAIN
        look = self._look(element, look)
        if name in ("p", "h"):
            paragraph = Paragraph(level=self._level(element))
            self.paragraphs.append(paragraph)
        elif name == "note":
            self._note(FOOTNOTES_MOVED)
            paragraph = None
        elif name == "frame":
            paragraph = None

        _write(element.text, paragraph, look)
        for child in element:
            if isinstance(child.tag, str):  # Not a comment.
                self.read(child, paragraph, look)
            _write(child.tail, paragraph, look)

    def _look(self, element: Element, outer: Look) -> Look:
        is_hidden = outer is Look.HIDDEN or element.get(_TEXT + "display") == "none"
        is_hidden = is_hidden or element.get(_TEXT + "is-hidden") == "true"
        settings = {}
        for style in reversed(self._ancestry(element)):
            settings.update(style)
        is_raised = outer is Look.RAISED
        if _STYLE + "text-position" in settings:
            is_raised = bool(_RAISED.match(settings[_STYLE + "text-position"]))
        return look_of(is_hidden=is_hidden or settings.get(_TEXT + "display") == "none", is_raised=is_raised)

    def _level(self, element: Element) -> int | None:
        levels = [style.get(_STYLE + "default-outline-level") for style in self._ancestry(element)]
        if tag(element) == "h":
            levels = [element.get(_TEXT + "outline-level"), *levels, "1"]
        nearest = next((level for level in levels if level is not None), "")
        if re.fullmatch("[1-9]|10", nearest):
            return int(nearest)
        return None

    def _ancestry(self, element: Element) -> list[dict[str, str]]:
        """The settings of the element's style, the one that it inherits from, and so on."""
        ancestry: list[dict[str, str]] = []
        name = element.get(_TEXT + "style-name")
        while name and name in self._styles and len(ancestry) < _LONGEST_ANCESTRY:
            ancestry.append(self._styles[name])
            name = ancestry[-1].get(_STYLE + "parent-style-name")
        return ancestry


def _settings(style: Element) -> dict[str, str]:
    """Those that bear on the text. They are read once, however many paragraphs have the style."""
    settings = {}
    for element in [style, *style.iterfind(_STYLE + "text-properties")]:
        for name in _SETTINGS:
            value = element.get(name)
            if value is not None:
                settings[name] = value
    return settings


def _write(text: str | None, paragraph: Paragraph | None, look: Look) -> None:
    if text and paragraph is not None:
        paragraph.runs.append(Run(_SPACES.sub(" ", text), look))
