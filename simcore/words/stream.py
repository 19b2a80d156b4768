"""The words of many texts as one array of integers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from simcore.runtime import progress
from simcore.words.chunks import as_lines, split_into_chunks, undisguised
from simcore.words.cutting import are_single_words, cut
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.tokens import spell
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
    spellings, ids = join_variants(stream.spellings, stream.ids, tokenizer)
    return Stream(spellings, ids, stream.offsets)


def _read_batch(texts: Sequence[str], tokenizer: Tokenizer) -> Stream:
    """Split at white space in bulk, and find the words of each distinct chunk once."""
    chunks = split_into_chunks(texts)
    if tokenizer.name != "sklearn":
        chunks = undisguised(chunks, texts)

    # Without their closing punctuation, far fewer chunks differ, and most are one word.
    strings = chunks.strings
    if not tokenizer.punctuation:
        strings = pc.ascii_rtrim(strings, ",.;:!?")
    trimmed = pc.dictionary_encode(strings)
    spellings, words_of_trimmed = _words_of_each(trimmed.dictionary, tokenizer)
    words_of_strings = words_of_trimmed.take(trimmed.indices)
    words_of_chunks = words_of_strings.take(chunks.ids)
    offsets = words_of_chunks.offsets.to_numpy()[chunks.offsets]
    return Stream(spellings, words_of_chunks.values.to_numpy(), offsets)


def _words_of_each(chunks: pa.StringArray, tokenizer: Tokenizer) -> tuple[list[str], pa.LargeListArray]:
    """The spellings in the chunks, and for each chunk a list of its words' ids.

    The chunks `to-day` and `(is)` are cut as two lines of one text, which start at 0 and 7. Words start at
    0, 3 and 8, so the first chunk has words 0:2 and the second has words 2:3.
    """
    is_single = are_single_words(chunks, tokenizer)
    singles = chunks.filter(is_single)
    others = chunks.filter(~is_single)
    cuts = cut(as_lines(others), tokenizer)
    line_lengths = pc.utf8_length(others).to_numpy() + 1
    line_ends = np.cumsum(line_lengths)
    words_before_line_end = np.searchsorted(cuts.starts, line_ends)

    spellings, spelling_of_word = spell(pa.concat_arrays([singles, cuts.words]), tokenizer)
    spelling_of_single, spelling_of_cut = np.split(spelling_of_word, [len(singles)])
    ids = np.concatenate([spelling_of_single, spelling_of_cut[cuts.ids]])
    list_offsets = np.concatenate([np.arange(len(singles) + 1), len(singles) + words_before_line_end])
    singles_then_others = pa.LargeListArray.from_arrays(list_offsets, ids)

    list_of_chunk = np.empty(len(chunks), dtype=np.int64)
    list_of_chunk[is_single] = np.arange(len(singles))
    list_of_chunk[~is_single] = np.arange(len(singles), len(chunks))
    return spellings, singles_then_others.take(list_of_chunk)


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
