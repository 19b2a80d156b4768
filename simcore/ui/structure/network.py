"""The pairs that pass a threshold, as a network and as the sets that they connect."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.phrases import counted, first_line
from simcore.render import captions, diagrams, legend, selection_charts
from simcore.render.html import join, link, note, tag
from simcore.render.network_shape import NetworkShape, threshold_of
from simcore.render.pair import pair_list
from simcore.render.publishing import Publication
from simcore.render.structure_findings import about_the_sets
from simcore.render.templates import after_templates
from simcore.render.workbook import fits_in_excel
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.grouping import CLUSTERS
from simcore.selection import Selection
from simcore.ui import controls
from simcore.ui.components import show
from simcore.ui.downloads import Export, csv_button, folded_script, pairs_call
from simcore.ui.figures import chart, figure_menu
from simcore.ui.structure import MOST_LISTED, members
from simcore.ui.structure.choosing import cluster_keywords
from simcore.ui.structure.cluster_choices import asked_number
from simcore.ui.view import View

_SETS = Call("duplicates")


def draw(view: View) -> None:
    """This part of the page. All of it comes from the one selection that has the slider's threshold."""
    threshold = threshold_of(view.selection)
    passing = view.selection.but(min_score=threshold)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        _threshold_slider(passing, threshold)
        colours = _choose_colours(view)
        figure_menu(passing, Publication("network", own_keywords=colours))

    picture, beside = st.columns([3, 2], gap="large")
    with picture:
        shape = NetworkShape.of(passing, **colours)
        count = tag("span", shape.lines(passing), data_testid="edges")
        about = note(count, f". A line opens its pair, and a dot its {passing.corpus.noun}.")
        diagram = diagrams.network(shape, passing.corpus, view.link, view.request.options.template)
        show("network", about, diagrams.key(shape.key()), diagram)

    with beside:
        histogram = selection_charts.histogram(passing)
        chart("spread", histogram, "Histogram of all scores", (passing, Publication("histogram")))
        sets = passing.remember("sets", ["top_n", "pair_limit", "min_score"], lambda: passing.run(_SETS))
        _download_buttons(passing, sets)
        show("sets", _sets(view, sets, threshold), _strongest_pairs(view, passing))
        files = _own_table(view, passing, sets)
    folded_script(passing, _SETS, *files)


def _threshold_slider(selection: Selection, threshold: float) -> None:
    scale = selection.comparison.scale
    low, high = sorted([scale.score_at(0.01), scale.score_at(1)])
    bounds = {"min_value": float(low), "max_value": float(high), "step": legend.threshold_step(scale)}
    controls.bound(st.slider, legend.threshold_name(scale), "min", threshold, None, width=480, **bounds)


def _choose_colours(view: View) -> dict[str, Any]:
    """The list of what the dots can be coloured by. It gives the choice as keywords of the figure."""
    has_sets = view.request.sets is not None
    can_cluster = not (has_sets or view.selection.is_too_large_for_all_pairs)
    choices = {"": "Nothing"}
    if has_sets:
        choices = {"": "Rows and columns"}
    if can_cluster:
        choices = {"": "Cluster"}
    choices |= {name: f"Column: {label}" for name, label in view.columns.items()}
    column = view.params.choice("colour", list(choices))
    controls.pick("Colour by", "colour", column, choices, width=200)

    if column:
        return {"group_column": column}
    k = asked_number(view, view.selection)
    if can_cluster and k is not None:
        return {"k": k}
    return {}


def _download_buttons(passing: Selection, sets: pd.DataFrame) -> None:
    pairs = pairs_call(passing)
    label = "Download the pairs"
    if "limit" in pairs.own_keywords:
        label = f"Download the closest {pairs.own_keywords['limit']:,} pairs"
    with st.container(horizontal=True):
        csv_button("Download the sets", "sets", passing, lambda: sets)
        csv_button(label, "network-pairs", passing, lambda: passing.run(pairs))


def _own_table(view: View, passing: Selection, sets: pd.DataFrame) -> list[Call]:
    """Buttons for the user's table, with all its columns. It gives the calls that make it."""
    corpus = passing.corpus
    repeats = len(sets) - sets.set.nunique()
    at_threshold = legend.threshold_phrase(passing.comparison.scale, threshold_of(passing))
    about = f"Keeping the first of each set at {at_threshold} leaves {len(corpus) - repeats:,} of {len(corpus):,} rows."
    show("own-table", tag("h3", "Your table, with all its columns"), note(about))

    kinds = {
        "One of each set": Call("table", own_keywords={"without_duplicates": True}),
        "With sets and clusters": Call("table", own_keywords=cluster_keywords(view, CLUSTERS)),
    }
    endings = {"CSV": "csv"}
    if fits_in_excel(corpus.texts):
        endings["Excel"] = "xlsx"
    for label, call in kinds.items():
        stem = captions.file_stem(label.lower().replace(" ", "-"), passing)
        with st.container(horizontal=True, gap="xsmall"):
            for name, ending in endings.items():
                Export(call, f"{stem}.{ending}", passing).button(f"{label}: {name}")
    return list(kinds.values())


def _strongest_pairs(view: View, passing: Selection) -> Markup:
    strongest = passing.closest(MOST_LISTED, shared_words=4)
    summary = "These pairs, as a list"
    if len(strongest) < passing.pair_count:
        summary = f"The strongest {len(strongest)} pairs, as a list"
    listed = pair_list(strongest, passing.corpus, view.link, templates=view.request.options.template)
    return tag("details", tag("summary", summary), tag("div.scroll", listed))


def _sets(view: View, sets: pd.DataFrame, threshold: float) -> Markup:
    corpus = view.selection.corpus
    folds = []
    for _, one_set in sets[sets.set <= MOST_LISTED].groupby("set"):
        text = after_templates(one_set.text.iloc[0], view.request.options.template)
        opening = tag("bdi", first_line(text))
        summary = tag("summary", tag("b", counted(len(one_set), corpus.noun)), ", such as “", opening, "”")
        folds.append(tag("details", summary, members(view, one_set.document.tolist())))

    scale = view.selection.comparison.scale
    about = [about_the_sets(sets, scale, threshold, corpus.noun)]
    if view.request.distinct:
        way_back = link("Count them too.", view.link("structure", distinct=None))
        about += ["Copies of a text are left out, and so are in no set.", way_back]
    if sets.set.nunique() > MOST_LISTED:
        about.append(f"The largest {MOST_LISTED} are listed; the CSV has all.")
    if round(scale.share_at(threshold), 2) < DUPLICATE_SHARE:
        high = scale.score_at(DUPLICATE_SHARE)
        offer = f"Look for near-duplicates, at {legend.threshold_phrase(scale, high)}."
        about.append(link(offer, view.link("structure", show="network", min=high)))
    return join([tag("h3", "Connected sets"), note(join(about, " ")), tag("div.scroll", *folds)])
