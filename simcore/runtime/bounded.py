"""A store of results that is bounded in bytes, though its entries grow after they are put in, and share parts."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from simcore.runtime.sizes import size_of

# No entry counts for less than this share of the budget, which bounds how many there are to measure.
_LEAST_SHARE = 1 / 2000
# Once full, it makes this much room, so that not every new entry has it measure all the others.
_SPARE_SHARE = 0.1


@dataclass(eq=False)
class _Entry:
    value: Any
    size: int  # With all that it shares with others.
    used_at: float
    may_have_grown: bool = True


class BoundedStore:
    """Holds `budget` bytes, and as many again as its largest entry takes, of those used in the last `idle_seconds`.

    So one result that is larger than the budget can be worked with. Those that were used longest ago go first.
    """

    def __init__(self, budget: int, idle_seconds: float) -> None:
        self._budget = budget
        self._idle_seconds = idle_seconds
        self._least_size = int(budget * _LEAST_SHARE)
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()  # The latest used is last.
        self._most_bytes = 0  # What is shared may be counted twice, until all are measured together.
        self._dropped_bytes = 0
        self._lock = threading.Lock()
        self._trimming = threading.Lock()  # Measuring is slow, and must not hold up those who only look up.

    def get(self, key: Hashable, default: Any) -> Any:
        """The value under a key, which now counts as the latest used."""
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return default
            self._entries.move_to_end(key)
        entry.used_at = time.monotonic()
        entry.may_have_grown = True
        return entry.value

    def __setitem__(self, key: Hashable, value: Any) -> None:
        size, _ = size_of(value)
        with self._trimming:
            with self._lock:
                self._entries[key] = _Entry(value, size, time.monotonic())
            self._most_bytes += self._least_size + size
            self._make_room()

    def size(self, key: Hashable) -> int:
        """The bytes of an entry when it was last measured, or 0 if there is none."""
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            return 0
        return entry.size

    def trim(self) -> int:
        """Measure again the entries that have been used, and drop what no longer fits.

        It gives the bytes that have been dropped since it was last called.
        """
        with self._trimming:
            for _, entry in self._latest_first():
                if entry.may_have_grown:
                    entry.may_have_grown = False
                    size, _ = size_of(entry.value)
                    self._most_bytes += max(size - entry.size, 0)
                    entry.size = size
            self._make_room()
            dropped_bytes = self._dropped_bytes
            self._dropped_bytes = 0
            return dropped_bytes

    def _latest_first(self) -> list[tuple[Hashable, _Entry]]:
        with self._lock:
            return list(reversed(self._entries.items()))

    def _room(self) -> int:
        since = time.monotonic() - self._idle_seconds
        sizes = [entry.size for _, entry in self._latest_first() if entry.used_at > since]
        return self._budget + max(sizes, default=0)

    def _make_room(self) -> None:
        """If the largest entry is dropped, the room shrinks, and more may have to go."""
        while self._most_bytes > self._budget and self._most_bytes > self._room():
            self._keep_only(self._room() - int(self._budget * _SPARE_SHARE))

    def _keep_only(self, room: int) -> None:
        used = 0
        counted: set[int] = set()
        for key, entry in self._latest_first():
            size, parts = size_of(entry.value, counted)
            if used + self._least_size + size <= room:
                used += self._least_size + size
                counted |= parts
            else:
                self._dropped_bytes += size
                with self._lock:
                    del self._entries[key]
        self._most_bytes = used
