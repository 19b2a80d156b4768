"""The words of many texts as one array of integers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from simcore.errors import SimcoreError
from simcore.runtime import progress
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.tokens import tokenize

_BATCH_CHARACTERS = 8_000_000


@dataclass(frozen=True)
class Stream:
    """Text d's words are `ids[offsets[d]:offsets[d + 1]]`, each an index into `spellings`."""

    spellings: list[str]
    ids: np.ndarray
    offsets: np.ndarray


def read_words(texts: Sequence[str], tokenizer: Tokenizer = DEFAULT_TOKENIZER) -> Stream:
    """Tokenize `texts` in batches of bounded size."""
    batch_of = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts))) // _BATCH_CHARACTERS
    cuts = [0, *(np.flatnonzero(np.diff(batch_of)) + 1), len(texts)]
    batches = []
    for start, stop in pairwise(cuts):
        batches.append(_read_batch(texts[start:stop], tokenizer))
        progress.report("Counting words", stop, len(texts))
    if len(batches) == 1:
        return batches[0]

    codes, spellings = pd.factorize(np.array([s for b in batches for s in b.spellings], dtype=object))
    renumbered = np.split(codes.astype(np.int32), np.cumsum([len(b.spellings) for b in batches[:-1]]))
    ids = np.concatenate([new[batch.ids] for new, batch in zip(renumbered, batches, strict=True)])
    lengths = np.concatenate([[0], *(np.diff(batch.offsets) for batch in batches)])
    return Stream(spellings.tolist(), ids, np.cumsum(lengths))


def _read_batch(texts: Sequence[str], tokenizer: Tokenizer) -> Stream:
    """No word spans white space, so split there in bulk and tokenize each distinct chunk once."""
    try:
        chunks = pc.ascii_split_whitespace(pa.array(texts, pa.string()))
    except UnicodeEncodeError as error:
        raise SimcoreError(
            f"The text that begins {error.object[:30]!r} holds half of a Unicode surrogate pair. "
            "Read it again with its right encoding."
        ) from None
    encoded = pc.dictionary_encode(chunks.values)
    tokens = tokenize("\n".join(encoded.dictionary.to_pylist()), tokenizer)

    chunk_ends = np.cumsum(pc.utf8_length(encoded.dictionary).to_numpy() + 1)
    first_words = np.searchsorted(tokens.starts, np.concatenate([[0], chunk_ends]))
    words = pa.LargeListArray.from_arrays(first_words, tokens.ids).take(encoded.indices)
    offsets = words.offsets.to_numpy()[chunks.offsets.to_numpy()]
    return Stream(tokens.spellings, words.values.to_numpy(), offsets)
