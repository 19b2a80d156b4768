"""What the heatmap asks for while the visitor drags, points and clicks. No script is rerun for these."""

from base64 import b64encode
from typing import Any

import numpy as np
from markupsafe import Markup

from simcore.errors import SimcoreError
from simcore.render import captions, legend, pair, picture
from simcore.render.figures.figure import MEDIA_TYPES
from simcore.render.figures.heatmap import heatmap_figure
from simcore.render.html import join, note, tag
from simcore.render.reading import Reading
from simcore.render.readings import reading_of
from simcore.render.wording import pair_limit_suffix
from simcore.results.cells import strongest_pair
from simcore.results.survey import BEST_PAIRS
from simcore.ui import map_answers, picker
from simcore.ui.link_format import read_top_n
from simcore.ui.params import Params
from simcore.ui.view import View

FRAMES_AT_ONCE = 16
_SMALLEST_SIDE = 16
_MOST_PAIRS_IN_A_CELL = 160_000
_OPENING = 12_000
_LISTED = 12
_LIST_GROWTH = 4


def frames(view: View) -> dict[str, Any]:
    """The picture at each of the link's `stops`, or a part of it."""
    params = view.params
    selection = view.selection
    size = len(selection.drawn)
    side = params.whole_number("side", picture.MAX_SIDE, _SMALLEST_SIDE, picture.MAX_SIDE)
    row = params.whole_number("row", 0, 0, size - 1)
    column = params.whole_number("column", 0, 0, size - 1)
    span = params.whole_number("span", 0, 0, size)

    found = []
    for stop in params.text("stops").split(",")[:FRAMES_AT_ONCE]:
        top_n = read_top_n(Params.of({"n": stop}), "n", None)
        at_stop = selection.but(top_n=top_n, near=selection.centre)
        found.append(picture.frame(at_stop, side, row, column, span))
    return {"frames": found}


def cell(view: View) -> dict[str, Any]:
    """The strongest pair in a cell of the picture, with its exact score."""
    selection = view.selection
    grid = selection.drawn_grid
    rows = _documents_in_cell(view.params, "row", grid.rows, _MOST_PAIRS_IN_A_CELL)
    columns = _documents_in_cell(view.params, "column", grid.columns, _MOST_PAIRS_IN_A_CELL // len(rows))
    strongest = strongest_pair(selection.drawn, rows, columns, selection.top_n, view.request.pair_limit)
    templates = view.request.options.template
    if strongest is None:
        documents = selection.drawn.corpus.take(rows)
        return {"ids": documents.ids, "html": pair.hover_card(documents, None, templates)}
    documents = selection.drawn.corpus.take([strongest.row, strongest.column])
    card = pair.hover_card(documents, strongest.score, templates)
    if not selection.keeps(*documents.ids):
        card += note(f"Not among the pairs{pair_limit_suffix(view.request)}")
    return {"ids": documents.ids, "html": card}


def _documents_in_cell(params: Params, name: str, axis: np.ndarray, most: int) -> np.ndarray:
    """The positions of the documents that a cell spans along one axis."""
    start = params.whole_number(name, 0, 0, len(axis) - 1)
    step = params.whole_number(f"{name}Step", 1, 1, most)
    return axis[start : start + step]


def texts(view: View) -> dict[str, Any]:
    """The open pair, side by side. With `rough`, the light may be provisional, and then `isRough` says so."""
    why = view.explanation()
    reading = reading_of(view.selection, view.link)
    title = join([pair.title(why), reading.summary(why)])
    rough = None
    if view.params.text("rough"):
        rough = reading.rough_texts(why, _OPENING)
    both = rough or reading.texts(why, _OPENING)
    return {"pair": f"{why.a}\n{why.b}", "title": title, "texts": both, "isRough": rough is not None}


def ranks(view: View) -> dict[str, Any]:
    """Apart from `texts`, because on a large corpus this waits for a pass over all pairs."""
    selection = view.selection
    why = view.explanation()
    reading = reading_of(selection, view.link)
    sentences = [f"{pair.rank_phrase(selection, why)}.", reading.hint(why), join(reading.onward(why), " · ")]

    listed = view.params.whole_number("listed", _LISTED, 1, BEST_PAIRS)
    found: dict[str, Any] = {"rank": join(sentences, " "), "closest": _closest_pairs(view, reading, listed)}
    if listed < min(reading.listed_count(), BEST_PAIRS):
        found["longer"] = min(listed * _LIST_GROWTH, BEST_PAIRS)
    if selection.centre is not None:  # A frame counts only the pairs that are drawn.
        spread = selection.survey.spread
        found["counts"] = {"pairs": spread.pairs, "passing": legend.threshold_steps(spread)["pairs"]}
    return found


def _closest_pairs(view: View, reading: Reading, most: int) -> Markup:
    """The list, under a heading that says how much of the selection it is."""
    selection = view.selection
    closest = selection.closest(most, shared_words=4)[: reading.listed_count()]
    extent = f"{len(closest):,} of {selection.pair_count:,}"
    if closest.empty:
        extent = "none"
    if view.request.min_score is not None:
        extent += f" at {legend.threshold_phrase(selection.comparison.scale, view.request.min_score)}"

    parts = [tag("h3", f"Closest pairs{pair_limit_suffix(view.request)} ", tag("small", extent))]
    if not closest.empty:
        parts.append(reading.pair_list(closest, view.link, page=""))
    if len(closest) == BEST_PAIRS < reading.listed_count():
        parts.append(note("The list ends here. For more, download Pairs under Export."))
    return join(parts)


def image(view: View) -> dict[str, Any]:
    """What is in sight, as a figure in the link's `format` and under its `title`."""
    params = view.params
    file_format = params.choice("format", list(MEDIA_TYPES))
    rows = columns = slice(None)
    zoom = view.zoom
    if zoom:
        rows = zoom.places_from(zoom.row)
        columns = zoom.places_from(zoom.column)
    title = params.texts.get("title")
    figure = heatmap_figure(view.selection, title, rows, columns, view.group_column, params.texts.get("label"))
    return {
        "name": f"{captions.file_stem('heatmap', view.selection)}.{file_format}",
        "type": MEDIA_TYPES[file_format],
        "data": b64encode(figure.to_bytes(file_format)).decode(),
    }


_ROUTES = {"frames": frames, "cell": cell, "pair": texts, "ranks": ranks, "image": image, "documents": picker.choices}
_ROUTES["dot"] = map_answers.dot


def answer(question: str, view: View) -> dict[str, Any]:
    """The answer of the route with this name."""
    if question not in _ROUTES:
        raise SimcoreError(f"There is no route {question[:40]!r}.")
    return _ROUTES[question](view)
