"""The alignments that a corpus has been asked for, kept so that a slider or another page need not find them again."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from simcore.alignment.aligner import Alignments, Found, align
from simcore.alignment.coverage import CoverageTable
from simcore.alignment.sequences import Sequences
from simcore.alignment.wanted import Wanted
from simcore.alignment.words import Words
from simcore.runtime import jobs
from simcore.runtime.lazy import cached_property

# Counted in alignments. However small or large the results are, at most 30 and at least 3 are kept.
_ROOM = 6_000_000
_LEAST_COST = _ROOM // 30
_MOST_COST = _ROOM // 3


@dataclass(frozen=True, eq=False)
class Aligned:
    """What was found among some texts, and their words."""

    words: Words
    found: Found

    @classmethod
    def of(cls, sequences: Sequences, wanted: Wanted) -> "Aligned":
        """Align the wanted pairs."""
        return cls(sequences.words, align(sequences, wanted))

    @property
    def alignments(self) -> Alignments:
        """All of them, of any length."""
        return self.found.alignments

    @cached_property
    def coverage(self) -> CoverageTable:
        """Their coverage."""
        return CoverageTable(self.words, self.alignments)


class Shelf:
    """The latest results for one corpus. Callers who want the same pairs at once wait for one of them to align."""

    def __init__(self, sequences: Sequences) -> None:
        self.has_met_a_crowd = False
        self._sequences = sequences
        self._kept: LRUCache = LRUCache(_ROOM, getsizeof=_cost)
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type, tuple[Sequences]]:
        """A lock cannot go to another process, so the copy there starts empty."""
        return Shelf, (self._sequences,)

    def aligned(self, wanted: Wanted) -> Aligned:
        """The result for these pairs. A caller who waits for another to find it is shown that one's progress."""
        return jobs.once((self, wanted.digest), lambda: self._find_or_align(wanted))

    def _find_or_align(self, wanted: Wanted) -> Aligned:
        with self._lock:
            aligned = self._kept.get(wanted.digest)
        if aligned is None:
            aligned = Aligned.of(self._sequences, wanted)
            self.has_met_a_crowd |= aligned.found.is_crowded
            with self._lock:
                self._kept[wanted.digest] = aligned
        return aligned

    def holding(self, first: np.ndarray, second: np.ndarray) -> Aligned | None:
        """A result that has the alignments of these pairs of texts, and maybe of others; or None."""
        with self._lock:
            kept = list(self._kept.values())
        # The one with the fewest texts is the least likely to have left pairs to hubs.
        for aligned in sorted(kept, key=lambda each: len(each.found.wanted.rows) * len(each.found.wanted.columns)):
            if aligned.found.wanted.holds(first, second, len(self._sequences)).all():
                return aligned
        return None


def _cost(aligned: Aligned) -> int:
    return min(max(len(aligned.alignments.a), _LEAST_COST), _MOST_COST)
