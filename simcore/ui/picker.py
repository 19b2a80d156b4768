"""The field that finds a document, and the route that answers it. assets/web/picker.js is its other half."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from simcore.corpus import Corpus
from simcore.phrases import counted, first_line, shorten
from simcore.results.directory import Directory
from simcore.ui.components import mount
from simcore.ui.view import View

MOST_CHOICES = 200
_WIDTH = 170
_LONGEST_NAME = 26
_LONGEST_DESCRIPTION = 100


def picker(
    view: View, label: str, parameter: str, link: str, own_links: Mapping[str, str], width: int = _WIDTH
) -> None:
    """Show the document that the view's `parameter` names, and let the visitor pick another.

    A pick follows `link`, with that parameter set to its id. The documents in `own_links` have links of their own.
    """
    document = view.params.text(parameter)
    data = {
        "label": label,
        "chosen": {"id": document, "name": view.selection.corpus.short_name(document, _LONGEST_NAME)},
        "query": urlencode(view.params.texts),
        "parameter": parameter,
        "link": link,
        "ownLinks": list(own_links.items()),
    }
    with st.container(width=width):
        mount("page-picker", f"picker-{parameter}", data)


def choices(view: View) -> dict[str, Any]:
    """The documents that fit what is `typed`; with nothing typed, those around the `chosen` one."""
    corpus = view.selection.corpus
    typed = view.params.text("typed").strip()
    if typed:
        positions = _fitting(view, typed)
        summary = _how_many_fit(len(positions), corpus.noun)
    else:
        positions = _around(corpus, view.params.text("chosen"))
        summary = f"Type an id, a title or a first line to search {counted(len(corpus), corpus.noun)}."
    return {"choices": [_choice(corpus, position) for position in positions[:MOST_CHOICES]], "summary": summary}


def _fitting(view: View, typed: str) -> Sequence[int]:
    corpus = view.selection.corpus
    directory = view.selection.remember("directory", [], lambda: Directory.of(corpus))
    positions = directory.find(typed).tolist()
    if not corpus.has(typed):
        return positions
    # Ids may differ only in what the directory forgives, so the very id comes first.
    exact = corpus.position(typed)
    return [exact, *(position for position in positions if position != exact)]


def _around(corpus: Corpus, document: str) -> range:
    """A full list with the document in its middle, or as near to that as the ends of the corpus allow."""
    start = 0
    if corpus.has(document):
        start = corpus.position(document) - MOST_CHOICES // 2
    last_start = len(corpus) - MOST_CHOICES
    return range(max(min(start, last_start), 0), len(corpus))


def _how_many_fit(count: int, noun: str) -> str:
    if count == 0:
        return "No id, title or first line has that."
    if count > MOST_CHOICES:
        return f"The first {MOST_CHOICES} of {counted(count, noun)}. Type more to narrow them."
    return counted(count, noun)


def _choice(corpus: Corpus, position: int) -> dict[str, str]:
    document = corpus.ids[position]
    about = first_line(corpus.texts[position], _LONGEST_DESCRIPTION)
    title = corpus.titles[position]
    if title and title != document:
        about = shorten(f"{title} · {about}", _LONGEST_DESCRIPTION)
    return {"id": document, "name": corpus.short_name(document, _LONGEST_NAME), "about": about}
