"""The map: point to read, click to open, lasso to filter. assets/web/map.js draws it."""

from base64 import b64encode
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.phrases import counted
from simcore.render import palette
from simcore.render.diagrams import swatch
from simcore.render.html import join, link, note, tag
from simcore.render.map_shape import MapShape
from simcore.render.publishing import Publication
from simcore.results.clustering.findings import about_clarity
from simcore.results.grouping import SELECTION
from simcore.results.mapping.picking import code_of
from simcore.results.mapping.regions import inside_outline
from simcore.ui import address, controls
from simcore.ui.components import mount, notice, show
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.figures import figure_menu
from simcore.ui.structure import members
from simcore.ui.structure.cluster_choices import linked_keywords, number_field
from simcore.ui.view import View

_TOO_FEW = "too few in the lasso"


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    around = selection.unpicked
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        colours = _choose_colours(view)
        csv_button("Download the places", "map", selection, lambda: around.map.table(selection.corpus))
        figure_menu(selection, Publication("scatter", own_keywords=colours))

    shape = MapShape.of(selection, colours.get("group_column"), colours.get("k"), colours.get("names"))
    picture, beside = st.columns([5, 2], gap="medium")
    with picture:
        mount("map", "map", _picture(view, shape), partial(_receive, shape))
    with beside:
        if st.session_state.pop(_TOO_FEW, False):
            notice("That takes in fewer than two dots, so nothing has changed. To read one, click it.")
        show("beside-the-map", _picked(view, shape), _about(view, shape, colours))
    folded_script(selection, Call("map"))


def _choose_colours(view: View) -> dict[str, Any]:
    """The controls for the dots' colours. It gives the choice as keywords of the figure."""
    choices = {"": "Cluster"} | {name: f"Column: {label}" for name, label in view.columns.items()}
    column = view.params.text("colour")
    choices.setdefault(column, column)
    controls.pick("Colour by", "colour", column, choices, width=200)
    if column:
        return {"group_column": column}
    number_field(view, view.selection.unpicked)
    return linked_keywords(view, view.selection.unpicked)


def _picture(view: View, shape: MapShape) -> dict[str, Any]:
    """What the component draws. Arrays go as base64: two floats, one colour and one switch for each dot."""
    return {
        "frame": str(_frame(shape)),
        "key": str(_key(shape)),
        "places": _packed(shape.map.places, "<f4"),
        "colours": _packed(shape.colours, "i1"),
        "lit": _packed(shape.is_lit, "u1"),
        "labels": [label._asdict() for label in shape.labels()],
        "palette": [palette.QUIET_SERIES, *palette.GROUPS],
        "revision": view.request.origin.revision,
    }


def _packed(values: np.ndarray, kind: str) -> str:
    return b64encode(values.astype(kind).tobytes()).decode()


def _frame(shape: MapShape) -> Markup:
    corpus = shape.map.corpus
    description = f"A map of {counted(len(corpus), corpus.noun)}. The key below picks a group without a pointer."
    layers = [
        tag("canvas", data_part="dots", role="img", aria_label=description),
        tag("canvas", data_part="marks", data_testid="map"),
    ]
    for side, title in zip(("across", "up"), shape.axis_titles(), strict=False):
        layers.append(tag(f"span.map-axis.{side}", title, dir="ltr"))
    buttons = [
        tag("button.tool", "+", data_part="closer", aria_label="Zoom in"),
        tag("button.tool", "−", data_part="farther", aria_label="Zoom out"),
        tag("button.tool", "Whole map", data_part="whole"),
    ]
    hint = tag("span.note", "Point to read, click to open, drag round dots to keep them. Shift and drag to move.")
    return join(
        [
            tag("div.map", *layers),
            tag("div.tools", *buttons, hint),
            tag("p", data_part="error", role="alert"),
            tag("div.map-key", data_part="key"),
            tag("div.card", data_part="card", hidden=""),
        ]
    )


def _key(shape: MapShape) -> Markup:
    """A button for each group, which picks its documents."""
    colouring = shape.colouring
    sizes = shape.sizes
    entries = []
    for group in shape.keyed_groups:
        parts = [swatch(colouring.colours[group]), tag("bdi", colouring.names[group]), " "]
        entries.append(tag("button", *parts, tag("small", f"{sizes[group]:,}"), data_group=group, title="Keep these"))
    if len(entries) < len(sizes):
        entries.append(tag("span.note", f"and {len(sizes) - len(entries):,} smaller; colours repeat"))
    without_group = np.count_nonzero(colouring.groups < 0)
    if without_group:
        entries.append(tag("span.note", f"Grey: {without_group:,} with none"))
    return join(entries)


def _receive(shape: MapShape, chosen: dict[str, Any]) -> None:
    """Pick the documents inside an `outline`, or those of a `group`."""
    if "outline" in chosen:
        positions = inside_outline(shape.map.places, np.array(chosen["outline"], dtype=float))
    else:
        positions = np.flatnonzero(shape.colouring.groups == chosen["group"])
    if len(positions) < 2:
        st.session_state[_TOO_FEW] = True
        address.stay()
        return
    ids = list(shape.map.corpus.ids_at(positions))
    address.follow(None, {"pick": code_of(address.latest_view().whole_corpus, ids)})


def _picked(view: View, shape: MapShape) -> Markup | None:
    if not view.request.picked:
        return None
    corpus = view.selection.corpus
    heading = tag("h3", f"{len(corpus):,} of {counted(len(shape.is_lit), corpus.noun)} picked", data_testid="picked")
    ways_on = [
        link("Their keywords", view.link("structure", show="groups", of=SELECTION)),
        link("Their heatmap", view.link("")),
        link("Their clusters", view.link("structure", show="clusters", k=None)),
    ]
    about = note("Every page and download keeps to these. ", join(ways_on, " · "))
    return join([heading, about, tag("div.scroll", members(view, list(corpus.ids)))])


def _about(view: View, shape: MapShape, colours: dict[str, Any]) -> Markup:
    sentences = [" ".join(shape.map.notes)]
    if shape.is_by_cluster:
        sentences.append(about_clarity(view.selection.unpicked.clusters(colours.get("k"))))
    return join([tag("h3", "How to read it"), *map(note, sentences)])
