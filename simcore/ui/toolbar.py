"""The preset, the measure and the folded menus, which every page of results has."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from simcore.options import PRESETS
from simcore.phrases import shorten
from simcore.render.html import note
from simcore.render.wording import LABELS, departures
from simcore.scoring.filters import group_numbers
from simcore.ui.components import notice, show
from simcore.ui.controls import MOST_LISTED, bound, field, pick
from simcore.ui.downloads import downloads
from simcore.ui.view import as_params
from simcore.ui.work import Work
from simcore.words.languages import languages

# What names a document, and so may not survive a filter.
_SELECTION = dict.fromkeys(("a", "b", "near", "k"))
_SET_BY_PRESETS = dict.fromkeys(name for settings in PRESETS.values() for name in settings)


def toolbar(work: Work, *leading: Callable[[], None], labelled: bool = True, arrange: bool = False) -> None:
    """The page's own controls, then the preset and measure; rarer options are folded away."""
    options = work.view.options
    shown = {"label_visibility": "visible" if labelled else "collapsed"}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="toolbar"):
        for control in leading:
            control()
        pick("Preset", "preset", options.preset, LABELS["preset"], _new_preset, width=225, **shown)
        reason = "The score is all meaning, so no word measure applies." if options.mix == 1 else None
        pick(
            "Measure",
            "measure",
            options.measure,
            LABELS["measure"],
            width=205,
            disabled=bool(reason),
            help=reason,
            **shown,
        )
        if options.model or options.vectors:
            bound(st.slider, "Meaning’s share", "mix", options.mix, min_value=0.0, max_value=1.0, step=0.05, width=125)
        folded = {"Options": _word_options, "Arrange": lambda w: _arrangement(w, arrange), "Export": downloads}
        for label, fill in folded.items():
            with (popover := st.popover(label, key=f"popover-{label}", on_change="rerun")):
                if popover.open:
                    fill(work)
    with st.container(key="remarks"):
        for text in work.analysis.notes:
            notice(text)
        if in_force := [*departures(options), *work.view.filters]:
            show("in-force", note(" · ".join(in_force)))


def _new_preset(preset: str) -> dict[str, Any]:
    return _SET_BY_PRESETS | {"preset": preset}


def _word_options(work: Work) -> None:
    options = work.view.options
    if options.model and options.mix == 1:
        return notice("The sentence model reads whole texts. Lower meaning’s share to use the word options.")
    left, right = st.columns(2)
    with left:
        pick("Words", "words", options.words, LABELS["words"])
        pick("Term frequency (tf)", "tf", options.tf, LABELS["tf"])
    with right:
        pick("Language", "language", options.language, languages())
        pick("Rarity (idf)", "idf", options.idf, LABELS["idf"], help="D documents, of which df have the word.")
    pick("A pair is compared on", "scope", options.scope, LABELS["scope"])
    bound(st.checkbox, "Leave out stop words (the, and, thou)", "stop_words", options.stop_words)
    typed = as_params({"ignore": options.ignore, "merge": dict(options.merge)})
    field("Ignored words", "ignore", typed.get("ignore", ""), placeholder="you, your")
    field("Merges", "merge", typed.get("merge", ""), placeholder="has=have, friendly=friend")


def _arrangement(work: Work, has_heatmap: bool) -> None:
    view, columns = work.view, {str(name): str(name) for name in work.view.corpus.metadata}
    if has_heatmap:
        orders = {("sequence", ""): "Sequence", ("cluster", ""): "Cluster"}
        orders |= {("sequence", name): f"Column: {name}" for name in columns}
        order = ("cluster", "") if work.by_cluster else ("sequence", view.text("order_by"))
        pick("Order by", "order", order, orders, lambda new: {"order": new[0], "order_by": new[1], "order_n": None})
        field(
            "Draw only the neighbourhood of",
            "near",
            view.text("near"),
            lambda new: {"near": new, "a": new, "b": None},
            placeholder="an id",
        )
    about = "Keep one of each identical text"
    bound(st.checkbox, about, "distinct", view.distinct, lambda new: _SELECTION | {"distinct": new or None})
    if not columns:
        return notice("Filters and groups need metadata: further columns in a table, or subfolders.")
    if has_heatmap:
        pick("Mark the axes by", "group", work.group or "", {"": "The first fitting column"} | columns)
        pick("Label the axes with", "label", view.text("label"), {"": "Id"} | columns)

    limits = {("", ""): "All pairs"} | {
        (kind, name): f"Pairs {kind} {name}" for name in columns for kind in ("across", "within")
    }
    limit = next(iter(view.pair_limits.items()), ("", ""))
    pick(
        "Pairs to list",
        "pairs",
        limit,
        limits,
        lambda new: {"across": None, "within": None, "a": None, "b": None} | ({new[0]: new[1]} if new[0] else {}),
    )

    def values(column: str) -> list[str]:
        return group_numbers(view.corpus.column(column))[1][:MOST_LISTED].tolist() or [""]

    def commonest(column: str) -> dict[str, Any]:
        if not column:
            return {"only": None, "is": None}
        return _SELECTION | {"only": column, "is": view.corpus.metadata[column].astype("str").mode()[0]}

    pick("Filter by", "only", view.text("only"), {"": "No filter"} | columns, commonest)
    if view.only:
        names = {value: shorten(value, 60) or "(blank)" for value in (*values(view.only[0]), view.only[1])}
        pick("Keep", "is", view.only[1], names, lambda value: _SELECTION | {"is": value})
