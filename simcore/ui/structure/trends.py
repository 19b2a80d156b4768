"""A word's, a cluster's or a group's share, along a date, a number or the corpus's own order."""

from typing import Any

import streamlit as st

from simcore.binning.dates import AmbiguousDates
from simcore.calls import Call
from simcore.errors import SimcoreError
from simcore.render.html import note
from simcore.render.publishing import Publication
from simcore.render.trends import trend_chart
from simcore.results.grouping import CLUSTERS, trend_columns
from simcore.ui import controls
from simcore.ui.cache import remember
from simcore.ui.components import notice, show
from simcore.ui.downloads import csv_button, folded_script
from simcore.ui.figures import chart
from simcore.ui.structure.choosing import ask_about_dates, cluster_keywords, grouping_choices
from simcore.ui.view import View

_OWN_ORDER = ":order"
_HEIGHT = 420


def draw(view: View) -> None:
    """This part of the page."""
    selection = view.selection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        keywords = _choose_along(view) | _choose_series(view)

    call = Call("trend", own_keywords=keywords)
    try:
        table = selection.answer(call)
    except AmbiguousDates as doubt:
        ask_about_dates(view, doubt, "along" if keywords.get("along") == doubt.column else "share_of")
        return
    except SimcoreError as error:
        notice(str(error), is_error=True)
        return

    drawn = trend_chart(table, selection.corpus, is_of_words="terms" in keywords)
    show("trend", note(drawn.caption))
    chart("trend", drawn, drawn.title, (selection, Publication("trend_chart", own_keywords=keywords)), _HEIGHT)
    csv_button("Download the shares", "trend", selection, lambda: table)
    folded_script(selection, call)


def _choose_along(view: View) -> dict[str, Any]:
    """It opens on the first column of dates, if there is one."""
    offered = remember((view.request.origin, "trend columns"), lambda: trend_columns(view.whole_corpus))
    along = view.params.text("along") or offered.first_of_dates or _OWN_ORDER
    choices = {_OWN_ORDER: "The order of the corpus", **offered.choices}
    choices.setdefault(along, along)
    controls.pick("Along", "along", along, choices, width=280)
    if along == _OWN_ORDER:
        return {}
    return {"along": along}


def _choose_series(view: View) -> dict[str, Any]:
    typed = view.params.text("terms")
    controls.field("Words or phrases", "terms", typed, placeholder="love, my mistress", width=300)
    if typed.strip(", "):
        return {"terms": typed}

    share_of = view.params.text("share_of") or CLUSTERS
    choices = grouping_choices(view)
    choices.setdefault(share_of, share_of)
    controls.pick("Or the share of", "share_of", share_of, choices, width=240)
    return {"share_of": share_of, **cluster_keywords(view, share_of)}
