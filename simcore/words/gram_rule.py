"""What is counted: single words, or runs of words or of characters, which are called n-grams."""

import re
from typing import Any, NamedTuple

from simcore.errors import SimcoreError

LONGEST_RUN = {"words": 5, "chars": 8}
_WRITTEN_RULE = re.compile(r"(words|chars):([1-9])")


class GramRule(NamedTuple):
    """Runs of `size` of a `unit`, which is "words" or "chars"."""

    unit: str = "words"
    size: int = 1

    @classmethod
    def parse(cls, written: Any) -> "GramRule":
        """From the `features` option: "words", "words:2" or "chars:4"."""
        if written == "words":
            return cls()
        found = _WRITTEN_RULE.fullmatch(str(written))
        if not found or int(found[2]) > LONGEST_RUN[found[1]]:
            raise SimcoreError(
                f'features cannot be {written!r}. Give "words", runs of up to {LONGEST_RUN["words"]} words like '
                f'"words:2", or runs of up to {LONGEST_RUN["chars"]} characters like "chars:4".'
            )
        return cls(found[1], int(found[2]))

    def __str__(self) -> str:
        if self.is_single_words:
            return "words"
        return f"{self.unit}:{self.size}"

    @property
    def is_single_words(self) -> bool:
        """Whether each word is counted by itself."""
        return self == GramRule()

    @property
    def noun(self) -> str:
        """What a sentence calls one of the things that are counted."""
        if self.is_single_words:
            return "word"
        if self.unit == "words":
            return f"word {self.size}-gram"
        return f"character {self.size}-gram"

    @property
    def short_noun(self) -> str:
        """The same for a tight place: "word" or "4-gram"."""
        return self.noun.split()[-1]
