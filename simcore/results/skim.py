"""The terms of a long text, for a caller that wants the places of only a few of its words.

Finding the place of every word takes several times as long as counting them. So the text is counted in pieces, and
only the pieces that hold the wanted words are looked into.
"""

import re
from dataclasses import dataclass

import numpy as np

from simcore.features.documents import Features
from simcore.words.stream import read_words

# Pieces end at white space, across which no word reaches.
_PIECE = re.compile(r".{1,5000}[^ \n]*", re.DOTALL)


@dataclass(frozen=True)
class Skim:
    """Piece p is `text[piece_starts[p]:piece_starts[p + 1]]`, and has `terms[word_starts[p]:word_starts[p + 1]]`."""

    features: Features
    text: str
    terms: np.ndarray
    piece_starts: np.ndarray
    word_starts: np.ndarray

    @classmethod
    def of(cls, features: Features, text: str) -> "Skim":
        """The terms are those that `Features.locate` gives."""
        pieces = _PIECE.findall(text) or [""]
        stream = read_words(pieces, features.tokenizer)
        terms = features.words.look_up(stream.spellings)[stream.ids]
        piece_starts = np.cumsum([0, *map(len, pieces)])
        return cls(features, text, terms, piece_starts, stream.offsets)

    def places(self, words: np.ndarray) -> np.ndarray:
        """A row of start and end for each of these words, which are given by number, in order."""
        first_piece = np.searchsorted(self.word_starts, words[0], side="right") - 1
        stop_piece = np.searchsorted(self.word_starts, words[-1], side="right")
        start = self.piece_starts[first_piece]
        tokens, _ = self.features.locate(self.text[start : self.piece_starts[stop_piece]])
        within = words - self.word_starts[first_piece]
        return start + np.column_stack([tokens.starts[within], tokens.ends[within]])
