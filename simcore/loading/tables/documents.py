"""From a table to a document for each row."""

import json
from dataclasses import replace
from itertools import compress

import pyarrow as pa

from simcore.errors import SimcoreError
from simcore.loading.cells import cells_of, first_filled
from simcore.loading.choices import FileChoices
from simcore.loading.notes import FILE, Note, either, quoted
from simcore.loading.parts import Batch, Table
from simcore.loading.tables import html_cells
from simcore.loading.tables.columns import ColumnChoice, evident_id, find, in_quotes, text_candidates
from simcore.loading.tables.facts import ColumnsFound, ColumnsUsed, HtmlFound
from simcore.phrases import counted, listed, shorten
from simcore.words.spelling import LETTER_OR_DIGIT

_LONGEST_NAME = 500  # In a layout, of which each document has a copy.


def columns_found(table: Table) -> ColumnsFound:
    """The table's columns, with the first few different values near the top of each."""
    samples = {}
    for name, cells in table.columns.items():
        values = dict.fromkeys(first_filled(cells[:2000], 20))
        samples[name] = [shorten(value, 40) for value in list(values)[:3]]
    return ColumnsFound(samples, text_candidates(table))


def check_named(tables: list[tuple[str, Table]], choices: FileChoices) -> None:
    """A column that the user named must be in at least one of these tables, each given with its file's name."""
    text_name, id_name = choices.text_column, choices.id_column
    if text_name is not None and not any(find(table, text_name) for _, table in tables):
        # Ask about a table that needs the answer, if there is one.
        file, table = max(tables, key=lambda pair: len(text_candidates(pair[1])) > 1)
        names = list(table.columns)
        raise ColumnChoice(file, text_candidates(table) or names, names, missing=text_name)
    if id_name and not any(find(table, id_name) for _, table in tables):
        file, table = tables[0]
        way_out = either(script="with id_column= (--id-column), or leave that out", app="under “Column of ids”")
        raise SimcoreError(
            f"There is no column {quoted(id_name)} in {file}. It has {in_quotes(list(table.columns))}. "
            f"Choose one {way_out}."
        )


def batch_of(file: str, table: Table, choices: FileChoices, keep_html: bool, note: Note) -> Batch:
    """A document for each row that has text. Without an id column, ids count the rows from 1."""
    id_column = find(table, choices.id_column)
    text_column = _text_column(file, table, choices.text_column, id_column, note)
    if id_column is None and choices.id_column != "":
        id_column = evident_id(table, text_column)
    note(ColumnsUsed(text_column, id_column))
    origin = quoted(id_column) if id_column else "the order of the rows"
    note(f"Took the text of {FILE} from column {quoted(text_column)} and the ids from {origin}.")

    texts = _texts(table, text_column, keep_html, note)
    ids = _ids(table, id_column, note)
    metadata = {name: cells for name, cells in table.columns.items() if name not in (text_column, id_column)}
    batch = Batch(file, ids, texts, metadata, table.sheet, local_ids=id_column is None)
    batch.own_sheet = table.own_sheet
    role_of = {id_column: "id", text_column: "text"}
    places = [
        [place, role_of[name], name[:_LONGEST_NAME]] for place, name in enumerate(table.columns) if name in role_of
    ]
    batch.layout = json.dumps(places)
    batch.row_ids = ids
    batch.rows_below = range(table.height - 1, -1, -1)
    return _without_empty(batch, note)


def _text_column(file: str, table: Table, name: str | None, id_column: str | None, note: Note) -> str:
    found = find(table, name)
    if found:
        return found
    candidates = text_candidates(table, id_column)
    if not candidates:
        raise SimcoreError("empty, or no column has words in it. Check that it is the right table.")
    if len(candidates) > 1 and name is None:
        raise ColumnChoice(file, candidates, list(table.columns))
    if len(candidates) > 1:
        # Asking again would never end: one answer cannot suit both this table and the others.
        raise SimcoreError(
            f"no column {quoted(str(name))}, and its text could be in {in_quotes(candidates)}. Add it on its own."
        )
    if name is not None:
        note(f"Looked for another text column in {FILE}, for lack of {quoted(name)}.")
    return candidates[0]


def _texts(table: Table, column: str, keep_html: bool, note: Note) -> list[str]:
    texts = table.columns[column].to_pylist()
    suspects = [row for row, text in enumerate(texts) if "<" in text or "&" in text]
    html_rows = [row for row in suspects if html_cells.holds_html(texts[row])]
    if not html_rows:
        return texts
    note(HtmlFound())
    if keep_html:
        return texts

    for row in html_rows:
        texts[row] = html_cells.as_plain_text(texts[row])
    way_out = either(script="give keep_html=True (--keep-html)", app="tick “Keep HTML as typed”")
    note(f"Read {counted(len(html_rows), 'text')} of {FILE} as HTML. To keep the tags and entities, {way_out}.")
    return texts


def _ids(table: Table, column: str | None, note: Note) -> list[str]:
    if column is None:
        return list(map(str, range(1, table.height + 1)))
    ids = list(map(str.strip, table.columns[column].to_pylist()))
    missing = ids.count("")
    if not missing:
        return ids
    note(f"Gave row numbers to the {counted(missing, 'row')} of {FILE} with no id.")
    return [name or str(number) for number, name in enumerate(ids, 1)]


def _without_empty(batch: Batch, note: Note) -> Batch:
    has_words = list(map(bool, map(LETTER_OR_DIGIT.search, batch.texts)))
    if not any(has_words):
        raise SimcoreError("no letters or digits in its text column. Choose another.")
    if all(has_words):
        return batch

    empty = [quoted(name) for name, is_kept in zip(batch.ids, has_words, strict=True) if not is_kept]
    note(f"Skipped {counted(len(empty), 'empty row')} of {FILE}, with no letters or digits: {listed(empty)}.")
    mask = pa.array(has_words)
    metadata = {name: cells_of(cells).filter(mask) for name, cells in batch.metadata.items()}
    ids = list(compress(batch.ids, has_words))
    texts = list(compress(batch.texts, has_words))
    rows_below = list(compress(batch.rows_below, has_words))
    return replace(batch, ids=ids, texts=texts, metadata=metadata, row_ids=ids, rows_below=rows_below)
