"""Renaming, removing, correcting and splitting documents."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import clean
from simcore.loading.notes import Report, quoted
from simcore.loading.outline.splitting import Split, split_rows
from simcore.loading.parts import Batch, distinct
from simcore.words.spelling import LETTER_OR_DIGIT

LONGEST_NAME = 200


def rename(corpus: Corpus, document: str, new_id: str) -> Corpus:
    """Give a document another id. `current_id` still finds it by the old one.

    >>> rename(simcore.sonnets(), "1", "Increase").ids[:2]
    ['Increase', '2']
    """
    position = corpus.position(document)
    new_id = checked_name(new_id, "A document")
    if new_id == corpus.ids[position]:
        return corpus
    if corpus.has(new_id):
        raise SimcoreError(f"Another document is called {quoted(new_id)}. Choose another name.")

    ids = list(corpus.ids)
    ids[position] = new_id
    former_ids = corpus.traced(Trace.FORMER_IDS)
    former_ids[position] = all_ids(corpus, [position])
    renamed = corpus.traced(Trace.RENAMED)
    renamed[position] = "yes"
    corpus = replace(corpus, ids=ids, notes=_notes_without(corpus, [position]))
    return corpus.with_trace(Trace.FORMER_IDS, former_ids).with_trace(Trace.RENAMED, renamed)


def remove(corpus: Corpus, documents: str | Iterable[str]) -> Corpus:
    """Take out one document, or several.

    >>> remove(simcore.sonnets(), ["1", "2"]).ids[0]
    '3'
    """
    if not isinstance(documents, Iterable) or isinstance(documents, str):
        documents = [documents]
    removed = set(map(corpus.position, documents))
    if len(removed) == len(corpus):
        raise SimcoreError("That would leave no document. Keep at least one.")
    rest = corpus.take([position for position in range(len(corpus)) if position not in removed])
    rest = replace(rest, notes=_notes_without(corpus, removed))

    nouns = set(rest.nouns)
    if len(nouns) == 1:
        return replace(rest, noun=nouns.pop())
    return rest


def _notes_without(corpus: Corpus, positions: Iterable[int]) -> list[str]:
    """The notes that name neither these documents nor their own files. Reports and readers are shown them."""
    files = corpus.traced(Trace.FILE)
    parts = corpus.traced(Trace.PART)
    names = set()
    for position in positions:
        names.add(quoted(corpus.ids[position]))
        if files[position] and not parts[position]:
            names.add(files[position].rpartition("/")[2])
    return [note for note in corpus.notes if not any(name in note for name in names)]


def correct(corpus: Corpus, document: str, text: str) -> Corpus:
    """Give a document another text.

    >>> correct(simcore.sonnets(), "1", "From fairest creatures").texts[0]
    'From fairest creatures'
    """
    position = corpus.position(document)
    if not isinstance(text, str) or not LETTER_OR_DIGIT.search(text):
        raise SimcoreError("A document needs a text with letters or digits in it. To be rid of it, remove it.")
    texts = list(corpus.texts)
    texts[position] = clean(text)
    return replace(corpus, texts=texts)


def split(corpus: Corpus, how: str) -> Corpus:
    """Cut each document as it stands, in a way that `load` takes as `split`. The pieces have its metadata.

    >>> split(simcore.sonnets(), "words:100").ids[:2]
    ['1 1', '1 2']
    """
    way = Split.parse(how)
    if way.way == "auto":
        way = Split("headings")
    # Each document is handed over as a row, whose place then says where each piece came from.
    whole = Batch("", corpus.ids, corpus.texts, rows_below=range(len(corpus)))
    pieces = split_rows(whole, way, Report().about("").note)
    positions = np.asarray(pieces.rows_below)
    if pieces.texts == corpus.texts:
        return corpus
    limits.check(len(positions) * len(corpus.metadata.columns), "cells", "Split it into larger parts.")

    metadata = corpus.metadata.iloc[positions].reset_index(drop=True)
    for name, cells in zip(distinct(list(pieces.metadata), list(metadata)), pieces.metadata.values(), strict=True):
        metadata[name] = pd.array(cells, dtype="str")
    provenance = corpus.provenance.iloc[positions].drop(columns=[Trace.NOUN, Trace.IMPORT], errors="ignore")
    cut = Corpus(distinct(pieces.ids), pieces.texts, metadata, corpus.notes, "document", provenance, corpus.settings)

    former_ids = np.full(len(cut), "", dtype=object)
    _, first_pieces = np.unique(positions, return_index=True)
    former_ids[first_pieces] = [all_ids(corpus, [position]) for position in range(len(corpus))]
    return cut.with_trace(Trace.FORMER_IDS, former_ids).with_trace(Trace.PART, cut.ids)


def current_id(corpus: Corpus, document: str) -> str | None:
    """The id of the document that has or once had this one, or None if it is gone.

    >>> current_id(rename(simcore.sonnets(), "18", "Summer"), "18")
    'Summer'
    """
    if corpus.has(document):
        return document
    for name, former_ids in zip(corpus.ids, corpus.former_ids, strict=True):
        if former_ids and document in former_ids.split("\n"):
            return name
    return None


def all_ids(corpus: Corpus, positions: Iterable[int]) -> str:
    """The ids that these documents have and had, as the former ids of one that takes their place."""
    ids = []
    for position in positions:
        ids += [corpus.ids[position], *corpus.former_ids[position].splitlines()]
    return "\n".join(dict.fromkeys(ids))


def checked_name(name: object, what: str) -> str:
    """A name that was typed, on one line."""
    one_line = " ".join(clean(str(name)).split())
    if not one_line or name is None:
        raise SimcoreError(f"{what} needs a name.")
    if len(one_line) > LONGEST_NAME:
        raise SimcoreError(f"A name can have {LONGEST_NAME} characters, and this has {len(one_line):,}. Shorten it.")
    return one_line
