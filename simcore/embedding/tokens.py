"""The tokenizer of a sentence model, which turns texts into rows of token ids that the model has room for."""

from pathlib import Path
from typing import Any

import numpy as np

from simcore.embedding.extra import require
from simcore.embedding.files import ModelFiles, damaged
from simcore.embedding.pieces import cut
from simcore.errors import SimcoreError

# Above this many characters for each token of room, a text is cut without first being tried whole.
_SURELY_LONG = 32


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
        # The tokenizer rejects lone surrogates.
        texts = [text.encode(errors="replace").decode().strip() for text in texts]
        may_fit = [text for text in texts if len(text) <= _SURELY_LONG * self._room]
        whole_rows = dict(zip(may_fit, self._encode(may_fit), strict=True))

        pieces = []
        for text in texts:
            if text in whole_rows and len(whole_rows[text]) <= self._settings.max_tokens:
                rows = [whole_rows[text]]
            else:
                rows = self._encode(cut(text, self._count, self._room))
            pieces.append([row for row in rows if not np.array_equal(row, self._blank_row)])
        return pieces

    def text_tokens(self, row: np.ndarray) -> int:
        """How many of a row's tokens are the text's own."""
        return max(len(row) - len(self._blank_row), 0)

    def _encode(self, texts: list[str]) -> list[np.ndarray]:
        prompted = [self._settings.prompt + text.strip() for text in texts]
        if self._settings.lower_case:
            prompted = [text.lower() for text in prompted]
        encodings = self._tokenizer.encode_batch(prompted)
        return [np.array(encoding.ids, np.int32) for encoding in encodings]

    def _count(self, texts: list[str]) -> list[int]:
        return [self.text_tokens(row) for row in self._encode(texts)]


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
