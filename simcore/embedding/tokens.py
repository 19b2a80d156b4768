"""The tokenizer of a sentence model, which turns texts into rows of token ids that the model has room for."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simcore.embedding.extra import require
from simcore.embedding.files import ModelFiles, damaged
from simcore.embedding.pieces import cut
from simcore.errors import SimcoreError

# Above this many characters for each token of room, a text is cut without first being tried whole.
_SURELY_LONG = 32


class Piece(NamedTuple):
    """As much of a text as the model reads at once, where in the text it starts, and its row of token ids."""

    start: int
    text: str
    ids: np.ndarray


class Tokens:
    """Turns texts into token ids. Safe to share between threads."""

    def __init__(self, files: ModelFiles) -> None:
        self._settings = files.settings
        self._tokenizer = _open_tokenizer(files.tokenizer)
        # Even a blank text has the special tokens and the prompt.
        (self._blank_row,) = self._encode([""])
        self._room = self._settings.max_tokens - len(self._blank_row)
        if self._room < 1:
            raise SimcoreError(
                f"A limit of {self._settings.max_tokens} tokens leaves the model no room for text. "
                "Raise max_seq_length in its sentence_bert_config.json."
            )

    def pieces(self, texts: list[str]) -> list[list[np.ndarray]]:
        """Each text as one row of ids if it fits, several if not, and none if it has nothing to read."""
        texts = [_readable(text) for text in texts]
        may_fit = [text for text in texts if len(text) <= _SURELY_LONG * self._room]
        whole_rows = dict(zip(may_fit, self._encode(may_fit), strict=True))

        pieces = []
        for text in texts:
            pieces.append([piece.ids for piece in self._cut(text, whole_rows.get(text))])
        return pieces

    def placed_pieces(self, text: str) -> list[Piece]:
        """The same pieces of one text, with their places in it."""
        readable = _readable(text)
        whole_row = None
        if len(readable) <= _SURELY_LONG * self._room:
            (whole_row,) = self._encode([readable])
        indent = len(text) - len(text.lstrip())
        return [piece._replace(start=indent + piece.start) for piece in self._cut(readable, whole_row)]

    def _cut(self, text: str, whole_row: np.ndarray | None) -> list[Piece]:
        if whole_row is not None and len(whole_row) <= self._settings.max_tokens:
            parts = [text]
            rows = [whole_row]
        else:
            parts = cut(text, self._count, self._room)
            rows = self._encode(parts)

        pieces = []
        start = 0
        for part, row in zip(parts, rows, strict=True):
            if not np.array_equal(row, self._blank_row):
                pieces.append(Piece(start, part, row))
            start += len(part)
        return pieces

    def token_ranges(self, piece: Piece, spans: np.ndarray) -> np.ndarray:
        """For each start and end in a piece's text, in order, the start and end of its tokens in the piece's row.

        Since version 1.0 the tokenizer gives no offsets, so the text up to each place is encoded, to see how much
        of the row that gives. A token that runs over two spans goes to the later one.

            text     "Oh, unkind!"                    spans    (0, 2)  (4, 10)
            row      [CLS] oh , un ##kind ! [SEP]     ranges   (1, 2)  (3, 5)
        """
        whole = self._plain_ids(piece.text)
        leading_specials = _place_of(whole, piece.ids.tolist())
        counts = []
        for place in spans.ravel().tolist():
            counts.append(_common_length(self._plain_ids(piece.text[:place]), whole))
        rising = np.maximum.accumulate(np.array(counts, dtype=int))
        return leading_specials + rising.reshape(-1, 2)

    def weight(self, row: np.ndarray) -> int:
        """What a piece weighs in the mean of a text's pieces."""
        return max(self.text_tokens(row), 1)

    def text_tokens(self, row: np.ndarray) -> int:
        """How many of a row's tokens are the text's own."""
        return max(len(row) - len(self._blank_row), 0)

    def _encode(self, texts: list[str]) -> list[np.ndarray]:
        encodings = self._tokenizer.encode_batch([self._prompted(text) for text in texts])
        return [np.array(encoding.ids, np.int32) for encoding in encodings]

    def _plain_ids(self, text: str) -> list[int]:
        """Without the special tokens."""
        return self._tokenizer.encode(self._prompted(text).rstrip(), add_special_tokens=False).ids

    def _prompted(self, text: str) -> str:
        prompted = self._settings.prompt + text.strip()
        if self._settings.lower_case:
            return prompted.lower()
        return prompted

    def _count(self, texts: list[str]) -> list[int]:
        return [self.text_tokens(row) for row in self._encode(texts)]


def _readable(text: str) -> str:
    """The tokenizer rejects lone surrogates, so each becomes a question mark."""
    return text.encode(errors="replace").decode().strip()


def _place_of(part: list[int], row: list[int]) -> int:
    for start in range(len(row)):
        if row[start : start + len(part)] == part:
            return start
    return len(row)


def _common_length(first: list[int], second: list[int]) -> int:
    """How many ids both lists start with."""
    length = min(len(first), len(second))
    while first[:length] != second[:length]:
        length -= 1
    return length


def _open_tokenizer(path: Path) -> Any:
    """The file's own truncation and padding are leftovers from training, not the model's limit, and are turned off."""
    tokenizers = require("tokenizers")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
        if hasattr(tokenizer, "compile"):
            tokenizer.truncation = None
            tokenizer.padding = None
            return tokenizer.compile()
        # Before tokenizers 1.0, which transformers still requires.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer
    except Exception as error:  # The library raises no narrower type.
        raise damaged(path, error) from error
