"""The field that narrows a long list of documents, and the pages of what is left."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from simcore.corpus import Corpus
from simcore.editing.finding import find_documents
from simcore.ui import address
from simcore.ui.cache import remember
from simcore.ui.editing.changes import version_of
from simcore.ui.view import View

_FEW = 12


@dataclass(frozen=True)
class Page:
    """The positions of all the documents that were found, and of those in sight."""

    typed: str
    found: np.ndarray
    shown: np.ndarray


def page_of(view: View, corpus: Corpus, name: str, size: int) -> Page:
    """Draw the controls, if there are more than a few documents, and give the page that they choose."""
    if len(corpus) <= _FEW:
        everything = np.arange(len(corpus))
        return Page("", everything, everything)

    key = f"{name}-{view.params.text('corpus')}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Find documents",
            placeholder="A name, a value or some words of the text",
            max_chars=200,
            key=f"find-{key}",
            on_change=address.stay,
            persist_state="session",
        )
        found = remember(("found", version_of(view), typed), lambda: find_documents(corpus, typed))
        starts = range(0, len(found), size)
        start = 0
        if len(starts) > 1:
            start = st.selectbox(
                "Showing",
                starts,
                format_func=lambda first: f"{first + 1:,} to {min(first + size, len(found)):,} of {len(found):,}",
                key=f"page-{key}-{typed}",
                on_change=address.stay,
                persist_state="session",
                width=230,
            )
    return Page(typed.strip(), found, found[start : start + size])
