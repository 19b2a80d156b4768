"""The dendrogram, its cut, and the clusters by name."""

from typing import Any

import numpy as np
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.phrases import counted
from simcore.render import diagrams
from simcore.render.colouring import Colouring
from simcore.render.html import link, note, tag
from simcore.render.publishing import Publication
from simcore.render.structure_findings import about_stability, about_the_cuts
from simcore.render.tree_shape import TreeShape
from simcore.results.stability import is_style
from simcore.ui import controls
from simcore.ui.components import show
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.figures import figure_menu
from simcore.ui.structure import members
from simcore.ui.view import View

MOST_CLUSTERS = 100
_NAMING_WORDS = 6
_LOPSIDED = 0.9


def cluster_count(view: View) -> int:
    """Into how many clusters the view cuts the tree."""
    tree = view.selection.tree
    k = view.params.whole_number("k", tree.suggested)
    return min(k, tree.size, MOST_CLUSTERS)


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    corpus = selection.corpus
    tree = selection.tree
    k = cluster_count(view)
    cut = Call("clusters", own_keywords={"k": k, "method": "ward"})
    is_of_style = is_style(selection.comparison)
    column = None
    if is_of_style:
        column = view.group_column
    shape = TreeShape.of(selection, Colouring.by_cluster(selection, k, _NAMING_WORDS), column)
    figure_keywords: dict[str, Any] = {"k": k}
    if column:
        figure_keywords["group_column"] = column

    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        most = min(len(corpus), MOST_CLUSTERS)
        controls.bound(st.slider, "Number of clusters", "k", k, min_value=1, max_value=most, width=480)
        if is_of_style and len(corpus.metadata.columns):
            columns = {"": "The best fitting column"} | {name: name for name in corpus.metadata}
            controls.pick("Colour the leaves by", "group", column or "", columns, width=200)
        csv_button("Download the clusters", "clusters", selection, lambda: selection.run(cut))
        if shape.stability:
            csv_button("Download the branches", "branches", selection, lambda: selection.run(Call("branches")))
        figure_menu(selection, Publication("dendrogram", own_keywords=figure_keywords))

    ordered = link("See the heatmap in this order.", view.link("", order="cluster", order_n=None, near=None))
    reading = f"Read from the bottom: the closest {corpus.noun}s join first, and then the groups that they form. "
    parts = [note(about_the_cuts(tree, corpus.noun)), note(reading, ordered)]
    largest_share = np.bincount(shape.colouring.groups).max() / len(corpus)
    if k > 1 and largest_share > _LOPSIDED and not is_of_style:
        better = link("Clusters divides them another way.", view.link("structure", show="clusters", k=None))
        warning = f"One branch holds {largest_share:.1%} of the {corpus.noun}s, which tells little. "
        parts.insert(0, note(warning, better))
    if is_of_style:
        parts += [note(about_stability(shape, selection.comparison.measure.slider)), diagrams.key(shape.key())]
    show("clusters", *parts, diagrams.dendrogram(shape, corpus, view.link), _folds(view, shape.colouring))
    folded_script(selection, cut)


def _folds(view: View, colouring: Colouring) -> Markup:
    corpus = view.selection.corpus
    folds = []
    for number, name in enumerate(colouring.names):
        ids = list(corpus.ids_at(np.flatnonzero(colouring.groups == number)))
        size = tag("span.note.number", f"({counted(len(ids), corpus.noun)})")
        summary = tag("summary", diagrams.swatch(colouring.colours[number]), tag("bdi", name), " ", size)
        folds.append(tag("details", summary, members(view, ids), data_testid="cluster"))
    return tag("div.columns", *folds)
