"""The shape of the corpus: clusters, a network of close pairs, and tests of groups."""

import streamlit as st

from simcore.errors import SimcoreError
from simcore.results.levels import MAX_HEATMAP
from simcore.ui import controls, shell
from simcore.ui.components import notice
from simcore.ui.sets import say_sets_do_not_apply
from simcore.ui.structure import clusters, groups, network
from simcore.ui.toolbar import toolbar

PARTS = {"clusters": clusters.draw, "network": network.draw, "groups": groups.draw}
NAMES = {"clusters": "Clusters", "network": "Network and duplicates", "groups": "Groups"}

view = shell.current_view()
if len(view.whole_corpus) > MAX_HEATMAP:
    part = view.params.choice("show", ["network", "clusters", "groups"])
else:
    part = view.params.choice("show", ["clusters", "network", "groups"])

with toolbar(view):
    controls.bound(
        st.segmented_control, "Show", "show", part, options=list(PARTS), format_func=NAMES.get, required=True
    )
    controls.top_n_slider(view)

if len(view.whole_corpus) == 1:
    notice("One document has no structure. On the Corpus page, split it or add more.")
elif len(view.selection.corpus) == 1:
    raise SimcoreError(view.why_no_pair())
else:
    if part != "network":
        say_sets_do_not_apply(view, NAMES[part])
    PARTS[part](view)
