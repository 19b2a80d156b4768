"""How often each term occurs in each document."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from simcore.options import Options
from simcore.runtime.lazy import cached_property
from simcore.words.stream import Stream
from simcore.words.terms import TermMaker


@dataclass(frozen=True)
class Vocabulary:
    """The terms of a corpus in code point order, each named by a word that occurs in it."""

    terms: np.ndarray
    keys: np.ndarray
    forms: TermMaker

    @cached_property
    def _numbers(self) -> dict[str | None, int]:
        return dict(zip(self.keys.tolist(), range(len(self.keys)), strict=True))

    def look_up(self, spellings: list[str]) -> np.ndarray:
        """Each spelling's term number, or -1 for a stop word or a word that the corpus lacks."""
        keys = self.forms.keys(self.forms.words(spellings))
        return np.array([self._numbers.get(key, -1) for key in keys], dtype=np.int32)

    def lacks(self, stream: Stream) -> Counter[str]:
        """The stream's words that are neither in the corpus nor left out, with their counts."""
        words, lacking = self.forms.words(stream.spellings), Counter[str]()
        for word, key, uses in zip(words, self.forms.keys(words), np.bincount(stream.ids).tolist(), strict=True):
            if key and key not in self._numbers:
                lacking[word] += uses
        return lacking


def build_vocabulary(stream: Stream, options: Options) -> tuple[Vocabulary, np.ndarray]:
    """The vocabulary, and the term number of each of the stream's spellings."""
    forms = TermMaker(options.word_rules)
    word_of, words = pd.factorize(np.array(forms.words(stream.spellings), dtype=object))
    key_of, keys = pd.factorize(np.array(forms.keys(words.tolist()), dtype=object))

    named = np.array(sorted(np.flatnonzero(key_of >= 0), key=words.__getitem__), dtype=np.intp)
    if len(named) > len(keys):
        # A term takes the name of its stem or lemma where that occurs, else of its commonest word.
        uses = np.bincount(word_of, np.bincount(stream.ids, minlength=len(word_of)))[named]
        best_first = np.lexsort((-uses, words[named] != keys[key_of[named]]))
        _, first = np.unique(key_of[named[best_first]], return_index=True)
        named = named[np.sort(best_first[first])]

    term_of_key = np.full(len(keys) + 1, -1, dtype=np.int32)  # The spare last entry answers for key -1.
    term_of_key[key_of[named]] = np.arange(len(named))
    return Vocabulary(words[named], keys[key_of[named]], forms), term_of_key[key_of[word_of]]


def count(stream: Stream, term_of_spelling: np.ndarray, terms: int) -> sparse.csr_array:
    """Documents by terms."""
    columns = (term_of_spelling % (terms + 1))[stream.ids]  # Words left out gather in a spare column.
    occurrences = sparse.csr_array(
        (np.ones(len(columns), np.int32), columns, stream.offsets.astype(np.int32)),
        shape=(len(stream.offsets) - 1, terms + 1),
    )
    # Transposing is a counting sort, so repeats are summed in linear time.
    by_term = occurrences.tocsc()
    by_term.sum_duplicates()
    return by_term[:, :terms].tocsr()
