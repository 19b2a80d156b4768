"""The words of many texts as one array of integers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from simcore.runtime import progress
from simcore.words.lookalikes import is_heavily_mixed, mixes_scripts, repair_disguised_text
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.tokens import cut_words, split_at_spaces
from simcore.words.variants import join_variants

_BATCH_CHARACTERS = 8_000_000


@dataclass(frozen=True)
class Stream:
    """Text d's words are `ids[offsets[d]:offsets[d + 1]]`, each an index into `spellings`.

    The variants of a word share an id, and are spelled as these texts mostly spell them. So words of two
    streams are compared by their keys (`TermMaker`), or by reading both sets of texts as one stream.
    """

    spellings: list[str]
    ids: np.ndarray
    offsets: np.ndarray


@dataclass(frozen=True)
class _Chunks:
    """The stretches between white space. Text d's are numbered `ids[offsets[d]:offsets[d + 1]]` in `distinct`."""

    distinct: pa.StringArray
    ids: pa.Int32Array
    offsets: np.ndarray


def read_words(texts: Sequence[str], tokenizer: Tokenizer = DEFAULT_TOKENIZER) -> Stream:
    """The words that `tokenize` would find in each text, read in batches of bounded size."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    batch_of_text = np.cumsum(lengths) // _BATCH_CHARACTERS
    batch_starts = np.flatnonzero(np.diff(batch_of_text)) + 1
    batches = []
    for start, stop in pairwise([0, *batch_starts, len(texts)]):
        batches.append(_read_batch(texts[start:stop], tokenizer))
        progress.report("Counting words", stop, len(texts))

    stream = _concatenate(batches)
    if tokenizer.name == "sklearn":
        return stream
    spellings, ids = join_variants(stream.spellings, stream.ids, tokenizer)
    return Stream(spellings, ids, stream.offsets)


def _read_batch(texts: Sequence[str], tokenizer: Tokenizer) -> Stream:
    """No word spans white space, so split there in bulk and tokenize each distinct chunk once.

    The chunks `to-day` and `is` are joined as `to-day\\nis`, and start at 0 and 7. Words start at 0, 3 and 7,
    so the first chunk has words 0:2 and the second has words 2:3.
    """
    chunks = _split(texts)
    if tokenizer.name != "sklearn":
        disguised = _heavily_mixed_texts(chunks)
        if len(disguised):
            texts = list(texts)
            for position in disguised:
                texts[position] = repair_disguised_text(texts[position])
            chunks = _split(texts)

    tokens = cut_words("\n".join(chunks.distinct.to_pylist()), tokenizer)
    chunk_lengths = pc.utf8_length(chunks.distinct).to_numpy() + 1
    chunk_starts = np.concatenate([[0], np.cumsum(chunk_lengths)])
    first_words = np.searchsorted(tokens.starts, chunk_starts)
    words_of_distinct = pa.LargeListArray.from_arrays(first_words, tokens.ids)

    words_of_chunks = words_of_distinct.take(chunks.ids)
    offsets = words_of_chunks.offsets.to_numpy()[chunks.offsets]
    return Stream(tokens.spellings, words_of_chunks.values.to_numpy(), offsets)


def _split(texts: Sequence[str]) -> _Chunks:
    chunks = split_at_spaces(texts)
    encoded = pc.dictionary_encode(chunks.values)
    return _Chunks(encoded.dictionary, encoded.indices, chunks.offsets.to_numpy())


def _heavily_mixed_texts(chunks: _Chunks) -> np.ndarray:
    """The positions of the texts in which many chunks mix alphabets."""
    distinct_is_mixed = mixes_scripts(chunks.distinct)
    if not distinct_is_mixed.any():
        return np.array([], dtype=np.intp)
    mixed_chunks = np.flatnonzero(distinct_is_mixed[chunks.ids.to_numpy()])
    mixed_in_text = np.diff(np.searchsorted(mixed_chunks, chunks.offsets))
    chunks_in_text = np.diff(chunks.offsets)
    return np.flatnonzero(is_heavily_mixed(mixed_in_text, chunks_in_text))


def _concatenate(batches: list[Stream]) -> Stream:
    """One stream, in which a spelling has the same id whichever batch it came from."""
    if len(batches) == 1:
        return batches[0]
    all_spellings = [spelling for batch in batches for spelling in batch.spellings]
    new_ids, spellings = pd.factorize(np.array(all_spellings, dtype=object))
    batch_ends = np.cumsum([len(batch.spellings) for batch in batches])
    new_ids_by_batch = np.split(new_ids.astype(np.int32), batch_ends[:-1])

    ids = [renumber[batch.ids] for renumber, batch in zip(new_ids_by_batch, batches, strict=True)]
    text_lengths = [np.diff(batch.offsets) for batch in batches]
    offsets = np.cumsum(np.concatenate([[0], *text_lengths]))
    return Stream(spellings.tolist(), np.concatenate(ids), offsets)
