"""Cutting one text into documents."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.notes import FILE, Note, described, either, quoted
from simcore.loading.outline.levels import cuttings_of
from simcore.loading.outline.lines import BLANK_LINES, WORD, has_words
from simcore.loading.outline.sections import OPENING, Cutting, ids_of, label_of
from simcore.loading.outline.tree import outline_of
from simcore.loading.parts import Batch, distinct
from simcore.loading.prose import Prose
from simcore.phrases import counted, listed
from simcore.words.spelling import LETTER_OR_DIGIT

_LARGER = "Split it into larger parts."
_CHOOSE = either(script=' To choose a level, give split (--split) a value such as "headings:1".', app="")
_COUNT = re.compile(r"[1-9][0-9]{0,8}")


class Piece(NamedTuple):
    """One of the documents that a text is cut into."""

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
    depth: int = 0  # The level of headings, or 0 for the default one.

    @classmethod
    def parse(cls, split: str) -> "Split":
        """The way that a value such as "headings:2" names."""
        way, colon, value = str(split).partition(":")
        if way in ("auto", "none", "headings", "paragraphs") and not colon:
            return cls(way)
        if way == "headings" and _COUNT.fullmatch(value.strip()):
            return cls(way, depth=int(value))
        if way == "words" and _COUNT.fullmatch(value.strip()):
            return cls(way, words=int(value))
        if way == "marker" and value:
            return cls(way, marker=value)
        raise SimcoreError(
            f'Cannot split by {quoted(str(split))}. Use "auto", "none", "headings", "paragraphs", '
            '"headings:" and a level from 1 (headings:2), "words:" and a number above 0 (words:500), '
            'or "marker:" and the text to cut at (marker:***).'
        )

    def __str__(self) -> str:
        ways = {"words": f"every {self.words:,} words", "marker": f"at the marker {quoted(self.marker)}"}
        return ways.get(self.way, f"by {self.way}")

    def cut(self, prose: Prose, note: Note) -> list[Piece]:
        """The pieces, or none if there is nowhere to cut."""
        if self.way == "none":
            return []
        if self.way == "headings":
            return _at_headings(prose, self.depth, note)
        parts = self._parts(prose.text, note)
        wordless = [quoted(part, 20) for part in parts if part.strip() and not LETTER_OR_DIGIT.search(part)]
        if wordless:
            note(f"Skipped parts of {FILE} that have no letters or digits: {listed(wordless)}.")
        filled = filter(LETTER_OR_DIGIT.search, parts)
        pieces = [Piece(str(number), _tidy(part)) for number, part in enumerate(filled, 1)]
        has_marker = bool(self.marker) and len(parts) > 1
        return pieces if len(pieces) > 1 or has_marker else []

    def _parts(self, text: str, note: Note) -> list[str]:
        if self.way == "marker":
            limits.check(text.count(self.marker), "documents", _LARGER)
            return text.split(self.marker)
        if self.way == "words":
            first_words = islice(WORD.finditer(text), self.words, None, self.words)
            return _between(text, (word.start() for word in first_words))
        if BLANK_LINES.search(text.strip()):
            return _between(text, (gap.end() for gap in BLANK_LINES.finditer(text)))
        note(f"Took each line as a paragraph where there are no blank lines in {FILE}.")
        return _between(text, (gap.end() for gap in re.finditer("\n", text)))


def split_prose(file: str, prose: Prose, way: Split, note: Note) -> Batch:
    """The documents of one file: its pieces, or the whole of it if there is nowhere to cut."""
    pieces = way.cut(prose, note)
    if pieces:
        sentence = f"Split {FILE} {way} into {counted(len(pieces), 'document')}."
        if prose.paged and way.way == "paragraphs":
            sentence += " A PDF marks no paragraphs, so these are pages."
        note(sentence)
        return Batch(file, [piece.label for piece in pieces], [piece.text for piece in pieces], _places(pieces))
    if way.way != "none":
        note(
            f"Found nowhere to split {FILE} {way}, and kept the text whole. "
            "You can split by paragraphs, by a number of words or at a marker"
            + either(script=' (split is "paragraphs", "words:500" or "marker:***").', app=".")
        )
    return Batch(file, [""], [_trimmed(prose.text)], whole=True)


def split_rows(batch: Batch, way: Split, note: Note) -> Batch:
    """Each piece of a row has that row's metadata, and its id before its own."""
    if way.way == "none":
        return batch
    rows: list[int] = []
    pieces: list[Piece] = []
    for row, (name, text) in enumerate(zip(batch.ids, batch.texts, strict=True)):
        row_pieces = [piece._replace(label=f"{name} {piece.label}") for piece in way.cut(Prose(text), note)]
        row_pieces = row_pieces or [Piece(name, text)]
        pieces += row_pieces
        rows += [row] * len(row_pieces)
        limits.check(len(rows), "documents", _LARGER)
    limits.check(len(rows) * len(batch.metadata), "cells", _LARGER)
    note(f"Split the {counted(len(batch.ids), 'row')} of {FILE} {way} into {counted(len(rows), 'document')}.")
    metadata = {name: [cells[row] for row in rows] for name, cells in batch.metadata.items()}
    places = _places(pieces)
    metadata |= zip(distinct(list(places), list(metadata)), places.values(), strict=True)
    return replace(
        batch,
        ids=[piece.label for piece in pieces],
        texts=[piece.text for piece in pieces],
        metadata=metadata,
        row_ids=[batch.ids[row] for row in rows],
        rows_below=[batch.rows_below[row] for row in rows],
    )


