"""This set against that set: which documents are the rows, and which the columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from simcore.corpus import Corpus
from simcore.engine.grid import Grid
from simcore.errors import SimcoreError
from simcore.results.values import THROUGH, ends_of, expand_ranges, ordered_values, split_at_column

# What the columns can be, besides a set of their own.
ALL = "all"
OTHERS = "others"


@dataclass(frozen=True)
class Side:
    """The documents that have one of `values` in a metadata column or, where `column` is None, as their id.

    `named` is how they were asked for, and may hold ranges: ("Mat..Luke", "Acts"). `noun` is the corpus's.
    """

    column: str | None
    named: tuple[str, ...]
    values: frozenset[str]
    noun: str

    @classmethod
    def of(cls, corpus: Corpus, column: str | None, named: Iterable[str]) -> "Side":
        """From values and ranges of values. One that no document has is refused."""
        named = tuple(named)
        if not named:
            raise SimcoreError(f"No {column or corpus.noun} is named. Give at least one.")
        known = choices(corpus, column)
        values = expand_ranges(named, known)
        unknown = sorted(set(values).difference(known))
        if unknown:
            raise SimcoreError(_about_unknown(corpus.noun, column, unknown[0], known))
        return cls(column, named, frozenset(values), corpus.noun)

    @classmethod
    def of_argument(cls, corpus: Corpus, argument: Any) -> "Side":
        """From what `Analysis.compare` takes: an id, several ids, or {column: a value or several}."""
        column = None
        if isinstance(argument, Mapping):
            if len(argument) != 1:
                raise SimcoreError(
                    "A set is chosen by one column, as in {'week': 5}. To leave documents out of both sets, use only."
                )
            [(column, argument)] = argument.items()
        if isinstance(argument, str) or not isinstance(argument, Iterable):
            argument = [argument]
        return cls.of(corpus, column, map(str, argument))

    def as_argument(self) -> Any:
        """The inverse of `of_argument`."""
        if self.column is None:
            return list(self.named)
        if len(self.named) == 1:
            return {self.column: self.named[0]}
        return {self.column: list(self.named)}

    @classmethod
    def of_flags(cls, corpus: Corpus, typed: list[str]) -> "Side":
        """From flags that are each an id, or each COLUMN=VALUE of one column."""
        columns: set[str | None] = set()
        named = []
        for text in typed:
            first, _ = ends_of(text, corpus.metadata.index)
            if corpus.has(first) or "=" not in text:
                columns.add(None)
                named.append(text)
            else:
                column, value = split_at_column(text, corpus.metadata.columns)
                columns.add(column)
                named.append(value)
        if len(columns) > 1:
            raise SimcoreError("A set is chosen by ids, or by one column. To leave documents out of both, use --only.")
        return cls.of(corpus, columns.pop(), named)

    def as_flags(self) -> list[str]:
        """The inverse of `of_flags`."""
        if self.column is None:
            return unmistakable(self.named)
        return [f"{self.column}={name}" for name in self.named]

    @property
    def stretches(self) -> list[tuple[str, str]]:
        """The first and the last value of each thing that is named. For a single value they are the same."""
        return [ends_of(name, self.values) for name in self.named]

    def holds(self, corpus: Corpus) -> np.ndarray:
        """Which documents are in it. The corpus may be any part of the one that it was made for."""
        cells: Iterable[str] = corpus.ids
        if self.column is not None:
            cells = corpus.column(self.column)
        return np.fromiter(map(self.values.__contains__, cells), dtype=bool, count=len(corpus))


def _about_unknown(noun: str, column: str | None, value: str, known: list[str]) -> str:
    if not known:
        return f"No {noun} has a value for {column}. Choose the set by another column."
    ends = f"{known[0]!r} to {known[-1]!r}"
    if column is None:
        return f"There is no {noun} {value!r}. The ids run from {ends}. To choose by metadata, name a column too."
    return f"No {noun} has {value!r} as its {column}. The values run from {ends}."


def unmistakable(ids: Sequence[str]) -> list[str]:
    """The ids, with a lone one that reads "all" or "others" written as a range from itself to itself."""
    if list(ids) in ([ALL], [OTHERS]):
        return [f"{ids[0]}{THROUGH}{ids[0]}"]
    return list(ids)


def choices(corpus: Corpus, column: str | None) -> list[str]:
    """What a side can name, in the order that its ranges follow: a column's values or, with no column, the ids."""
    if column is None:
        return corpus.ids
    return ordered_values(corpus.column(column))


class Sets(NamedTuple):
    """`these` are the rows. The columns are `against`: a side, ALL the documents, or the OTHERS that are no rows."""

    these: Side
    against: Side | str = ALL

    @classmethod
    def of_arguments(cls, corpus: Corpus, these: Any, against: Any) -> "Sets":
        """From what `Analysis.compare` takes."""
        rows = Side.of_argument(corpus, these)
        if isinstance(against, str) and against in (ALL, OTHERS):
            return cls(rows, against)
        return cls(rows, Side.of_argument(corpus, against))

    def keywords(self) -> dict[str, Any]:
        """The inverse of `of_arguments`."""
        against = self.against
        if isinstance(against, Side):
            return {"these": self.these.as_argument(), "against": against.as_argument()}
        return {"these": self.these.as_argument(), "against": against}

    @classmethod
    def of_flags(cls, corpus: Corpus, these: list[str], against: list[str]) -> "Sets | None":
        """From all that was typed after --these, and after --against."""
        if not these:
            if against:
                raise SimcoreError("--against gives the columns. Give the rows too, with --these.")
            return None
        rows = Side.of_flags(corpus, these)
        if not against:
            return cls(rows)
        if against in ([ALL], [OTHERS]):
            return cls(rows, against[0])
        return cls(rows, Side.of_flags(corpus, against))

    def flags(self) -> list[tuple[str, str]]:
        """The inverse of `of_flags`: each flag's name, and what follows it."""
        flags = [("these", typed) for typed in self.these.as_flags()]
        if self.against == OTHERS:
            flags.append(("against", OTHERS))
        elif isinstance(self.against, Side):
            flags += [("against", typed) for typed in self.against.as_flags()]
        return flags

    def members(self, corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
        """Which documents are rows, and which are columns."""
        is_row = self.these.holds(corpus)
        if isinstance(self.against, Side):
            return is_row, self.against.holds(corpus)
        if self.against == OTHERS:
            return is_row, ~is_row
        return is_row, np.ones(len(corpus), dtype=bool)

    def grid(self, corpus: Corpus) -> Grid:
        """The rows and the columns, in the corpus's order. Sets that have no pair are refused."""
        is_row, is_column = self.members(corpus)
        noun = corpus.noun
        if not is_row.any():
            raise SimcoreError(f"The filters leave no {noun} in the rows. Choose other rows, or drop a filter.")
        if not is_column.any():
            raise SimcoreError(f"No {noun} is left for the columns. Choose other sets, or drop any filter.")
        if (is_row | is_column).sum() == 1:
            raise SimcoreError(f"The rows and the columns are one and the same {noun}. Choose more.")
        return Grid(np.flatnonzero(is_row), np.flatnonzero(is_column), len(corpus))


def grid_of(corpus: Corpus, sets: Sets | None) -> Grid:
    """The rows and the columns of these sets. Without sets, both are all the documents."""
    if sets is None:
        return Grid.square(np.arange(len(corpus)))
    return sets.grid(corpus)


def refuse_sets(sets: Sets | None, call: str) -> None:
    """For a call that cannot keep to one set against another."""
    if sets is not None:
        raise SimcoreError(f"{call} needs every pair, so it does not apply after compare. Leave compare out.")
