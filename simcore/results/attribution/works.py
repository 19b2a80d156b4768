"""Which documents are parts of one work. A check that knew one part would recognise the others by their subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from simcore.corpus import Corpus, Trace
from simcore.results.attribution.copies import overlapping_pairs
from simcore.results.attribution.labels import Labels
from simcore.results.attribution.texts import Texts

# In the place of a column's name: no column says which documents belong together.
NO_COLUMN = "none"
_NAMED_LIKE_A_WORK = re.compile(r"\b(book|work|novel|play|volume|title)\b", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"\d{1,9}\W{0,3}$")
# Two authors may each have a book called Poems.
_LEAST_UNDER_ONE_LABEL = 0.8


class Division(NamedTuple):
    """The work that each document is part of, or "". `shared` says what a work's documents have in common."""

    shared: str
    values: np.ndarray
    is_surely_works: bool = True


@dataclass(frozen=True, eq=False)
class Works:
    """Each document's work, numbered by its texts and not by their order. `shared` is that of each division used."""

    numbers: np.ndarray
    shared: list[str]
    copy_count: int


def find_works(
    corpus: Corpus, labels: Labels, texts: Texts, text_hashes: np.ndarray, documents: np.ndarray, column: str | None
) -> Works:
    """Join those of these documents that are copies of each other, or that a column, a file or their ids put together.

    With no `column`, the likely ones are found.
    """
    if column is None:
        divisions = _likely_divisions(corpus, labels)
    elif column == NO_COLUMN and column not in corpus.metadata:
        divisions = []
    else:
        divisions = [Division(f"their {column}", corpus.column(column))]

    # Each row of `links` is two documents of one work.
    originals = _to_first_alike(documents, text_hashes[documents])
    distinct = np.unique(originals[:, 1])
    links = np.concatenate([originals, np.column_stack(overlapping_pairs(texts, distinct))])
    copy_count = len(np.unique(links[links[:, 0] != links[:, 1]]))
    for division in divisions:
        parts = documents[division.values[documents] != ""]
        keys = pd.MultiIndex.from_arrays([labels.numbers[parts], division.values[parts]])
        links = np.concatenate([links, _to_first_alike(parts, keys)])

    graph = sparse.coo_array((np.ones(len(links)), tuple(links.T)), shape=(len(corpus), len(corpus)))
    _, components = connected_components(graph, directed=False)
    least_hashes = pd.Series(text_hashes).groupby(components).transform("min")
    _, numbers = np.unique(least_hashes, return_inverse=True)
    return Works(numbers, [division.shared for division in divisions], copy_count)


def _to_first_alike(documents: np.ndarray, keys: np.ndarray | pd.Index) -> np.ndarray:
    """Each document beside the first that has its key: 4 5 6 with the keys a b a give 4 4, 5 5 and 6 4."""
    if not len(documents):
        return np.empty((0, 2), dtype=np.intp)
    numbers, _ = pd.factorize(keys)
    _, firsts = np.unique(numbers, return_index=True)
    return np.column_stack([documents, documents[firsts[numbers]]])


def _likely_divisions(corpus: Corpus, labels: Labels) -> list[Division]:
    """Of the divisions that lie within the labels: those that are surely of works, and the coarsest of the others.

    One of the others must leave most labels something to check, or it may be only another name for the label.
    """
    known = np.flatnonzero(labels.is_known)
    labels_with_several = np.count_nonzero(np.bincount(labels.numbers[known]) > 1)
    sure = []
    possible = []
    for division in _divisions(corpus, labels.column):
        table = pd.DataFrame({"label": labels.numbers[known], "work": division.values[known]})
        parts = table[table.work != ""]
        is_under_one_label = parts.groupby("work").label.transform("nunique") == 1
        if not parts.duplicated().any() or is_under_one_label.mean() < _LEAST_UNDER_ONE_LABEL:
            continue
        works = pd.concat([parts.drop_duplicates(), table[table.work == ""]])
        labels_to_check = np.count_nonzero(works.label.value_counts() > 1)
        if division.is_surely_works:
            sure.append((len(works), division))
        elif 2 * labels_to_check > labels_with_several:
            possible.append((len(works), division))

    chosen = [division for _, division in sure]
    if sure or possible:
        _, coarsest = min(sure + possible, key=lambda pair: pair[0])
        if not coarsest.is_surely_works:
            chosen.append(coarsest)
    return chosen


def _divisions(corpus: Corpus, label_column: str) -> Iterator[Division]:
    origins = zip(*map(corpus.traced, (Trace.FILE, Trace.SHEET, Trace.ROW)), strict=True)
    uncut_texts = ["\n".join(origin).strip() for origin in origins]
    yield Division("the text that they were cut from", np.array(uncut_texts, dtype=object))

    for column in map(str, corpus.metadata):
        if column != label_column:
            is_named = bool(_NAMED_LIKE_A_WORK.search(column.replace("_", " ")))
            yield Division(f"their {column}", corpus.column(column), is_named)

    stems = [_LAST_NUMBER.sub("", document) for document in corpus.ids]
    yield Division("their ids but for a last number", np.array(stems, dtype=object), is_surely_works=False)
