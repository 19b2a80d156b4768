"""Which sheets of a workbook hold its documents. Beside them there are often notes, totals and lists of options."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from simcore.errors import SimcoreError
from simcore.loading.cells import first_filled
from simcore.loading.choices import FileChoices
from simcore.loading.notes import FILE, Fact, Note, either, quoted
from simcore.loading.parts import Table
from simcore.loading.tables import surveys
from simcore.loading.tables.columns import find, in_quotes, is_plainly_text, text_candidates
from simcore.loading.tables.facts import SheetFound
from simcore.loading.tables.grid import in_blocks, table_of, take_top
from simcore.loading.tables.header import HeaderRowError
from simcore.loading.tables.names import TEXT_NAMES, key, keys
from simcore.loading.tables.rows import Row
from simcore.phrases import counted, listed, shorten

_ASIDE = re.compile(
    r"\b(?:notes?|read ?me|about|info|instructions?|cover|contents|summary|totals?|pivot|charts?|dashboard|stats|"
    r"statistics|code ?book|dictionary|legend|key|lookups?|lists?|settings|metadata|"
    r"hinweise|notizen|zusammenfassung|auswertung|résumé|synthèse|notas|resumen)\b",
    re.IGNORECASE,
)


class RawSheet(NamedTuple):
    """A sheet as its format's reader gives it. The rows begin at row 1, and may be read once."""

    name: str
    is_hidden: bool
    rows: Iterator[Row]


@dataclass(eq=False)
class _Sheet:
    name: str
    is_hidden: bool
    table: Table
    said: list[str | Fact]  # Reported only if the sheet is read.
    candidates: list[str]
    failure: SimcoreError | None = None


def read_sheets(raw_sheets: Iterable[RawSheet], choices: FileChoices, note: Note) -> list[Table]:
    """A table for each sheet that was chosen or, with no choice, for each that holds documents."""
    sheets = [_read_sheet(raw, choices) for raw in raw_sheets]
    if choices.sheet is None:
        chosen = _sheets_of_documents(sheets, choices.text_column)
    else:
        chosen = _named_sheets(sheets, choices.sheet)

    filled = [sheet for sheet in sheets if sheet.table.columns or sheet.failure or sheet in chosen]
    if len(filled) > 1:
        _note_sheets(filled, chosen, note)
    for sheet in chosen:
        if sheet.failure:
            raise sheet.failure
    if len(chosen) == 1:
        for said in chosen[0].said:
            note(said)
        return [chosen[0].table]

    for sheet in chosen:
        for said in sheet.said:
            about_sheet(sheet.name, note)(said)
    return [replace(sheet.table, sheet=sheet.name) for sheet in chosen]


def about_sheet(sheet: str, note: Note) -> Note:
    """A note whose sentences name the sheet as well as the file."""

    def sheet_note(said: str | Fact) -> None:
        if isinstance(said, str) and sheet:
            said = said.replace(FILE, f"sheet {quoted(sheet)} of {FILE}", 1)
        note(said)

    return sheet_note


def _read_sheet(raw: RawSheet, choices: FileChoices) -> _Sheet:
    said: list[str | Fact] = []
    top = take_top(raw.rows, choices)
    try:
        table = table_of(top, in_blocks(raw.rows), choices, said.append)
    except HeaderRowError as error:
        # The row that was chosen for the responses may be blank in a sheet that nobody wants.
        return _Sheet(raw.name, raw.is_hidden, Table({}), said, [], error)
    table.is_from_workbook = True
    table.own_sheet = raw.name
    return _Sheet(raw.name, raw.is_hidden, table, said, text_candidates(table))


def _named_sheets(sheets: list[_Sheet], names: tuple[str, ...]) -> list[_Sheet]:
    # A spreadsheet does not let two names differ only in case.
    by_name = {sheet.name.casefold(): sheet for sheet in sheets}
    found = [by_name[name.casefold()] for name in names if name.casefold() in by_name]
    missing = [name for name in names if name.casefold() not in by_name]
    if missing:
        there = in_quotes([sheet.name for sheet in sheets])
        raise SimcoreError(f"no sheet {quoted(missing[0])}. It has {there}. Choose from those.")
    return [sheet for sheet in sheets if sheet in found]


