"""Where a pair's passages lie: the first text runs across, the second down, and each passage is a stroke."""

from typing import NamedTuple

from markupsafe import Markup

from simcore.phrases import counted, shorten
from simcore.render.html import tag
from simcore.render.reuse.passages import name_of, numbered
from simcore.results.explanation import Explanation

HOW_TO_READ = (
    "Each stroke is a passage, at its place in both texts. Strokes that line up down to the right keep their order."
)
# In the units of the picture, which are about pixels.
_SIDE = 280
_MARGIN = 24
_MOST_NUMBERED = 15
_LONGEST_NAME = 26
_LONGEST_TOOLTIP = 80


class Stroke(NamedTuple):
    """A passage's ends, as shares of the way through the first text (x) and the second (y)."""

    number: int
    x1: float
    x2: float
    y1: float
    y2: float
    words: str


def strokes(why: Explanation) -> list[Stroke]:
    """Weakest first, so that the strongest are drawn on top."""
    width, height = map(len, why.pair.corpus.texts)
    columns = ["a_start", "a_end", "b_start", "b_end", "a_text"]
    found = []
    for number, a_start, a_end, b_start, b_end, words in numbered(why.alignments)[columns][::-1].itertuples():
        found.append(Stroke(number, a_start / width, a_end / width, b_start / height, b_end / height, words))
    return found


def dot_plot(why: Explanation) -> Markup:
    """The picture for a page. A click on a stroke finds its passage in both texts."""
    passages = strokes(why)
    a, b = axis_names(why)
    middle = _SIDE // 2
    parts = [
        tag("rect.frame", width=_SIDE, height=_SIDE),
        tag("path.grid", d=f"M{middle} 0V{_SIDE}M0 {middle}H{_SIDE}"),
        _axis_labels(a, "translate(0 -8)"),
        _axis_labels(b, "translate(-19 0) rotate(90)"),
    ]
    parts += [_drawn(stroke, has_number=len(passages) <= _MOST_NUMBERED) for stroke in passages]
    box = f"-{_MARGIN} -{_MARGIN} {_SIDE + 2 * _MARGIN} {_SIDE + _MARGIN + 8}"
    label = f"Dot plot of where {counted(len(passages), 'passage')} lie in {a} and {b}"
    return tag("svg.dot-plot", *parts, viewBox=box, role="img", aria_label=label, data_testid="dot-plot")


def axis_names(why: Explanation) -> list[str]:
    """The two names, short enough for an axis."""
    return [why.pair.corpus.short_name(document, _LONGEST_NAME) for document in why.pair.corpus.ids]


def _axis_labels(name: str, transform: str) -> Markup:
    start = tag("text", "start")
    title = tag("text.name", name, x=_SIDE // 2, text_anchor="middle")
    end = tag("text", "end", x=_SIDE, text_anchor="end")
    return tag("g", start, title, end, transform=transform)


def _drawn(stroke: Stroke, has_number: bool) -> Markup:
    x1, x2, y1, y2 = (round(_SIDE * share, 1) for share in (stroke.x1, stroke.x2, stroke.y1, stroke.y2))
    line = f"M{x1} {y1}L{x2} {y2}"
    tooltip = tag("title", f"Passage {stroke.number:,}: {shorten(stroke.words, _LONGEST_TOOLTIP)}")
    number = None
    if has_number:
        number = tag("text", stroke.number, x=(x1 + x2) / 2 + 6, y=max((y1 + y2) / 2 - 5, 11))
    wider_to_click = tag("path.hit", d=line)
    return tag("g", tooltip, wider_to_click, tag("path.stroke", d=line), number, data_jump=name_of(stroke.number))
