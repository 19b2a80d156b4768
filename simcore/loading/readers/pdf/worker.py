"""The program that opens PDFs. It is a process of its own, since a small PDF can unpack to any size.

It imports nothing from simcore, so that it starts in a tenth of a second. For each file it reads a line of
JSON with the size and the limits, and then the bytes. It answers with lines of JSON: one for each page, then
the bookmarks or an error. Past a limit it ends itself, with an exit status that says which.
"""

import ctypes
import json
import math
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import psutil
import pypdfium2 as pdfium
from pypdfium2 import raw

OUT_OF_MEMORY = 71
OUT_OF_TIME = 72

# PDFium ends a line with "\r\n", or with U+FFFE in place of a hyphen.
_LINE = re.compile("[^\r\n\ufffe]+\ufffe?")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LONE_ACCENT = re.compile("[`^~¨¯´¸ˆˇ˘-˝\u0300-\u036f]")
_WORD = re.compile(r"\S+")
_DIGITS = re.compile(r"\d+")
_TYPED_FIELDS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


class Watchdog:
    """Ends this process when a file takes too much. macOS and Windows have no `setrlimit` that would do it.

    Time is processor time, so that a busy or sleeping machine does not make a file fail.
    """

    def __init__(self, memory: int, page_seconds: float, file_seconds: float) -> None:
        self._memory = memory
        self._page_seconds = page_seconds
        self._file_deadline = time.process_time() + file_seconds
        self._finished = threading.Event()
        self.start_page()
        threading.Thread(target=self._watch, daemon=True).start()

    def start_page(self) -> None:
        """Allow the time for one more page."""
        self._deadline = min(time.process_time() + self._page_seconds, self._file_deadline)

    def close(self) -> None:
        """Stop watching."""
        self._finished.set()

    def _watch(self) -> None:
        process = psutil.Process()
        while not self._finished.wait(0.01):
            if process.memory_info().rss > self._memory:
                os._exit(OUT_OF_MEMORY)
            if time.process_time() > self._deadline:
                os._exit(OUT_OF_TIME)


class PageReader:
    """Reads one page. Places are in points from its top left corner, as the page is shown."""

    def __init__(self, page: pdfium.PdfPage, layer: pdfium.PdfTextPage) -> None:
        self._page = page
        self._layer = layer.raw
        self._box = page.get_bbox()
        self._rotation = page.get_rotation()
        self._text = layer.get_text_range(errors="replace")
        if len(self._text) != layer.count_chars():
            # Some glyphs have no character, or half of one, so the text's indices are not those of the glyphs.
            codes = (raw.FPDFText_GetUnicode(self._layer, index) for index in range(layer.count_chars()))
            self._text = "".join(chr(min(code, sys.maxunicode)) for code in codes).replace("\x02", "\ufffe")

    def lines(self) -> list[dict[str, Any]]:
        """The lines in the order in which the file draws them, which follows its columns."""
        lines = []
        for indices in self._line_indices():
            printed = [index for index in indices if not self._text[index].isspace()]
            samples = (printed[len(printed) // 4], printed[len(printed) // 2], printed[len(printed) * 3 // 4])
            typical = sorted(samples, key=self._size)[1]
            text = "".join(self._text[index] for index in indices)
            line = {
                "text": text,
                "baseline": self._origin(typical)[1],
                "size": self._size(typical),
                "is_artifact": self._is_artifact(typical),
                "is_sideways": self._is_sideways(typical),
                "raised": self._raised_numbers(text, indices, typical),
                "spans": [],
            }
            if _RIGHT_TO_LEFT.search(text) or _LONE_ACCENT.search(text):
                line["spans"] = [self._span(index) for index in indices]
            lines.append(line)
        return lines

    def _line_indices(self) -> list[list[int]]:
        """The glyphs of each line. PDFium also ends a line at a raised or lowered glyph; those are joined again."""
        lines: list[list[int]] = []
        last_glyph = 0
        was_scattered = False
        for start, end in self._fragments():
            text = self._text[start:end]
            if not text.strip():
                continue
            first_glyph = end - len(text.lstrip())
            # Accents and right-to-left words come in no dependable order along their line.
            is_scattered = bool(_RIGHT_TO_LEFT.search(text) or _LONE_ACCENT.fullmatch(text.split()[0]))
            if lines and self._are_level(last_glyph, first_glyph):
                gap = self._gap(last_glyph, first_glyph)
                if gap > 1.5 and not is_scattered and not was_scattered:
                    lines.append([])
                elif gap > 0.15 and self._text[start - 1].isspace():
                    lines[-1].append(start - 1)  # The line end stays, as a space.
            else:
                lines.append([])
            lines[-1] += range(start, end)
            last_glyph = start + len(text.rstrip()) - 1
            was_scattered = is_scattered
        return lines

    def _fragments(self) -> Iterator[tuple[int, int]]:
        """The spans of PDFium's lines. It can run a line that is set at an angle into the one before."""
        for found in _LINE.finditer(self._text):
            start, end = found.span()
            words = [word.start() for word in _WORD.finditer(self._text, start, end)]
            if words and self._is_sideways(words[0]) != self._is_sideways(words[-1]):
                turn = next(word for word in words if self._is_sideways(word) != self._is_sideways(words[0]))
                yield start, turn
                start = turn
            yield start, end

    def _gap(self, before: int, after: int) -> float:
        """The distance between two glyphs, as a multiple of the size of their type."""
        size = max(self._size(before), self._size(after))
        return abs(self._span(after)[0] - self._span(before)[1]) / size

    def _are_level(self, one: int, other: int) -> bool:
        smaller, larger = sorted([self._size(one), self._size(other)])
        # The second bound keeps apart the lines beside a large initial.
        return abs(self._origin(one)[1] - self._origin(other)[1]) < min(0.6 * larger, smaller)

    def _is_sideways(self, index: int) -> bool:
        degrees = math.degrees(raw.FPDFText_GetCharAngle(self._layer, index)) + self._rotation
        return 30 < degrees % 180 < 150

    def _raised_numbers(self, text: str, indices: list[int], typical: int) -> list[int]:
        """Where in the line the digits are that stand above the baseline in smaller type."""
        raised = []
        baseline = self._origin(typical)[1]
        size = self._size(typical)
        for number in _DIGITS.finditer(text):
            for position in reversed(range(*number.span())):
                glyph = indices[position]
                if baseline - self._origin(glyph)[1] < 0.15 * size or self._size(glyph) > 0.92 * size:
                    break
                raised.append(position)
        return raised

    def _is_artifact(self, index: int) -> bool:
        """A tagged PDF marks in this way what is not its content."""
        drawn = raw.FPDFText_GetTextObject(self._layer, index)
        for number in range(raw.FPDFPageObj_CountMarks(drawn)):
            name = (ctypes.c_ushort * 32)()
            raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn, number), name, 64, ctypes.c_ulong())
            if bytes(name).startswith("Artifact".encode("utf-16-le")):
                return True
        return False

    def answers(self, document: pdfium.PdfDocument) -> list[dict[str, Any]]:
        """What was typed into the page's form fields and text boxes."""
        answers = []
        for number in range(raw.FPDFPage_GetAnnotCount(self._page)):
            annotation = raw.FPDFPage_GetAnnot(self._page, number)
            text = _typed_text(document, annotation)
            if text.strip():
                box = raw.FS_RECTF()
                raw.FPDFAnnot_GetRect(annotation, box)
                top, bottom = sorted([self._shown(box.left, box.top)[1], self._shown(box.right, box.bottom)[1]])
                answers.append({"text": text, "baseline": min(bottom, top + 20)})
            raw.FPDFPage_CloseAnnot(annotation)
        return answers

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._layer, index, x, y)
        return self._shown(x.value, y.value)

    def _span(self, index: int) -> list[float]:
        """The left and right edges of a glyph."""
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._layer, index, left, right, bottom, top)
        return sorted([self._shown(left.value, top.value)[0], self._shown(right.value, bottom.value)[0]])

    def _size(self, index: int) -> float:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._layer, index, matrix)
        return round(abs(raw.FPDFText_GetFontSize(self._layer, index)) * math.hypot(matrix.c, matrix.d), 1)

    def _shown(self, x: float, y: float) -> tuple[float, float]:
        """A PDF counts upward from the bottom left corner, before the page is turned clockwise."""
        left, bottom, right, top = self._box
        if self._rotation == 90:
            return y - bottom, x - left
        if self._rotation == 180:
            return right - x, y - bottom
        if self._rotation == 270:
            return top - y, right - x
        return x - left, top - y


