"""Putting another reading of some files in the place of the present one, with the user's edits carried over.

The edits are whatever differs between the corpus and the files as they were first read.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.editing.corrections import corrected
from simcore.editing.documents import all_ids
from simcore.editing.overlaps import overlaps
from simcore.errors import SimcoreError
from simcore.loading.adding import joined_corpora
from simcore.loading.notes import quoted
from simcore.loading.parts import distinct
from simcore.phrases import counted, listed
from simcore.words.spelling import LETTER_OR_DIGIT

_IDENTITY = (Trace.FILE, Trace.SHEET, Trace.ROWS_BELOW, Trace.PART)


@dataclass(frozen=True)
class Rereading:
    """The corpus as it would be, and a sentence for each kind of edit that it would lose."""

    corpus: Corpus
    losses: list[str]


def reread(corpus: Corpus, import_key: str, before: Corpus, after: Corpus) -> Rereading:
    """`before` is what this import's files give as they were read, and `after` what they give with other choices."""
    carrier = _Carrier(corpus, import_key, before, after)
    fresh, kept = carrier.edited_documents()
    is_other = np.full(len(corpus), True)
    is_other[list(carrier.present.values())] = False
    others = np.flatnonzero(is_other)
    if not kept:
        raise SimcoreError("Read this way, the files give only documents that you have removed.")

    fresh = replace(fresh.take(kept), settings=corpus.settings)
    if len(others):
        first_place = min(carrier.present.values(), default=len(corpus))
        places = np.concatenate([others, np.full(len(fresh), first_place)])
        fresh = joined_corpora(corpus.take(others), fresh).take(np.argsort(places, kind="stable"))

    # A column that only the earlier reading gave, such as its headings, goes with it.
    outdated = [name for name in before.metadata if name in fresh.metadata and name not in after.metadata]
    emptied = [name for name in outdated if not any(fresh.column(name))]
    notes = list(after.notes)
    if len(others):
        notes += [note for note in corpus.notes if note not in before.notes and note not in after.notes]
    return Rereading(replace(fresh, metadata=fresh.metadata.drop(columns=emptied), notes=notes), carrier.losses)


