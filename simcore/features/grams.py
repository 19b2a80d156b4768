"""Runs of words or of characters as terms.

A run is made of the words that are counted, so it steps over stop words, and never reaches from one text into the
next. Its key is the numbers of its units as big-endian bytes, which sort as the run's letters do.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from simcore.features.vocabulary import NOT_COUNTED, Vocabulary
from simcore.runtime import progress
from simcore.runtime.lazy import cached_property
from simcore.words.gram_rule import GramRule
from simcore.words.stream import Stream

# How the space in a run of characters is shown.
SPACE = "_"
_UNIT = np.dtype(">u4")
_BATCH_WORDS = 200_000
_UNSPACED_SCRIPT = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"


class Units(NamedTuple):
    """Words or characters in order. Unit i has the number `codes[i]`, and is of the stream's word `words[i]`.

    text    to be
    codes   t  o  _  b  e      as code points
    words   0  0  0  1  1      a space goes with the word before it
    """

    codes: np.ndarray
    words: np.ndarray


class Runs(NamedTuple):
    """Run i starts at unit `firsts[i]`, is in text `texts[i]`, and has the key `keys[ids[i]]`."""

    units: Units
    firsts: np.ndarray
    texts: np.ndarray
    ids: np.ndarray
    keys: np.ndarray


@dataclass(frozen=True, eq=False)
class Grams:
    """The runs that a corpus has, in the order of their `keys`. `words` is the vocabulary of its single words."""

    rule: GramRule
    words: Vocabulary
    keys: np.ndarray

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def names(self) -> np.ndarray:
        """Each run as it is shown: `of the`, or `_the`."""
        codes = self.keys.view(_UNIT).reshape(len(self), self.rule.size)
        if self.rule.unit == "chars":
            letters = np.where(codes == ord(" "), ord(SPACE), codes).astype(np.uint32)
            return letters.view(f"U{self.rule.size}").ravel().astype(object)
        word_names = pa.array(self.words.names, pa.string())
        columns = [word_names.take(column) for column in codes.astype(np.int32).T]
        return pc.binary_join_element_wise(*columns, " ").to_numpy(zero_copy_only=False)

    @classmethod
    def fit(cls, rule: GramRule, words: Vocabulary, stream: Stream) -> tuple["Grams", sparse.csr_array, np.ndarray]:
        """The runs of a corpus, their counts in each text, and each text's number of runs."""
        tallies = [_Tally.of(runs) for runs in find_runs(rule, words, stream)]
        distinct_keys, key_of_each = _distinct(np.concatenate([tally.keys for tally in tallies]))
        order = pc.sort_indices(_to_arrow(distinct_keys)).to_numpy()
        term_of_key = np.empty(len(order), dtype=np.int32)
        term_of_key[order] = np.arange(len(order))
        grams = cls(rule, words, distinct_keys[order])
        return grams, *grams._table(tallies, term_of_key[key_of_each], len(stream.offsets) - 1)

    def count(self, stream: Stream) -> tuple[sparse.csr_array, np.ndarray]:
        """The counts of the corpus's runs in any texts, and each text's number of runs, known or not."""
        tallies = [_Tally.of(runs) for runs in find_runs(self.rule, self.words, stream)]
        terms = self.look_up(np.concatenate([tally.keys for tally in tallies]))
        return self._table(tallies, terms, len(stream.offsets) - 1)

    def look_up(self, keys: np.ndarray) -> np.ndarray:
        """Each key's term number, or NOT_COUNTED."""
        if not len(self):
            return np.full(len(keys), NOT_COUNTED, dtype=np.int32)
        places = np.searchsorted(self.keys, keys).clip(max=len(self) - 1)
        return np.where(self.keys[places] == keys, places, NOT_COUNTED).astype(np.int32)

    def _table(
        self, tallies: list["_Tally"], terms: np.ndarray, text_count: int
    ) -> tuple[sparse.csr_array, np.ndarray]:
        """`terms` has a number for each key of the first tally, then for each of the second, and so on."""
        keys_so_far = np.cumsum([len(tally.keys) for tally in tallies])
        terms_by_tally = np.split(terms, keys_so_far[:-1])
        columns = np.concatenate([own[tally.ids] for own, tally in zip(terms_by_tally, tallies, strict=True)])
        rows = np.concatenate([tally.texts for tally in tallies])
        counts = np.concatenate([tally.counts for tally in tallies])
        lengths = np.bincount(rows, counts, text_count).astype(np.int64)

        is_known = columns != NOT_COUNTED
        cells = (rows[is_known], columns[is_known])
        return sparse.csr_array((counts[is_known], cells), shape=(text_count, len(self))), lengths


