"""Every place where a word occurs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simcore.features.vocabulary import NOT_COUNTED
from simcore.results.comparison import Comparison
from simcore.results.lines import line_numbers


class Occurrence(NamedTuple):
    """The word stands at `corpus.texts[position][start:end]`, on this line."""

    position: int
    line: int
    start: int
    end: int


@dataclass(frozen=True)
class Concordance:
    """`uses` counts a term in each document."""

    comparison: Comparison
    term: int
    uses: np.ndarray

    @classmethod
    def of(cls, comparison: Comparison, word: str) -> "Concordance | None":
        """None unless `word` is one word, and counted in the corpus."""
        _, terms = comparison.features.locate(word)
        if len(terms) != 1 or terms[0] == NOT_COUNTED:
            return None
        term = int(terms[0])
        uses = comparison.documents.weights.counts[:, [term]].toarray()[:, 0]
        return cls(comparison, term, uses)

    def occurrences(self, first: int, stop: int) -> list[Occurrence]:
        """The uses from number `first` up to `stop`, in corpus order. Only their documents are read again.

        uses          2  0  3
        uses before   0  2  2      so uses 1 up to 4 are [1:4] of the first text, and [0:2] of the third
        """
        uses_before = np.cumsum(self.uses) - self.uses
        is_wanted = (self.uses > 0) & (uses_before + self.uses > first) & (uses_before < stop)
        found = []
        for position in np.flatnonzero(is_wanted).tolist():
            text = self.comparison.corpus.texts[position]
            tokens, terms = self.comparison.features.locate(text)
            before = uses_before[position]
            hits = np.flatnonzero(terms == self.term)[max(first - before, 0) : stop - before]
            starts = tokens.starts[hits]
            lines = line_numbers(text, starts)
            for line, start, end in zip(lines.tolist(), starts.tolist(), tokens.ends[hits].tolist(), strict=True):
                found.append(Occurrence(position, line, start, end))
        return found
