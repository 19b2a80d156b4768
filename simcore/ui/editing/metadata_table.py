"""The table in which metadata is typed, and the controls for its columns."""

from functools import partial

import pandas as pd
import streamlit as st

from simcore import editing
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.phrases import counted, first_line
from simcore.projects.store import Contents
from simcore.render.html import note
from simcore.ui import address
from simcore.ui.components import show
from simcore.ui.editing import changes
from simcore.ui.editing.paging import Page, page_of
from simcore.ui.labels import distinct_labels
from simcore.ui.privacy import shown_error
from simcore.ui.view import View

_MOST_ROWS = 1000
_MOST_CELLS = 50_000


def metadata_table(view: View, corpus: Corpus) -> Page:
    """Draw the table. Each cell is saved as it is left."""
    columns = list(corpus.metadata)
    rows_on_a_page = max(10, min(_MOST_ROWS, _MOST_CELLS // max(len(columns), 1)))
    page = page_of(view, corpus, "metadata", rows_on_a_page)
    if not len(page.shown):
        show("none-found", note("No name, value or text has that."))
        return page
    if not columns:
        show(
            "no-metadata", note("Metadata, such as author, class or year, lets you colour, filter and compare groups.")
        )
        return page

    # The columns go by their numbers, since Streamlit gives some names a meaning of its own.
    shown = corpus.take(page.shown)
    cells = {"name": list(shown.ids)} | {str(number): shown.column(name) for number, name in enumerate(columns)}
    labels = {str(number): st.column_config.TextColumn(str(name)) for number, name in enumerate(columns)}
    labels["name"] = st.column_config.TextColumn("Name", pinned=True)
    if not corpus.has_telling_ids:
        cells["line"] = list(map(first_line, shown.texts))
        labels["line"] = st.column_config.TextColumn("First line")

    # The table remembers edits by their row, so other rows or columns need another table.
    key = f"metadata-table-{changes.desk().turn}-{hash((view.params.text('corpus'), *shown.ids, *columns))}"
    st.data_editor(
        pd.DataFrame(cells, dtype="str"),
        hide_index=True,
        column_config=labels,
        disabled=["name", "line"],
        key=key,
        on_change=partial(_save_cells, key, list(shown.ids), columns),
    )
    show("metadata-hint", note("Click a cell and type, or paste from a spreadsheet. Each change is saved at once."))
    return page


def _save_cells(key: str, ids: list[str], columns: list[str]) -> None:
    """Typing can outrun the page, so the cells that are new go into the project as it stands."""
    typed = {}
    for row, cells in st.session_state[key]["edited_rows"].items():
        for number, value in cells.items():
            typed[key, columns[int(number)], ids[int(row)]] = value

    desk = changes.desk()
    latest = address.latest_view()
    with desk.lock:
        view = View(latest.params, latest.launch.for_visit(latest.launch.visitor))
        table, token = desk.saved_in
        if table == key:  # An earlier cell may have made a copy that the page has not heard of yet.
            view = view.but(corpus=token)
        values_by_column: dict[str, dict[str, object]] = {}
        for cell, value in typed.items():
            if cell not in desk.saved_cells or desk.saved_cells[cell] != value:
                _, column, document = cell
                values_by_column.setdefault(column, {})[document] = value
        try:
            view = _with_values(view, values_by_column)
            desk.saved_cells = typed
            desk.saved_in = (key, view.params.text("corpus"))
        except SimcoreError as error:
            desk.refusal = shown_error(error, view.launch)
            desk.turn += 1
    address.go_to(view)


def _with_values(view: View, values_by_column: dict[str, dict[str, object]]) -> View:
    if not values_by_column:
        return view
    corpus = changes.editable_corpus(view)
    for column, values in values_by_column.items():
        corpus = editing.set_metadata(corpus, column, values)
    count = sum(map(len, values_by_column.values()))
    return changes.save(view, Contents(corpus), f"Changed {counted(count, 'value')} of the metadata")


def column_controls(view: View, corpus: Corpus, page: Page) -> None:
    """Draw the fields that add a column, and those that fill, rename or remove one."""
    turn = changes.desk().turn
    with st.form("add-column", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("New column", placeholder="author", key=f"new-column-{turn}")
        st.form_submit_button("Add the column", key="once-add-column", on_click=_add_column, args=(view, turn))
    columns = list(corpus.metadata)
    if not columns:
        return

    label_of = dict(zip(columns, distinct_labels(list(map(str, columns)), 60), strict=True))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox("Column to change", columns, format_func=label_of.__getitem__, on_change=address.stay)
        removal = (view, partial(editing.remove_column, column=column), f"Removed the column “{column}”")
        changes.button("Remove the column", "remove-column", on_click=changes.apply, args=removal)
    with st.form("rename-column", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Its new name", key=f"column-name-{turn}")
        st.form_submit_button("Rename the column", key="once-name", on_click=_rename_column, args=(view, column, turn))
    with st.form("fill-column", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("One value for every document in the table", key=f"column-value-{turn}")
        documents = [corpus.ids[position] for position in page.found]
        label = f"Fill {counted(len(documents), 'cell')}"
        st.form_submit_button(label, key="once-fill", on_click=_fill_column, args=(view, column, documents, turn))


def _add_column(view: View, turn: int) -> None:
    name = st.session_state[f"new-column-{turn}"].strip()
    changes.apply(view, partial(editing.add_column, name=name), f"Added the column “{name}”")


def _rename_column(view: View, column: str, turn: int) -> None:
    name = st.session_state[f"column-name-{turn}"].strip()
    edit = partial(editing.rename_column, column=column, new_name=name)
    changes.apply(view, edit, f"Renamed the column “{column}” to “{name}”")


def _fill_column(view: View, column: str, documents: list[str], turn: int) -> None:
    values = dict.fromkeys(documents, st.session_state[f"column-value-{turn}"])
    edit = partial(editing.set_metadata, column=column, values=values)
    changes.apply(view, edit, f"Filled {counted(len(documents), 'cell')} of the column “{column}”")
