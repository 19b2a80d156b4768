"""The clusters: how far to trust them, and for each its name, its words and its typical texts."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.render import captions
from simcore.render.html import join, link, note, tag
from simcore.render.names import member_list
from simcore.render.themes import cluster_card
from simcore.results.clustering.findings import all_findings
from simcore.results.clustering.found import OUTSIDE, Clusters
from simcore.results.clustering.naming import renamed
from simcore.results.clustering.tables import member_table, theme_table
from simcore.results.grouping import CLUSTERS
from simcore.ui.components import show
from simcore.ui.downloads import Export, csv_button, folded_script
from simcore.ui.structure import cluster_editing
from simcore.ui.structure.cluster_choices import linked_keywords, number_field
from simcore.ui.view import View

_MOST_CARDS = 200
# The lists of members share so many lines between them, and each has at least a few.
_LINES_IN_ALL = 600
_FEWEST_LINES = 10


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    keywords = linked_keywords(view, selection)
    names = keywords.get("names")
    clusters = selection.clusters(keywords.get("k"))
    members = member_table(clusters, names)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        number_field(view, selection)
        cluster_editing.rename_menu(view, clusters)
        cluster_editing.save_menu(view, members)
        csv_button("Download the clusters", "clusters", selection, lambda: members)
        csv_button("Their summary", "themes", selection, lambda: theme_table(clusters, names))
        own_table = Call("table", own_keywords=keywords)
        Export(own_table, f"{captions.file_stem('table', selection)}.csv", selection).button("Your table, with them")
    cluster_editing.say_if_saved()

    verdict = tag("p", " ".join(all_findings(clusters)), data_testid="verdict")
    on_the_map = link("See them on the map.", view.link("structure", show="map", colour=None))
    keywords_link = link("Compare their keywords.", view.link("structure", show="groups", of=CLUSTERS))
    how_to_read = "Beside each word is the share of the members that have it. The most typical texts follow."
    reading = note(join([how_to_read, on_the_map, keywords_link], " "))
    cards = _cards(view, clusters, renamed(clusters.names, names))
    show("themes", tag("div.findings", verdict, reading, _preset_hint(view)), cards, _outsiders(view, clusters))
    folded_script(selection, Call("clusters", own_keywords=keywords), Call("themes", own_keywords=keywords), own_table)


def _preset_hint(view: View) -> Markup | None:
    """The preset that a corpus opens on counts every word, which blurs subjects."""
    options = view.request.options
    if options.preset != "standard" or options.stop_words:
        return None
    themes = link("Try the themes preset.", view.link("structure", preset="themes"))
    return note("Words like “the” count here, which can blur subjects. ", themes)


def _cards(view: View, clusters: Clusters, names: list[str]) -> Markup:
    cards = []
    for cluster, name in enumerate(names[:_MOST_CARDS]):
        members = _listed(view, clusters, clusters.members[cluster])
        cards.append(cluster_card(clusters, cluster, name, members, view.link, view.request.options.template))
    shown = tag("div.themes", *cards)
    if clusters.k <= _MOST_CARDS:
        return shown
    return join([shown, note(f"These are the largest {_MOST_CARDS} of {clusters.k:,}. The downloads have all.")])


def _outsiders(view: View, clusters: Clusters) -> Markup | None:
    if not clusters.outside_count:
        return None
    members = _listed(view, clusters, np.flatnonzero(clusters.numbers == OUTSIDE))
    return tag("details", tag("summary", f"In no cluster ({clusters.outside_count:,})"), members)


def _listed(view: View, clusters: Clusters, positions: np.ndarray) -> Markup:
    most = max(_LINES_IN_ALL // clusters.k, _FEWEST_LINES)
    ids = list(clusters.corpus.ids_at(positions[:most]))
    listed = member_list(clusters.corpus, ids, view.link, view.request.options.template)
    if len(positions) <= most:
        return listed
    return join([listed, note(f"And {len(positions) - most:,} more, which the download has.")])
