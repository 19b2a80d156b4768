"""Which reader a file gets. Readers are imported when their format is first met."""

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import decode
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.sources import File

EMPTY = "empty, with no letters or digits. Check that it is the right file."
_FORMATS = {
    "text": ("", ".txt", ".text", ".rst", ".tex"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "xml": (".xml", ".tei"),
    "epub": (".epub",),
    "pdf": (".pdf",),
    "docx": (".docx",),
}
_BY_SUFFIX = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "DOCX"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers", ".parquet"), "XLSX or CSV"),
    **dict.fromkeys((".ppt", ".pptx"), "text or PDF"),
    **dict.fromkeys((".gz", ".tar", ".tgz", ".7z", ".rar"), "a zip"),
}


def format_of(file: File) -> str:
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    if file.suffix in _SAVE_AS:
        raise SimcoreError(f"not a format that can be read. Save it as {_SAVE_AS[file.suffix]}.")
    if file.chosen or file.suffix[1:].isdigit():
        return "text"
    raise SimcoreError("not a format that can be read. If it is plain text, end its name with .txt.")


def read(file: File, kind: str, encoding: str | None, note: Note) -> Prose:
    """The contents of a file of this kind."""
    data = file.read()
    limits.check(len(data), "bytes")
    if not data:
        raise SimcoreError(EMPTY)
    if kind == "pdf":
        from simcore.loading.readers.pdf import read_pdf

        note(f"Read {FILE} as PDF.")
        return read_pdf(data, note)
    if kind == "docx":
        from simcore.loading.readers.docx import read_docx

        note(f"Read {FILE} as DOCX.")
        return read_docx(data, file.budget, note)
    if kind == "xml":
        from simcore.loading.readers.tei import read_xml

        return read_xml(data, encoding, note)
    if kind == "html":
        from simcore.loading.readers.html import read_html

        return read_html(data, encoding, note)
    if kind == "epub":
        from simcore.loading.readers.epub import read_epub

        return read_epub(data, file.budget, note)

    text = decode(data, encoding, note)
    limits.check(text.count("\n"), "lines")
    if not text.strip():
        raise SimcoreError(EMPTY)
    if kind == "markdown":
        from simcore.loading.readers.markdown import read_markdown

        return read_markdown(text, note)
    return Prose(text)