def _typed_text(document: pdfium.PdfDocument, annotation: Any) -> str:
    if raw.FPDFAnnot_GetFlags(annotation) & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW):
        return ""
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET:
        return ""
    if not document.formenv:
        # macOS Preview can save the fields without the form that lists them.
        if _string(raw.FPDFAnnot_GetStringValue, annotation, b"FT") == "Tx":
            return _string(raw.FPDFAnnot_GetStringValue, annotation, b"V")
        return ""
    if raw.FPDFAnnot_GetFormFieldType(document.formenv, annotation) in _TYPED_FIELDS:
        return _string(raw.FPDFAnnot_GetFormFieldValue, document.formenv, annotation)
    return ""


def _string(getter: Any, *arguments: Any) -> str:
    """PDFium gives a string's length when first called, and its UTF-16 when called again."""
    length = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (length // 2))()
    getter(*arguments, buffer, length)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _bookmarks(document: pdfium.PdfDocument) -> list[dict[str, Any]]:
    bookmarks = []
    for bookmark in document.get_toc():
        destination = bookmark.get_dest()
        if destination is not None and destination.get_index() is not None:
            title = _string(raw.FPDFBookmark_GetTitle, bookmark)
            bookmarks.append({"title": title, "level": bookmark.level + 1, "page": destination.get_index()})
    return bookmarks


def _read(data: bytes, watchdog: Watchdog) -> dict[str, Any]:
    """Send each page, and return the last message."""
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            document.init_forms()
            for number in range(len(document)):
                watchdog.start_page()
                with closing(document[number]) as page, closing(page.get_textpage()) as layer:
                    reader = PageReader(page, layer)
                    content = {"height": page.get_height(), "lines": reader.lines()}
                    _send({**content, "answers": reader.answers(document), "page_count": len(document)})
            return {"bookmarks": _bookmarks(document)}
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            return {"error": "locked"}
        return {"error": "damaged"}


def _send(message: object) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    """Answer requests until the program that started this one closes the pipe, or ends."""
    _send("ready")
    for line in sys.stdin.buffer:
        request = json.loads(line)
        data = sys.stdin.buffer.read(request["size"])
        watchdog = Watchdog(request["memory"] + len(data), request["page_seconds"], request["file_seconds"])
        with closing(watchdog):
            last_message = _read(data, watchdog)
        del data
        _send({**last_message, "memory": psutil.Process().memory_info().rss})


if __name__ == "__main__":
    main()
