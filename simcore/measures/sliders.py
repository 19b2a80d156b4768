"""The first slider of a measure: what it is called, and where it stops."""

from abc import ABC, abstractmethod

from simcore.errors import SimcoreError
from simcore.features.documents import Documents
from simcore.phrases import counted

# A slider has every value, where that makes few frames and small ones.
_FEW_VALUES = 120
_FEW_DOCUMENTS = 400
# Past this many documents a frame is slow to make, so there are three stops to a power of ten, not six.
_MANY_DOCUMENTS = 2_000


class Slider(ABC):
    """Runs from `lowest` to `highest`. A call that names no value takes the `usual` one."""

    label: str
    lowest = 1
    why_fixed: str | None = None  # Set where the slider cannot change the score.

    @abstractmethod
    def highest(self, documents: Documents) -> int:
        """The value past which nothing changes."""

    def usual(self, documents: Documents) -> int | None:
        """The value of a call that names none. None is the far end, where everything counts."""
        return None

    def settled(self, value: int | None, documents: Documents) -> int | None:
        """The one value that stands for all those with the same effect, so that they share their results."""
        usual = self.usual(documents)
        highest = max(self.highest(documents), self.lowest)
        if value is not None and value < self.lowest:
            raise SimcoreError(f"“{self.label}” cannot be {value}. Give {self.lowest} or more.")
        if usual is not None:
            return min(value or usual, highest)
        if value is None or value >= highest:
            return None
        return value

    @abstractmethod
    def value_label(self, value: int | None) -> str:
        """A value as it stands beside the slider: "20 words"."""

    @abstractmethod
    def phrase(self, value: int | None) -> str:
        """A value as it follows "compared on" in a sentence: "the top 20 words"."""

    def stops(self, documents: Documents, *wanted: int | None) -> list[int]:
        """The values that can be dragged to, with those `wanted` among them. The last is the highest."""
        highest = max(self.highest(documents), self.lowest)
        if self.why_fixed:
            return [highest]
        if highest <= _FEW_VALUES and len(documents) <= _FEW_DOCUMENTS:
            return list(range(self.lowest, highest + 1))

        if len(documents) <= _MANY_DOCUMENTS:
            stops = {1, 2, 3}
            factors = [5, 7, 10, 15, 20, 30]
        else:
            stops = {1, 2}
            factors = [5, 10, 20]
        for power in range(6):
            stops.update(factor * 10**power for factor in factors)
        stops.update(value for value in (self.lowest, self.usual(documents), *wanted) if value)
        return [*sorted(stop for stop in stops if self.lowest <= stop < highest), highest]


class TopWords(Slider):
    """How many of each text's heaviest terms count. `noun` is what one of them is called."""

    def __init__(self, why_fixed: str | None = None, noun: str = "word") -> None:
        self.label = f"Top N {noun}s"
        self.noun = noun
        self.why_fixed = why_fixed

    def highest(self, documents: Documents) -> int:
        """See `Slider`."""
        return documents.weights.most_terms

    def value_label(self, value: int | None) -> str:
        """See `Slider`."""
        if value is None:
            return f"all {self.noun}s"
        return counted(value, self.noun)

    def phrase(self, value: int | None) -> str:
        """See `Slider`."""
        if value is None:
            return f"all {self.noun}s"
        return f"the top {counted(value, self.noun)}"
