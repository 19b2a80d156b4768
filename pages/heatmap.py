"""All the scores at a glance, and the chosen pair side by side."""

from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from simcore.render import palette
from simcore.render.html import join, link, note, tag
from simcore.render.picture import THRESHOLD_SLIDER, slider_stops
from simcore.render.wording import departures, top_phrase
from simcore.scoring.survey import MAX_HEATMAP
from simcore.ui import shell
from simcore.ui.answers import FRAMES_AT_ONCE
from simcore.ui.components import mount, show
from simcore.ui.toolbar import toolbar
from simcore.ui.work import Work


def settled() -> Work:
    """Pin what must hold still while the slider moves. It reaches the URL with the visitor's next move."""
    work = shell.current()
    view, pins = work.view, dict[str, object]()
    if work.by_cluster and not view.text("order_n"):
        pins["order_n"] = work.top_n or "all"
    if work.is_large and not view.text("near"):
        pins["near"] = work.pair[0]
    if work.top_n and work.top_n not in slider_stops(work.analysis, view.number("stop", None)):
        pins["stop"] = work.top_n
    return Work(view.but(**pins)) if pins else work


def lede() -> None:
    noun = work.analysis.corpus.noun
    sentence = f"Each cell scores how alike two {noun}s are; click one to read both, and see why."
    with st.container(width="stretch", key="lede"):
        st.html(str(tag("div.sc", tag("p.lede", sentence))))


def remarks() -> list[Markup]:
    """What the picture leaves out, or holds still."""
    view, corpus, drawn = work.view, work.analysis.corpus, work.drawn.analysis.corpus
    found = []
    if work.drawn is not work:
        whole = (
            f"A heatmap holds {MAX_HEATMAP:,}; ranks and closest pairs are of all. Arrange can filter them."
            if work.is_large
            else link("Draw them all.", view.link("", near=None))
        )
        part = f"{drawn.name(drawn.ids[0])} and its {len(drawn) - 1} nearest, of {len(corpus):,} {corpus.noun}s. "
        found.append(note("The heatmap shows ", part, whole))
    copies = work.remember(("copies",), lambda: len(corpus) - len(set(corpus.texts)))
    if copies or work.is_large:
        fewer = link("Keep one of each.", view.link("", distinct=1, a=None, b=None, near=None))
        repeats = [f"Exact copies of an earlier text: {copies:,}. ", fewer, " "] if copies else []
        found.append(note(*repeats, link("Find near-duplicates.", view.link("structure", show="network", min=0.9))))
    if work.by_cluster:
        at = work.cut(view.top_n_in("order_n"))
        again = link("Order again at this N.", view.link("", order_n=None)) if at != work.top_n else None
        found.append(note(f"Ordered by the clusters on {top_phrase(at)}. ", again))
    return found


def slider(part: str, name: str, **settings: object) -> Markup:
    handle = Markup(tag("input", type="range", aria_label=name, data_part=part, **settings).removesuffix("</input>"))
    return tag("div.slider", tag("span", name), handle, tag("span", data_part=f"{part}Value"))


def frame() -> Markup:
    """The component's empty parts."""
    noun, is_fixed = work.analysis.corpus.noun, work.analysis.options.model and work.analysis.options.mix == 1
    zooms = [("+", "Zoom in", 2), ("−", "Zoom out", 0.5), ("Fit", "Fit the whole heatmap", 0)]
    tools = [
        tag("select.tool", data_part="a", aria_label=f"First {noun}"),
        "and",
        tag("select.tool", data_part="b", aria_label=f"Second {noun}"),
        tag("span.spacer"),
        *(tag("button.tool", sign, type="button", aria_label=name, data_zoom=by) for sign, name, by in zooms),
        tag("button.tool", "Save image", type="button", data_part="save"),
    ]
    picture = [
        slider("top", "Top N words", min=1, max=len(work.stops), disabled="" if is_fixed else None),
        note("The sentence model reads whole texts, so the top N does not apply.") if is_fixed else None,
        slider("threshold", "Minimum score", **THRESHOLD_SLIDER),
        tag("div.plot.waiting", data_part="plot"),
        tag("div.tools", *tools),
    ]
    reader = [tag("p", data_part="error", role="alert"), tag("div", data_part="title", aria_live="polite")]
    reader += [tag("p.note", data_part="rank"), tag("div", data_part="texts"), tag("div", data_part="closest")]
    explorer = tag("div.explorer", tag("div", *picture), tag("div.reading", *reader, data_part="reader"))
    return join([explorer, tag("div.card", data_part="card", data_testid="hover", role="tooltip", hidden="")])


work = settled()
view, options = work.view, work.analysis.options
work.check()
a, b = work.pair
picture = work.picture()
work.drawn.survey(work.top_n)  # Here, long work has a progress bar.

toolbar(work, lede, labelled=False, arrange=True)
with st.container(key="remarks-heatmap"):
    if found := remarks():
        show("heatmap-remarks", *found)

corpus = picture.analysis.corpus
groups, labels = (corpus.column(name) if name else None for name in (work.group, view.text("label")))
size = len(corpus)
named = [f"{size:,} {corpus.noun}s", f"{options.preset} preset", options.measure]
named += [f"meaning’s share {options.mix:g}"] * bool(options.mix)
mount(
    "heatmap",
    "heatmap",
    {
        "html": str(frame()),
        "query": urlencode(sorted(view.but(a=None, b=None, n=None, min=None, preset=options.preset).params.items())),
        "axes": picture.axes(groups, labels),
        "palette": palette.for_canvas(),
        "stops": work.stops,
        "batch": FRAMES_AT_ONCE if size <= 400 else 1,
        "liveRanks": not work.is_large,
        "caption": " · ".join([*named, *departures(options), *view.filters]),
        "state": {"n": work.top_n or work.stops[-1], "threshold": view.minimum, "a": a, "b": b},
    },
)
