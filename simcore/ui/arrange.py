"""The Arrange menu: which documents and pairs are shown, and in what order."""

from typing import Any

import streamlit as st

from simcore.request import Only, Order
from simcore.results.pair_limit import PairLimit
from simcore.results.values import ordered_values
from simcore.ui import address
from simcore.ui.components import notice
from simcore.ui.controls import MOST_LISTED, bound, pick
from simcore.ui.labels import distinct_labels
from simcore.ui.link_format import filter_params
from simcore.ui.picker import picker
from simcore.ui.sets import pick_sets
from simcore.ui.view import View

_HALF_THE_MENU = 219
_LONGEST_VALUE = 60


def heatmap_arrangement(view: View) -> None:
    """What every page has, and the heatmap's order, neighbourhood and axes."""
    columns = view.columns
    pick_sets(view)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _pick_order(view)
        without_pair = view.link("", a=None, b=None)
        picker(view.but(among="either"), "Draw only the neighbourhood of", "near", without_pair, {}, _HALF_THE_MENU)
    if columns:
        with st.container(horizontal=True):
            pick("Mark the axes by", "group", view.group_column or "", {"": "The best fitting column"} | columns)
            pick("Label the axes with", "label", view.params.text("label"), {"": "Id"} | columns)
    _narrowing(view)


def arrangement(view: View) -> None:
    """The rows and the columns, the filters, and the pairs to keep."""
    pick_sets(view)
    _narrowing(view)


def _narrowing(view: View) -> None:
    bound(st.checkbox, "Keep one of each identical text", "distinct", view.request.distinct, _new_distinct)
    if not view.columns:
        notice("Filters and groups need metadata: further columns in a table, or subfolders.")
        return
    _pick_pair_limit(view)
    _pick_filters(view)


def _new_distinct(is_on: bool) -> dict[str, Any]:
    return {"distinct": is_on or None}


def _pick_order(view: View) -> None:
    labels = {Order(): "Sequence", Order(by_cluster=True): "Cluster"}
    if view.request.sets is not None:
        labels[Order(by_cluster=True)] = "Closest match"
    for column in view.columns:
        labels[Order(column=column)] = f"Column: {column}"

    def changes(order: Order) -> dict[str, Any]:
        if order.by_cluster:
            return {"order": "cluster", "order_by": None, "order_n": None}
        return {"order": "sequence", "order_by": order.column, "order_n": None}

    order = view.request.order
    pick("Order by", "order", Order(order.by_cluster, column=order.column), labels, changes)


def _pick_pair_limit(view: View) -> None:
    all_pairs = PairLimit()
    labels = {all_pairs: "All pairs"}
    for column in view.columns:
        for kind in ("across", "within"):
            labels[PairLimit(kind, column)] = f"Pairs {kind} {column}"

    def changes(limit: PairLimit) -> dict[str, Any]:
        changed: dict[str, Any] = dict.fromkeys(("across", "within"))
        if limit != all_pairs:
            changed[limit.kind] = limit.column
        return changed

    chosen = (view.request.pair_limit or all_pairs)._replace(sets=None)
    pick("Pairs to keep", "pairs", chosen, labels, changes)


def _pick_filters(view: View) -> None:
    """A list of values for each column that is filtered, and for one more, which the visitor chooses."""
    filtered = list(view.request.filters())
    for column in filtered:
        _pick_values(view, column)

    further_columns = [column for column in view.columns if column not in filtered]
    if not further_columns:
        return
    column = further_columns[0]
    if len(further_columns) > 1:
        column = st.selectbox("Column to filter by", further_columns, on_change=address.stay)
    _pick_values(view, column)


def _pick_values(view: View, column: str) -> None:
    filters = view.request.filters()
    kept = filters.get(column, [])

    def changes(chosen: list[str]) -> dict[str, Any]:
        new_filters = []
        for name, values in (filters | {column: chosen}).items():
            new_filters += [Only(name, value) for value in values]
        return filter_params(new_filters, address.latest_view().params)

    values = ordered_values(view.whole_corpus.column(column))
    offered = list(dict.fromkeys([*values[:MOST_LISTED], *kept]))
    labels = dict(zip(offered, distinct_labels(offered, _LONGEST_VALUE), strict=True))
    settings: dict[str, Any] = {"options": list(labels), "format_func": labels.get, "placeholder": "any value"}
    st.text(f"Only where {column} is")  # A label is Markdown, so it cannot hold the column's name.
    settings["label_visibility"] = "collapsed"
    bound(st.multiselect, "Values to keep", f"only {column}", kept, changes, **settings)
