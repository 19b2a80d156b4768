"""From the numbers of words to their places among a text's characters."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simcore.alignment.ranges import batches, sums_before
from simcore.runtime import progress
from simcore.words.cutting import cut
from simcore.words.rules import Tokenizer

_BATCH_CHARACTERS = 1_000_000
_CLAUSE_MARK = re.compile("[,.;:!?()…，。；：！？、（）،؛؟।]")


class _Batch(NamedTuple):
    """Some texts as the lines of one, which is far quicker to cut than each alone. Places count through them all."""

    lines: str
    text_starts: np.ndarray
    word_starts: np.ndarray
    word_ends: np.ndarray
    first_words: np.ndarray


class Spans(NamedTuple):
    """Places among characters. `clause_ends` counts at how many of its two ends a span meets punctuation."""

    starts: np.ndarray
    ends: np.ndarray
    clause_ends: np.ndarray


def character_spans(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray, starts: np.ndarray, stops: np.ndarray
) -> Spans:
    """Where the words from `starts[i]` up to `stops[i]` of the text at `owners[i]` start and end in it."""
    spans = Spans(*np.zeros((3, len(owners)), dtype=np.int64))
    for batch, rows, within in _batches_of_owners(texts, tokenizer, owners):
        first_words = batch.first_words[within] + starts[rows]
        stop_words = batch.first_words[within] + stops[rows]
        spans.starts[rows] = batch.word_starts[first_words] - batch.text_starts[within]
        spans.ends[rows] = batch.word_ends[stop_words - 1] - batch.text_starts[within]
        opens_clause = _opens_clause(batch)
        spans.clause_ends[rows] = opens_clause[first_words].astype(int) + opens_clause[stop_words]
    return spans


def _opens_clause(batch: _Batch) -> np.ndarray:
    """For each word, and for the end, whether punctuation or the end of a text comes before it.

    Line breaks are not asked, since they differ between copies of one text.
    """
    opens = np.zeros(len(batch.word_starts) + 1, dtype=bool)
    opens[batch.first_words] = True
    marks = np.array([mark.start() for mark in _CLAUSE_MARK.finditer(batch.lines)], dtype=np.int64)
    opens[np.searchsorted(batch.word_starts, marks)] = True
    return opens


def word_spans(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The inverse of `character_spans`: the first word that starts in each span, and the one after its last."""
    word_starts = np.zeros(len(owners), dtype=np.int64)
    word_stops = np.zeros(len(owners), dtype=np.int64)
    for batch, rows, within in _batches_of_owners(texts, tokenizer, owners):
        for words, characters in ((word_starts, starts), (word_stops, ends)):
            places = batch.text_starts[within] + characters[rows]
            words[rows] = np.searchsorted(batch.word_starts, places) - batch.first_words[within]
    return word_starts, word_stops


def _batches_of_owners(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray
) -> Iterator[tuple[_Batch, np.ndarray, np.ndarray]]:
    """Each batch of the texts that are owners, the entries of `owners` that are in it, and their texts' places in it."""
    needed, which = np.unique(owners, return_inverse=True)
    by_text = np.argsort(which, kind="stable")
    first_of_text = sums_before(np.bincount(which))
    needed_texts = [texts[owner] for owner in needed.tolist()]
    sizes = np.array([len(text) + 1 for text in needed_texts], dtype=np.int64)
    for some in batches(sizes, _BATCH_CHARACTERS):
        lines = "\n".join(needed_texts[some])
        cuts = cut(lines, tokenizer)
        text_starts = sums_before(sizes[some])
        batch = _Batch(lines, text_starts, cuts.starts, cuts.ends, np.searchsorted(cuts.starts, text_starts))
        rows = by_text[first_of_text[some.start] : first_of_text[some.stop]]
        yield batch, rows, which[rows] - some.start
        progress.report("Placing passages", some.stop, len(needed))
