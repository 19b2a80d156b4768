"""Worked examples, computed live from what the reader types or chooses."""

import streamlit as st

from simcore.ui import controls, shell
from simcore.ui.lessons import delta, edits, measures, weights

TITLES = {"weights": "How TF-IDF works", "measures": "Jaccard or cosine?", "delta": "How Delta works"}
LESSONS = {"weights": weights.lesson, "measures": measures.lesson, "delta": delta.lesson}


def main() -> None:
    """The page."""
    chosen = shell.current_view().params.choice("lesson", list(LESSONS))
    with st.container(horizontal_alignment="center"), st.container(width=900):
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="bottom"):
            choices = list(LESSONS)
            controls.bound(
                st.segmented_control, "Lesson", "lesson", chosen, options=choices, format_func=TITLES.get, required=True
            )
            edits.start_again_button(chosen)
        edits.keep_across_reloads()
        LESSONS[chosen]()


main()
