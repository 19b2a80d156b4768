"""Documents with their ids and metadata."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from simcore.errors import SimcoreError
from simcore.phrases import short_id
from simcore.runtime.lazy import cached_property
from simcore.runtime.paths import ASSETS

MAX_DOCUMENTS = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Texts in order. `metadata` has a row for each, indexed by id; `notes` say what loading did."""

    ids: list[str]
    texts: list[str]
    metadata: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    noun: str = "document"

    def __post_init__(self) -> None:
        if not self.ids:
            raise SimcoreError("There are no documents. Give at least one text.")
        if len(self.ids) > MAX_DOCUMENTS:
            raise SimcoreError(
                f"{len(self.ids):,} documents are more than the limit of {MAX_DOCUMENTS:,}. Load a part."
            )
        if len(set(self.ids)) < len(self.ids):
            repeated = Counter(self.ids).most_common(1)[0][0]
            raise SimcoreError(f"The id {repeated!r} is used twice. Give each document its own id.")
        if not len(self.ids) == len(self.texts) == len(self.metadata):
            raise SimcoreError("A corpus needs as many texts, and as many rows of metadata, as it has ids.")
        try:
            object.__setattr__(self, "metadata", self.metadata.set_axis(pd.Index(self.ids, "str", name="id")))
        except UnicodeEncodeError as error:
            raise SimcoreError(f"The id {error.object!r} holds bytes that are not text. Give it as UTF-8.") from None

    @classmethod
    def from_texts(cls, texts: Iterable[str] | Mapping[Any, str]) -> "Corpus":
        """Make a corpus from a list of texts (ids "1", "2", ...) or from {id: text}."""
        if isinstance(texts, str | bytes | pd.DataFrame) or not isinstance(texts, Iterable):
            raise SimcoreError(
                "from_texts takes a list of texts or {id: text}. For a file or a table, use simcore.load."
            )
        if isinstance(texts, Mapping) or (isinstance(texts, pd.Series) and texts.index.dtype.kind != "i"):
            ids, bodies = [str(key) for key, _ in texts.items()], [body for _, body in texts.items()]
        else:
            bodies = list(texts)
            ids = [str(number) for number in range(1, len(bodies) + 1)]
        for name, body in zip(ids, bodies, strict=True):
            if not isinstance(body, str):
                raise SimcoreError(f"Document {name!r} is {type(body).__name__}, not text. Give a string.")
        return cls(ids, bodies, pd.DataFrame(index=range(len(ids))))

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} {self.noun}s>"

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.ids)}

    def position(self, document: str | int) -> int:
        """Where the document with this id stands, from 0."""
        if str(document) not in self._positions:
            raise SimcoreError(
                f"There is no {self.noun} {str(document)!r}. The ids run from {self.ids[0]!r} to {self.ids[-1]!r}."
            )
        return self._positions[str(document)]

    def column(self, name: str) -> np.ndarray:
        """A metadata column as text, with "" where a document has no value."""
        if name not in list(self.metadata.columns):
            known = ", ".join(map(repr, self.metadata.columns)) or "none"
            raise SimcoreError(f"There is no metadata column {name!r}. This corpus has: {known}.")
        return self.metadata[name].astype("str").fillna("").to_numpy(dtype=object)

    def take(self, positions: Iterable[int]) -> "Corpus":
        """The documents at these positions."""
        positions = list(positions)
        ids, texts = [self.ids[p] for p in positions], [self.texts[p] for p in positions]
        return Corpus(ids, texts, self.metadata.iloc[positions], self.notes, self.noun)

    def members(self, column: str, value: str) -> np.ndarray:
        """The positions of the documents that have this value in a metadata column."""
        values = self.column(column)
        if not len(found := np.flatnonzero(values == str(value))):
            some = ", ".join(map(repr, pd.unique(values)[:8]))
            raise SimcoreError(f"No {self.noun} has {str(value)!r} as its {column}. Values include {some}.")
        return found

    def name(self, document: str) -> str:
        """How a sentence or a heading calls a document: Sonnet 18, Document 7, essay.txt."""
        return f"{self.noun.capitalize()} {document}" if document.isdecimal() else document

    def short(self, document: str, most: int) -> str:
        """An id for a tight place. Long file names often differ only in the middle, so shared words go first."""
        lead, tail = self._shared_ends
        return short_id(document[lead : len(document) - tail] or document, most)

    @cached_property
    def _shared_ends(self) -> list[int]:
        if len(self.ids) < 2 or min(map(len, self.ids)) <= 14:
            return [0, 0]
        ends = (self.ids, [name[::-1] for name in self.ids])
        shared = (os.path.commonprefix(names) for names in ends)  # noqa: RUF071
        return [max(map(letters.rfind, " _-/")) + 1 for letters in shared]  # Whole words only.

    def ids_at(self, positions: np.ndarray) -> pd.api.extensions.ExtensionArray:
        return self.metadata.index.array.take(positions)

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of the JSON array [ids, texts]."""
        return hashlib.sha256(json.dumps([self.ids, self.texts]).encode()).hexdigest()


def sonnets() -> Corpus:
    """Shakespeare's 154 sonnets, with ids "1" to "154" and a `group` column."""
    poems = json.loads((ASSETS / "sonnets.json").read_text(encoding="utf-8"))
    ids = [str(poem["number"]) for poem in poems]
    groups = pd.DataFrame({"group": [poem["group"] for poem in poems]})
    return Corpus(ids, ["\n".join(poem["lines"]) for poem in poems], groups, noun="sonnet")
