"""From the numbers of words to their places among a text's characters."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simcore.alignment.ranges import batches, sums_before
from simcore.runtime import progress
from simcore.words.cutting import cut
from simcore.words.rules import Tokenizer

_BATCH_CHARACTERS = 1_000_000


class _Batch(NamedTuple):
    """Some texts as the lines of one, which is far quicker to cut than each alone. Places count through them all."""

    text_starts: np.ndarray
    word_starts: np.ndarray
    word_ends: np.ndarray
    first_words: np.ndarray


def character_spans(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray, starts: np.ndarray, stops: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Where the words from `starts[i]` up to `stops[i]` of the text at `owners[i]` start and end in it."""
    character_starts = np.zeros(len(owners), dtype=np.int64)
    character_ends = np.zeros(len(owners), dtype=np.int64)
    for batch, rows, within in _batches_of_owners(texts, tokenizer, owners):
        first_words = batch.first_words[within]
        character_starts[rows] = batch.word_starts[first_words + starts[rows]] - batch.text_starts[within]
        character_ends[rows] = batch.word_ends[first_words + stops[rows] - 1] - batch.text_starts[within]
    return character_starts, character_ends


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
        cuts = cut("\n".join(needed_texts[some]), tokenizer)
        text_starts = sums_before(sizes[some])
        batch = _Batch(text_starts, cuts.starts, cuts.ends, np.searchsorted(cuts.starts, text_starts))
        rows = by_text[first_of_text[some.start] : first_of_text[some.stop]]
        yield batch, rows, which[rows] - some.start
        progress.report("Placing passages", some.stop, len(needed))
