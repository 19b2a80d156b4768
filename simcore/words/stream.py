"""The words of many texts as one array of integers."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simcore.runtime import progress
from simcore.words.chunks import Chunks, as_lines, is_heavily_mixed, split_into_chunks, undisguised
from simcore.words.cutting import are_single_words, cut
from simcore.words.lookalikes import repair_disguised_text
from simcore.words.pieces import batches_of, pieces_of
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.tokens import spell
from simcore.words.variants import join_variants

_BATCH_CHARACTERS = 6_000_000
_TASK = "Counting words"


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
    joiner = _Joiner()
    characters_read = 0
    for batch in batches_of(lengths, _BATCH_CHARACTERS):
        characters = int(lengths[batch].sum())
        if batch.stop - batch.start == 1 and characters > _BATCH_CHARACTERS:
            for number, piece in enumerate(_pieces_of_long_text(texts[batch.start], tokenizer)):
                joiner.add(_words_of_chunks(split_into_chunks([piece]), tokenizer), continues=number > 0)
                progress.report(_TASK, characters_read + number * _BATCH_CHARACTERS, lengths.sum())
        else:
            joiner.add(_read_batch(texts[batch], tokenizer))
        characters_read += characters
        progress.report(_TASK, characters_read, lengths.sum())

    stream = joiner.stream()
    spellings, ids = join_variants(stream.spellings, stream.ids, tokenizer)
    return Stream(spellings, ids, stream.offsets)


def _pieces_of_long_text(text: str, tokenizer: Tokenizer) -> Iterator[str]:
    """Whether look-alike letters are repaired depends on the whole text, so that is settled first."""
    may_be_disguised = tokenizer.name != "sklearn" and not text.isascii()
    if may_be_disguised and is_heavily_mixed(pieces_of(text, _BATCH_CHARACTERS)):
        text = repair_disguised_text(text)
    return pieces_of(text, _BATCH_CHARACTERS)


def _read_batch(texts: Sequence[str], tokenizer: Tokenizer) -> Stream:
    chunks = split_into_chunks(texts)
    if tokenizer.name != "sklearn":
        chunks = undisguised(chunks, texts)
    return _words_of_chunks(chunks, tokenizer)


def _words_of_chunks(chunks: Chunks, tokenizer: Tokenizer) -> Stream:
    """The texts have been split at white space in bulk. The words of each distinct chunk are found once."""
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


class _Joiner:
    """Makes one stream of several, in which a spelling has the same id whichever it came from."""

    def __init__(self) -> None:
        self._spellings: list[str] = []
        self._id_of: dict[str, int] = {}
        # These grow in place, where joining arrays at the end would need the room twice.
        self._ids = array("i")
        self._offsets = array("q", [0])

    def add(self, batch: Stream, *, continues: bool = False) -> None:
        """Append a batch's texts. If it `continues`, its first text is more of the last one so far."""
        if continues:
            self._offsets.pop()
        self._offsets.frombytes((batch.offsets[1:].astype(np.int64) + len(self._ids)).tobytes())
        self._ids.frombytes(self._renumbered(batch).astype(np.int32, copy=False).tobytes())

    def _renumbered(self, batch: Stream) -> np.ndarray:
        if not self._spellings:  # Most corpora are one batch, and need no dictionary.
            self._spellings = batch.spellings
            return batch.ids
        if not self._id_of:
            self._id_of = {spelling: number for number, spelling in enumerate(self._spellings)}
        id_of = self._id_of
        new_ids = [id_of.setdefault(spelling, len(id_of)) for spelling in batch.spellings]
        return np.array(new_ids, dtype=np.int32)[batch.ids]

    def stream(self) -> Stream:
        """All that was added."""
        spellings = list(self._id_of) or self._spellings
        return Stream(spellings, np.frombuffer(self._ids, np.int32), np.frombuffer(self._offsets, np.int64))