class _Carrier:
    """Takes each kind of edit from the old documents to the new. `present` has, by position in `before`, the position
    in the corpus of each old document that has not been removed."""

    def __init__(self, corpus: Corpus, import_key: str, before: Corpus, after: Corpus) -> None:
        self._corpus = corpus
        self._import_key = import_key
        self._before = before
        self._after = after
        self.losses: list[str] = []

        old_positions = {identity: position for position, identity in enumerate(_identities(before))}
        self.present: dict[int, int] = {}
        for position, (key, identity) in enumerate(zip(corpus.traced(Trace.IMPORT), _identities(corpus), strict=True)):
            if key == import_key and identity in old_positions:
                self.present[old_positions[identity]] = position

        self._old_of_new = overlaps(before, after)
        self._new_of_old = defaultdict(list)
        for new, olds in enumerate(self._old_of_new):
            for old in olds:
                self._new_of_old[old].append(new)
        self._old_of_file = defaultdict(list)
        for old, file in enumerate(before.traced(Trace.FILE)):
            self._old_of_file[file].append(old)
        self._new_files = after.traced(Trace.FILE)

    def edited_documents(self) -> tuple[Corpus, list[int]]:
        """The new documents with the edits, and the positions of those to keep."""
        texts = self._texts()
        ids, former_ids, renamed = self._ids()
        fresh = replace(self._after, ids=distinct(ids), texts=texts, metadata=self._metadata())
        fresh = fresh.with_trace(Trace.FORMER_IDS, former_ids).with_trace(Trace.RENAMED, renamed)
        fresh = fresh.with_trace(Trace.IMPORT, self._import_key)
        fresh = fresh.with_trace(Trace.SOURCE_COLUMN, self._corpus.traced(Trace.SOURCE_COLUMN)[0])
        return fresh, [new for new in self._not_removed() if LETTER_OR_DIGIT.search(texts[new])]

    def _not_removed(self) -> list[int]:
        present_files = {file for file, olds in self._old_of_file.items() if any(old in self.present for old in olds)}
        kept = []
        returning: dict[str, None] = {}
        for new, olds in enumerate(self._old_of_new):
            file = self._new_files[new]
            removed = [old for old in olds if old not in self.present]
            is_file_removed = file in self._old_of_file and file not in present_files
            if is_file_removed or (olds and len(removed) == len(olds)):
                continue
            kept.append(new)
            returning |= {quoted(self._before.ids[old]): None for old in removed}
        if returning:
            documents = counted(len(returning), "document")
            self.losses.append(f"The text of {documents} that you took out comes back: {listed(list(returning))}.")
        return kept

    def _texts(self) -> list[str]:
        texts = list(self._after.texts)
        lost = []
        for old, position in self.present.items():
            if self._corpus.texts[position] == self._before.texts[old]:
                continue
            news = self._new_of_old[old]
            changed = corrected([texts[new] for new in news], self._before.texts[old], self._corpus.texts[position])
            if changed is None:
                lost.append(position)
                continue
            for new, text in zip(news, changed, strict=True):
                texts[new] = text
        self._note_loss("Your corrections to", lost)
        return texts

    def _ids(self) -> tuple[list[str], list[str], list[str]]:
        """The ids, the former ids, and whether the user gave the id."""
        ids = list(self._after.ids)
        renamed = [""] * len(ids)
        forebears = defaultdict(list)
        was_renamed = self._corpus.traced(Trace.RENAMED)
        old_parts = self._before.traced(Trace.PART)
        new_parts = self._after.traced(Trace.PART)
        lost = []
        for old, position in self.present.items():
            news = self._new_of_old[old]
            is_same_document = len(news) == 1 and self._old_of_new[news[0]] == [old]
            if is_same_document and (was_renamed[position] or old_parts[old] == new_parts[news[0]]):
                ids[news[0]] = self._corpus.ids[position]
                renamed[news[0]] = was_renamed[position]
            elif was_renamed[position]:
                lost.append(position)
            if news:
                forebears[news[0]].append(position)
        self._note_loss("The names that you gave to", lost)
        former_ids = [all_ids(self._corpus, forebears[new]) for new in range(len(ids))]
        return ids, former_ids, renamed

    def _metadata(self) -> pd.DataFrame:
        """The corpus's columns and the new reading's, but for those that the user has taken out."""
        brought = [name for name in self._after.metadata if name not in self._before.metadata]
        columns = {}
        for name in dict.fromkeys([*self._corpus.metadata, *brought]):
            cells = _cells(self._after, name)
            if name in self._corpus.metadata:
                self._carry_values(name, cells)
            columns[name] = cells
        return pd.DataFrame(columns, index=range(len(self._after)), dtype="str")

    def _carry_values(self, column: str, cells: list[str]) -> None:
        """A new document gets the value that the user gave to all that it overlaps, or else to all of its file."""
        as_read = _cells(self._before, column)
        as_edited = _cells(self._corpus, column)
        edits = {old: as_edited[place] for old, place in self.present.items() if as_edited[place] != as_read[old]}
        if not edits:
            return

        def shared_edit(olds: list[int]) -> str | None:
            values = {edits.get(old) for old in olds if old in self.present}
            if len(values) == 1:
                return values.pop()
            return None

        edit_of_file = {file: shared_edit(olds) for file, olds in self._old_of_file.items()}
        carried = set()
        for new, olds in enumerate(self._old_of_new):
            edit = edit_of_file.get(self._new_files[new])
            if olds:
                edit = shared_edit(olds)
            if edit is not None:
                cells[new] = edit
                carried.update(olds)
        carried.update(
            old for file, olds in self._old_of_file.items() for old in olds if edit_of_file[file] is not None
        )
        lost = [self.present[old] for old in edits if old not in carried]
        self._note_loss(f"The values that you gave in the column {quoted(column)} to", lost)

    def _note_loss(self, what: str, positions: list[int]) -> None:
        if positions:
            names = listed([quoted(self._corpus.ids[position]) for position in positions])
            self.losses.append(f"{what} {counted(len(positions), 'document')} would be lost: {names}.")


def _identities(corpus: Corpus) -> list[tuple[str, ...]]:
    return list(zip(*map(corpus.traced, _IDENTITY), strict=True))


def _cells(corpus: Corpus, column: str) -> list[str]:
    if column not in corpus.metadata:
        return [""] * len(corpus)
    return list(corpus.column(column))
