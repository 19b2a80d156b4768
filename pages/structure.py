"""The shape of the corpus: clusters, a map, a tree, a network of close pairs, groups, and change over time."""

from typing import Any

import streamlit as st

from simcore.errors import SimcoreError
from simcore.results.levels import MAX_HEATMAP
from simcore.ui import controls, shell
from simcore.ui.components import notice
from simcore.ui.kinds import kind_of
from simcore.ui.sets import say_sets_do_not_apply
from simcore.ui.structure import clusters, groups, network, themes, trends
from simcore.ui.structure.map import draw as draw_map
from simcore.ui.toolbar import toolbar

PARTS = {
    "clusters": themes.draw,
    "map": draw_map,
    "tree": clusters.draw,
    "network": network.draw,
    "groups": groups.draw,
    "time": trends.draw,
}
NAMES = {
    "clusters": "Clusters",
    "map": "Map",
    "tree": "Tree",
    "network": "Network and duplicates",
    "groups": "Groups",
    "time": "Over time",
}
# What a part is called in a sentence, if it takes all the documents whatever the rows and columns.
ON_ALL_DOCUMENTS = {"clusters": "Clusters", "map": "Maps", "tree": "Trees", "groups": "Groups", "time": "Trends"}

view = shell.current_view()
# Few pairs share passages, so a network shows them better than clusters do.
if len(view.whole_corpus) > MAX_HEATMAP or kind_of(view.request.options) == "passages":
    part = view.params.choice("show", ["network", *ON_ALL_DOCUMENTS])
else:
    part = view.params.choice("show", list(PARTS))

with toolbar(view):
    controls.top_n_slider(view)
settings: dict[str, Any] = {
    "options": list(PARTS),
    "format_func": NAMES.get,
    "required": True,
    "label_visibility": "collapsed",
}
controls.bound(st.segmented_control, "Show", "show", part, **settings)

if len(view.whole_corpus) == 1:
    notice("One document has no structure. On the Corpus page, split it or add more.")
elif len(view.selection.corpus) == 1:
    raise SimcoreError(view.why_no_pair())
else:
    if part in ON_ALL_DOCUMENTS:
        say_sets_do_not_apply(view, ON_ALL_DOCUMENTS[part])
    PARTS[part](view)
