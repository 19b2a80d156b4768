"""Every place where a word or a phrase occurs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simcore.features.vocabulary import NOT_COUNTED
from simcore.results.comparison import Comparison
from simcore.results.lines import line_numbers


class Occurrence(NamedTuple):
    """The phrase stands at `corpus.texts[position][start:end]`, from this line."""

    position: int
    line: int
    start: int
    end: int


@dataclass(frozen=True)
class Concordance:
    """`phrase` has the code of each word (see `WordOrder.codes`), and `uses` counts it in each document."""

    comparison: Comparison
    phrase: np.ndarray
    uses: np.ndarray

    @classmethod
    def of(cls, comparison: Comparison, typed: str) -> "Concordance | None":
        """Case and punctuation do not matter, and a word stands for all its forms. None if no word is typed."""
        tokens, terms = comparison.features.locate(typed)
        if not len(terms):
            return None
        order = comparison.word_order
        phrase = order.codes(tokens.spellings)[tokens.ids]
        counted = np.unique(terms[terms != NOT_COUNTED])
        counts = comparison.documents.word_counts.table[:, counted]
        if len(phrase) == len(counted) == 1:
            return cls(comparison, phrase, counts.toarray()[:, 0])

        uses = np.zeros(len(comparison), dtype=int)
        has_every_term = np.diff(counts.indptr) == len(counted)
        for batch in order.batches(np.flatnonzero(has_every_term)):
            codes, owners = order.codes_of(batch)
            uses[batch] = np.bincount(owners[_starts(phrase, codes, owners)], minlength=len(batch))
        return cls(comparison, phrase, uses)

    def occurrences(self, first: int, stop: int) -> list[Occurrence]:
        """The uses from number `first` up to `stop`, in corpus order. Only their documents are read again.

        uses          2  0  3
        uses before   0  2  2      so uses 1 up to 4 are [1:4] of the first text, and [0:2] of the third
        """
        comparison = self.comparison
        uses_before = np.cumsum(self.uses) - self.uses
        is_wanted = (self.uses > 0) & (uses_before + self.uses > first) & (uses_before < stop)
        found = []
        for position in np.flatnonzero(is_wanted).tolist():
            before = uses_before[position]
            starts, ends = self.places_in(position, slice(max(first - before, 0), stop - before))
            text = comparison.corpus.texts[position]
            for line, start, end in np.column_stack([line_numbers(text, starts), starts, ends]).tolist():
                found.append(Occurrence(position, line, start, end))
        return found

    def places_in(self, position: int, uses: slice) -> tuple[np.ndarray, np.ndarray]:
        """Where these of one document's uses start and end in its text."""
        comparison = self.comparison
        codes, owners = comparison.word_order.codes_of(np.array([position]))
        first_words = _starts(self.phrase, codes, owners)[uses]
        tokens, _ = comparison.features.locate(comparison.corpus.texts[position])
        return tokens.starts[first_words], tokens.ends[first_words + len(self.phrase) - 1]


def _starts(phrase: np.ndarray, codes: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """At which of these words the phrase starts, and goes on within one text."""
    starts = np.flatnonzero(codes == phrase[0])
    starts = starts[starts + len(phrase) <= len(codes)]
    for offset, code in enumerate(phrase[1:], start=1):
        starts = starts[codes[starts + offset] == code]
    return starts[owners[starts] == owners[starts + len(phrase) - 1]]
