"""Giving documents the values of their rows in a table."""

from dataclasses import replace

import numpy as np

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading.metadata.columns import with_values
from simcore.loading.metadata.keys import Target
from simcore.loading.metadata.matching import Match, best_match
from simcore.loading.metadata.reading import MetadataFile
from simcore.loading.notes import quoted
from simcore.loading.tables.columns import in_quotes
from simcore.phrases import counted, listed


def with_table(corpus: Corpus, metadata: MetadataFile, key_column: str | None = None) -> Corpus:
    """The corpus with the table's other columns, and with notes on what found no partner."""
    match = best_match(corpus, metadata, key_column)
    cells_by_column = {}
    for name, cells in match.table.columns.items():
        if name != match.column:
            cells_by_column[name] = [cell.strip() for cell in cells.to_pylist()]
    if not cells_by_column:
        raise SimcoreError(f"{metadata.name} has no column but {quoted(match.column)}, so it gives no metadata.")

    row_of_target = _rows_of_targets(match, cells_by_column, metadata.name)
    # A chapter's own row counts for more than its book's, so it comes later.
    targets = sorted(row_of_target, key=lambda target: target.kind)
    columns = {}
    for name, cells in cells_by_column.items():
        values = [""] * len(corpus)
        for target in targets:
            for position in target.positions:
                values[position] = cells[row_of_target[target]] or values[position]
        columns[name] = np.array(values, dtype=object)

    notes = _notes(corpus, match, targets, list(columns), metadata.name)
    return with_values(replace(corpus, notes=[*corpus.notes, *notes, *metadata.notes]), columns)


def _rows_of_targets(match: Match, cells_by_column: dict[str, list[str]], name: str) -> dict[Target, int]:
    """Each target's row. A key that fits two is refused, and so are two rows that say different things of one."""
    row_of_target: dict[Target, int] = {}
    first_rows: dict[tuple[int, ...], int] = {}
    for row, targets in enumerate(match.targets):
        if len(targets) > 1:
            raise SimcoreError(
                f"{quoted(match.keys[row])} in {name} could mean {len(targets):,} different documents or files: "
                f"{listed([quoted(target.name) for target in targets])}. Write the one that is meant in full."
            )
        if not targets:
            continue
        first = first_rows.setdefault(targets[0].positions, row)
        if first == row:
            row_of_target[targets[0]] = row
            continue
        for column, cells in cells_by_column.items():
            if cells[first] != cells[row]:
                raise SimcoreError(
                    f"Two rows of {name} are about {quoted(targets[0].name)}: the column {quoted(match.column)} has "
                    f"{quoted(match.keys[first])} and {quoted(match.keys[row])}, and {quoted(column)} has "
                    f"{quoted(cells[first])} and {quoted(cells[row])}. Keep one row for each document."
                )
    return row_of_target


def _notes(corpus: Corpus, match: Match, targets: list[Target], columns: list[str], name: str) -> list[str]:
    matched = {position for target in targets for position in target.positions}
    notes = [
        f"Took {in_quotes(columns)} from {name} for {len(matched):,} of {counted(len(corpus), 'document')}, "
        f"matched by its column {quoted(match.column)}."
    ]
    if not match.table.has_header:
        notes.append(f"Found no header in {name}, so its columns are numbered.")
    strays = [quoted(key) for key, found in zip(match.keys, match.targets, strict=True) if not found]
    if strays:
        notes.append(f"Found no document for {counted(len(strays), 'row')} of {name}: {listed(strays)}.")
    without_row = [quoted(document) for position, document in enumerate(corpus.ids) if position not in matched]
    if without_row:
        notes.append(f"Found no row in {name} for {counted(len(without_row), 'document')}: {listed(without_row)}.")
    return notes
