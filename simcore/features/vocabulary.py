"""The terms of a corpus, and how often each occurs in a text."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from simcore.runtime.lazy import cached_property
from simcore.words.pieces import batches_of, count_ids
from simcore.words.stream import Stream
from simcore.words.terms import TermMaker

# The term number of a word that is left out, or that the corpus lacks.
NOT_COUNTED = -1
_BATCH_WORDS = 2_000_000


@dataclass(frozen=True)
class Vocabulary:
    """The terms of a corpus, in code point order.

    A term is counted under its key, such as the stem "beauti", and shown under its name, such as "beauty".
    """

    names: np.ndarray
    keys: np.ndarray
    term_maker: TermMaker

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def _number_of_key(self) -> dict[str | None, int]:
        return dict(zip(self.keys.tolist(), range(len(self.keys)), strict=True))

    def look_up(self, spellings: list[str]) -> np.ndarray:
        """Each spelling's term number, or NOT_COUNTED."""
        words = self.term_maker.words(spellings)
        keys = self.term_maker.keys(words)
        numbers = [self._number_of_key.get(key, NOT_COUNTED) for key in keys]
        return np.array(numbers, dtype=np.int32)

    def unknown_words(self, stream: Stream) -> list[Counter[str]]:
        """For each text, the words that are neither in the corpus nor left out, with their counts."""
        words = self.term_maker.words(stream.spellings)
        keys = self.term_maker.keys(words)
        is_unknown = np.array([bool(key) and key not in self._number_of_key for key in keys], dtype=bool)
        counters = []
        for spellings in np.split(stream.ids, stream.offsets[1:-1]):
            unknown = spellings[is_unknown[spellings]]
            counters.append(Counter(words[spelling] for spelling in unknown.tolist()))
        return counters


def fit_vocabulary(stream: Stream, term_maker: TermMaker) -> tuple[Vocabulary, np.ndarray]:
    """The vocabulary of a corpus, and the term number of each of the stream's spellings.

    Several spellings may be one word, and several words may have one key:

        spellings   rose's  roses  rose  the
        words       rose    roses  rose  the
        keys        rose    rose   rose  None     with stems and stop words
    """
    word_of_spelling, words = _numbered(term_maker.words(stream.spellings))
    key_of_word, keys = _numbered(term_maker.keys(words.tolist()))

    counted_words = np.flatnonzero(key_of_word != NOT_COUNTED)
    naming_words = np.array(sorted(counted_words, key=words.__getitem__), dtype=np.intp)
    if len(naming_words) > len(keys):
        uses_of_spelling = count_ids(stream.ids, len(word_of_spelling))
        uses_of_word = np.bincount(word_of_spelling, weights=uses_of_spelling)
        their_keys = key_of_word[naming_words]
        is_own_key = words[naming_words] == keys[their_keys]
        chosen = _one_for_each_key(their_keys, is_own_key, uses_of_word[naming_words])
        naming_words = naming_words[chosen]

    key_of_term = key_of_word[naming_words]
    # Index -1, which is NOT_COUNTED, reads the spare entry at the end.
    term_of_key = np.full(len(keys) + 1, NOT_COUNTED, dtype=np.int32)
    term_of_key[key_of_term] = np.arange(len(key_of_term))
    term_of_spelling = term_of_key[key_of_word[word_of_spelling]]
    return Vocabulary(words[naming_words], keys[key_of_term], term_maker), term_of_spelling


def _numbered(values: list) -> tuple[np.ndarray, np.ndarray]:
    """A number for each value, with -1 for None, and the distinct values."""
    return pd.factorize(np.array(values, dtype=object))


def _one_for_each_key(keys: np.ndarray, is_own_key: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """The places of the words that name the terms: the stem or lemma where it occurs, else the commonest word."""
    best_first = np.lexsort((-uses, ~is_own_key))
    _, first_of_each_key = np.unique(keys[best_first], return_index=True)
    return np.sort(best_first[first_of_each_key])


def count_terms(stream: Stream, term_of_spelling: np.ndarray, term_count: int) -> sparse.csr_array:
    """A table of counts, with a row for each text and a column for each term."""
    spare_column = term_count
    column_of_spelling = np.where(term_of_spelling == NOT_COUNTED, np.int32(spare_column), term_of_spelling)
    parts = []
    for batch in batches_of(np.diff(stream.offsets), _BATCH_WORDS):
        offsets = stream.offsets[batch.start : batch.stop + 1]
        ids = stream.ids[offsets[0] : offsets[-1]]
        if len(offsets) == 2:  # One text, which may be very long, needs no sorting.
            counts = np.bincount(column_of_spelling, count_ids(ids, len(column_of_spelling)), term_count + 1)
            parts.append(sparse.csr_array(counts[None, :spare_column].astype(np.int32)))
        else:
            parts.append(_count_columns(column_of_spelling[ids], offsets - offsets[0], spare_column))
    if len(parts) == 1:
        return parts[0]
    return sparse.vstack(parts, format="csr")


def _count_columns(columns: np.ndarray, row_starts: np.ndarray, spare_column: int) -> sparse.csr_array:
    ones = np.ones(len(columns), np.int32)
    shape = (len(row_starts) - 1, spare_column + 1)
    occurrences = sparse.csr_array((ones, columns, row_starts.astype(np.int32)), shape=shape)

    # Transposing is a counting sort, so repeats are summed in linear time.
    by_term = occurrences.tocsc()
    by_term.sum_duplicates()
    return by_term[:, :spare_column].tocsr()
