"""The pairs above a minimum score, as a network and as the sets that they connect."""

import math

import numpy as np
import streamlit as st
from markupsafe import Markup

from simcore.phrases import counted, first_line
from simcore.render import charts, diagrams
from simcore.render.html import join, note, tag
from simcore.render.pair import pair_list
from simcore.scoring.filters import group_numbers
from simcore.scoring.formulas import millionths
from simcore.scoring.survey import BEST_PAIRS
from simcore.structure.layout import lay_out
from simcore.ui import controls
from simcore.ui.components import chart, show
from simcore.ui.downloads import csv_button, folded_recipe, pair_keywords
from simcore.ui.structure import MOST_LISTED, clusters, members
from simcore.ui.work import Work

_USUAL_EDGES = 300


def draw(work: Work) -> None:
    view, analysis, top_n, limits = work.view, work.analysis, work.top_n, work.view.pair_limits
    corpus, survey = analysis.corpus, work.survey(top_n)
    usual = min(math.floor(100 * survey.spread.score_at(min(len(corpus), _USUAL_EDGES))) / 100, 0.9)
    least = view.minimum or max(usual, 0.01)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.bound(st.slider, "Minimum score", "min", least, min_value=0.01, max_value=1.0, width=480)
        groups, names = _colouring(work)

    # The layout is of a fixed set of strong pairs, so it does not move with the minimum.
    best = survey.best.take(survey.best.scores > 0)
    nodes, points = work.remember(("layout", top_n, *limits.items()), lambda: lay_out(best))
    edges, reaching = best.take(millionths(best.scores) >= millionths(least)), survey.spread.reaching(millionths(least))
    count = counted(len(edges.scores), "pair")
    if len(edges.scores) == BEST_PAIRS < reaching:
        count = f"The strongest {BEST_PAIRS:,} of {'the' if limits else f'{reaching:,}'} pairs"

    picture, beside = st.columns([3, 2], gap="large")
    with picture:
        drawn = tag("span", f"{count} at {least:.2f} or more", data_testid="edges")
        about = note(drawn, f". A line opens its pair, and a dot its {corpus.noun}.")
        show("network", about, diagrams.key(names), diagrams.network(nodes, points, edges, groups, corpus, view.link))
    with beside:
        chart("spread", charts.histogram(survey.spread, least, "minimum"), "Histogram of all scores")
        found = work.remember(
            ("sets", top_n, least, *limits.items()), lambda: analysis.duplicates(least, top_n, **limits)
        )
        with st.container(horizontal=True):
            csv_button("Download the sets", "sets", lambda: found)
            wanted = pair_keywords(work, least)
            which = f"best {wanted['limit']:,} " if "limit" in wanted else ""
            csv_button(f"Download the {which}pairs", "network-pairs", lambda: analysis.pairs(**wanted))
        listed = pair_list(analysis.pair_table(edges.take(slice(MOST_LISTED)), top_n, 4), corpus, view.link)
        fold = tag("details", tag("summary", "The strongest pairs, as a list"), tag("div.scroll", listed))
        show("sets", _sets(work, found.set.to_numpy(), found.document.to_numpy()), fold)
    folded_recipe(work, "duplicates", min_score=least, top_n=top_n, **limits)


def _colouring(work: Work) -> tuple[np.ndarray, list[str]]:
    """Each document's colour, and the colours' names."""
    corpus = work.analysis.corpus
    choices = {"": "Nothing" if work.is_large else "Cluster"} | {name: f"Column: {name}" for name in corpus.metadata}
    column = work.view.choice("colour", list(choices))
    controls.pick("Colour by", "colour", column, choices, width=200)
    if column:
        numbers, names = group_numbers(corpus.column(column))
        return numbers, names.tolist()
    if work.is_large:
        return np.full(len(corpus), -1), []
    labels = clusters.cut(work)
    return labels - 1, clusters.names(work, labels, 2)


def _sets(work: Work, sets: np.ndarray, ids: np.ndarray) -> Markup:
    corpus, total, folds = work.analysis.corpus, int(sets.max(initial=0)), []
    for number in range(1, min(total, MOST_LISTED) + 1):
        inside = ids[sets == number].tolist()
        opening = tag("bdi", first_line(corpus.texts[corpus.position(inside[0])]))
        summary = tag("summary", tag("b", counted(len(inside), corpus.noun)), ", such as “", opening, "”")
        folds.append(tag("details", summary, members(work, inside)))
    cut = f" The largest {MOST_LISTED} are listed; the CSV has all." if total > MOST_LISTED else ""
    about = f"{counted(total, 'set')}, with {counted(len(ids), corpus.noun)}. At 0.9 or more, these are duplicates."
    return join([tag("h3", "Connected sets"), note(about, cut), tag("div.scroll", *folds)])
