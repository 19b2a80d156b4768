"""Which reader a file of running text gets. Readers are imported when their format is first met."""

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import decode
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.hyphens import mend_hyphens
from simcore.loading.readers.note_marks import without_note_marks
from simcore.loading.sources import File

EMPTY = "empty, with no letters or digits. Check that it is the right file."
_FORMATS = {
    "text": ("", ".txt", ".text", ".rst"),
    "markdown": (".md", ".markdown"),
    "latex": (".tex", ".latex", ".ltx"),
    "subtitles": (".srt", ".vtt"),
    "html": (".html", ".htm", ".xhtml"),
    "xml": (".xml", ".tei"),
    "epub": (".epub",),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm", ".dotx"),
    "odt": (".odt", ".ott"),
    "rtf": (".rtf",),
}
_BY_SUFFIX = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes}
_UNREADABLE = "not a format that can be read."
_REFUSALS = {
    ".doc": "in Word's old format. Open it in Word or LibreOffice, and save it as DOCX.",
    ".pages": "in the format of Apple's Pages. In Pages, choose File > Export To > Word.",
    ".gdoc": "a link to Google Docs, with no text in it. Open it there, and download the document as DOCX.",
    ".gsheet": "a link to Google Sheets, with no text in it. Open it there, and download it as XLSX.",
    ".gslides": "a link to Google Slides, with no text in it. Open it there, and download it as PDF.",
    **dict.fromkeys((".wpd", ".wps", ".fodt"), f"{_UNREADABLE} Save it as DOCX."),
    **dict.fromkeys((".xlsb", ".numbers", ".parquet"), f"{_UNREADABLE} Save it as XLSX or CSV."),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), f"{_UNREADABLE} Save it as text or PDF."),
    **dict.fromkeys((".gz", ".tar", ".tgz", ".7z", ".rar"), f"{_UNREADABLE} Save it as a zip."),
}
SUFFIXES = {*_BY_SUFFIX, *_REFUSALS}


def format_of(file: File) -> str:
    """The kind of a file, by its ending. An unknown kind is read as text only if the user named its path."""
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    if file.suffix in _REFUSALS:
        raise SimcoreError(_REFUSALS[file.suffix])
    is_numbered = file.suffix[1:].isdigit()  # Such as "draft.2".
    if file.chosen or is_numbered:
        return "text"
    raise SimcoreError(f"{_UNREADABLE} If it is plain text, end its name with .txt.")


def read(file: File, kind: str, encoding: str | None, note: Note) -> Prose:
    """The contents of a file of this kind."""
    data = file.read()
    limits.check(len(data), "bytes")
    if not data:
        raise SimcoreError(EMPTY)
    if kind in ("pdf", "docx", "odt", "rtf"):
        note(f"Read {FILE} as {kind.upper()}.")
    elif kind != "epub":
        limits.check(len(data), "bytes of running text", "Divide it into several files, and load their folder.")

    if kind == "pdf":
        from simcore.loading.readers.pdf import read_pdf

        return read_pdf(data, note)
    if kind == "docx":
        from simcore.loading.readers.docx import read_docx

        return read_docx(data, file.budget, note)
    if kind == "odt":
        from simcore.loading.readers.odt import read_odt

        return read_odt(data, file.budget, note)
    if kind == "rtf":
        from simcore.loading.readers.rtf import read_rtf

        return read_rtf(data, note)
    if kind == "xml":
        from simcore.loading.readers.tei import read_xml

        return read_xml(data, encoding, note)
    if kind == "html":
        from simcore.loading.readers.html import read_html

        return read_html(data, encoding, note)
    if kind == "epub":
        from simcore.loading.readers.epub import read_epub

        return read_epub(data, file.budget, note)
    return _read_typed(decode(data, encoding, note), kind, note)


def _read_typed(text: str, kind: str, note: Note) -> Prose:
    """The formats that are typed as plain text."""
    limits.check(text.count("\n"), "lines")
    if not text.strip():
        raise SimcoreError(EMPTY)

    if kind == "markdown":
        from simcore.loading.readers.markdown import read_markdown

        return read_markdown(text, note)
    if kind == "latex":
        from simcore.loading.readers.latex import read_latex

        return read_latex(text, note)
    if kind == "subtitles":
        from simcore.loading.readers.subtitles import read_subtitles

        return read_subtitles(text, note)

    mended = mend_hyphens(text)
    if mended != text:
        note(f"Joined the words that are broken at the ends of lines in {FILE}.")
    unmarked = without_note_marks(mended)
    if unmarked != mended:
        note(f"Left out the footnote marks of {FILE}.")
    return Prose(unmarked)
