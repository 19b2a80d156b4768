"""From a word processor's paragraphs to prose: what DOCX, ODT and RTF have in common."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, Note, described
from simcore.loading.prose import Prose
from simcore.loading.readers.markup import PARAGRAPH, Writer
from simcore.loading.readers.note_marks import is_note_mark

FOOTNOTES_MOVED = f"Put the footnotes and endnotes of {FILE} after the paragraphs that cite them."
CHANGES_ACCEPTED = f"Read {FILE} with tracked changes accepted."
PROMPTS_LEFT_OUT = f"Left out the prompts of unfilled fields in {FILE}."


class Look(Enum):
    """As much of a run's formatting as decides whether it is text."""

    PLAIN = auto()
    RAISED = auto()
    HIDDEN = auto()


class Run(NamedTuple):
    """Some characters of a paragraph."""

    text: str
    look: Look = Look.PLAIN


@dataclass(slots=True)
class Paragraph:
    """`level` is that of a heading, from 1."""

    runs: list[Run] = field(default_factory=list)
    level: int | None = None


def look_of(*, is_hidden: bool, is_raised: bool) -> Look:
    """Hidden text is hidden whether or not it is raised."""
    if is_hidden:
        return Look.HIDDEN
    if is_raised:
        return Look.RAISED
    return Look.PLAIN


def left_out(what: str) -> str:
    """The note for such things as "comments" and "page headers"."""
    return f"Left out the {what} of {FILE}."


def paragraphs_of(prose: Prose) -> list[Paragraph]:
    """A document that is embedded in another, with its headings."""
    paragraphs = []
    position = 0
    for heading in prose.headings:
        paragraphs.append(Paragraph([Run(prose.text[position : heading.start].strip())]))
        paragraphs.append(Paragraph([Run(prose.text[heading.start : heading.end].strip())], heading.level))
        position = heading.end
    paragraphs.append(Paragraph([Run(prose.text[position:].strip())]))
    return paragraphs


def prose_of(paragraphs: list[Paragraph], note: Note) -> Prose:
    """The paragraphs as they are printed, without hidden text and footnote marks."""
    writer = Writer()
    hidden: list[str] = []
    for paragraph in paragraphs:
        text = _printed(paragraph, hidden)
        if text.strip():
            writer.gap(PARAGRAPH)
            with writer.heading(paragraph.level):
                writer.verbatim(text.strip("\n "))
    hidden_text = " ".join(hidden)
    if hidden_text.strip() and not writer.size:
        raise SimcoreError("all of its text is formatted as hidden. Make it visible, and save it again.")
    if hidden_text.strip():
        note(f"Left out the hidden text of {FILE} ({described(hidden_text)}).")
    return writer.prose()


def _printed(paragraph: Paragraph, hidden: list[str]) -> str:
    """The paragraph's text. What is hidden in it is added to `hidden`."""
    pieces = [""]
    follows_mark = False
    for look, runs in groupby(paragraph.runs, key=lambda run: run.look):
        text = "".join(run.text for run in runs)
        if look is Look.HIDDEN:
            hidden.append(text)
        elif look is Look.RAISED and is_note_mark(text, before=pieces[-1]):
            follows_mark = True
        elif text:
            if follows_mark and text[0].isalnum() and pieces[-1][-1:].strip():
                pieces.append(" ")  # The mark, or a raised space beside it, was all that parted two words.
            pieces.append(text)
            follows_mark = False
    return "".join(pieces)
