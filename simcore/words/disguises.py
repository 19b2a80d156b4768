"""Find the documents whose words hold hidden or look-alike letters, which is one way to hide copying."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simcore.words.invisible import ZERO_WIDTH, without_invisible
from simcore.words.lookalikes import ALPHABETIC, MIXED_SCRIPTS, words_with_lookalikes

HIDDEN = "hidden characters"
LOOKALIKES = "look-alike letters from another alphabet"

# Only in these alphabets has a zero-width character no work to do between two letters.
_HIDDEN_INSIDE = f"[{ALPHABETIC}][{ZERO_WIDTH}]+[{ALPHABETIC}]"
# German typesetters put a non-joiner after f to prevent a ligature.
_BROKEN_LIGATURE = re.compile("f\u200c(?=[fhijklt])")
_STRESSED_VOWELS = frozenset("áéóý")
_BATCH_TEXTS = 1000
_LONGEST_EXAMPLE = 40


class Disguise(NamedTuple):
    """The text at `position` has `kind` inside its words. `example` is one such word, as it looks."""

    position: int
    kind: str
    example: str


def disguised(texts: Sequence[str]) -> list[Disguise]:
    """The texts with hidden or look-alike letters inside words, in order. A text is listed once for each kind."""
    positions = [position for position, text in enumerate(texts) if not text.isascii()]
    found = []
    for start in range(0, len(positions), _BATCH_TEXTS):
        batch = positions[start : start + _BATCH_TEXTS]
        encoded = pa.array((texts[position].encode(errors="replace") for position in batch), pa.large_string())
        suspect = pc.match_substring_regex(encoded, f"{_HIDDEN_INSIDE}|{MIXED_SCRIPTS}")
        for row in np.flatnonzero(suspect):
            found += _disguises_of(batch[row], encoded[row : row + 1])
    return found


def _disguises_of(position: int, text: pa.Array) -> list[Disguise]:
    chunks = pc.unique(pc.ascii_split_whitespace(text).values)
    suspect = pc.match_substring_regex(chunks, f"{_HIDDEN_INSIDE}|{MIXED_SCRIPTS}")
    suspects = chunks.filter(suspect).to_pylist()

    disguises = []
    for kind, find_example in ((HIDDEN, _word_with_hidden), (LOOKALIKES, _word_with_lookalike)):
        example = next(filter(None, map(find_example, suspects)), None)
        if example:
            disguises.append(Disguise(position, kind, example[:_LONGEST_EXAMPLE]))
    return disguises


def _word_with_hidden(chunk: str) -> str | None:
    for word in re.findall(f"[{ALPHABETIC}{ZERO_WIDTH}]+", _BROKEN_LIGATURE.sub("f", chunk)):
        if re.search(_HIDDEN_INSIDE, word):
            return without_invisible(word)
    return None


def _word_with_lookalike(chunk: str) -> str | None:
    for word in words_with_lookalikes(without_invisible(chunk)):
        if _STRESSED_VOWELS.isdisjoint(word):
            return word
    return None
