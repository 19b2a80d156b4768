"""One HTML file, with nothing to fetch: the heatmap, the closest pairs with their reasons, and the method."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markupsafe import Markup

from simcore.checks import whole_number
from simcore.errors import SimcoreError
from simcore.phrases import counted
from simcore.render import captions, legend, pair, palette, picture, web
from simcore.render.figures.heatmap import lowest_unfaded_level
from simcore.render.html import note, tag
from simcore.render.methods import methods
from simcore.render.readings import reading_of
from simcore.render.wording import pair_limit_suffix
from simcore.results.alignments import scores_by_passages, slider_value
from simcore.results.explanation import Explanation
from simcore.results.notes import coverage_notes, warnings_for_scripts
from simcore.results.survey import BEST_PAIRS
from simcore.runtime.writing import write_whole
from simcore.selection import Selection

USUAL_PAIRS = 10
_LONGEST_TEXT = 20_000
_HEATMAP_SIDE = 320
_META = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')


@dataclass(frozen=True)
class Report:
    """A page that works offline."""

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file that ends in .html."""
        target = Path(path).expanduser()
        if target.suffix.lower() not in (".html", ".htm"):
            raise SimcoreError("A report is saved as HTML. Give a name that ends in .html.")
        write_whole(target, self.html.encode())


def report(
    selection: Selection,
    a: str | None = None,
    b: str | None = None,
    limit: int = USUAL_PAIRS,
    group_column: str | None = None,
    label_column: str | None = None,
    min_words: int | None = None,
) -> Report:
    """The report of a selection, with the chosen pair a and b, if any, and its `limit` closest pairs."""
    selection = _at_length(selection, min_words)
    limit = whole_number("limit", limit)
    selection.comparison.checked_threshold(selection.request.min_score)
    chosen = None
    if a is not None and b is not None:
        chosen = selection.explain(a, b, min_words)
    elif a is not None or b is not None:
        raise SimcoreError("A pair has two documents. Give both ids, or neither.")

    corpus = selection.corpus
    title = f"Which of these {counted(len(corpus), corpus.noun)} are alike, and why?"
    parts = [tag("h1", title), tag("p", captions.heatmap(selection), data_testid="selection")]
    parts += reading_of(selection).cautions_of_report()
    parts += _heatmap(selection, chosen, group_column, label_column)
    if chosen is not None:
        parts += [
            tag("h2", "The chosen pair"),
            _pair_section(selection, chosen, pair.rank_phrase(selection, chosen), "chosen"),
        ]
    parts += _closest_pairs(selection, limit, chosen, min_words)
    return _page(title, [*parts, *_methods(selection)])


def pair_report(selection: Selection, a: str, b: str, min_words: int | None = None) -> Report:
    """One pair, with its reasons and the method."""
    selection = _at_length(selection, min_words)
    why = selection.explain(a, b, min_words)
    title = f"{selection.corpus.name(why.a)} and {selection.corpus.name(why.b)}"
    own_report = reading_of(selection).own_report(why)
    if own_report:
        return _page(title, [own_report])
    section = _pair_section(selection, why, captions.scores(selection), "chosen", is_alone=True)
    return _page(title, [section, *_methods(selection)])


def _at_length(selection: Selection, min_words: int | None) -> Selection:
    """Where scores are of passages, `min_words` is the slider's value."""
    if not scores_by_passages(selection.comparison):
        return selection
    return selection.but(top_n=slider_value(selection.comparison, selection.request.top_n, min_words))


def _page(title: str, parts: list[Markup]) -> Report:
    head = tag("head", _META, tag("title", title), web.embedded_styles("report.css"))
    body = tag("body", tag("main.sc.report", *parts), web.embedded_scripts("report.js"))
    return Report("<!doctype html>\n" + str(tag("html", head, body, lang="en")))


def _methods(selection: Selection) -> list[Markup]:
    comparison = selection.comparison
    parts = [tag("h2", "Methods"), tag("p", methods(comparison, selection.top_n), data_testid="methods")]
    for text in [*selection.corpus.notes, *warnings_for_scripts(comparison), *coverage_notes(comparison)]:
        parts.append(note(text))
    return parts


def _heatmap(
    selection: Selection, chosen: Explanation | None, group_column: str | None, label_column: str | None
) -> list[Markup]:
    if group_column is None:
        group_column = picture.default_group(selection.corpus)
    axes = picture.axes(selection, group_column, label_column)
    frame = picture.frame(selection, _HEATMAP_SIDE)
    drawing: dict[str, Any] = {"axes": axes, "palette": palette.for_canvas(), "frame": frame, "selected": None}
    drawing["fadeBelow"] = lowest_unfaded_level(selection)

    about = captions.pooling(frame["rowStep"], frame["columnStep"]) or f"Each cell scores two {selection.corpus.noun}s."
    if chosen is not None:
        drawing["selected"] = picture.cell_of(axes, chosen.a, chosen.b)
    if drawing["selected"]:
        about += " The chosen pair’s is outlined."
    return [note(about), tag("div.plot", data_picture=json.dumps(drawing))]


def _closest_pairs(selection: Selection, limit: int, chosen: Explanation | None, min_words: int | None) -> list[Markup]:
    """The list of pairs, then a section on each, which the list links to. The chosen pair has its section already."""
    reading = reading_of(selection)
    closest = reading.pairs_to_report(limit, shared_words=5)
    anchor_of = {}
    sections = []
    for number, (a, b) in enumerate(zip(closest.a, closest.b, strict=True)):
        why = selection.explain(a, b, min_words)
        if chosen is not None and {a, b} == {chosen.a, chosen.b}:
            anchor_of[a, b] = "chosen"
            continue
        anchor_of[a, b] = f"pair-{number}"
        sections.append(_pair_section(selection, why, pair.rank_phrase(selection, why), anchor_of[a, b]))

    def link_within_the_file(page: str, /, **changes: str) -> str:
        return f"#{anchor_of[changes['a'], changes['b']]}"

    count = f"{len(closest):,} of {counted(selection.pair_count, 'pair')}"
    threshold = selection.request.min_score
    if threshold is not None:
        count += f" at {legend.threshold_phrase(selection.comparison.scale, threshold)}"
    count += "."
    if min(limit, reading.listed_count()) > BEST_PAIRS:
        count += f" A report holds up to {BEST_PAIRS:,} pairs."
    heading = tag("h2", f"The closest pairs{pair_limit_suffix(selection.request)}")
    return [heading, note(count), reading.pair_list(closest, link_within_the_file), *sections]


def _pair_section(
    selection: Selection, why: Explanation, remark: str, anchor: str, *, is_alone: bool = False
) -> Markup:
    opening = None
    if max(map(len, why.pair.corpus.texts)) > _LONGEST_TEXT:
        opening = _LONGEST_TEXT

    reading = reading_of(selection)
    on_paper = None
    if not is_alone:
        on_paper = reading.on_paper(why)
    return tag(
        "section.reading",
        pair.title(why),
        reading.summary(why),
        note(remark),
        reading.texts(why, opening),
        on_paper,
        reading.brief_reasons(why),
        id=anchor,
    )
