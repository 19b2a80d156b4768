"""The texts as terms in order, from which stretches of any length are counted."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from simcore.features.counting import TermsInOrder
from simcore.features.vocabulary import NOT_COUNTED


class Tally(NamedTuple):
    """Stretches by terms, and the length of each stretch in terms, counted or not."""

    counts: sparse.csr_array
    lengths: np.ndarray

    def take(self, rows: np.ndarray | slice) -> "Tally":
        """Some of the stretches."""
        return Tally(self.counts[rows], self.lengths[rows])


@dataclass(frozen=True, eq=False)
class Texts:
    """Words are numbered through the whole corpus. Word w has the terms `terms[term_starts[w]:term_starts[w + 1]]`.

    texts         "Oh, no", "Go!"
    terms         oh , no go !
    term_starts   0  2  3  5
    first_words   0  2
    word_totals   2  1
    """

    names: np.ndarray
    terms: np.ndarray
    term_starts: np.ndarray
    first_words: np.ndarray
    word_totals: np.ndarray

    @classmethod
    def of(cls, counted: TermsInOrder) -> "Texts":
        """A text with no word is left with no terms, even if it has punctuation."""
        totals = counted.word_totals.astype(np.int64)
        first_words = np.cumsum(totals) - totals
        terms_of_text = np.diff(counted.offsets)
        is_kept = np.repeat(totals > 0, terms_of_text)
        word_of_term = (np.repeat(first_words, terms_of_text) + counted.at_word)[is_kept]
        terms_of_word = np.bincount(word_of_term, minlength=totals.sum())
        term_starts = np.concatenate([[0], np.cumsum(terms_of_word)])
        return cls(counted.names, counted.terms[is_kept], term_starts, first_words, totals)

    def tally(self, documents: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> Tally:
        """Row i counts `sizes[i]` words of `documents[i]`, from its word `starts[i]`."""
        first_words = self.first_words[documents] + starts
        first_terms = self.term_starts[first_words]
        lengths = self.term_starts[first_words + sizes] - first_terms
        terms = self.terms[runs(first_terms, lengths)]

        is_counted = terms != NOT_COUNTED
        counted_before = np.concatenate([[0], np.cumsum(is_counted)])
        row_starts = counted_before[np.concatenate([[0], np.cumsum(lengths)])]
        ones = np.ones(row_starts[-1], dtype=np.float32)
        uses = sparse.csr_array((ones, terms[is_counted], row_starts), shape=(len(documents), len(self.names)))
        by_term = uses.tocsc()  # A counting sort, after which repeats are summed in linear time.
        by_term.sum_duplicates()
        return Tally(by_term.tocsr(), lengths)

    def whole(self, documents: np.ndarray) -> Tally:
        """A row for each of these documents."""
        return self.tally(documents, np.zeros_like(documents), self.word_totals[documents])

    def word_hashes(self) -> np.ndarray:
        """For each word of the corpus, a number that depends only on the name of its first term."""
        hash_of_term = np.append(pd.util.hash_array(self.names, categorize=False), np.uint64(0))
        terms = np.append(self.terms, NOT_COUNTED)  # NOT_COUNTED is -1, and so reads the 0 at the end.
        return hash_of_term[terms[self.term_starts[:-1]]]


def runs(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Runs of numbers, one after another: firsts 7 and 2, with lengths 2 and 3, give 7 8 2 3 4."""
    before = np.cumsum(lengths) - lengths
    return np.arange(lengths.sum()) + np.repeat(firsts - before, lengths)


def evenly(count: int, most: int) -> np.ndarray:
    """Up to `most` of the numbers below `count`, evenly spread: 3 of 9 are 0 3 6."""
    taken = min(count, most)
    return np.arange(taken) * count // max(taken, 1)
