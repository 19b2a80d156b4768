"""Choosing what the groups are, and asking about dates that can be read two ways."""

from typing import Any

from simcore.binning.columns import binnings
from simcore.binning.dates import AmbiguousDates
from simcore.render.html import join, link, tag
from simcore.results.grouping import CLUSTERS, ORDER_LABELS
from simcore.ui.components import show
from simcore.ui.structure.cluster_choices import linked_keywords
from simcore.ui.view import View


def grouping_choices(view: View) -> dict[str, str]:
    """The clusters, and every column."""
    return {**view.columns, CLUSTERS: "The clusters"}


def cluster_keywords(view: View, chosen: str) -> dict[str, Any]:
    """The number and the names that the visitor has given the clusters, if those are the groups."""
    if chosen != CLUSTERS:
        return {}
    return linked_keywords(view, view.selection)


def ask_about_dates(view: View, doubt: AmbiguousDates, parameter: str) -> None:
    """Each answer is a link that puts the column, binned and read that way, into the parameter."""
    cells = view.whole_corpus.column(doubt.column)
    answers = []
    for order, label in ORDER_LABELS.items():
        binning = binnings(doubt.column, cells, order)[0]
        answers.append(link(label.capitalize(), view.link("structure", **{parameter: binning.name})))
    question = ["In the column ", tag("bdi", doubt.column), f", does {doubt.example} have its day or its month first? "]
    show("dates", tag("p", *question, join(answers, " · "), role="status"))
