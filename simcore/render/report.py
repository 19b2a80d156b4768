"""One HTML file, with nothing to fetch: the heatmap, the closest pairs with their reasons, and the method."""

import json

import pandas as pd
from markupsafe import Markup

from simcore.checks import whole_number
from simcore.phrases import counted
from simcore.render import pair, palette, picture, web
from simcore.render.html import join, note, tag
from simcore.render.methods import methods
from simcore.render.side_by_side import side_by_side
from simcore.render.wording import pair_limit_suffix
from simcore.results.notes import coverage_notes, warnings_for_scripts
from simcore.results.survey import BEST_PAIRS
from simcore.selection import Selection

_LONGEST_TEXT = 20_000
_HEATMAP_SIDE = 320
_META = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')


def report(selection: Selection, limit: int = 10) -> str:
    """The report of a selection, with its `limit` closest pairs."""
    comparison = selection.comparison
    corpus = comparison.corpus
    closest = selection.closest(whole_number("limit", limit), shared_words=5)
    title = f"Which of these {counted(len(corpus), corpus.noun)} are alike, and why?"

    parts = [tag("h1", title), *_heatmap(selection)]
    parts.append(tag("h2", f"The closest pairs{pair_limit_suffix(selection.request)}"))
    if limit > BEST_PAIRS:
        parts.append(note(f"A report holds up to {BEST_PAIRS:,} pairs."))
    parts += _pairs(selection, closest)
    parts.append(tag("h2", "Methods"))
    parts.append(tag("p", methods(comparison, selection.top_n), data_testid="methods"))
    for text in [*corpus.notes, *warnings_for_scripts(comparison), *coverage_notes(comparison)]:
        parts.append(note(text))

    head = tag("head", _META, tag("title", title), web.embedded_styles("report.css"))
    body = tag("body", tag("main.sc.report", *parts), web.embedded_scripts("report.js"))
    return "<!doctype html>\n" + str(tag("html", head, body, lang="en"))


def _heatmap(selection: Selection) -> list[Markup]:
    corpus = selection.corpus
    basis = selection.comparison.measure.slider.phrase(selection.top_n)
    caption = f"Each cell scores two {corpus.noun}s on {basis}."
    if selection.centre is not None:
        caption += f" This shows {corpus.name(selection.centre)} and its {len(selection.drawn) - 1} nearest."
    drawing = {
        "axes": picture.axes(selection, picture.default_group(corpus)),
        "palette": palette.for_canvas(),
        "frame": picture.frame(selection, _HEATMAP_SIDE),
    }
    return [note(caption), tag("div.plot", data_picture=json.dumps(drawing))]


def _pairs(selection: Selection, closest: pd.DataFrame) -> list[Markup]:
    """The list of pairs, then a section on each, which the list links to."""
    ids = list(zip(closest.a, closest.b, strict=True))
    anchor_of = {pair_ids: f"pair-{number}" for number, pair_ids in enumerate(ids)}

    def link_within_the_file(page: str, /, **changes: str) -> str:
        return f"#{anchor_of[changes['a'], changes['b']]}"

    sections = [_pair_section(selection, a, b, anchor_of[a, b]) for a, b in ids]
    return [pair.pair_list(closest, selection.corpus, link_within_the_file), *sections]


def _pair_section(selection: Selection, a: str, b: str, anchor: str) -> Markup:
    why = selection.explain(a, b)
    opening = None
    if max(map(len, why.pair.corpus.texts)) > _LONGEST_TEXT:
        opening = _LONGEST_TEXT

    reasons = [pair.passage_list(why)]
    if why.pair.features.meaning:
        reasons.append(pair.match_list(why))
    reasons.append(pair.apart_words(why))
    return tag(
        "section.reading",
        pair.title(why),
        note(pair.rank_phrase(selection, why)),
        side_by_side(why, opening=opening),
        tag("div.columns", pair.share_bars(why, 8), tag("div", join(reasons))),
        id=anchor,
    )