class _Tally(NamedTuple):
    """What is kept of a batch of runs: text `texts[i]` has the run `keys[ids[i]]`, `counts[i]` times."""

    keys: np.ndarray
    texts: np.ndarray
    ids: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, runs: Runs) -> "_Tally":
        shape = (len(runs.keys), runs.texts.max(initial=0) + 1)
        ones = np.ones(len(runs.ids), dtype=np.int32)
        # The runs stand in the order of their texts, so by key their repeats are summed without a sort.
        by_key = sparse.csr_array((ones, (runs.ids, runs.texts)), shape=shape).tocoo()
        return cls(runs.keys, by_key.col, by_key.row, by_key.data)


def find_runs(rule: GramRule, words: Vocabulary, stream: Stream) -> Iterator[Runs]:
    """The runs of a stream in order, in one or more batches of bounded size.

    A batch has the runs that start in its words, and so reads on into a few words of the next.
    """
    speller = _Speller(rule, words, stream)
    is_counted = speller.is_counted[stream.ids]
    counted = np.arange(len(stream.ids), dtype=np.int32)[is_counted]
    for start in range(0, max(len(counted), 1), _BATCH_WORDS):
        stop = min(start + _BATCH_WORDS, len(counted))
        places = counted[start : stop + rule.size]
        text_of_word = np.searchsorted(stream.offsets, places, side="right").astype(np.int32) - 1
        codes, word_of_unit = speller.spell(stream.ids[places], text_of_word)

        text_of_unit = text_of_word[word_of_unit]
        text_of_last_unit = text_of_unit[rule.size - 1 :]
        run_count = min(len(text_of_last_unit), np.searchsorted(word_of_unit, stop - start))
        firsts = np.flatnonzero(text_of_unit[:run_count] == text_of_last_unit[:run_count])

        keys, ids = _distinct(_keys_at(codes, firsts, rule.size))
        yield Runs(Units(codes, places[word_of_unit]), firsts, text_of_unit[firsts], ids, keys)
        progress.report("Counting n-grams", stop, max(len(counted), 1))


class _Speller:
    """Turns the spellings of a stream into units. A word is spelled as its term is named."""

    def __init__(self, rule: GramRule, words: Vocabulary, stream: Stream) -> None:
        self._is_by_character = rule.unit == "chars"
        own_words = words.term_maker.words(stream.spellings)
        self.is_counted = np.array([key is not None for key in words.term_maker.keys(own_words)], dtype=bool)
        terms = words.look_up(stream.spellings)
        is_known = terms != NOT_COUNTED
        self._terms = np.where(is_known, terms, len(words))
        if self._is_by_character:
            names = np.array(own_words, dtype=object)
            names[is_known] = words.names[terms[is_known]]
            self._prepare_letters(names.tolist())

    def _prepare_letters(self, names: list[str]) -> None:
        """Each name's code points, with a space at the end."""
        letters = np.frombuffer(" ".join([*names, ""]).encode("utf-32-le"), np.uint32)
        offsets = np.cumsum([0, *(len(name) + 1 for name in names)])
        self._letters = pa.LargeListArray.from_arrays(offsets, letters)
        is_unspaced = pc.match_substring_regex(pa.array(names, pa.string()), _UNSPACED_SCRIPT)
        self._is_unspaced = is_unspaced.to_numpy(zero_copy_only=False)

    def spell(self, spellings: np.ndarray, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The units of these words, which are in these texts, and which of the words each unit is of."""
        if not self._is_by_character:
            return self._terms[spellings], np.arange(len(spellings))

        letters = self._letters.take(spellings)
        offsets = letters.offsets.to_numpy()
        word_of_letter = np.repeat(np.arange(len(spellings), dtype=np.int32), np.diff(offsets))

        # No space follows a text's last word, or stands beside a word of a script that is written without spaces.
        is_unspaced = self._is_unspaced[spellings]
        has_space = np.zeros(len(spellings), dtype=bool)
        has_space[:-1] = (texts[:-1] == texts[1:]) & ~is_unspaced[:-1] & ~is_unspaced[1:]
        is_kept = np.ones(len(word_of_letter), dtype=bool)
        is_kept[offsets[1:] - 1] = has_space
        return letters.values.to_numpy()[is_kept], word_of_letter[is_kept]


def _keys_at(codes: np.ndarray, firsts: np.ndarray, size: int) -> np.ndarray:
    key_type = f"S{size * _UNIT.itemsize}"
    if not len(firsts):
        return np.empty(0, dtype=key_type)
    windows = sliding_window_view(codes.astype(_UNIT), size)
    return windows[firsts].view(key_type).ravel()


def _distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys, and which of them each key is. Arrow hashes bytes many times faster than NumPy sorts them."""
    if not len(keys):
        return keys, np.empty(0, dtype=np.int32)
    encoded = pc.dictionary_encode(_to_arrow(keys))
    _, key_bytes = encoded.dictionary.buffers()
    return np.frombuffer(key_bytes, keys.dtype, len(encoded.dictionary)), encoded.indices.to_numpy()


def _to_arrow(keys: np.ndarray) -> pa.Array:
    return pa.Array.from_buffers(pa.binary(keys.itemsize), len(keys), [None, pa.py_buffer(keys)])
