"""What Compare has under Passages, below the texts: ways to take the pair away, and the rest of the corpus."""

import streamlit as st

from simcore.calls import Call
from simcore.render.publishing import Publication
from simcore.results.explanation import Explanation
from simcore.ui.downloads import csv_button, folded_script, pair_report_export
from simcore.ui.figures import figure_menu
from simcore.ui.reuse.strongest import strongest_passages
from simcore.ui.view import View


def below_the_texts(view: View, why: Explanation) -> None:
    """The report, the alignments and the dot plot as files; the strongest passages of all; the script."""
    selection = view.selection
    with st.container(horizontal=True, gap="xsmall"):
        report = pair_report_export(view)
        st.download_button("Printable report of this pair", report.to_bytes, report.file_name, on_click="ignore")
        csv_button("Their passages as CSV", "pair-alignments", selection, lambda: why.alignments)
        figure_menu(selection, Publication("pair_chart", (why.a, why.b), {"chart": "places"}), "Save the dot plot")

    fold = st.expander("Strongest passages across the whole corpus", key="recurring-fold", on_change="rerun")
    if fold.open:
        with fold:
            strongest_passages(view, "compare")
    folded_script(selection, Call("explain", (why.a, why.b)))
