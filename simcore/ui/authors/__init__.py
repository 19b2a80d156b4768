"""The two parts of the Authors page, and the question that they share."""

from typing import Any, NamedTuple

import streamlit as st

from simcore.calls import Call
from simcore.results.attribution.labels import usual_column
from simcore.results.attribution.works import NO_COLUMN
from simcore.ui import controls
from simcore.ui.downloads import script
from simcore.ui.view import View

_PICKER_WIDTH = 200


class Question(NamedTuple):
    """The column to fill, and the keywords of `Analysis.attribute`."""

    column: str
    work_column: str | None
    words_only: bool

    @classmethod
    def of(cls, view: View) -> "Question | None":
        """What the link asks, as far as the corpus has those columns. None if it has no column to offer."""
        selection = view.selection
        columns = list(selection.corpus.metadata)
        column: str | None = view.params.text("by")
        if column not in columns:
            column = selection.remember("usual column", [], lambda: usual_column(selection.corpus))
        if column is None:
            return None
        work_column: str | None = view.params.text("work")
        if work_column not in [*columns, NO_COLUMN] or work_column == column:
            work_column = None
        return cls(column, work_column, bool(view.params.switch("words_only")))

    def keywords(self) -> dict[str, Any]:
        """Those that differ from the call's defaults."""
        keywords = {"work_column": self.work_column, "words_only": self.words_only}
        return {name: value for name, value in keywords.items() if value}

    def pick(self, view: View) -> None:
        """The controls that change it."""
        columns = {name: name for name in view.selection.corpus.metadata}
        controls.pick("Find the value of", "by", self.column, columns, width=_PICKER_WIDTH)
        works = {"": "Whatever fits", NO_COLUMN: "No column"} | columns
        del works[self.column]
        about = "Chapters of one book are alike in subject, so a fair check hides them all at once."
        controls.pick("Parts of one work share", "work", self.work_column or "", works, width=_PICKER_WIDTH, help=about)
        controls.bound(st.checkbox, "Leave out punctuation", "words_only", self.words_only)


def table_scripts(view: View, calls: dict[str, Call]) -> None:
    """A fold with the script of any one of these tables, which are given by their labels."""
    [name] = {call.name for call in calls.values()}
    fold = st.expander("The same from a script", key=f"recipe-{name}", on_change="rerun")
    if fold.open:
        with fold:
            label = st.selectbox("Table", list(calls), key=f"recipe-table-{name}", width=_PICKER_WIDTH)
            script(view.selection, calls[label])
