"""Chunks are the stretches of text between white space. No word spans two, and Arrow finds them very fast."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simcore.errors import SimcoreError
from simcore.words.lookalikes import mixes_scripts, repair_disguised_text
from simcore.words.pieces import as_arrow

# More mixed words than this are no slips at the keyboard.
_LEAST_MIXED_CHUNKS = 2
_LEAST_MIXED_SHARE = 0.005


@dataclass(frozen=True)
class Chunks:
    """Text d's chunks are `ids[offsets[d]:offsets[d + 1]]`, each an index into `strings`."""

    strings: pa.StringArray
    ids: np.ndarray
    offsets: np.ndarray


def split_into_chunks(texts: Sequence[str]) -> Chunks:
    """The chunks of the texts, with each distinct one stored once."""
    try:
        chunks = pc.ascii_split_whitespace(as_arrow(texts))
    except UnicodeEncodeError as error:
        raise SimcoreError(
            f"The text that begins {error.object[:30]!r} holds bytes that are not text, such as half of a "
            "Unicode surrogate pair. Read it again with its right encoding."
        ) from None
    encoded = pc.dictionary_encode(chunks.values)
    return Chunks(encoded.dictionary, encoded.indices.to_numpy(), chunks.offsets.to_numpy())


def heavily_mixed_texts(chunks: Chunks) -> np.ndarray:
    """For each text, whether so many of its chunks mix alphabets that look-alike letters may be all over it."""
    return _are_too_many(_mixed_counts(chunks), np.diff(chunks.offsets))


def is_heavily_mixed(pieces: Iterable[str]) -> bool:
    """The same for one text that comes in pieces."""
    counts = np.zeros(2, dtype=np.int64)
    for piece in pieces:
        chunks = split_into_chunks([piece])
        counts += [_mixed_counts(chunks)[0], len(chunks.ids)]
    return bool(_are_too_many(*counts))


def _mixed_counts(chunks: Chunks) -> np.ndarray:
    string_is_mixed = mixes_scripts(chunks.strings)
    if not string_is_mixed.any():
        return np.zeros(len(chunks.offsets) - 1, dtype=int)
    mixed_chunks = np.flatnonzero(string_is_mixed.take(chunks.ids))
    return np.diff(np.searchsorted(mixed_chunks, chunks.offsets))


def _are_too_many(mixed_counts: np.ndarray, chunk_counts: np.ndarray) -> np.ndarray:
    return (mixed_counts >= _LEAST_MIXED_CHUNKS) & (mixed_counts >= _LEAST_MIXED_SHARE * chunk_counts)


def undisguised(chunks: Chunks, texts: Sequence[str]) -> Chunks:
    """The chunks, with those of texts that are full of look-alike letters repaired. A repair moves no space."""
    is_disguised = heavily_mixed_texts(chunks)
    if not is_disguised.any():
        return chunks
    repaired_texts = [repair_disguised_text(texts[position]) for position in np.flatnonzero(is_disguised).tolist()]
    repaired = split_into_chunks(repaired_texts)
    old_and_new = pa.concat_arrays([chunks.strings, repaired.strings])
    ids = chunks.ids.copy()
    is_replaced = np.repeat(is_disguised, np.diff(chunks.offsets))
    ids[is_replaced] = len(chunks.strings) + repaired.ids

    # A chunk that is left in no text must not bring its words into the vocabulary.
    is_used = np.zeros(len(old_and_new), dtype=bool)
    is_used[ids] = True
    new_ids = np.cumsum(is_used, dtype=np.int32) - 1
    return Chunks(old_and_new.filter(is_used), new_ids[ids], chunks.offsets)


def as_lines(strings: pa.StringArray) -> str:
    """The strings joined by line breaks, without the cost of a Python object for each."""
    one_list = pa.ListArray.from_arrays([0, len(strings)], strings)
    return pc.binary_join(one_list, "\n")[0].as_py()
