"""Two worked examples, computed live from texts that the reader can edit."""

import streamlit as st

from simcore.ui import controls, shell
from simcore.ui.lessons import measures, weights

LESSONS = {"weights": ("How TF-IDF works", weights.lesson), "measures": ("Jaccard or cosine?", measures.lesson)}

chosen = shell.current_view().params.choice("lesson", list(LESSONS))
with st.container(horizontal_alignment="center"), st.container(width=900):
    controls.bound(
        st.segmented_control,
        "Lesson",
        "lesson",
        chosen,
        options=list(LESSONS),
        format_func=lambda name: LESSONS[name][0],
        required=True,
    )
    LESSONS[chosen][1]()
