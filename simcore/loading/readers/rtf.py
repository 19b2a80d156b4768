"""RTF. striprtf supplies its vocabulary; its own reader drops footnotes and headings, and keeps hidden text."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from striprtf.striprtf import charset_map, destinations, specialchars

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import detect_encoding
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.paragraphs import (
    CHANGES_ACCEPTED,
    FOOTNOTES_MOVED,
    Paragraph,
    Run,
    left_out,
    look_of,
    prose_of,
)

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
    rb"|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_NOT_ASCII = re.compile(rb"([\x80-\xff]+)")
_HEADING_STYLE = re.compile(rb"(?i)heading ?([1-9]);")
_PARAGRAPH_ENDS = {"par", "\n", "\r", "sect", "page", "cell", "nestcell", "row"}
_CHARACTERS = {**specialchars, "-": "", "_": "-", "zwnj": "\u200c", "zwj": "\u200d"}
# These hold text, or hold a group that does.
_READ_THROUGH = {"field", "fldrslt", "shp", "shpinst", "shpgrp", "shptxt", "do", "dptxbxtext"}
_LEFT_OUT = {
    **dict.fromkeys(("header", "headerl", "headerr", "headerf"), left_out("page headers")),
    **dict.fromkeys(("footer", "footerl", "footerr", "footerf"), left_out("page footers")),
    "annotation": left_out("comments"),
}


class _Place(Enum):
    """What the characters of a group are."""

    TEXT = auto()
    FONTS = auto()
    STYLES = auto()
    NOT_TEXT = auto()


@dataclass(slots=True)
class _Flow:
    """The body, a footnote or a text box. `paragraph` is the one that is being written."""

    paragraph: Paragraph | None = None


@dataclass(slots=True)
class _Group:
    """The settings that hold until a closing brace."""

    flow: _Flow
    place: _Place = _Place.TEXT
    font: int | None = None
    style: int = 0
    level: int | None = None
    stand_ins: int = 1  # How many characters follow a Unicode one, for programs that do not know it.
    is_hidden: bool = False
    is_raised: bool = False
    is_deleted: bool = False


def read_rtf(data: bytes, note: Note) -> Prose:
    """The text of an RTF file, with its footnotes and text boxes."""
    if b"{\\rtf" not in data[:100]:
        raise SimcoreError("damaged, or not an RTF file. Save it again, or end its name with .txt if it is plain text.")
    limits.check(data.count(b"{") + data.count(b"\\") - data.count(b"\\'"), "tags")
    return prose_of(_Document(note, is_utf8=detect_encoding(data) == "utf-8").paragraphs(data), note)


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    """Control words, text and braces. `\\bin12` is followed by 12 bytes that are none of these."""
    token = _TOKEN.search(data, data.index(b"{\\rtf"))
    while token:
        position = token.end()
        if token["word"] == b"bin":
            position += abs(int(token["number"] or 0))
        yield token
        token = _TOKEN.search(data, position)


class _Document:
    """Collects paragraphs. A footnote or text box comes after the paragraph that holds it."""

    def __init__(self, note: Note, *, is_utf8: bool) -> None:
        self._note = note
        self._is_utf8 = is_utf8  # The format forbids it, but scripts that fill in templates write it.
        self._paragraphs: list[Paragraph] = []
        self._groups = [_Group(_Flow())]
        self._codec = "cp1252"
        self._default_font = 0
        self._font_codecs: dict[int | None, str] = {}
        self._style_levels: dict[int, int] = {}
        self._is_optional = False  # After `\*`, a group is to be ignored unless its word is known.
        self._stand_ins_due = 0
        self._high_surrogate = ""

    def paragraphs(self, data: bytes) -> list[Paragraph]:
        last_brace = data.rfind(b"}")
        for token in _tokens(data):
            if token["brace"] == b"{":
                self._groups.append(replace(self._groups[-1]))
                limits.check(len(self._groups), "unclosed tags", "Save it as DOCX.")
            elif token["brace"]:
                is_end = token.start() == last_brace and len(self._groups) == 2
                if is_end and self._groups[-1].place is _Place.TEXT:
                    return self._paragraphs
                self._close_group()
            elif self._groups[-1].place is _Place.NOT_TEXT:
                continue
            elif token["text"]:
                self._read_text(token["text"])
            elif token["number"]:
                self._read_word(token["word"].decode(), int(token["number"]))
            else:
                self._read_word((token["word"] or token["symbol"]).decode("latin-1"), 1)
        self._note(f"Some text of {FILE} may be missing: it is cut short, or a brace in it is never closed.")
        return self._paragraphs

    def _close_group(self) -> None:
        """The outermost group stays open, so a brace too many does not end the document."""
        self._stand_ins_due = 0
        if len(self._groups) > 2:
            self._groups.pop()

    def _read_text(self, escaped: bytes) -> None:
        group = self._groups[-1]
        if group.place is _Place.STYLES:
            heading = _HEADING_STYLE.fullmatch(escaped.strip())
            if heading:
                self._style_levels[group.style] = int(heading[1])
            return
        if self._is_utf8:
            for piece in _NOT_ASCII.split(escaped):
                if piece.isascii():
                    self._write_in_font(piece)
                else:
                    self._write(piece.decode(errors="replace"))
        else:
            self._write_in_font(escaped)

    def _write_in_font(self, escaped: bytes) -> None:
        group = self._groups[-1]
        data = _ESCAPE.sub(_unescaped, escaped)
        skipped = min(self._stand_ins_due, len(data))
        self._stand_ins_due -= skipped
        font = group.font
        if font is None:
            font = self._default_font
        self._write(data[skipped:].decode(self._font_codecs.get(font, self._codec), "replace"))

    def _read_word(self, word: str, number: int) -> None:
        group = self._groups[-1]
        is_optional = self._is_optional
        self._is_optional = word == "*"
        self._stand_ins_due = 0
        if word == "u":
            self._write_unicode(chr(number % 0x10000))
            self._stand_ins_due = group.stand_ins
        elif word in _PARAGRAPH_ENDS:
            if not group.is_deleted:
                group.flow.paragraph = None
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in ("footnote", "shptxt", "dptxbxtext"):
            self._groups[-1] = _Group(_Flow(), font=group.font, stand_ins=group.stand_ins, is_deleted=group.is_deleted)
            if word == "footnote":
                self._note(FOOTNOTES_MOVED)
        elif word == "fonttbl":
            group.place = _Place.FONTS
        elif word == "stylesheet":
            group.place = _Place.STYLES
        elif word in _READ_THROUGH:
            return
        elif is_optional or word in destinations or word == "NeXTGraphic":
            group.place = _Place.NOT_TEXT
            if word in _LEFT_OUT:
                self._note(_LEFT_OUT[word])
        else:
            self._set_encoding(word, number)
            self._set_format(word, number)

    def _set_encoding(self, word: str, number: int) -> None:
        group = self._groups[-1]
        if word == "ansicpg":
            self._codec = _known_codec(f"cp{number}", self._codec)
        elif word == "mac":
            self._codec = "mac_roman"
        elif word == "deff":
            self._default_font = number
        elif word == "f":
            group.font = number
        elif word == "fcharset":
            self._font_codecs[group.font] = _known_codec(charset_map.get(number, ""), self._codec)
        elif word == "uc":
            group.stand_ins = max(number, 0)

    def _set_format(self, word: str, number: int) -> None:
        group = self._groups[-1]
        if word == "plain":
            group.font = None
            group.is_hidden = group.is_raised = group.is_deleted = False
        elif word == "pard":
            group.style = 0
            group.level = None
        elif word == "s":
            group.style = number
        elif word == "outlinelevel" and 0 <= number < 9:
            group.level = number + 1
        elif word == "v":
            group.is_hidden = number != 0
        elif word in ("super", "up"):
            group.is_raised = number != 0
        elif word in ("nosupersub", "sub"):
            group.is_raised = False
        elif word == "deleted":
            group.is_deleted = number != 0
            self._note(CHANGES_ACCEPTED)

    def _write_unicode(self, character: str) -> None:
        """A character past U+FFFF comes as two halves."""
        if "\ud800" <= character <= "\udbff":
            self._high_surrogate = character
            return
        halves = self._high_surrogate + character
        self._high_surrogate = ""
        self._write(halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if not text or group.place is not _Place.TEXT or group.is_deleted:
            return
        if group.flow.paragraph is None:
            group.flow.paragraph = Paragraph()
            self._paragraphs.append(group.flow.paragraph)
        paragraph = group.flow.paragraph
        paragraph.level = group.level or self._style_levels.get(group.style)
        paragraph.runs.append(Run(text, look_of(is_hidden=group.is_hidden, is_raised=group.is_raised)))


def _unescaped(escape: re.Match[bytes]) -> bytes:
    """`\\'e9` is one byte and `\\{` a brace. Line ends mean nothing."""
    if escape[1]:
        return bytes([int(escape[1], 16)])
    return escape[2] or b""


def _known_codec(name: str, otherwise: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        return otherwise
