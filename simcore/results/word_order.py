"""The terms of documents in the order of their words, which a table of counts has lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simcore.features.vocabulary import NOT_COUNTED, Vocabulary
from simcore.runtime.lazy import cached_property
from simcore.words.stream import Stream

_FIRST_BATCH_WORDS = 20_000
_LARGEST_BATCH_WORDS = 1_000_000


@dataclass(frozen=True, eq=False)
class WordOrder:
    """Document d is text `rows[d]` of the stream that the vocabulary was fitted on."""

    stream: Stream
    vocabulary: Vocabulary
    rows: np.ndarray

    def take(self, positions: Sequence[int] | np.ndarray) -> "WordOrder":
        """That of the documents at these positions."""
        return replace(self, rows=self.rows[np.asarray(positions, dtype=np.intp)])

    @cached_property
    def _term_of_spelling(self) -> np.ndarray:
        return self.vocabulary.look_up(self.stream.spellings)

    @cached_property
    def _uses(self) -> np.ndarray:
        uses_of_spelling = np.bincount(self.stream.ids, minlength=len(self.stream.spellings))
        is_counted = self._term_of_spelling != NOT_COUNTED
        return np.bincount(self._term_of_spelling[is_counted], uses_of_spelling[is_counted], len(self.vocabulary))

    def rarity(self, terms: np.ndarray) -> np.ndarray:
        """ln(1 + words in the corpus ÷ uses of the term). Unlike idf, it tells words apart in a few long texts."""
        return np.log1p(len(self.stream.ids) / self._uses[terms])

    def codes(self, spellings: list[str]) -> np.ndarray:
        """A number for each spelling: its term's or, for one that is not counted, a number past those of the terms.

        A spelling that the corpus lacks gets NOT_COUNTED, which is no word's code.
        """
        codes = self.vocabulary.look_up(spellings)
        for place in np.flatnonzero(codes == NOT_COUNTED):
            codes[place] = self._code_of_uncounted.get(spellings[place], NOT_COUNTED)
        return codes

    @cached_property
    def _code_of_spelling(self) -> np.ndarray:
        spare_codes = len(self.vocabulary) + np.arange(len(self.stream.spellings), dtype=np.int32)
        return np.where(self._term_of_spelling == NOT_COUNTED, spare_codes, self._term_of_spelling)

    @cached_property
    def _code_of_uncounted(self) -> dict[str, int]:
        uncounted = np.flatnonzero(self._term_of_spelling == NOT_COUNTED)
        return {self.stream.spellings[spelling]: self._code_of_spelling[spelling] for spelling in uncounted}

    def codes_of(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each word of these documents, its code, and which of the documents it is in."""
        spellings, owners = self._spellings_of(positions)
        return self._code_of_spelling[spellings], owners

    def terms_of(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each word of these documents, its term or NOT_COUNTED, and which of the documents it is in."""
        spellings, owners = self._spellings_of(positions)
        return self._term_of_spelling[spellings], owners

    def _spellings_of(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The documents' stretches of the stream, one after another, and each word's owner.

        stream.offsets   0  2  3  6       with positions 2 and 0
        places           3  4  5  0  1    in the stream
        owners           0  0  0  1  1
        """
        starts, lengths = self._extents(positions)
        owners = np.repeat(np.arange(len(positions)), lengths)
        words_before = np.cumsum(lengths) - lengths
        places = np.arange(len(owners)) + (starts - words_before)[owners]
        return self.stream.ids[places], owners

    def batches(self, positions: np.ndarray) -> Iterator[np.ndarray]:
        """The positions in order, in parts of bounded size. The first are small, for a caller that may stop early."""
        _, lengths = self._extents(positions)
        words_so_far = np.cumsum(lengths)
        batch_words = _FIRST_BATCH_WORDS
        start = 0
        while start < len(positions):
            stop = int(np.searchsorted(words_so_far, words_so_far[start] + batch_words))
            yield positions[start:stop]
            start = stop
            batch_words = min(2 * batch_words, _LARGEST_BATCH_WORDS)

    def _extents(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows = self.rows[positions]
        starts = self.stream.offsets[rows]
        return starts, self.stream.offsets[rows + 1] - starts
