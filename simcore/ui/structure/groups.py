"""What sets groups apart, and whether those of a metadata column are more alike than chance."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.binning.dates import AmbiguousDates
from simcore.calls import Call
from simcore.errors import SimcoreError
from simcore.measures import Scale
from simcore.options import ALL_WORDS
from simcore.render.export import with_ids
from simcore.render.html import link, note, scroller, table, tag
from simcore.render.legend import score_noun
from simcore.render.structure_findings import about_p, about_runs, group_verdict
from simcore.results.clustering.tables import member_table
from simcore.results.grouping import CLUSTERS, SELECTION, Grouping, grouping_column
from simcore.results.groups import Groups, compare_groups
from simcore.results.keywords import SELECTED
from simcore.ui import controls
from simcore.ui.components import notice, show
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.structure import keywords
from simcore.ui.structure.choosing import ask_about_dates, cluster_keywords, grouping_choices
from simcore.ui.view import View

_MOST_TABULATED = 100


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    chosen = _choose_groups(view)
    of_clusters = cluster_keywords(view, chosen)
    try:
        grouping = _grouping(view, chosen, of_clusters)
    except AmbiguousDates as doubt:
        ask_about_dates(view, doubt, "group")
        return

    calls = [Call("keywords", (chosen,), of_clusters)]
    with _refusal_as_notice():
        keywords.draw(view, grouping, calls[0])
    if chosen not in (CLUSTERS, SELECTION):
        calls.append(Call("groups", (chosen,)))
        show("groups-heading", tag("h3", "Are they more alike than chance?"))
        with _refusal_as_notice():
            _tests(view, chosen)
    folded_script(selection, *calls)


def _choose_groups(view: View) -> str:
    """A column goes into `group`, which marks the heatmap's axes too. What is no column goes into `of`."""
    choices = grouping_choices(view)
    if len(view.selection.corpus) < len(view.whole_corpus):
        choices[SELECTION] = "The selection, against the rest"
    chosen = view.params.text("of")
    if chosen not in choices:
        chosen = view.group_column or next(iter(choices))
    choices.setdefault(chosen, chosen)

    def changes(name: str) -> dict[str, str | None]:
        closed = dict.fromkeys(["key", "key_of", "page"])
        if name in (CLUSTERS, SELECTION):
            return closed | {"of": name}
        return closed | {"of": None, "group": name}

    controls.pick("Groups from", "group", chosen, choices, changes, width=280)
    return chosen


def _grouping(view: View, chosen: str, of_clusters: dict[str, Any]) -> Grouping:
    selection = view.selection
    if chosen == SELECTION:
        return Grouping(np.zeros(len(selection.corpus), dtype=int), [SELECTED])
    if chosen == CLUSTERS:
        clusters = selection.clusters(of_clusters.get("k"))
        return Grouping.by_clusters(member_table(clusters, of_clusters.get("names")))
    return Grouping.by_column(selection.corpus, chosen)


@contextmanager
def _refusal_as_notice() -> Iterator[None]:
    """The keywords and the tests have different limits, and one may answer where the other cannot."""
    try:
        yield
    except SimcoreError as error:
        notice(str(error))


def _tests(view: View, column: str) -> None:
    selection = view.selection
    corpus = selection.corpus
    values = corpus.column(grouping_column(corpus, column))

    def compare() -> Groups:
        return compare_groups(selection.comparison, values, selection.top_n)

    found = selection.remember(("groups", column), ["top_n"], compare)
    scale = selection.comparison.scale
    explanations = [note(about_p(corpus.noun))]
    if found.tests.runs.notna().any():
        explanations.append(note(about_runs(corpus.noun)))
    means = [tag("h3", f"Mean {score_noun(scale)} within and between groups"), _means(found.means)]
    show("groups", _basis(view), _findings(found.tests, corpus.noun, scale), *explanations, *means)
    with st.container(horizontal=True):
        csv_button("Download the tests", "groups", selection, lambda: found.tests)
        csv_button("Download the means", "group-means", selection, lambda: with_ids(found.means))


def _basis(view: View) -> Markup:
    slider = view.selection.comparison.measure.slider
    top_n = view.selection.top_n
    tested_on = f"Tested on {slider.phrase(top_n)}. "
    if top_n == view.selection.comparison.checked_top_n(None):
        return note(tested_on)
    fuller = link(f"try {slider.phrase(None)}.", view.link("structure", n=ALL_WORDS))
    return note(tested_on, "More words may give another result; ", fuller)


def _findings(tests: pd.DataFrame, noun: str, scale: Scale) -> Markup:
    paragraphs = []
    for _, test in tests.iterrows():
        paragraphs.append(tag("p", tag("b", tag("bdi", test.group), ". "), group_verdict(test, noun, scale)))
    return tag("div.findings", scroller("Findings", *paragraphs))


def _means(means: pd.DataFrame) -> Markup:
    if len(means) > _MOST_TABULATED:
        return note("There are too many groups to show their means here; the CSV has them.")
    rows = [(tag("b", name), *row.tolist()) for name, row in means.iterrows()]
    return table("Mean scores", ["Group", *means.columns], rows)
