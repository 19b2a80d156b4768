"""All the scores at a glance, and the chosen pair side by side."""

from typing import Any
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from simcore.options import ALL_WORDS
from simcore.render import captions, legend, palette, picture
from simcore.render.figures.figure import LONGEST_TITLE, MEDIA_TYPES
from simcore.render.html import join, link, note, tag
from simcore.request import SONNETS
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.filters import count_copies
from simcore.results.levels import MAX_CELLS, MAX_HEATMAP
from simcore.ui import shell
from simcore.ui.answers import FRAMES_AT_ONCE
from simcore.ui.components import mount, show
from simcore.ui.controls import slider, stop_list, stop_parameter
from simcore.ui.params import Params
from simcore.ui.reuse.strongest import strongest_passages
from simcore.ui.sets import sets_around
from simcore.ui.toolbar import toolbar
from simcore.ui.view import View

# Up to this many documents, frames are quick enough to be fetched several at a time.
FEW_DOCUMENTS = 400
MANY_DOCUMENTS = 1_000
# Up to this many, every document has a cell of its own on any screen, so the first frame can come with the page.
FIRST_FRAME_SIDE = 256


def pinned(view: View) -> View:
    """Pin what must hold still as the slider moves or an option changes. It reaches the URL with the next move."""
    selection = view.selection
    a, b = selection.row_first(*view.pair)
    pins: dict[str, Any] = {"a": a, "b": b}
    if view.request.order.by_cluster and not view.params.text("order_n"):
        pins["order_n"] = selection.top_n or ALL_WORDS
    if selection.is_too_large_to_draw and not view.request.near:
        pins["near"] = selection.centre
        if sets_around(view, a) == view.request.sets:
            pins["near"] = a
    return view.but(**pins).with_own_stop()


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
    sentence = f"The heatmap shows {captions.neighborhood(selection)}, of {len(corpus):,} {corpus.noun}s. "
    if selection.is_too_large_to_draw:
        room = f"{MAX_HEATMAP:,}"
        if view.request.sets is not None:
            room = f"{MAX_CELLS:,} cells"
        limit = f"A heatmap holds {room}; the count, ranks and list are of all. Arrange can filter them."
        return note(sentence, limit)
    return note(sentence, link("Draw them all.", view.link("", near=None)))


def copies_remark(view: View) -> Markup | None:
    """The way to the duplicates, where there are exact copies or too many documents to see them."""
    selection = view.selection
    copies = 0
    if view.request.sets is None:  # Keeping one of each would hide just the new text that copies an old one.
        copies = selection.remember("copies", [], lambda: count_copies(selection.corpus))
    threshold = selection.comparison.scale.score_at(DUPLICATE_SHARE)
    find = link("Find near-duplicates.", view.link("structure", show="network", min=threshold))
    if copies:
        fewer = link("Keep one of each.", view.link("", distinct=1))
        return note(f"Exact copies of an earlier text: {copies:,}. ", fewer, " ", find)
    if selection.is_too_large_for_all_pairs:
        return note(find)
    return None


def map_remark(view: View) -> Markup | None:
    """The way to the map, where there are too many documents for cells to show a pattern."""
    corpus = view.selection.corpus
    if len(corpus) < MANY_DOCUMENTS or view.request.sets is not None:
        return None
    to_map = link("See them as a map.", view.link("structure", show="map"))
    to_clusters = link("Read their clusters.", view.link("structure", show="clusters"))
    return tag("p", f"So many {corpus.noun}s make a grainy heatmap. ", to_map, " ", to_clusters, data_testid="to-map")


def order_remark(view: View) -> Markup | None:
    """What holds still while the slider moves."""
    order = view.request.order
    if not order.by_cluster:
        return None
    ordered_at = view.selection.comparison.checked_top_n(order.cluster_top_n)
    sentence = f"{captions.ordering(view.selection)} "
    if ordered_at == view.selection.top_n:
        return note(sentence)
    return note(sentence, link("Order again at this N.", view.link("", order_n=None)))


def examples_line() -> Markup:
    """One example of each kind of likeness."""
    sonnets = Params.of({"corpus": SONNETS})
    examples = [
        link("46 and 47 in words", sonnets.link("", a=46, b=47)),
        link("27 and 43 in meaning", sonnets.link("", a=27, b=43, preset="meaning")),
        link("36 and 96 in a passage", sonnets.link("", a=36, b=96, preset="reuse")),
        link("the Federalist papers in style", Params({}).link("", corpus="federalist")),
    ]
    return note("Four ways to be alike: ", join(examples, " · "))


def sliders(view: View) -> list[Markup]:
    """The measure's own slider, and the threshold."""
    measure = view.selection.comparison.measure
    threshold = slider("threshold", legend.threshold_name(measure.scale), **legend.threshold_slider(measure.scale))
    if measure.slider.why_fixed:
        return [tag("div", slider("top", measure.slider.label), hidden=""), note(measure.slider.why_fixed), threshold]
    return [slider("top", measure.slider.label), threshold]


