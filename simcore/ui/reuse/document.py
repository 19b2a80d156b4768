"""What Document has under Passages: its tables as files."""

from functools import partial

import streamlit as st

from simcore.calls import Call
from simcore.render.found import span_of_link
from simcore.results.alignments import scores_by_passages
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.view import View


def passage_downloads(view: View, document: str) -> None:
    """Its sources, and the witnesses that are open. Nothing, under another kind of likeness."""
    selection = view.selection
    if not scores_by_passages(selection.comparison):
        return
    length = {"min_words": selection.top_n}
    calls = {"Its sources as CSV": Call("sources", (document,), length)}
    passage = span_of_link(view.params.text("passage"), document)
    if passage is not None:
        calls["The witnesses as CSV"] = Call("witnesses", (document, passage.start, passage.end), length)

    with st.container(horizontal=True, gap="xsmall"):
        for label, call in calls.items():
            csv_button(label, call.name, selection, partial(selection.run, call))
    folded_script(selection, *calls.values())
