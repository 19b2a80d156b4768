"""The text layer of a PDF."""

import threading
from contextlib import closing

import pypdfium2 as pdfium

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import clean
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.phrases import listed
from simcore.runtime import progress

# PDFium is not thread-safe, even across documents. Everything is closed while this is held, so that
# the garbage collector never calls PDFium from another thread.
_LOCK = threading.Lock()


def read_pdf(data: bytes, note: Note) -> Prose:
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            pages = _pages(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise SimcoreError("locked with a password. Save a copy without one.") from error
        raise SimcoreError("damaged, or not a PDF. Export or download it again.") from error
    blank = [number for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        raise SimcoreError("no text in it; it may be scanned. Run text recognition (OCR) on it first.")
    if blank:
        note(f"Found no text on these pages of {FILE}, which may be scanned: {listed(blank)}.")
    return Prose("\n\n".join(filter(None, pages)), paged=True)


def _pages(document: pdfium.PdfDocument) -> list[str]:
    pages, size = [], 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as layer:
            # U+FFFE marks a hyphen at the end of a line, inside a word.
            pages.append(clean(layer.get_text_range(errors="replace")).replace("\ufffe", "").strip())
        size += len(pages[-1])
        limits.check(size, "bytes")
        if number % 100 == 99:
            progress.report("Reading pages", number + 1, len(document))
    return pages
