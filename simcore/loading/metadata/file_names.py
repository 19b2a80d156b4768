"""Metadata from names such as Austen_Emma_1815."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from simcore.corpus import Corpus, Trace
from simcore.errors import SimcoreError
from simcore.loading.metadata.columns import with_values
from simcore.loading.metadata.keys import without_suffix
from simcore.loading.notes import quoted
from simcore.loading.tables.columns import in_quotes
from simcore.phrases import counted, listed

_SKIPPED = "*"
_SEPARATORS = ("_", " - ", "-", ", ", " ")
_SEPARATOR = re.compile(r"[\s_,;.+~–—-]+")
_YEAR = re.compile(r"[12][0-9]{3}")
_LONGEST_PATTERN = 500


@dataclass(frozen=True)
class NamePattern:
    """The columns that the parts of a name go to, and what stands between those parts."""

    fields: tuple[str, ...]
    separators: tuple[str, ...]

    @classmethod
    def parse(cls, pattern: str) -> "NamePattern":
        """The pattern in a text such as "author_title_year" or "author - title"."""
        text = without_suffix(str(pattern).strip()[:_LONGEST_PATTERN])
        fields = _SEPARATOR.split(text)
        columns = [field.casefold() for field in fields if field != _SKIPPED]
        are_words = all(field == _SKIPPED or not re.search(r"[][(){}<>%*/]", field) for field in fields)
        if not columns or not all(fields) or not are_words or len(set(columns)) < len(columns):
            raise SimcoreError(
                f"The pattern of the names cannot be {quoted(str(pattern))}. Write a different column name for each "
                f'part, divided as the names are: "author_title_year". {_SKIPPED} stands for a part to leave out.'
            )
        return cls(tuple(fields), tuple(_SEPARATOR.findall(text)))

    def parts_of(self, name: str) -> list[str] | None:
        """A value for each field, or None if the name does not fit.

        The fields before the title are cut from the left, and those after it from the right, so it keeps the rest:

        author_title_year    Austen | Pride_and_Prejudice | 1813
        """
        open_place = self._open_place()
        before = []
        after = []
        rest = name
        for separator in self.separators[:open_place]:
            part, _, rest = rest.partition(separator)
            before.append(part)
        for separator in reversed(self.separators[open_place:]):
            rest, _, part = rest.rpartition(separator)
            after.append(part)
        takes_the_rest = self.fields[open_place].casefold() in ("title", _SKIPPED)
        if not takes_the_rest and self.separators and self.separators[-1] in rest:
            return None

        parts = [" ".join(part.replace("_", " ").split()) for part in [*before, rest, *reversed(after)]]
        for field, part in zip(self.fields, parts, strict=True):
            lacks_a_year = field.casefold() == "year" and not any(map(str.isdigit, part))
            if not part or lacks_a_year:
                return None
        return parts

    def _open_place(self) -> int:
        """The field that takes any parts that are left over: the title, or else one that is left out."""
        fields = [field.casefold() for field in self.fields]
        for wanted in ("title", _SKIPPED):
            if wanted in fields:
                return fields.index(wanted)
        return len(fields) - 1


def with_name_parts(corpus: Corpus, pattern: NamePattern) -> Corpus:
    """The corpus with a column for each field of the pattern, and with a note on the names that do not fit."""
    names = file_names(corpus)
    parts_by_name = {name: pattern.parts_of(name) for name in dict.fromkeys(names)}
    misfits = [quoted(name) for name, parts in parts_by_name.items() if parts is None]
    if len(misfits) == len(parts_by_name):
        raise SimcoreError(
            f"No name has the {len(pattern.fields)} parts {in_quotes(list(pattern.fields))}. The names are "
            f'{listed(misfits)}. Divide the pattern as they are divided. "title" or {_SKIPPED} takes any extra parts.'
        )

    blanks = [""] * len(pattern.fields)
    rows = np.array([parts_by_name[name] or blanks for name in names], dtype=object)
    columns = {field: rows[:, place] for place, field in enumerate(pattern.fields) if field != _SKIPPED}
    fitting = counted(len(parts_by_name) - len(misfits), "name")
    notes = [f"Took {in_quotes(list(columns))} from {fitting}."]
    if misfits:
        notes.append(f"Took nothing from {counted(len(misfits), 'name')} with other parts: {listed(misfits)}.")
    return with_values(replace(corpus, notes=[*corpus.notes, *notes]), columns)


def file_names(corpus: Corpus) -> list[str]:
    """The name of each document's file, without folders or ending.

    Its id stands in where it has no file, and where one table holds all the documents.
    """
    files = corpus.traced(Trace.FILE)
    rows = corpus.traced(Trace.ROW)
    if all(rows) and len(set(files)) == 1:
        return [without_suffix(row) for row in rows]
    stems = {file: without_suffix(file.rpartition("/")[2]) for file in set(files)}
    return [stems[file] or name for file, name in zip(files, corpus.ids, strict=True)]


def suggested_pattern(names: list[str]) -> str:
    """A pattern that fits most of the names, or "" if most have only one part."""
    for separator in _SEPARATORS:
        divided = [name.split(separator) for name in names if separator in name]
        if 2 * len(divided) <= len(names):
            continue
        count, _ = Counter(map(len, divided)).most_common(1)[0]
        ends_in_year = 2 * sum(_YEAR.fullmatch(parts[-1]) is not None for parts in divided) > len(divided)
        if ends_in_year and count > 2:
            return separator.join(["author", "title", "year"])
        return separator.join(f"part{number}" for number in range(1, count + 1))
    return ""
