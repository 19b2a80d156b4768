"""Whether the groups of a metadata column are more alike than chance."""

import streamlit as st

from simcore.export import with_ids
from simcore.render.html import link, note, scroller, table, tag
from simcore.render.wording import top_phrase
from simcore.structure.groups import SHUFFLES, compare_groups, verdict
from simcore.ui import controls
from simcore.ui.components import notice, show
from simcore.ui.downloads import csv_button, folded_recipe
from simcore.ui.work import Work

_MOST_TABULATED = 100


def draw(work: Work) -> None:
    analysis, corpus, top_n = work.analysis, work.analysis.corpus, work.top_n
    if not (columns := list(corpus.metadata)):
        return notice("Groups come from metadata: further columns in a table, or subfolders. This corpus has none.")
    column = work.group or columns[0]
    values = corpus.column(column)
    controls.pick("Groups from the column", "group", column, dict(zip(columns, columns, strict=True)), width=260)
    found = work.remember(("groups", column, top_n), lambda: compare_groups(analysis.scorer(top_n), values))

    fuller = ["A few words give a weaker test; ", link("try all words.", work.view.link("structure", n="all"))]
    basis = note(f"Tested on {top_phrase(top_n)}. ", *(fuller if top_n else []))
    sentences = (
        tag("p", tag("b", tag("bdi", test.group), ". "), verdict(test, corpus.noun))
        for _, test in found.tests.iterrows()
    )
    method = note(f"The labels were shuffled {SHUFFLES} times, so p cannot fall below {1 / (SHUFFLES + 1)}.")
    means = note("There are too many groups to show their means here; the CSV has them.")
    if len(found.means) <= _MOST_TABULATED:
        rows = ((tag("b", name), *row.tolist()) for name, row in found.means.iterrows())
        means = table("Mean scores", ["Group", *found.means.columns], rows)
    findings = tag("div.findings", scroller("Findings", *sentences))
    show("groups", basis, findings, method, tag("h3", "Mean score within and between groups"), means)
    with st.container(horizontal=True):
        csv_button("Download the tests", "groups", lambda: found.tests)
        csv_button("Download the means", "group-means", lambda: with_ids(found.means))
    folded_recipe(work, "groups", column, top_n=top_n)
