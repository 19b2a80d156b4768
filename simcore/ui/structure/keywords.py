"""What sets each group apart: its keywords, and the lines of the one that is open."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.render import keywords
from simcore.render.concordance import concordance
from simcore.render.html import tag
from simcore.results.grouping import Grouping
from simcore.ui.components import show
from simcore.ui.downloads import csv_button
from simcore.ui.view import View


def draw(view: View, grouping: Grouping, call: Call) -> None:
    """`call` gives the keywords of these groups."""
    selection = view.selection
    noun = selection.corpus.noun
    found = selection.answer(call)

    def opener(group: str, term: str) -> str:
        return view.link("structure", key_of=group, key=term, page=None)

    glance, opened = st.columns(2, gap="large")
    with glance:
        show("keywords", tag("h3", "What sets each apart"), keywords.at_a_glance(found, grouping.names, noun, opener))
        csv_button("Download the keywords", "keywords", selection, lambda: found)
    if len(found):
        with opened:
            row = _open_keyword(view, found)
            figures = keywords.figures(found[found.group == row.group], noun, opener)
            all_figures = tag("details", tag("summary", "All the keywords of ", tag("bdi", row.group)), figures)
            heading = tag("h3", tag("bdi", row.term))
            show("keyword", heading, keywords.about_a_keyword(row, noun), _lines(view, grouping, row), all_figures)


def _open_keyword(view: View, found: pd.DataFrame) -> pd.Series:
    """The one that the link names, or else the most distinctive of all."""
    is_named = (found.group == view.params.text("key_of")) & (found.term == view.params.text("key"))
    if is_named.any():
        return found[is_named].iloc[0]
    return found.iloc[found.keyness.argmax()]


def _lines(view: View, grouping: Grouping, row: pd.Series) -> Markup:
    def linker(page: str, /, **changes: Any) -> str:
        """Further pages of the lines stay here, and so stay the group's own."""
        if list(changes) == ["page"]:
            return view.link("structure", key_of=row.group, key=row.term, **changes)
        return view.link(page, **{"page": None, **changes})

    members = view.selection.comparison.take(grouping.members(row.group))
    return concordance(members, row.term, view.params.whole_number("page", 1), linker, of_words=True)
