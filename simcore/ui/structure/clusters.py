"""The dendrogram, its cut, and the clusters by name."""

import numpy as np
import pandas as pd
import streamlit as st

from simcore.phrases import counted
from simcore.render.diagrams import colour_class, dendrogram
from simcore.render.html import link, note, tag
from simcore.structure.clusters import distinguishing_words
from simcore.ui import controls
from simcore.ui.components import show
from simcore.ui.downloads import csv_button, folded_recipe
from simcore.ui.structure import members
from simcore.ui.work import Work

MOST_CLUSTERS = 100


def cut(work: Work) -> np.ndarray:
    tree = work.tree()
    return tree.cut(min(work.view.number("k", tree.suggested), tree.size, MOST_CLUSTERS))


def names(work: Work, labels: np.ndarray, words: int) -> list[str]:
    found = distinguishing_words(work.analysis.weights, work.analysis.vocabulary.terms, labels, words)
    return [f"{number}: {', '.join(each) or 'no word stands out'}" for number, each in enumerate(found, start=1)]


def draw(work: Work) -> None:
    corpus, tree, labels = work.analysis.corpus, work.tree(), cut(work)
    k, most, ids = int(labels.max()), min(len(corpus), MOST_CLUSTERS), np.array(corpus.ids, dtype=object)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.bound(st.slider, "Number of clusters", "k", k, min_value=1, max_value=most, width=480)
        csv_button("Download the clusters", "clusters", lambda: pd.DataFrame({"document": ids, "cluster": labels}))
    folds = []
    for number, name in enumerate(names(work, labels, 6)):
        inside = ids[labels == number + 1].tolist()
        size = tag("span.note.number", f"({counted(len(inside), corpus.noun)})")
        summary = tag("summary", tag(f"span.swatch.{colour_class(number)}"), tag("bdi", name), " ", size)
        folds.append(tag("details", summary, members(work, inside), data_testid="cluster"))
    ordered = link("See the heatmap in this order.", work.view.link("", order="cluster", order_n=None))
    about = note(f"The lower two branches join, the more alike they are. The best fit is {tree.suggested}. ", ordered)
    show("clusters", about, dendrogram(tree, labels, corpus, work.view.link), tag("div.columns", *folds))
    folded_recipe(work, "clusters", k=k, top_n=work.top_n)
