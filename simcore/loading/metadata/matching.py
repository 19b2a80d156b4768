"""Which column of a table names the documents, and which documents each row is about."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading.cells import cells_of, first_filled, joined
from simcore.loading.metadata.keys import Directory, Target
from simcore.loading.metadata.reading import MetadataFile
from simcore.loading.notes import either, quoted
from simcore.loading.parts import Table
from simcore.loading.tables.columns import find, in_quotes
from simcore.loading.tables.grid import named_columns
from simcore.loading.tables.names import SURE_ID_NAMES, key
from simcore.loading.tables.rows import are_numbers

_KEY_NAMES = {*SURE_ID_NAMES, "file", "filename", "path", "filepath", "document", "doc", "key"}
_NUMBERED_COPY = re.compile(r" \(\d+\)$")
_CHOOSE = either(script="with metadata_key= (--metadata-key)", app="under “Column that names the documents”")


class Likelihood(NamedTuple):
    """How likely a column is to name the documents. Earlier fields matter more."""

    is_more_than_numbers: bool  # Marks and running numbers fit ids such as "3" by chance.
    documents: int
    is_named_as_key: bool


@dataclass(frozen=True)
class Match:
    """A table, its column of keys, and what each of those names."""

    table: Table
    column: str
    keys: list[str]
    targets: list[list[Target]]
    likelihood: Likelihood


def best_match(corpus: Corpus, metadata: MetadataFile, key_column: str | None) -> Match:
    """The column that was named or else the likeliest, in whichever sheet it is."""
    directory = Directory(corpus)
    matches = []
    for table in _with_like_sheets_joined([_with_true_header(table, directory) for table in metadata.tables]):
        columns = list(table.columns)
        if key_column is not None:
            columns = list(filter(None, [find(table, key_column)]))
        matches += [_match(table, column, directory, corpus.noun) for column in columns]
    if not matches:
        there = in_quotes([name for table in metadata.tables for name in table.columns])
        raise SimcoreError(f"There is no column {quoted(str(key_column))} in {metadata.name}. It has {there}.")

    fitting = [match for match in matches if match.likelihood.documents]
    if not fitting:
        raise SimcoreError(_why_none_fits(corpus, metadata.name, matches))
    best = max(fitting, key=lambda match: match.likelihood)
    for rival in fitting:
        if _is_as_likely(rival, best) and _disagree(rival, best):
            raise SimcoreError(_why_two_fit(metadata.name, best, rival))
    return best


def _match(table: Table, column: str, directory: Directory, noun: str) -> Match:
    keys = table.columns[column].to_pylist()
    found = {cell: directory.find(cell) for cell in set(keys)}
    positions: set[int] = set()
    for targets in found.values():
        for target in targets:
            positions.update(target.positions)

    is_named = key(column) in _KEY_NAMES or key(column) == noun
    is_more_than_numbers = is_named or not are_numbers(first_filled(table.columns[column], 50))
    likelihood = Likelihood(is_more_than_numbers, len(positions), is_named)
    return Match(table, column, keys, [found[cell] for cell in keys], likelihood)


def _is_as_likely(rival: Match, best: Match) -> bool:
    """Between columns of bare numbers, one more row that fits proves nothing. A column that repeats is no key."""
    if best.likelihood.is_more_than_numbers:
        return rival.likelihood == best.likelihood
    filled = [cell for cell in rival.keys if cell.strip()]
    return len(set(filled)) == len(filled) and 2 * rival.likelihood.documents > best.likelihood.documents


def _disagree(one: Match, other: Match) -> bool:
    if one.table is not other.table:
        return True
    for these, those in zip(one.targets, other.targets, strict=True):
        if these and those and these[0].positions != those[0].positions:
            return True
    return False


def _why_none_fits(corpus: Corpus, name: str, matches: list[Match]) -> str:
    likeliest = max(matches, key=lambda match: match.likelihood)
    cells = in_quotes(first_filled(likeliest.table.columns[likeliest.column], 3)[:3]) or "no values"
    return (
        f"No row of {name} names a document. Its column {quoted(likeliest.column)} has {cells}, and the documents "
        f"have ids such as {in_quotes(corpus.ids[:3])}. Give the table a column of ids or file names."
    )


def _why_two_fit(name: str, best: Match, rival: Match) -> str:
    if best.table is not rival.table:
        return (
            f"The sheets {in_quotes([best.table.sheet, rival.table.sheet])} of {name} both name the documents, "
            "and have different columns. Put the metadata on one sheet, or save each as a file of its own."
        )
    return (
        f"The columns {in_quotes([best.column, rival.column])} of {name} could both name the documents, "
        f"and they disagree. Choose one {_CHOOSE}."
    )


def _with_true_header(table: Table, directory: Directory) -> Table:
    """The reader tells a header by how texts look. Here there is a surer sign: a header names no document."""
    names = list(table.columns)
    first_row = [cells[0].as_py() for cells in table.columns.values() if len(cells)]
    if not table.has_header:
        if any(map(directory.find, first_row)) or not first_row:
            return table
        body = [cells[1:] for cells in table.columns.values()]
        return replace(named_columns(list(zip(first_row, body, strict=True))), sheet=table.sheet)

    # A column of keys that has one more key for its name.
    keys_as_names = [name for name in names if directory.find(name) and key(name) not in _KEY_NAMES]
    cells_below = [cell for name in keys_as_names for cell in first_filled(table.columns[name], 20)]
    if not any(map(directory.find, cells_below)):
        return table
    columns = [joined([cells_of([_NUMBERED_COPY.sub("", name)]), table.columns[name]]) for name in names]
    return replace(named_columns([("", cells) for cells in columns]), sheet=table.sheet, has_header=False)


def _with_like_sheets_joined(tables: list[Table]) -> list[Table]:
    """Sheets with the same columns, such as one for each class, are one table."""
    by_columns: dict[frozenset[str], Table] = {}
    for table in tables:
        names = frozenset(table.columns)
        earlier = by_columns.get(names)
        by_columns[names] = table
        if earlier:
            columns = {name: joined([cells, table.columns[name]]) for name, cells in earlier.columns.items()}
            by_columns[names] = replace(earlier, columns=columns)
    return list(by_columns.values())
