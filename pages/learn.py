"""Worked examples, computed live from what the reader types or chooses."""

import streamlit as st

from simcore.ui import controls, shell
from simcore.ui.kinds import kind_of
from simcore.ui.lessons import delta, edits, measures, passages, weights

TITLES = {
    "weights": "How TF-IDF works",
    "measures": "Jaccard or cosine?",
    "passages": "How passages are found",
    "delta": "How Delta works",
}
LESSONS = {"weights": weights.lesson, "measures": measures.lesson, "passages": passages.lesson, "delta": delta.lesson}
LESSON_OF_KIND = {"passages": "passages", "style": "delta"}


def main() -> None:
    """The page. It opens on the lesson for the kind of likeness that is in force."""
    view = shell.current_view()
    chosen = LESSON_OF_KIND.get(kind_of(view.request.options), "weights")
    if view.params.text("lesson"):
        chosen = view.params.choice("lesson", list(LESSONS))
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
