"""Whether the groups of a metadata column are more alike than chance."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.measures import Scale
from simcore.options import ALL_WORDS
from simcore.render.export import with_ids
from simcore.render.html import link, note, scroller, table, tag
from simcore.render.legend import score_noun
from simcore.render.structure_findings import about_p, about_runs, group_verdict
from simcore.results.groups import Groups, compare_groups
from simcore.ui import controls
from simcore.ui.components import notice, show
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.view import View

_MOST_TABULATED = 100


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    corpus = selection.corpus
    columns = list(corpus.metadata)
    if not columns:
        notice("Groups come from metadata: further columns in a table, or subfolders. This corpus has none.")
        return
    column = view.group_column or columns[0]
    values = corpus.column(column)
    controls.pick("Groups from the column", "group", column, {name: name for name in columns}, width=260)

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
    folded_script(selection, Call("groups", (column,)))


def _basis(view: View) -> Markup:
    slider = view.selection.comparison.measure.slider
    top_n = view.selection.top_n
    tested_on = f"Tested on {slider.phrase(top_n)}. "
    if top_n is None:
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
