"""Documents with their ids and metadata."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from simcore.binning.columns import Binning
from simcore.errors import SimcoreError
from simcore.fixed_list import FixedList
from simcore.phrases import counted
from simcore.runtime.lazy import cached_property
from simcore.runtime.paths import ASSETS
from simcore.short_ids import Shortener, are_telling

MAX_DOCUMENTS = 1_000_000
_SONNETS = 154
_TITLE_COLUMNS = ("title", "heading", "headline", "subject", "name")


class Trace(StrEnum):
    """The columns of a corpus's `provenance`. Any may be missing, and a value may be ""."""

    FILE = "file"  # The file that the document was read from, with the folders and zips around it.
    SHEET = "sheet"  # The sheet of a workbook.
    PART = "part"  # Its id within the file or sheet. "" for the whole file.
    ROW = "row"  # The id of the table's row that it is, or is a piece of.
    ROWS_BELOW = "rows below"  # Which row that is. Counted from the foot, it stays when another header is chosen.
    LAYOUT = "layout"  # Its table's columns of ids and texts, in order, as JSON: [[0, "id", "No."], [2, "text", "Q1"]].
    IMPORT = "import"  # In a project, the key of the files and choices that it was read with.
    NOUN = "noun"  # What it is called, where the corpus has documents of several kinds.
    FORMER_IDS = "former ids"  # The ids that it had before, one to a line.
    RENAMED = "renamed"  # "yes" if the user gave it its id.
    SOURCE_COLUMN = "source column"  # The metadata column that tells its addition from the others.


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Texts in order. Make one with `simcore.load`, `simcore.sonnets` or `Corpus.from_texts`.

    `ids` and `texts` are lists that cannot be changed. `metadata` is a DataFrame with a row for each text, indexed
    by id. `notes` say what loading did. `provenance` has a row for each text too, and columns of text that `Trace`
    names. It is what editing needs to know, and is not shown. `settings` are those of the project file that it
    was loaded from, if any: `settings["options"]` has keywords for `analyze`.
    """

    ids: list[str]
    texts: list[str]
    metadata: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    noun: str = "document"
    provenance: pd.DataFrame = field(default_factory=pd.DataFrame)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._check_sizes()
        try:
            index = pd.Index(self.ids, dtype="str", name="id")
        except UnicodeEncodeError as error:
            raise SimcoreError(f"The id {error.object!r} holds bytes that are not text. Give it as UTF-8.") from None
        object.__setattr__(self, "metadata", self.metadata.set_axis(index))
        rows = pd.RangeIndex(len(index))
        provenance = pd.DataFrame(index=rows)
        if len(self.provenance.columns):
            provenance = self.provenance.set_axis(rows)
        object.__setattr__(self, "provenance", provenance)
        object.__setattr__(self, "ids", FixedList(self.ids))
        object.__setattr__(self, "texts", FixedList(self.texts))

    def _check_sizes(self) -> None:
        size = len(self.ids)
        if not size:
            raise SimcoreError("There are no documents. Give at least one text.")
        if size > MAX_DOCUMENTS:
            raise SimcoreError(f"{size:,} documents are more than the limit of {MAX_DOCUMENTS:,}. Load a part.")
        if len(set(self.ids)) < size:
            repeated, _ = Counter(self.ids).most_common(1)[0]
            raise SimcoreError(f"The id {repeated!r} is used twice. Give each document its own id.")
        if len(self.texts) != size or len(self.metadata) != size:
            raise SimcoreError("A corpus needs as many texts, and as many rows of metadata, as it has ids.")

    @classmethod
    def from_texts(cls, texts: Iterable[str] | Mapping[Any, str]) -> "Corpus":
        """Make a corpus from a list of texts, whose ids are then "1", "2" and so on, or from {id: text}.

        >>> simcore.Corpus.from_texts({"first": "red roses", "second": "red wine"}).ids
        ['first', 'second']
        """
        if isinstance(texts, str | bytes | pd.DataFrame) or not isinstance(texts, Iterable):
            raise SimcoreError(
                "from_texts takes a list of texts or {id: text}. For a file or a table, use simcore.load."
            )
        if isinstance(texts, Mapping) or (isinstance(texts, pd.Series) and texts.index.dtype.kind != "i"):
            labelled = list(texts.items())
        else:
            labelled = list(enumerate(texts, start=1))

        ids = [str(label) for label, _ in labelled]
        bodies = [body for _, body in labelled]
        for name, body in zip(ids, bodies, strict=True):
            if not isinstance(body, str):
                raise SimcoreError(f"Document {name!r} is {type(body).__name__}, not text. Give a string.")
        return cls(ids, bodies, pd.DataFrame(index=range(len(ids))))

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} {self.noun}s>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one portable file, NAME.simcore, which `simcore.load`, every command and the app open.

        It holds the texts, ids, metadata, notes and settings.

            simcore.load("essays/").save("essays.simcore")
        """
        from simcore.projects.file import save

        save(self, path)

    @cached_property
    def _position_of_id(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.ids)}

    def has(self, document: str) -> bool:
        """Whether a document has this id."""
        return document in self._position_of_id

    def position(self, document: str | int) -> int:
        """Where the document with this id stands, from 0."""
        name = str(document)
        if name not in self._position_of_id:
            raise SimcoreError(
                f"There is no {self.noun} {name!r}. The ids run from {self.ids[0]!r} to {self.ids[-1]!r}."
            )
        return self._position_of_id[name]

    def ids_at(self, positions: np.ndarray) -> pd.api.extensions.ExtensionArray:
        """The ids at these positions, as a column for a table."""
        return self.metadata.index.array.take(positions)

    @cached_property
    def _binned_columns(self) -> dict[str, np.ndarray]:
        return {}

    @cached_property
    def _whole_metadata(self) -> pd.DataFrame:
        """That of the corpus that this one was taken from, or else its own."""
        return self.metadata

    def _binned(self, binning: Binning) -> np.ndarray:
        """Cells are read beside those of the whole, where 25/03/2024 may tell what 04/03/2024 means."""
        cells = self.column(binning.column)
        whole = self._whole_metadata
        if whole is not self.metadata and binning.column in whole:
            cells = np.concatenate([cells, pd.unique(_as_text(whole[binning.column]))])
        return binning.bins(cells).cells[: len(self)]

    def column(self, name: str) -> np.ndarray:
        """A metadata column as text, with "" where a document has no value. created:month names one in bins."""
        columns = list(self.metadata.columns)
        binning = Binning.named(str(name), columns)
        if binning is not None:
            if name not in self._binned_columns:
                self._binned_columns[name] = self._binned(binning)
            return self._binned_columns[name].copy()
        if name not in columns:
            known = ", ".join(map(repr, columns)) or "none"
            raise SimcoreError(f"There is no metadata column {name!r}. This corpus has: {known}.")
        return _as_text(self.metadata[name])

    def traced(self, trace: Trace) -> np.ndarray:
        """A column of `provenance`, with "" where nothing is known."""
        if trace not in self.provenance:
            return np.full(len(self), "", dtype=object)
        return self.provenance[trace].to_numpy(dtype=object, copy=True)

    def with_trace(self, trace: Trace, values: str | Sequence[str] | np.ndarray) -> "Corpus":
        """The corpus with one value for all documents, or one for each, in a column of `provenance`."""
        provenance = self.provenance.copy()
        provenance[trace.value] = pd.Series(values, index=provenance.index, dtype="str")
        return replace(self, provenance=provenance)

    def without_its_past(self) -> "Corpus":
        """The corpus without its files' names and former ids, which would tell who wrote a renamed document."""
        return replace(self, provenance=self.provenance.filter([Trace.NOUN, Trace.SOURCE_COLUMN]))

    def members(self, column: str, values: Iterable[str]) -> np.ndarray:
        """The positions of the documents that have any of these values in a metadata column."""
        cells = pd.Series(self.column(column))
        wanted = [str(value) for value in values]
        if not wanted:
            raise SimcoreError(f"No value of {column} is named. Give at least one.")
        known = cells.unique()
        for value in wanted:
            if value not in known:
                some = ", ".join(map(repr, known[:8]))
                raise SimcoreError(f"No {self.noun} has {value!r} as its {column}. Values include {some}.")
        return np.flatnonzero(cells.isin(wanted))

    def take(self, positions: Sequence[int] | np.ndarray) -> "Corpus":
        """The documents at these positions."""
        ids = [self.ids[position] for position in positions]
        texts = [self.texts[position] for position in positions]
        rows = list(positions)
        part = replace(
            self, ids=ids, texts=texts, metadata=self.metadata.iloc[rows], provenance=self.provenance.iloc[rows]
        )
        object.__setattr__(part, "_whole_metadata", self._whole_metadata)
        return part

    @cached_property
    def nouns(self) -> np.ndarray:
        """What each document is called. A sonnet is still a sonnet when other documents have joined it."""
        own_nouns = self.traced(Trace.NOUN)
        return np.where(own_nouns == "", self.noun, own_nouns)

    @cached_property
    def former_ids(self) -> np.ndarray:
        """For each document, the ids that it has had before, one to a line."""
        return self.traced(Trace.FORMER_IDS)

    @cached_property
    def _count_of_noun(self) -> Counter[str]:
        return Counter(self.nouns)

    @property
    def has_sonnets(self) -> bool:
        """Whether any of the bundled sonnets are in it."""
        return "sonnet" in self._count_of_noun

    @property
    def description(self) -> str:
        """What it holds: 12 documents, or Shakespeare’s 154 sonnets and 1 other document."""
        kinds = []
        for noun, count in self._count_of_noun.items():
            if noun == "sonnet" and count == _SONNETS:
                kinds.append(f"Shakespeare’s {count} sonnets")
            elif noun == "sonnet":
                kinds.append(f"{count:,} of Shakespeare’s sonnets")
            elif noun == "document" and kinds:
                kinds.append(counted(count, "other document"))
            else:
                kinds.append(counted(count, noun))
        return " and ".join(kinds)

    def name(self, document: str) -> str:
        """How a sentence or a heading calls a document: Sonnet 18, Document 7, essay.txt."""
        if not document.isdecimal():
            return document
        noun = self.noun
        if Trace.NOUN in self.provenance and self.has(document):
            noun = self.nouns[self.position(document)]
        return f"{noun.capitalize()} {document}"

    @cached_property
    def titles(self) -> np.ndarray:
        """Each document's value in the first column that is named like a title, or "" where it has none."""
        titles = np.full(len(self), "", dtype=object)
        for column in self.metadata:
            if str(column).casefold() in _TITLE_COLUMNS:
                titles = np.where(titles == "", self.column(str(column)), titles)
        return titles

    @cached_property
    def has_telling_ids(self) -> bool:
        """Whether a reader knows a document by its id, as by a file's name or a sonnet's number but not a row's."""
        return self.has_sonnets or "paper" in self._count_of_noun or are_telling(self.ids)

    def short(self, document: str, most: int) -> str:
        """An id for a tight place: the part that differs from the other ids, in at most so many characters."""
        return self._shortener.short(document, most)

    def short_name(self, document: str, most: int) -> str:
        """The document's `name` if there is room for it, and otherwise its `short` id."""
        name = self.name(document)
        if len(name) <= most:
            return name
        return self.short(document, most)

    @cached_property
    def _shortener(self) -> Shortener:
        return Shortener(self.ids)

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of the JSON array [ids, texts]."""
        return hashlib.sha256(json.dumps([self.ids, self.texts]).encode()).hexdigest()


def _as_text(cells: pd.Series) -> np.ndarray:
    return cells.astype("str").fillna("").to_numpy(dtype=object)


def number_groups(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's group, numbered as they first appear, or -1 for no value; and the groups' names."""
    cells = pd.Series(values, dtype=object)
    numbers, names = pd.factorize(cells.mask(cells == ""))
    return numbers, np.asarray(names)


def sonnets() -> Corpus:
    """Shakespeare's 154 sonnets, with ids "1" to "154" and a `group` column.

    >>> simcore.sonnets().texts[17][:20]
    'Shall I compare thee'
    """
    poems = json.loads((ASSETS / "sonnets.json").read_text(encoding="utf-8"))
    ids = [str(poem["number"]) for poem in poems]
    texts = ["\n".join(poem["lines"]) for poem in poems]
    metadata = pd.DataFrame({"group": [poem["group"] for poem in poems]})
    return Corpus(ids, texts, metadata, noun="sonnet")
