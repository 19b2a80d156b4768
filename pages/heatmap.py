"""All the scores at a glance, and the chosen pair side by side."""

from typing import Any
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from simcore.render import legend, palette, picture
from simcore.render.html import join, link, note, tag
from simcore.render.wording import departures, filter_phrases
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.levels import MAX_HEATMAP
from simcore.ui import shell
from simcore.ui.answers import FRAMES_AT_ONCE
from simcore.ui.components import mount, show
from simcore.ui.link_format import ALL
from simcore.ui.toolbar import toolbar
from simcore.ui.view import View

# Up to this many documents, frames are quick enough to be fetched several at a time.
FEW_DOCUMENTS = 400


def pinned(view: View) -> View:
    """Pin what must hold still while the slider moves. It reaches the URL with the visitor's next move."""
    selection = view.selection
    pins: dict[str, Any] = {}
    if view.request.order.by_cluster and not view.params.text("order_n"):
        pins["order_n"] = selection.top_n or ALL
    if selection.is_too_large_to_draw and not view.request.near:
        pins["near"] = view.pair[0]
    if selection.top_n and selection.top_n not in view.but(n=ALL).stops:
        pins["stop"] = selection.top_n
    return view.but(**pins)


def lede(view: View) -> None:
    """The one sentence above the picture."""
    sentence = f"Each cell scores how alike two {view.selection.corpus.noun}s are; click one to read both, and see why."
    with st.container(width="stretch", key="lede"):
        st.html(str(tag("div.sc", tag("p.lede", sentence))))


def neighborhood_remark(view: View) -> Markup | None:
    """What the picture leaves out."""
    selection = view.selection
    corpus = selection.corpus
    if selection.centre is None:
        return None
    shown = f"{corpus.name(selection.centre)} and its {len(selection.drawn) - 1} nearest"
    sentence = f"The heatmap shows {shown}, of {len(corpus):,} {corpus.noun}s. "
    if selection.is_too_large_to_draw:
        limit = f"A heatmap holds {MAX_HEATMAP:,}; ranks and closest pairs are of all. Arrange can filter them."
        return note(sentence, limit)
    return note(sentence, link("Draw them all.", view.link("", near=None)))


def copies_remark(view: View) -> Markup | None:
    """The way to the duplicates, where there are exact copies or too many documents to see them."""
    selection = view.selection
    texts = selection.corpus.texts
    copies = selection.remember("copies", [], lambda: len(texts) - len(set(texts)))
    threshold = selection.comparison.scale.score_at(DUPLICATE_SHARE)
    find = link("Find near-duplicates.", view.link("structure", show="network", min=threshold))
    if copies:
        fewer = link("Keep one of each.", view.link("", distinct=1, a=None, b=None, near=None))
        return note(f"Exact copies of an earlier text: {copies:,}. ", fewer, " ", find)
    if selection.is_too_large_to_draw:
        return note(find)
    return None


def order_remark(view: View) -> Markup | None:
    """What holds still while the slider moves."""
    order = view.request.order
    if not order.by_cluster:
        return None
    comparison = view.selection.comparison
    ordered_at = comparison.checked_top_n(order.cluster_top_n)
    sentence = f"Ordered by the clusters on {comparison.measure.slider.phrase(ordered_at)}. "
    if ordered_at == view.selection.top_n:
        return note(sentence)
    return note(sentence, link("Order again at this N.", view.link("", order_n=None)))


def slider(part: str, name: str, **attributes: Any) -> Markup:
    """A label, a handle, and a place for the value."""
    handle = tag("input", type="range", aria_label=name, data_part=part, **attributes).removesuffix("</input>")
    return tag("div.slider", tag("span", name), Markup(handle), tag("span", data_part=f"{part}Value"))


def sliders(view: View) -> list[Markup]:
    """The measure's own slider, and the threshold."""
    measure = view.selection.comparison.measure
    threshold = slider("threshold", legend.threshold_name(measure.scale), **legend.threshold_slider(measure.scale))
    if measure.slider.why_fixed:
        fixed = slider("top", measure.slider.label, min=1, max=1, disabled="")
        return [fixed, note(measure.slider.why_fixed), threshold]
    return [slider("top", measure.slider.label, min=1, max=len(view.stops)), threshold]


def tools(noun: str) -> Markup:
    """The pickers and buttons under the picture."""
    return tag(
        "div.tools",
        tag("select.tool", data_part="a", aria_label=f"First {noun}"),
        "and",
        tag("select.tool", data_part="b", aria_label=f"Second {noun}"),
        tag("span.spacer"),
        tag("button.tool", "+", type="button", aria_label="Zoom in", data_zoom=2),
        tag("button.tool", "−", type="button", aria_label="Zoom out", data_zoom=0.5),
        tag("button.tool", "Fit", type="button", aria_label="Fit the whole heatmap", data_zoom=0),
        tag("button.tool", "Save image", type="button", data_part="save"),
    )


def empty_parts(view: View) -> Markup:
    """The component's markup, which the browser fills."""
    plot = tag("div.plot.waiting", data_part="plot")
    left = tag("div", *sliders(view), plot, tools(view.selection.corpus.noun))
    reader = tag(
        "div.reading",
        tag("p", data_part="error", role="alert"),
        tag("div", data_part="title", aria_live="polite"),
        tag("p.note", data_part="rank"),
        tag("div", data_part="texts"),
        tag("div", data_part="closest"),
        data_part="reader",
    )
    card = tag("div.card", data_part="card", data_testid="hover", role="tooltip", hidden="")
    return join([tag("div.explorer", left, reader), card])


def caption(view: View) -> str:
    """What a saved image says of itself, before its N and threshold."""
    options = view.request.options
    drawn = view.selection.drawn.corpus
    phrases = [f"{len(drawn):,} {drawn.noun}s", f"{options.preset} preset", options.measure]
    if options.mix:
        phrases.append(f"meaning’s share {options.mix:g}")
    return " · ".join([*phrases, *departures(options), *filter_phrases(view.request)])


def explorer_data(view: View) -> dict[str, Any]:
    """All that the component is given. Only `state` changes as the visitor drags and clicks."""
    selection = view.selection
    top_slider = selection.comparison.measure.slider
    values = [*view.stops[:-1], None]
    fixed_params = view.params.but(a=None, b=None, n=None, min=None, preset=view.request.options.preset)
    frames_at_once = 1
    if len(selection.drawn) <= FEW_DOCUMENTS:
        frames_at_once = FRAMES_AT_ONCE
    a, b = view.pair
    return {
        "html": str(empty_parts(view)),
        "query": urlencode(sorted(fixed_params.texts.items())),
        "axes": picture.axes(selection, view.group_column, view.params.text("label")),
        "palette": palette.for_canvas(),
        "stops": view.stops,
        "stopNames": [{"label": top_slider.value_label(n), "phrase": top_slider.phrase(n)} for n in values],
        "batch": frames_at_once,
        "liveRanks": not selection.is_too_large_to_draw,
        "caption": caption(view),
        "state": {"n": selection.top_n or view.stops[-1], "threshold": view.request.min_score, "a": a, "b": b},
    }


def main() -> None:
    """The page."""
    view = pinned(shell.current_view())
    view.check()
    data = explorer_data(view)
    _ = view.selection.drawn_survey  # Here, unlike in a route, long work has a progress bar.

    with toolbar(view, is_heatmap=True):
        lede(view)
    with st.container(key="remarks-heatmap"):
        remarks = [neighborhood_remark(view), copies_remark(view), order_remark(view)]
        if any(remarks):
            show("heatmap-remarks", *remarks)
    mount("heatmap", "heatmap", data)


main()
