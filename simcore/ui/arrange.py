"""The Arrange menu: which documents and pairs are shown, and in what order."""

from typing import Any

import streamlit as st

from simcore.corpus import number_groups
from simcore.phrases import shorten
from simcore.request import Only, Order
from simcore.results.pair_limit import PairLimit
from simcore.ui.components import notice
from simcore.ui.controls import MOST_LISTED, bound, field, pick
from simcore.ui.link_format import filter_params
from simcore.ui.view import View

# A new filter clears these, since the documents that they name or count may be gone.
_NO_CHOSEN_DOCUMENTS = dict.fromkeys(("a", "b", "near", "k"))


def heatmap_arrangement(view: View) -> None:
    """The heatmap's order, neighbourhood and axes, and then what every page has."""
    columns = _columns(view)
    _pick_order(view)
    near = view.request.near or ""
    field("Draw only the neighbourhood of", "near", near, _new_neighborhood, placeholder="an id")
    if columns:
        pick("Mark the axes by", "group", view.group_column or "", {"": "The first fitting column"} | columns)
        pick("Label the axes with", "label", view.params.text("label"), {"": "Id"} | columns)
    arrangement(view)


def arrangement(view: View) -> None:
    """The filters, and the pairs to list."""
    bound(st.checkbox, "Keep one of each identical text", "distinct", view.request.distinct, _new_distinct)
    if not _columns(view):
        notice("Filters and groups need metadata: further columns in a table, or subfolders.")
        return
    _pick_pair_limit(view)
    _pick_filter(view)


def _columns(view: View) -> dict[str, str]:
    return {str(name): str(name) for name in view.whole_corpus.metadata}


def _new_neighborhood(document: str) -> dict[str, Any]:
    return {"near": document, "a": document, "b": None}


def _new_distinct(is_on: bool) -> dict[str, Any]:
    return _NO_CHOSEN_DOCUMENTS | {"distinct": is_on or None}


def _pick_order(view: View) -> None:
    labels = {Order(): "Sequence", Order(by_cluster=True): "Cluster"}
    for column in _columns(view):
        labels[Order(column=column)] = f"Column: {column}"

    def changes(order: Order) -> dict[str, Any]:
        if order.by_cluster:
            return {"order": "cluster", "order_by": None, "order_n": None}
        return {"order": "sequence", "order_by": order.column, "order_n": None}

    order = view.request.order
    pick("Order by", "order", Order(order.by_cluster, column=order.column), labels, changes)


def _pick_pair_limit(view: View) -> None:
    all_pairs = PairLimit("", "")
    labels = {all_pairs: "All pairs"}
    for column in _columns(view):
        for kind in ("across", "within"):
            labels[PairLimit(kind, column)] = f"Pairs {kind} {column}"

    def changes(limit: PairLimit) -> dict[str, Any]:
        changed: dict[str, Any] = dict.fromkeys(("across", "within", "a", "b"))
        if limit != all_pairs:
            changed[limit.kind] = limit.column
        return changed

    pick("Pairs to list", "pairs", view.request.pair_limit or all_pairs, labels, changes)


def _pick_filter(view: View) -> None:
    corpus = view.whole_corpus
    column = view.params.text("only")

    def new_filters(filters: list[Only]) -> dict[str, Any]:
        return _NO_CHOSEN_DOCUMENTS | filter_params(filters, view.params)

    def new_column(chosen: str) -> dict[str, Any]:
        if not chosen:
            return filter_params([], view.params)
        commonest = corpus.metadata[chosen].astype("str").mode()[0]
        return new_filters([Only(chosen, commonest)])

    pick("Filter by", "only", column, {"": "No filter"} | _columns(view), new_column)
    if not column:
        return
    kept = view.params.text("is")
    _, values = number_groups(corpus.column(column))
    labels = {value: shorten(value, 60) or "(blank)" for value in [*values[:MOST_LISTED], kept]}
    pick("Keep", "is", kept, labels, lambda value: new_filters([Only(column, value)]))
