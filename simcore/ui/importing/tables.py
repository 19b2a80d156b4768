"""The lists of sheets, header rows and columns, each with samples from the table."""

from functools import partial

import streamlit as st

from simcore.loading import ColumnChoice
from simcore.loading.preview import Preview
from simcore.loading.tables.facts import ColumnsFound, ColumnsUsed, HtmlFound, SheetFound, TopRows
from simcore.phrases import counted, short_id, shorten
from simcore.ui.importing.picks import Picks, pick_file, pick_from
from simcore.ui.labels import distinct_labels

_FOUND_HEADER = -1
_LONGEST_NAME = 48


def table_controls(found: Preview, picks: Picks) -> None:
    """Show the controls for one table at a time, turning to any whose column of texts is not evident."""
    if not found.tables:
        return
    asked = found.error.file if isinstance(found.error, ColumnChoice) else None
    file = pick_file("Table", found.tables, asked, is_shown=len(found.facts) > 1)
    _sheet_control(found, picks, file)
    _header_control(found, picks, file)
    _column_controls(found, picks, file)
    if any(found.about(table, HtmlFound) for table in found.tables):
        st.session_state["import-html"] = picks.keeps_html
        st.checkbox("Keep HTML as typed", key="import-html", on_change=partial(_keep_html, picks))


def column_samples(found: Preview, file: str) -> dict[str, list[str]]:
    """The columns of a file's tables with a few values of each. Those that could hold the text come first."""
    samples: dict[str, list[str]] = {}
    tables = found.about(file, ColumnsFound)
    for table in tables:
        samples |= {name: table.samples[name] for name in table.candidates if name not in samples}
    for table in tables:
        samples |= {name: values for name, values in table.samples.items() if name not in samples}
    return samples


def _keep_html(picks: Picks) -> None:
    picks.keeps_html = st.session_state["import-html"]


def _sheet_control(found: Preview, picks: Picks, file: str) -> None:
    sheets = found.about(file, SheetFound)
    if not sheets:
        return
    options = {}
    for sheet in sheets:
        size = counted(sheet.rows, "row")
        if sheet.is_hidden:
            size = f"hidden, {size}"
        options[sheet.name] = _with_samples(f"{sheet.name} ({size})", sheet.samples)
    shown = picks.get("sheet", file)
    if shown is None:
        shown = [sheet.name for sheet in sheets if sheet.is_read]
    pick_from(
        st.multiselect, "Sheets", options, shown, partial(picks.keep, "sheet", [file]), placeholder="Choose sheets"
    )


def _header_control(found: Preview, picks: Picks, file: str) -> None:
    tops = found.about(file, TopRows)
    if not tops:
        return
    top = tops[0]
    picked = picks.get("header_row", file)
    options = {_FOUND_HEADER: _found_header(top) if picked is None else "Find it"}
    for number, cells in top.rows.items():
        options[number] = _with_samples(f"Row {number}", [cell for cell in cells if cell])
    options[0] = "No header: the first row is a document"

    def keep(row: int) -> None:
        picks.keep("header_row", [file], None if row == _FOUND_HEADER else row)

    pick_from(st.selectbox, "Header row", options, picked if picked in options else _FOUND_HEADER, keep)


def _found_header(top: TopRows) -> str:
    if not top.header:
        return "Found none: the first row is a document"
    if len(top.header) > 1:
        return f"Found in rows {top.header[0]} to {top.header[-1]}"
    cells = [cell for cell in top.rows.get(top.header[0], []) if cell]
    return _with_samples(f"Found in row {top.header[0]}", cells)


def _column_controls(found: Preview, picks: Picks, file: str) -> None:
    samples = column_samples(found, file)
    if not samples:
        return
    labels = distinct_labels(list(samples), _LONGEST_NAME, short_id)
    options = {name: _with_samples(label, samples[name]) for name, label in zip(samples, labels, strict=True)}
    # One answer serves a folder of exports from the same form.
    alike = [table for table in found.tables if column_samples(found, table).keys() == samples.keys()]

    text_column = picks.get("text_column", file)
    id_column = picks.get("id_column", file)
    for used in found.about(file, ColumnsUsed)[:1]:
        text_column = text_column or used.text_column
        if id_column is None:
            id_column = used.id_column or ""

    keep_text = partial(picks.keep, "text_column", alike)
    pick_from(st.selectbox, "Column of texts", options, text_column, keep_text, placeholder="Choose a column")
    id_options = {"": "None: number the rows", **options}
    keep_id = partial(picks.keep, "id_column", alike)
    pick_from(st.selectbox, "Column of ids", id_options, id_column, keep_id, placeholder="Found with the texts")


def _with_samples(name: str, samples: list[str]) -> str:
    if not samples:
        return name
    return f"{name} — {shorten(' · '.join(samples), 120)}"
