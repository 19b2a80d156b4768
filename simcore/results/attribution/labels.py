"""The labels of a metadata column, as people type them."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from simcore.corpus import Corpus
from simcore.errors import SimcoreError

NO_LABEL = -1
MAX_LABELS = 1_000
_WORDS_FOR_NO_VALUE = {"n/a", "#n/a", "n.a.", "<na>", "nan", "null", "none"}
_WORDS_FOR_NO_VALUE |= {"unknown", "disputed", "anonymous", "anon"}


@dataclass(frozen=True, eq=False)
class Labels:
    """Document d has the label `names[numbers[d]]`, or NO_LABEL. `blanks` are the values that were read as none."""

    column: str
    names: np.ndarray
    numbers: np.ndarray
    blanks: list[str]

    @classmethod
    def of(cls, corpus: Corpus, column: str) -> "Labels":
        """Values that differ only in capitals or spaces are one label, under its commonest spelling."""
        values = corpus.column(column)
        uses = Counter(values)
        commonest_first = sorted(uses, key=lambda value: (-uses[value], value))
        name_of_key: dict[str, str] = {}
        blanks = []
        for value in commonest_first:
            if not is_blank(value):
                name_of_key.setdefault(_key(value), " ".join(value.split()))
            elif value.strip():
                blanks.append(value.strip())
        _check_count(list(name_of_key.values()), column, corpus.noun)

        keys = sorted(name_of_key)
        number_of_key = {key: number for number, key in enumerate(keys)}
        number_of_value = {value: number_of_key[_key(value)] for value in uses if not is_blank(value)}
        numbers = np.array([number_of_value.get(value, NO_LABEL) for value in values])
        names = np.array([name_of_key[key] for key in keys], dtype=object)
        return cls(column, names, numbers, blanks)

    @property
    def is_known(self) -> np.ndarray:
        """Whether each document has a label."""
        return self.numbers != NO_LABEL


def is_blank(value: str) -> bool:
    """Whether a cell says that there is no value: "", "?", "n/a", "unknown" and the like."""
    key = _key(value)
    has_name = any(unicodedata.category(character)[0] in "LNS" for character in key)
    is_missing_in_r = value.strip() == "NA"  # Na is a surname.
    return not has_name or is_missing_in_r or key.strip("()[]?.") in _WORDS_FOR_NO_VALUE or key in _WORDS_FOR_NO_VALUE


def _key(value: str) -> str:
    visible = "".join(character for character in value if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def _check_count(names: list[str], column: str, noun: str) -> None:
    if not names:
        raise SimcoreError(f"No {noun} has a value for {column}. Fill it in for those that you know.")
    if len(names) == 1:
        raise SimcoreError(
            f"The only value of {column} is {names[0]!r}, so there is nothing to choose between. "
            f"Add {noun}s with another."
        )
    if len(names) > MAX_LABELS:
        raise SimcoreError(
            f"Attribution chooses among up to {MAX_LABELS:,} values, and {column} has {len(names):,}. "
            "Choose another column, or keep some of its values."
        )


def usual_column(corpus: Corpus) -> str | None:
    """The column to offer first: one named author, else the one with the fewest values of those that have blanks."""
    rank_of = {}
    for column in map(str, corpus.metadata):
        values = set(corpus.column(column))
        if not 2 <= len(values) <= 2 * MAX_LABELS:
            continue
        label_count = sum(not is_blank(value) for value in values)
        is_complete = label_count == len(values)
        rank_of[column] = (label_count < 2, "author" not in column.casefold(), is_complete, label_count)
    return min(rank_of, key=rank_of.__getitem__, default=None)