def tools() -> Markup:
    """The pickers and buttons under the picture."""
    return tag(
        "div.tools",
        tag("div", data_part="a"),
        "and",
        tag("div", data_part="b"),
        tag("span.spacer"),
        tag("button.tool", "+", type="button", aria_label="Zoom in", data_zoom=2),
        tag("button.tool", "−", type="button", aria_label="Zoom out", data_zoom=0.5),
        tag("button.tool", "Fit", type="button", aria_label="Fit the whole heatmap", data_zoom=0),
        tag("button.tool", "Save image", type="button", popovertarget="saving"),
        saving_panel(),
    )


def saving_panel() -> Markup:
    """What Save image opens: a field for the title, and a button for each format."""
    title = tag("input", type="text", maxlength=LONGEST_TITLE, data_part="imageTitle", autofocus="", dir="auto")
    buttons = [tag("button.tool", f"Save as {name.upper()}", type="button", data_format=name) for name in MEDIA_TYPES]
    return tag(
        "div.saving",
        tag("label", "Title, if you want your own", Markup(title.removesuffix("</input>"))),
        note("The image has the part of the heatmap that is in sight, and a caption that names the selection."),
        tag("div.tools", *buttons),
        id="saving",
        popover="",
        data_part="saving",
    )


def empty_parts(view: View) -> Markup:
    """The component's markup, which the browser fills."""
    plot = tag("div.plot.waiting", data_part="plot")
    left = tag("div", *sliders(view), plot, tools())
    reader = tag(
        "div.reading",
        tag("p", data_part="error", role="alert"),
        tag("div", data_part="title", aria_live="polite"),
        tag("p.note", data_part="rank"),
        tag("div", data_part="texts"),
        tag("div", data_part="closest"),
        tag("button.tool", "Show more pairs", type="button", data_part="more", hidden=""),
        data_part="reader",
    )
    card = tag("div.card", data_part="card", data_testid="hover", role="tooltip", hidden="")
    return join([tag("div.explorer", left, reader), card])


def explorer_state(view: View) -> dict[str, Any]:
    """What the visitor changes by dragging and clicking."""
    a, b = view.pair
    viewport = None
    if view.zoom:
        viewport = view.zoom._asdict()
    top_n = stop_parameter(view.selection.top_n)
    return {"a": a, "b": b, "n": top_n, "threshold": view.request.min_score, "viewport": viewport}


def axes(view: View) -> dict[str, Any]:
    """The documents along the axes. They are kept, since every click runs the page, and there may be a great many."""
    selection = view.selection
    columns = (view.group_column, view.params.text("label"))
    name = ("axes", selection.centre, view.request.sets, *columns)
    return selection.remember(name, ["order"], lambda: picture.axes(selection, *columns))


def explorer_data(view: View) -> dict[str, Any]:
    """All that the component is given. render/picture.py describes the axes and the frames."""
    selection = view.selection
    fixed_params = view.params.but(a=None, b=None, n=None, min=None, zoom=None, preset=view.request.options.preset)
    fixed_params = fixed_params.but(revision=view.request.origin.revision)  # After an edit, it is a new picture.
    frames_at_once = 1
    if len(selection.drawn) <= FEW_DOCUMENTS:
        frames_at_once = FRAMES_AT_ONCE
    data = {
        "html": str(empty_parts(view)),
        "noun": selection.corpus.noun,
        "query": urlencode(sorted(fixed_params.texts.items())),
        "axes": axes(view),
        "palette": palette.for_canvas(),
        "stops": stop_list(view),
        "batch": frames_at_once,
        "liveRanks": not selection.is_too_large_to_draw,
        "isWindow": selection.centre is not None,
        "state": explorer_state(view),
    }
    is_new_picture = st.session_state.get("heatmap query") != data["query"]
    st.session_state["heatmap query"] = data["query"]
    if is_new_picture and max(selection.drawn_grid.shape) <= FIRST_FRAME_SIDE:
        data["firstFrame"] = picture.frame(selection, FIRST_FRAME_SIDE)
    return data


def main() -> None:
    """The page."""
    view = pinned(shell.current_view())
    view.check()
    data = explorer_data(view)
    _ = view.selection.drawn_survey  # Here, unlike in a route, long work has a progress bar.

    with toolbar(view, is_heatmap=True):
        lede(view)
    with st.container(key="remarks-heatmap"):
        remarks = [map_remark(view), neighborhood_remark(view), copies_remark(view), order_remark(view)]
        if any(remarks):
            show("heatmap-remarks", *remarks)
    mount("heatmap", "heatmap", data)
    strongest_passages(view, "")
    if view.params.text("corpus") in ("", SONNETS):
        show("examples", examples_line())


main()
