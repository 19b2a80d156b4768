"""The pairs that pass a threshold, as a network and as the sets that they connect."""

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.corpus import number_groups
from simcore.phrases import counted, first_line
from simcore.render import charts, diagrams, legend
from simcore.render.html import join, note, tag
from simcore.render.pair import pair_list
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.network import Network, usual_threshold
from simcore.results.pairs import pair_table
from simcore.results.survey import BEST_PAIRS
from simcore.ui import controls
from simcore.ui.components import chart, show
from simcore.ui.downloads import csv_button, folded_script, pairs_call
from simcore.ui.structure import MOST_LISTED, clusters, members
from simcore.ui.view import View


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    corpus = selection.corpus
    scale = selection.comparison.scale
    spread = selection.survey.spread
    threshold = view.request.min_score
    if threshold is None:
        threshold = usual_threshold(spread, len(corpus))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        low, high = sorted([scale.score_at(0.01), scale.score_at(1)])
        bounds = {"min_value": float(low), "max_value": float(high), "step": legend.threshold_step(scale)}
        controls.bound(st.slider, legend.threshold_name(scale), "min", threshold, None, width=480, **bounds)
        groups, group_names = _colouring(view)

    network = selection.remember("network", ["top_n", "pair_limit"], lambda: Network.of(selection.best_pairs, scale))
    picture, beside = st.columns([3, 2], gap="large")
    with picture:
        about = note(_edge_count(view, network, threshold), f". A line opens its pair, and a dot its {corpus.noun}.")
        drawing = diagrams.network(network, threshold, groups, corpus, view.link)
        show("network", about, diagrams.key(group_names), drawing)

    passing = selection.but(min_score=threshold)
    duplicates = Call("duplicates")
    with beside:
        chart("spread", charts.histogram(spread, threshold, "threshold"), "Histogram of all scores")
        sets = passing.remember("sets", ["top_n", "pair_limit", "min_score"], lambda: passing.run(duplicates))
        with st.container(horizontal=True):
            csv_button("Download the sets", "sets", lambda: sets)
            pairs = pairs_call(passing)
            label = "Download the pairs"
            if "limit" in pairs.own_keywords:
                label = f"Download the best {pairs.own_keywords['limit']:,} pairs"
            csv_button(label, "network-pairs", lambda: passing.run(pairs))
        show("sets", _sets(view, sets), _strongest_pairs(view, network, threshold))
    folded_script(passing, duplicates)


def _colouring(view: View) -> tuple[np.ndarray, list[str]]:
    """Each document's colour, and the colours' names."""
    corpus = view.selection.corpus
    can_cluster = not view.selection.is_too_large_to_draw
    choices = {"": "Nothing"}
    if can_cluster:
        choices = {"": "Cluster"}
    choices |= {name: f"Column: {name}" for name in corpus.metadata}
    column = view.params.choice("colour", list(choices))
    controls.pick("Colour by", "colour", column, choices, width=200)

    if column:
        numbers, names = number_groups(corpus.column(column))
        return numbers, names.tolist()
    if can_cluster:
        labels = clusters.labels_of(view)
        return labels - 1, clusters.names_of(view, labels, 2)
    return np.full(len(corpus), -1), []


def _edge_count(view: View, network: Network, threshold: float) -> Markup:
    drawn = len(network.edges(threshold).scores)
    passing = view.selection.survey.spread.reaching(threshold)
    if drawn < BEST_PAIRS or drawn == passing:
        count = counted(drawn, "pair")
    elif view.request.pair_limit:
        count = f"The strongest {BEST_PAIRS:,} of the pairs"
    else:
        count = f"The strongest {BEST_PAIRS:,} of {passing:,} pairs"
    return tag("span", f"{count} at {legend.threshold_phrase(network.scale, threshold)}", data_testid="edges")


def _strongest_pairs(view: View, network: Network, threshold: float) -> Markup:
    selection = view.selection
    strongest = network.edges(threshold).take(slice(MOST_LISTED))
    listed = pair_list(pair_table(selection.comparison, strongest, selection.top_n, 4), selection.corpus, view.link)
    return tag("details", tag("summary", "The strongest pairs, as a list"), tag("div.scroll", listed))


def _sets(view: View, sets: pd.DataFrame) -> Markup:
    corpus = view.selection.corpus
    folds = []
    for _, one_set in sets[sets.set <= MOST_LISTED].groupby("set"):
        opening = tag("bdi", first_line(one_set.text.iloc[0]))
        summary = tag("summary", tag("b", counted(len(one_set), corpus.noun)), ", such as “", opening, "”")
        folds.append(tag("details", summary, members(view, one_set.document.tolist())))

    set_count = sets.set.nunique()
    scale = view.selection.comparison.scale
    duplicate_scores = legend.threshold_phrase(scale, scale.score_at(DUPLICATE_SHARE))
    about = f"{counted(set_count, 'set')}, with {counted(len(sets), corpus.noun)}."
    about += f" At {duplicate_scores}, these are duplicates."
    if set_count > MOST_LISTED:
        about += f" The largest {MOST_LISTED} are listed; the CSV has all."
    return join([tag("h3", "Connected sets"), note(about), tag("div.scroll", *folds)])
