"""Which documents a cell of a table names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from simcore.corpus import Corpus, Trace
from simcore.loading.formats import SUFFIXES
from simcore.loading.sources import endings
from simcore.loading.tables.reading import TABLE_SUFFIXES
from simcore.runtime.lazy import cached_property

_LONGEST_NAME = 1000
_UNSEEN = re.compile(r"[\s_\u200b-\u200f\u2060\ufeff]")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\s_]+(?=\d)")
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:[.,]0+)?")


class Target(NamedTuple):
    """What a key can name: a file, a row of a table, or a document. Each kind is narrower than the one before."""

    kind: int
    name: str
    positions: tuple[int, ...]


FILE, ROW, DOCUMENT = range(3)


def folded(name: str) -> str:
    """A name without the case, spaces, underscores and Unicode form that people and systems vary."""
    composed = unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()
    composed = _BETWEEN_DIGITS.sub("\0", composed)  # 1_11 is not 11_1.
    return _UNSEEN.sub("", composed).replace("\\", "/").replace("’", "'").removeprefix("./")


def without_suffix(name: str) -> str:
    """A name without the ending of a kind of file. "J.Smith" has none."""
    stem, dot, ending = name.rpartition(".")
    suffix = dot + ending.lower()
    if stem and (suffix in SUFFIXES or suffix in TABLE_SUFFIXES):
        return stem
    return name


def bare(name: str) -> str:
    """A folded name without its ending."""
    return without_suffix(folded(name))


def _as_number(name: str) -> str:
    """A spreadsheet makes 7 of 007, and a column with a gap in it makes 7.0."""
    name = bare(name)
    number = _WHOLE_NUMBER.fullmatch(name)
    if number:
        return number[1]
    return name


class Directory:
    """Finds documents by their ids and the names of their files, forgiving no more than it has to."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._indexes: dict[Callable[[str], str], dict[str, list[Target]]] = {}

    def find(self, key: str) -> list[Target]:
        """What the key names. More than one target means that it is ambiguous."""
        key = key.strip()
        if not key:
            return []
        if self._corpus.has(key):
            return [Target(DOCUMENT, key, (self._corpus.position(key),))]
        # The table may have the whole path of a file that was loaded from further down.
        for name in reversed(endings(key[:_LONGEST_NAME].replace("\\", "/"))):
            for simplify in (str, folded, bare, _as_number):
                targets = self._index(simplify).get(simplify(name))
                if targets:
                    return _likeliest(targets, name == key)
        return []

    def _index(self, simplify: Callable[[str], str]) -> dict[str, list[Target]]:
        if simplify not in self._indexes:
            index = defaultdict(list)
            for name, target in self._names:
                index[simplify(name)].append(target)
            self._indexes[simplify] = index
        return self._indexes[simplify]

    @cached_property
    def _names(self) -> list[tuple[str, Target]]:
        corpus = self._corpus
        names = [(name, Target(DOCUMENT, name, (position,))) for position, name in enumerate(corpus.ids)]
        names += [(corpus.name(name), target) for name, target in names if name.isdecimal()]
        in_file = defaultdict(list)
        in_row = defaultdict(list)
        traces = (Trace.IMPORT, Trace.FILE, Trace.SHEET, Trace.ROW, Trace.PART)
        for position, (upload, file, sheet, row, part) in enumerate(zip(*map(corpus.traced, traces), strict=True)):
            if file:
                in_file[upload, file].append(position)
            if row and row != part:
                in_row[upload, file, sheet, row].append(position)
        for (*_, row), positions in in_row.items():
            names.append((row, Target(ROW, row, tuple(positions))))
        for (_, file), positions in in_file.items():
            target = Target(FILE, file, tuple(positions))
            names += [(ending, target) for ending in endings(file)]
        return names


def _likeliest(targets: list[Target], is_whole_key: bool) -> list[Target]:
    """A document and its own file are one target. The tail of a path names files alone: 1/5/2024 is not "2024"."""
    if not is_whole_key:
        targets = [target for target in targets if target.kind == FILE]
    widest_first = sorted(targets, key=lambda target: target.kind)
    kept: list[Target] = []
    covered: set[int] = set()
    for target in widest_first:
        if not covered.issuperset(target.positions):
            kept.append(target)
            covered.update(target.positions)
    return kept
