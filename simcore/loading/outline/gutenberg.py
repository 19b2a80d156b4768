"""The body of a Project Gutenberg book, without the header and licence around it."""

import re

from simcore.loading.notes import FILE, Note, described
from simcore.loading.prose import Prose

_MARK = r"\*\*\* ?{} OF (?:THE|THIS) PROJECT GUTENBERG"
_START = re.compile(_MARK.format("START") + r"(?:[^*]{0,300}\*\*\*|.*)")
_END = re.compile(_MARK.format("END"))
# Books from before 2002 open with their licence.
_SMALL_PRINT_END = re.compile(r"(?m)^\*END[* ]THE SMALL PRINT!.*")
_LONGEST_SMALL_PRINT = 20_000
_FAREWELL = re.compile(r"(?im)^[ \t]*End of (?:the |this )?Project Gutenberg")
_CREDIT = re.compile(r"\s*+(?:Produced by|Transcribed from|E-?text prepared by) (?:.{1,100}\n){1,5}\n")


def without_licence(prose: Prose, note: Note) -> Prose:
    """Only the marker lines count, so a text that mentions or quotes them in a sentence loses nothing."""
    text = prose.text
    if "*" not in text:
        return prose
    starts = _marker_lines(_START, text)
    ends = _marker_lines(_END, text)
    if not starts:
        starts = list(_SMALL_PRINT_END.finditer(text, 0, _LONGEST_SMALL_PRINT))
    if not starts and not ends:
        return prose
    start = 0
    if starts:
        credit = _CREDIT.match(text, starts[0].end())
        start = (credit or starts[0]).end()
    stop = max(start, ends[-1].start()) if ends else len(text)
    farewell = _FAREWELL.search(text, max(start, stop - 600), stop)
    if farewell:
        stop = farewell.start()
    if start > 0:
        note(f"Set aside the Project Gutenberg header and credits of {FILE} ({described(text[:start])}).")
    if stop < len(text):
        note(f"Set aside the Project Gutenberg licence of {FILE} ({described(text[stop:])}).")
    return prose.excerpt(start, stop)


def _marker_lines(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return [mark for mark in pattern.finditer(text) if _begins_line(text, mark.start())]


def _begins_line(text: str, place: int) -> bool:
    return not text[max(0, place - 20) : place].rpartition("\n")[2].strip()