def _at_headings(prose: Prose, depth: int, note: Note) -> list[Piece]:
    cuttings = cuttings_of(outline_of(prose))
    if not cuttings:
        return []
    choices = ", ".join(f"level {level.depth} gives {level}" for level, _ in cuttings)
    depth = depth or next((level.depth for level, _ in cuttings if level.is_default), 0)
    if not depth:
        note(
            f"The headings of {FILE} leave most of it undivided, so they were not used. If chosen, {choices}.{_CHOOSE}"
        )
        return []
    level, cutting = cuttings[min(depth, len(cuttings)) - 1]
    limits.check(level.count, "documents", _LARGER)
    if len(cuttings) > 1 or depth > 1:
        note(f"Used level {level.depth} of the headings of {FILE}: {choices}.{_CHOOSE}")
    _note_the_rest(prose.text, cutting, note)

    pieces = []
    for name, section in zip(ids_of(cutting.sections), cutting.sections, strict=True):
        printed = ""
        if section.mark:
            printed = " ".join(prose.text[section.mark.start : section.mark.end].split()).strip("# ")
            if printed.rstrip(". ") == label_of(section.mark):
                printed = ""
        pieces.append(Piece(name, _tidy(section.text), printed, ", ".join(map(label_of, section.around[-3:]))))
    return pieces


def _note_the_rest(text: str, cutting: Cutting, note: Note) -> None:
    """Report all that is in no document."""
    passages = defaultdict(list)
    for aside in cutting.asides:
        if has_words(text, aside.start, aside.end):
            passages[aside.what].append(f"({described(text[aside.start : aside.end])})")
    for what, descriptions in passages.items():
        note(f"Set aside {what} of {FILE} {listed(descriptions)}.")
    if cutting.empty:
        headings = [quoted(mark.label) for mark in cutting.empty]
        note(f"Skipped headings of {FILE} that have no text under them: {listed(headings)}.")
    if cutting.sections[0].mark is None:
        note(f'Kept the text before the first heading of {FILE} as the document "{OPENING}".')


def _places(pieces: list[Piece]) -> dict[str, list[str]]:
    columns = {"heading": [piece.heading for piece in pieces], "section": [piece.section for piece in pieces]}
    return {name: cells for name, cells in columns.items() if any(cells)}


def _between(text: str, cuts: Iterable[int]) -> list[str]:
    places = list(islice(cuts, limits.LIMITS["documents"]))
    limits.check(len(places) + 1, "documents", _LARGER)
    return [text[start:stop] for start, stop in pairwise(chain([0], places, [len(text)]))]


def _trimmed(text: str) -> str:
    """The text without blank lines around it. Its first line keeps its indent, as verse needs."""
    indent = len(text) - len(text.lstrip())
    first_line_start = text.rfind("\n", 0, indent) + 1
    return text[first_line_start:].rstrip()


def _tidy(text: str) -> str:
    text = _trimmed(text)
    if text.startswith((" ", "\t")):
        text = textwrap.dedent(text)
    return text.lstrip(" \t")