def _sheets_of_documents(sheets: list[_Sheet], text_column: str | None) -> list[_Sheet]:
    """The likeliest sheet and those that go with it, unless the text column that was named is elsewhere."""
    visible = [sheet for sheet in sheets if not sheet.is_hidden] or sheets
    if not visible:
        raise SimcoreError("a workbook with no sheets. Check that it is the right file.")
    main = max(visible, key=_likelihood)
    chosen = [sheet for sheet in visible if sheet is main or _goes_with(sheet, main)]
    with_column = [sheet for sheet in visible if find(sheet.table, text_column)]
    if with_column and not any(sheet in chosen for sheet in with_column):
        return with_column
    return chosen


class _Likelihood(NamedTuple):
    """How likely a sheet is to hold the documents. Earlier fields matter more."""

    has_words: bool
    is_table_of_texts: bool
    has_no_name_of_an_aside: bool
    text_cells: int
    is_filled: bool


def _likelihood(sheet: _Sheet) -> _Likelihood:
    table = sheet.table
    is_named_as_aside = _is_named_as_aside(sheet)
    asks_for_text = any(map(_asks_for_text, sheet.candidates))
    # A sheet called "Reading list" or "Notes" can hold the documents, but then it is laid out as a table.
    is_laid_out = table.has_header and len(table.columns) > 1
    is_table_of_texts = asks_for_text or (_has_text(sheet) and (is_laid_out or not is_named_as_aside))
    text_cells = sum(len(first_filled(table.columns[name], 10_000)) for name in sheet.candidates[:20])
    is_filled = bool(table.columns or sheet.failure)
    return _Likelihood(bool(sheet.candidates), is_table_of_texts, not is_named_as_aside, text_cells, is_filled)


def _goes_with(sheet: _Sheet, main: _Sheet) -> bool:
    """Whether a sheet holds more documents, such as another month's answers or those to another question."""
    table = sheet.table
    if not sheet.candidates:
        return False
    has_same_columns = keys(list(table.columns)) == keys(list(main.table.columns))
    if has_same_columns and table.has_header:
        return True
    if _is_named_as_aside(sheet) or _describes_columns(sheet, main):
        return False
    if has_same_columns or (table.has_header and keys(sheet.candidates) & keys(main.candidates)):
        return True

    if not table.has_header or not _has_text(sheet):
        return False
    if any(map(_asks_for_text, sheet.candidates)):
        return True
    # Notes are a few lines, or one column, beside a real table.
    enough_rows = min(main.table.height, max(5, main.table.height // 3))
    return len(table.columns) > 1 and table.height >= enough_rows


def _is_named_as_aside(sheet: _Sheet) -> bool:
    return _ASIDE.search(sheet.name.replace("_", " ")) is not None


def _has_text(sheet: _Sheet) -> bool:
    return any(is_plainly_text(sheet.table, name) for name in sheet.candidates)


def _asks_for_text(name: str) -> bool:
    is_text_name = key(name) in TEXT_NAMES - {"description", "summary", "question", "contents"}
    return is_text_name or name.endswith("?") or surveys.is_instruction(name)


def _describes_columns(sheet: _Sheet, main: _Sheet) -> bool:
    """Whether a sheet lists most of the main sheet's columns, as a codebook does."""
    main_names = keys([*main.table.columns, *main.table.codes])
    for cells in list(sheet.table.columns.values())[:3]:
        listed_names = keys(first_filled(cells, 500)) & main_names
        if len(listed_names) >= 2 and 2 * len(listed_names) >= len(main.table.columns):
            return True
    return False


def _note_sheets(sheets: list[_Sheet], chosen: list[_Sheet], note: Note) -> None:
    left_out = []
    for sheet in sheets:
        note(SheetFound(sheet.name, sheet.table.height, _samples(sheet), sheet.is_hidden, sheet in chosen))
        if sheet not in chosen:
            size = "hidden" if sheet.is_hidden else counted(sheet.table.height, "row")
            left_out.append(f"{quoted(sheet.name)} ({size})")
    if not left_out:
        return
    noun = "sheet" if len(chosen) == 1 else "sheets"
    read = listed([quoted(sheet.name) for sheet in chosen])
    way_out = either(script="with sheet= (--sheet)", app="under “Sheets”")
    note(f"Read {noun} {read} of {FILE}, and left out {listed(left_out)}. Choose others {way_out}.")


def _samples(sheet: _Sheet) -> list[str]:
    names = sheet.candidates or list(sheet.table.columns)
    if not names:
        return []
    return [shorten(cell, 40) for cell in first_filled(sheet.table.columns[names[0]], 2)]
