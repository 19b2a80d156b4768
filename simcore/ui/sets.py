"""This set against that set, on a page: choosing the rows and the columns, and saying what follows the choice."""

from typing import Any, NamedTuple

import streamlit as st
from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.html import link, note
from simcore.render.wording import side_phrase
from simcore.results.sets import OTHERS, Sets, Side, choices
from simcore.results.values import THROUGH, expand_ranges
from simcore.ui import address
from simcore.ui.components import notice
from simcore.ui.controls import MOST_LISTED, bound, pick
from simcore.ui.labels import distinct_labels
from simcore.ui.set_params import set_params, side_params
from simcore.ui.view import View

_LONGEST_VALUE = 50
_COLUMN_WIDTH = 150


class _Axis(NamedTuple):
    """The link's parameter for one of the two sets, and what the menu calls that set."""

    parameter: str
    label: str


_ROWS = _Axis("these", "Rows")
_COLUMNS = _Axis("against", "Columns")


def pick_sets(view: View) -> None:
    """The part of the Arrange menu that chooses the rows and, once there are some, the columns."""
    sets = view.request.sets
    if sets is None:
        _pick_side(view, _ROWS, None)
        return
    _pick_side(view, _ROWS, sets.these)
    if isinstance(sets.against, Side):
        _pick_side(view, _COLUMNS, sets.against)
        return
    if sets.against != OTHERS:
        _pick_side(view, _COLUMNS, None)
    label = "Against all the others, with no pairs among the rows"
    bound(st.checkbox, label, "others", sets.against == OTHERS, _new_others)


def _new_others(is_ticked: bool) -> dict[str, Any]:
    if is_ticked:
        return {"against": OTHERS, "against_in": None}
    return {"against": None}


def _pick_side(view: View, axis: _Axis, side: Side | None) -> None:
    """A column, or the documents' own names, beside a list of its values. With no value, the axis has everything."""
    corpus = view.whole_corpus
    ways = {"": "Id"} | view.columns
    way = view.params.choice(f"{axis.parameter}_in", list(ways))
    column = way or None

    def new_way(chosen: str) -> dict[str, Any]:
        return {axis.parameter: None, f"{axis.parameter}_in": chosen}

    def new_values(named: list[str]) -> dict[str, Any]:
        if not named and axis == _ROWS:
            return set_params(None) | {"these_in": column}
        return side_params(axis.parameter, column, named)

    named = []
    if side is not None:
        named = list(side.named)
    offered = choices(corpus, column)
    labels = _labels(offered, side)
    settings: dict[str, Any] = {"options": list(labels), "format_func": lambda name: labels.get(name, name)}
    settings |= {"placeholder": "all", "accept_new_options": True, "select_all": False}

    with st.container(horizontal=True):
        pick(f"{axis.label} by", f"{axis.parameter}_in", way, ways, new_way, width=_COLUMN_WIDTH)
        with st.container():
            bound(st.multiselect, f"{axis.label} to compare", axis.parameter, named, new_values, **settings)
    if len(offered) > MOST_LISTED:
        st.caption(f"The last {MOST_LISTED:,} are listed. Type any other in full.")
    _offer_range(axis, column, named, offered)


def _labels(offered: list[str], side: Side | None) -> dict[str, str]:
    """What the list holds: the values, of which the newest are last, and any ranges that are chosen."""
    text_of = {value: value for value in offered[-MOST_LISTED:]}
    if side is not None:
        for name, (first, last) in zip(side.named, side.stretches, strict=True):
            text_of[name] = " to ".join(dict.fromkeys([first, last]))
    return dict(zip(text_of, distinct_labels(list(text_of.values()), _LONGEST_VALUE), strict=True))


def _offer_range(axis: _Axis, column: str | None, named: list[str], offered: list[str]) -> None:
    """Where values lie between the last two that were picked, a button takes those too."""
    ends = named[-2:]
    if len(ends) < 2 or not set(ends) <= set(offered):
        return
    stretch = THROUGH.join(sorted(ends, key=offered.index))
    count = len(expand_ranges([stretch], offered))
    if count > len(ends):
        changes = side_params(axis.parameter, column, [*named[:-2], stretch])
        label = f"Take the {count - len(ends):,} in between too"
        st.button(label, key=f"between-{axis.parameter}", on_click=address.follow, args=(None, changes))


def sets_remark(view: View) -> Markup | None:
    """Which sets are compared, if any, and the way back to all the documents."""
    sets = view.request.sets
    if sets is None:
        return None
    height, width = view.selection.grid.shape
    rows = f"{counted(height, 'row')}: {side_phrase(sets.these)}."
    columns = f"{counted(width, 'column')}: {side_phrase(sets.against)}."
    return note(f"{rows} {columns} ", link("Draw all against all.", view.link("", **set_params(None))))


def one_row_link(view: View, document: str) -> str:
    """The address of the heatmap that has this document as its only row."""
    sets = Sets(Side.of(view.whole_corpus, None, [document]), OTHERS)
    return view.link("", a=document, b=None, near=None, zoom=None, **set_params(sets))


def say_sets_do_not_apply(view: View, what: str) -> None:
    """On a page that does not follow the sets, say so. `what` begins the sentence, and is plural: "Clusters"."""
    if view.request.sets is not None:
        documents = counted(len(view.selection.corpus), view.selection.corpus.noun)
        notice(f"{what} do not follow the chosen rows and columns. They take all {documents}.")


def sets_around(view: View, document: str) -> Sets | None:
    """The view's sets, if this document is in either."""
    sets = view.request.sets
    corpus = view.selection.corpus
    if sets is None or corpus.position(document) not in view.selection.grid.documents:
        return None
    return sets
