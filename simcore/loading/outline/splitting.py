"""Cutting one text into documents."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.notes import FILE, Note, described, quoted
from simcore.loading.outline.headings import dividing
from simcore.loading.parts import UNSPACED, Batch, distinct
from simcore.loading.prose import Prose
from simcore.phrases import counted, listed
from simcore.words.spelling import LETTER_OR_DIGIT

_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_BLANK_LINE = re.compile(r"\n(?:[^\S\n]*+\n)++")
_LARGER = "Split it into larger parts."
_LONGEST_ID = 100


class Piece(NamedTuple):
    label: str
    text: str
    heading: str = ""  # As printed, where that says more than the label.
    section: str = ""


@dataclass(frozen=True)
class Split:
    """A way to split: "auto", "none", "headings", "paragraphs", "words" or "marker"."""

    way: str
    words: int = 0
    marker: str = ""

    @classmethod
    def parse(cls, split: str) -> "Split":
        way, colon, value = str(split).partition(":")
        if way in ("auto", "none", "headings", "paragraphs") and not colon:
            return cls(way)
        if way == "words" and re.fullmatch(r"[1-9][0-9]{0,8}", value.strip()):
            return cls(way, words=int(value))
        if way == "marker" and value:
            return cls(way, marker=value)
        raise SimcoreError(
            f'Cannot split by {quoted(str(split))}. Use "auto", "none", "headings", "paragraphs", '
            '"words:" and a number above 0 (words:500), or "marker:" and the text to cut at (marker:***).'
        )

    def __str__(self) -> str:
        ways = {"words": f"every {self.words:,} words", "marker": f"at the marker {quoted(self.marker)}"}
        return ways.get(self.way, f"by {self.way}")

    def cut(self, prose: Prose, note: Note) -> list[Piece]:
        """The pieces, or none if there is nowhere to cut."""
        text = prose.text
        if self.way == "headings":
            return _sections(prose, note)
        if self.way == "marker":
            limits.check(text.count(self.marker), "documents", _LARGER)
            parts = text.split(self.marker)
        elif self.way == "words":
            starts = (word.start() for word in islice(_WORD.finditer(text), self.words, None, self.words))
            parts = _parts(text, starts)
        elif _BLANK_LINE.search(text.strip()):
            parts = _parts(text, (gap.end() for gap in _BLANK_LINE.finditer(text)))
        else:
            note(f"Took each line as a paragraph where there are no blank lines in {FILE}.")
            parts = _parts(text, (gap.end() for gap in re.finditer("\n", text)))
        filled = list(filter(str.strip, parts))
        if wordless := [quoted(part, 20) for part in filled if not LETTER_OR_DIGIT.search(part)]:
            note(f"Skipped parts of {FILE} that have no letters or digits: {listed(wordless)}.")
        pieces = [Piece(str(n), _tidy(part)) for n, part in enumerate(filter(LETTER_OR_DIGIT.search, filled), 1)]
        return pieces if len(pieces) > 1 or (self.marker and len(parts) > 1) else []


def split_prose(file: str, prose: Prose, way: Split, note: Note) -> Batch:
    if pieces := [] if way.way == "none" else way.cut(prose, note):
        pages = " A PDF marks no paragraphs, so these are pages." * (prose.paged and way.way == "paragraphs")
        note(f"Split {FILE} {way} into {counted(len(pieces), 'document')}.{pages}")
        return Batch(file, [piece.label for piece in pieces], [piece.text for piece in pieces], _places(pieces))
    if way.way != "none":
        note(
            f"Found nowhere to split {FILE} {way}, and kept the text whole. "
            "You can split by paragraphs, by a number of words or at a marker "
            '(in a script, split is "paragraphs", "words:500" or "marker:***").'
        )
    return Batch(file, [""], [_trimmed(prose.text)], whole=True)


def split_rows(batch: Batch, way: Split, note: Note) -> Batch:
    """Each piece of a row has that row's metadata, and its id before its own."""
    if way.way == "none":
        return batch
    rows: list[int] = []
    pieces: list[Piece] = []
    for row, (name, text) in enumerate(zip(batch.ids, batch.texts, strict=True)):
        cut = [piece._replace(label=f"{name} {piece.label}") for piece in way.cut(Prose(text), note)]
        pieces += cut or [Piece(name, text)]
        rows += [row] * (len(cut) or 1)
        limits.check(len(rows), "documents", _LARGER)
    limits.check(len(rows) * len(batch.metadata), "cells", _LARGER)
    note(f"Split the {counted(len(batch.ids), 'row')} of {FILE} {way} into {counted(len(rows), 'document')}.")
    metadata = {name: [cells[row] for row in rows] for name, cells in batch.metadata.items()}
    places = _places(pieces)
    metadata |= zip(distinct(list(places), list(metadata)), places.values(), strict=True)
    return replace(batch, ids=[p.label for p in pieces], texts=[p.text for p in pieces], metadata=metadata)


