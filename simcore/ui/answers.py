"""What the heatmap asks for while the visitor drags, points and clicks. No script is rerun for these."""

from typing import Any

import numpy as np

from simcore.errors import SimcoreError
from simcore.render import pair
from simcore.render.html import join, link, tag
from simcore.render.picture import MAX_SIDE
from simcore.scoring.formulas import rank_key, tidy
from simcore.ui.work import Work

FRAMES_AT_ONCE = 16
_OPENING = 12_000
_LISTED = 12


def frames(work: Work) -> dict[str, Any]:
    view, picture = work.view, work.picture()
    size, side = len(picture.order), view.number("side", MAX_SIDE, 16, MAX_SIDE)
    row, column, span = (view.number(name, 0, 0, size - (name != "span")) for name in ("row", "column", "span"))
    stops = [view.but(n=n).number("n", None) for n in view.text("stops").split(",")[:FRAMES_AT_ONCE]]
    return {"frames": [picture.frame(work.drawn.survey(n), side, row, column, span) for n in stops]}


def cell(work: Work) -> dict[str, Any]:
    """The strongest pair in a square of the picture, with its exact score."""
    view, picture = work.view, work.picture()
    step = view.number("step", 1, 1, 400)
    starts = [view.number(name, 0, 0, len(picture.order) - 1) for name in ("row", "column")]
    rows, columns = (picture.order[start : start + step] for start in starts)
    documents = np.unique([*rows, *columns])
    part = picture.analysis.take(documents)
    if len(documents) == 1:
        return {"ids": part.corpus.ids, "html": pair.hover_card(part.corpus, None)}

    everyone = slice(0, len(documents))
    scores = part.scorer(work.top_n).against(everyone)(everyone)
    np.fill_diagonal(scores, -1)
    i, j = (grid.ravel() for grid in np.meshgrid(*(np.searchsorted(documents, side) for side in (rows, columns))))
    best = rank_key(scores[i, j], i, j).argmax()
    strongest = part.corpus.take([i[best], j[best]])
    return {"ids": strongest.ids, "html": pair.hover_card(strongest, tidy(scores[i[best], j[best]]))}


def texts(work: Work) -> dict[str, Any]:
    why = work.explanation()
    return {
        "pair": f"{why.a}\n{why.b}",
        "title": pair.title(why),
        "texts": pair.side_by_side(why, work.view.link, _OPENING),
    }


def ranks(work: Work) -> dict[str, Any]:
    """Apart from `texts`, because on a large corpus this waits for a pass over all pairs."""
    view, corpus, why = work.view, work.analysis.corpus, work.explanation()
    rank = pair.rank_phrase(work.survey(work.top_n).spread, why.score)
    which = "".join(f" {kind} {column}" for kind, column in view.pair_limits.items())
    lit = "The brighter a word, the more it adds." if why.word_part else None
    nearest = link(f"Nearest to {corpus.short(why.a, 24)}", view.link("document", a=why.a))
    closest = pair.pair_list(work.closest(_LISTED), corpus, view.link, page="")
    return {
        "rank": join([f"{rank}.", lit, link("Why are they alike?", view.link("compare")), "·", nearest], " "),
        "closest": join([tag("h3", f"Closest pairs{which}"), closest]),
    }


def answer(question: str, work: Work) -> dict[str, Any]:
    questions = {"frames": frames, "cell": cell, "pair": texts, "ranks": ranks}
    if question not in questions:
        raise SimcoreError(f"There is no route {question[:40]!r}.")
    return questions[question](work)
