"""Find the documents whose words hold hidden or look-alike letters, which is one way to hide copying."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from simcore.words.invisible import ZERO_WIDTH, without_invisible
from simcore.words.lookalikes import ALPHABETIC, MIXED_SCRIPTS, words_with_lookalikes
from simcore.words.pieces import as_arrow, batches_of, pieces_of

HIDDEN = "hidden characters"
LOOKALIKES = "look-alike letters from another alphabet"

# Only in these alphabets has a zero-width character no work to do between two letters.
_HIDDEN_INSIDE = f"[{ALPHABETIC}][{ZERO_WIDTH}]+[{ALPHABETIC}]"
_SUSPECT = f"{_HIDDEN_INSIDE}|{MIXED_SCRIPTS}"
# German typesetters put a non-joiner after f to prevent a ligature.
_BROKEN_LIGATURE = re.compile("f\u200c(?=[fhijklt])")
# Typists show Russian stress with a Latin vowel: бóльшая.
_STRESSED_RUSSIAN = re.compile("[а-яА-Я]*[áéóý][а-я]*")
_BATCH_CHARACTERS = 2_000_000
_LONGEST_EXAMPLE = 40


class Disguise(NamedTuple):
    """The text at `position` has `kind` inside its words. `example` is one such word, as it looks."""

    position: int
    kind: str
    example: str


def disguised(texts: Sequence[str]) -> list[Disguise]:
    """The texts with hidden or look-alike letters inside words, in order. A text is listed once for each kind."""
    positions = [position for position, text in enumerate(texts) if not text.isascii()]
    lengths = np.array([len(texts[position]) for position in positions], dtype=np.int64)
    found = []
    for batch in batches_of(lengths, _BATCH_CHARACTERS):
        batch_positions = positions[batch]
        batch_texts = [texts[position] for position in batch_positions]
        if len(batch_texts) == 1:
            pieces = pieces_of(batch_texts[0], _BATCH_CHARACTERS)
            chunks = [chunk for piece in pieces for chunk in _suspect_chunks([piece])[0]]
            found += _disguises_in(batch_positions[0], chunks)
            continue
        for row, chunks in _suspect_chunks(batch_texts).items():
            found += _disguises_in(batch_positions[row], chunks)
    return found


def _suspect_chunks(texts: list[str]) -> defaultdict[int, list[str]]:
    """By row, the stretches between white space that deserve a closer look."""
    encoded = as_arrow(texts, errors="replace")
    rows = np.flatnonzero(pc.match_substring_regex(encoded, _SUSPECT))
    chunks = pc.ascii_split_whitespace(encoded.take(rows))
    is_suspect = pc.match_substring_regex(chunks.values, _SUSPECT)
    suspect_rows = rows[pc.list_parent_indices(chunks).filter(is_suspect).to_numpy()]
    suspects = chunks.values.filter(is_suspect).to_pylist()

    chunks_of_row = defaultdict(list)
    for row, chunk in zip(suspect_rows.tolist(), suspects, strict=True):
        chunks_of_row[row].append(chunk)
    return chunks_of_row


def _disguises_in(position: int, chunks: list[str]) -> list[Disguise]:
    distinct_chunks = dict.fromkeys(chunks)
    disguises = []
    for kind, find_example in ((HIDDEN, _word_with_hidden), (LOOKALIKES, _word_with_lookalike)):
        example = next(filter(None, map(find_example, distinct_chunks)), None)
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
        if not _STRESSED_RUSSIAN.fullmatch(word):
            return word
    return None
