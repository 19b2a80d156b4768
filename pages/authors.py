"""Who wrote it: the likeliest value of a column for each document that has none, and the same along one text."""

import streamlit as st

from simcore.ui import controls, shell
from simcore.ui.authors import Question, along, answers
from simcore.ui.components import notice
from simcore.ui.kinds import kind_of
from simcore.ui.sets import say_sets_do_not_apply
from simcore.ui.toolbar import toolbar

PARTS = {"answers": answers.draw, "along": along.draw}
NAMES = {"answers": "Who wrote it", "along": "Along one text"}

view = shell.current_view()
part = view.params.choice("part", list(PARTS))
with toolbar(view):
    controls.bound(
        st.segmented_control, "Show", "part", part, options=list(PARTS), format_func=NAMES.get, required=True
    )

question = Question.of(view)
if kind_of(view.request.options) != "style":
    notice("Authors are told apart by style. Choose Style beside Alike in.")
elif question is None:
    notice(
        "To find an author, simcore learns from texts whose author you know, and no column of this corpus says. "
        "On the Corpus page, add a column such as author. Fill it in for two authors or more, and leave it blank for "
        "the texts in doubt."
    )
else:
    say_sets_do_not_apply(view, "These answers")
    PARTS[part](view, question)
