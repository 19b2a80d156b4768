"""Texts as numbers, one for each word."""

from dataclasses import dataclass, replace

import numpy as np

from simcore.alignment.ranges import spread, sums_before
from simcore.runtime.lazy import cached_property

# The codes of words that have no term number. None of them matches anything.
UNKNOWN = -1  # The corpus lacks it.
SKIPPED = -2  # The word options drop it, so the words on either side are neighbours.
IN_TEMPLATE = -3
IN_QUOTATION = -4


@dataclass(frozen=True, eq=False)
class Words:
    """Text d's words are `codes[offsets[d]:offsets[d + 1]]`, each a term number or one of the codes above."""

    codes: np.ndarray
    offsets: np.ndarray

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def of_text(self, text: int) -> np.ndarray:
        """One text's codes."""
        return self.codes[self.offsets[text] : self.offsets[text + 1]]

    def followed_by(self, others: "Words") -> "Words":
        """These texts, and then those."""
        offsets = np.concatenate([self.offsets, len(self.codes) + others.offsets[1:]])
        return Words(np.concatenate([self.codes, others.codes]), offsets)

    def leaving_out(self, starts: np.ndarray, stops: np.ndarray, code: int) -> "Words":
        """The same, with these ranges of `codes` set to IN_TEMPLATE or IN_QUOTATION."""
        codes = self.codes.copy()
        codes[spread(starts, stops - starts)] = code
        return replace(self, codes=codes)

    @cached_property
    def lengths(self) -> np.ndarray:
        """How many words each text has."""
        return np.diff(self.offsets)

    @cached_property
    def counted_lengths(self) -> np.ndarray:
        """How many of them count, which are all that are not left out."""
        return np.diff(self.counted_before(self.offsets))

    def counted_before(self, places: np.ndarray) -> np.ndarray:
        """How many of the words before each of these places in `codes` count."""
        if self._counted_so_far is None:
            return places
        return self._counted_so_far[places]

    @cached_property
    def _counted_so_far(self) -> np.ndarray | None:
        counts = self.codes >= SKIPPED
        if counts.all():
            return None
        return sums_before(counts)
