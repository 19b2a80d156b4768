"""The body of a Project Gutenberg book, without the header and licence around it."""

import re
from dataclasses import replace

from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose

_MARK = r"\*\*\* ?{} OF (?:THE|THIS) PROJECT GUTENBERG"
_START = re.compile(_MARK.format("START") + r"(?:[^*]{0,300}\*\*\*|.*)")
_END = re.compile(_MARK.format("END"))
_FAREWELL = re.compile(r"(?im)^[ \t]*End of (?:the |this )?Project Gutenberg")
_CREDIT = re.compile(r"\s*+(?:Produced by|Transcribed from|E-?text prepared by) (?:.{1,100}\n){1,5}\n")


def without_licence(prose: Prose, note: Note) -> Prose:
    """Only the marker lines count, so a text that mentions or quotes them in a sentence loses nothing."""
    text = prose.text
    starts, ends = (
        [mark for mark in pattern.finditer(text) if _begins_line(text, mark.start())] for pattern in (_START, _END)
    )
    if not starts and not ends:
        return prose
    start = starts[0].end() if starts else 0
    if starts and (credit := _CREDIT.match(text, start)):
        start = credit.end()
    stop = max(start, ends[-1].start()) if ends else len(text)
    if farewell := _FAREWELL.search(text, max(start, stop - 600), stop):
        stop = farewell.start()
    note(f"Set aside the Project Gutenberg header, credits and licence of {FILE}.")
    headings = [
        heading._replace(start=heading.start - start, end=heading.end - start)
        for heading in prose.headings
        if start <= heading.start and heading.end <= stop
    ]
    return replace(prose, text=text[start:stop], headings=headings, back_matter=None)


def _begins_line(text: str, place: int) -> bool:
    return not text[max(0, place - 20) : place].rpartition("\n")[2].strip()
