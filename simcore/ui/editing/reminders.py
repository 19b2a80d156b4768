"""What any page may have to say of edits: files that wait, documents just added, and a link that was mended."""

from dataclasses import dataclass

import streamlit as st
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.render.html import join, link, tag
from simcore.results.sets import Sets, Side
from simcore.ui import address
from simcore.ui.components import show
from simcore.ui.editing.links import mended
from simcore.ui.importing.uploads import WAITING
from simcore.ui.projects.saving import source_of
from simcore.ui.set_params import set_params
from simcore.ui.view import View

_REMARK = "editing remark"


@dataclass
class _Remark:
    """It is shown on the first page that is drawn, until the visitor moves on."""

    markup: Markup
    place: tuple[str, View] | None = None


def leave_remark(*parts: object) -> None:
    """Have the next page say this."""
    st.session_state[_REMARK] = _Remark(join(parts))


def comparison_link(view: View, corpus: Corpus, column: str, value: str, label: str) -> Markup:
    """A link to the heatmap of the documents with this value against all."""
    sets = set_params(Sets(Side.of(corpus, column, [value])))
    return link(label, view.link("", **sets, a=None, b=None, zoom=None, near=None))


def follow_edits(view: View) -> None:
    """If the link names what an edit has renamed or removed, run the page again on one that works."""
    try:
        project = source_of(view).project
    except SimcoreError:
        return  # The page will report it.
    if project is None:
        return
    better, sentences = mended(view)
    if sentences:
        leave_remark(" ".join(sentences))
        address.go_to(better)
        st.rerun()


def show_reminders(view: View, page: str) -> None:
    """Draw whatever there is to say above the page that has this path."""
    parts = []
    remark: _Remark | None = st.session_state.get(_REMARK)
    if remark:
        remark.place = remark.place or (page, view)
        first_page, first_view = remark.place
        if (first_page, first_view.params) == (page, view.params):
            parts.append(tag("p.sc-notice", remark.markup, role="status"))
        else:
            del st.session_state[_REMARK]

    waiting = st.session_state.get(WAITING)
    if waiting and page != "corpus":
        back = link("Go back to the Corpus page", view.link("corpus"))
        parts.append(tag("p.sc-notice", f"Not saved yet: {waiting}. ", back, role="status", data_unsaved=""))
    with st.container(key="remarks-editing"):
        if parts:
            show("reminders", *parts)
