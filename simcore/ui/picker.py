"""The field that finds a document, and the route that answers it. assets/web/picker.js is its other half."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import numpy as np
import streamlit as st

from simcore.corpus import Corpus
from simcore.phrases import counted, first_line, shorten
from simcore.render.templates import after_templates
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
    offered = _offered(view)
    typed = view.params.text("typed").strip()
    if typed:
        fitting = _fitting(view, typed)
        positions = fitting[np.isin(fitting, offered)]
        summary = _how_many_fit(len(positions), corpus.noun)
    else:
        positions = _around(corpus, offered, view.params.text("chosen"))
        summary = f"Type an id, a title or a first line to search {counted(len(offered), corpus.noun)}."
    templates = view.request.options.template
    listed = [_choice(corpus, position, templates) for position in positions[:MOST_CHOICES]]
    return {"choices": listed, "summary": summary}


def _offered(view: View) -> np.ndarray:
    """The positions to pick `among`: all of them, the rows, the columns, or those that are either."""
    grid = view.selection.grid
    among = {"all": np.arange(grid.corpus_size), "rows": grid.rows, "columns": grid.columns, "either": grid.documents}
    return among[view.params.choice("among", list(among))]


def _fitting(view: View, typed: str) -> np.ndarray:
    corpus = view.selection.corpus
    directory = view.selection.remember("directory", [], lambda: Directory.of(corpus))
    positions = directory.find(typed)
    if not corpus.has(typed):
        return positions
    # Ids may differ only in what the directory forgives, so the very id comes first.
    exact = corpus.position(typed)
    return np.append(exact, positions[positions != exact])


def _around(corpus: Corpus, offered: np.ndarray, document: str) -> np.ndarray:
    """A full list with the document in its middle, or as near to that as the ends allow."""
    start = 0
    if corpus.has(document):
        start = int(np.searchsorted(offered, corpus.position(document))) - MOST_CHOICES // 2
    last_start = len(offered) - MOST_CHOICES
    return offered[max(min(start, last_start), 0) :]


def _how_many_fit(count: int, noun: str) -> str:
    if count == 0:
        return "No id, title or first line has that."
    if count > MOST_CHOICES:
        return f"The first {MOST_CHOICES} of {counted(count, noun)}. Type more to narrow them."
    return counted(count, noun)


def _choice(corpus: Corpus, position: int, templates: tuple[str, ...]) -> dict[str, str]:
    document = corpus.ids[position]
    about = first_line(after_templates(corpus.texts[position], templates), _LONGEST_DESCRIPTION)
    title = corpus.titles[position]
    if title and title != document:
        about = shorten(f"{title} · {about}", _LONGEST_DESCRIPTION)
    return {"id": document, "name": corpus.short_name(document, _LONGEST_NAME), "about": about}