def _places(pieces: list[Piece]) -> dict[str, list[str]]:
    columns = {"heading": [piece.heading for piece in pieces], "section": [piece.section for piece in pieces]}
    return {name: cells for name, cells in columns.items() if any(cells)}


def _parts(text: str, cuts: Iterable[int]) -> list[str]:
    places = list(islice(cuts, limits.LIMITS["documents"]))
    limits.check(len(places) + 1, "documents", _LARGER)
    return [text[start:stop] for start, stop in pairwise(chain([0], places, [len(text)]))]


def _trimmed(text: str) -> str:
    """The text without blank lines around it. Its first line keeps its indent, as verse needs."""
    indent = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, indent) + 1 :].rstrip()


def _tidy(text: str) -> str:
    text = _trimmed(text)
    return (textwrap.dedent(text) if text[:1] in " \t" else text).lstrip(" \t")


def _sections(prose: Prose, note: Note) -> list[Piece]:
    text, headings = prose.text, dividing(prose)
    limits.check(len(headings), "documents", _LARGER)
    if not headings:
        return []
    end = len(text) if prose.back_matter is None else prose.back_matter
    pieces, empty = [], []
    around: list[tuple[int, str]] = []
    for heading, after in zip(headings, [*headings[1:], None], strict=True):
        body = text[heading.end : after.start if after else end]
        printed = " ".join(text[heading.start : heading.end].split()).lstrip("# ")
        label = " ".join(heading.label.split()).rstrip(".")[:_LONGEST_ID] or "untitled"
        around = [(level, name) for level, name in around if level < heading.level]
        if LETTER_OR_DIGIT.search(body):
            more = printed if printed.rstrip(".") != label else ""
            pieces.append(Piece(label, _tidy(body), more, ", ".join(name for _, name in around[-3:])))
        elif not (after and after.level > heading.level):
            empty.append(quoted(printed or label))
        around.append((heading.level, label))
    if not pieces:
        return []
    if empty:
        note(f"Skipped headings of {FILE} that have no text under them: {listed(empty)}.")
    if len({piece.label for piece in pieces}) < len(pieces):
        pieces = [p._replace(label=f"{p.section}, {p.label}") if p.section else p for p in pieces]

    front, back = text[: headings[0].start], text[end:]
    if len(front) > max(2000, len(text) / 4) and LETTER_OR_DIGIT.search(front):
        note(f'Kept the long text before the first heading of {FILE} as the document "Opening".')
        pieces.insert(0, Piece("Opening", _tidy(front)))
    elif LETTER_OR_DIGIT.search(front):
        note(f"Set aside the front matter of {FILE}, before the first heading ({described(front)}).")
    if LETTER_OR_DIGIT.search(back):
        note(f"Set aside the back matter of {FILE} ({described(back)}).")
    return pieces
