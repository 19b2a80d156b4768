"""One HTML file, with nothing to fetch: the heatmap, the closest pairs with their reasons, and the method."""

import json

import numpy as np
from markupsafe import Markup

from simcore.analysis import NEIGHBORHOOD, Analysis
from simcore.options import whole_number
from simcore.phrases import counted
from simcore.render import pair, palette, web
from simcore.render.html import join, note, tag
from simcore.render.picture import Picture, default_group
from simcore.render.wording import methods, top_phrase
from simcore.scoring.filters import pair_filter
from simcore.scoring.survey import BEST_PAIRS, Survey, survey

_LONGEST_TEXT = 20_000


def report(
    analysis: Analysis, top_n: int | None = None, limit: int = 10, across: str | None = None, within: str | None = None
) -> str:
    corpus = analysis.corpus
    found = survey(analysis.scorer(top_n), pair_filter(corpus, across, within))
    best = analysis.pair_table(found.best.take(slice(whole_number("limit", limit))), top_n, shared_words=5)
    title = f"Which of these {counted(len(corpus), corpus.noun)} are alike, and why?"

    drawn, colours, caption = analysis, found, f"Each cell scores two {corpus.noun}s on {top_phrase(top_n)}."
    if found.levels is None:
        centre = best.a[0] if len(best) else corpus.ids[0]
        drawn = analysis.near(centre)
        colours = survey(drawn.scorer(top_n))
        caption += f" They are too many to draw, so this shows the {NEIGHBORHOOD} nearest to {corpus.name(centre)}."
    picture, group = Picture(drawn, np.arange(len(drawn.corpus))), default_group(corpus)
    axes = picture.axes(drawn.corpus.column(group) if group else None, None)
    drawing = {"axes": axes, "palette": palette.for_canvas(), "frame": picture.frame(colours, 320)}

    numbers = {(a, b): number for number, (a, b) in enumerate(zip(best.a, best.b, strict=True))}
    which = f" across {across}" if across else f" within {within}" if within else ""
    body = tag(
        "main.sc.report",
        tag("h1", title),
        note(caption),
        tag("div.plot", data_picture=json.dumps(drawing)),
        tag("h2", f"The closest pairs{which}"),
        note(f"A report holds up to {BEST_PAIRS:,} pairs.") if limit > BEST_PAIRS else None,
        pair.pair_list(best, corpus, lambda page, /, **ids: f"#pair-{numbers[ids['a'], ids['b']]}"),
        *(_pair_section(analysis, a, b, top_n, number, found) for (a, b), number in numbers.items()),
        tag("h2", "Methods"),
        tag("p", methods(analysis, top_n), data_testid="methods"),
        *map(note, corpus.notes + analysis.notes),
    )
    head = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", title),
        web.embedded_styles("report.css"),
    ]
    script = web.embedded_scripts("report.js")
    return "<!doctype html>\n" + str(tag("html", tag("head", *head), tag("body", body, script), lang="en"))


def _pair_section(analysis: Analysis, a: str, b: str, top_n: int | None, number: int, found: Survey) -> Markup:
    why = analysis.explain(a, b, top_n)
    is_long = max(map(len, why.pair.corpus.texts)) > _LONGEST_TEXT
    reasons = [pair.passage_list(why), pair.match_list(why) if analysis.meaning else None, pair.apart_words(why)]
    return tag(
        "section.reading",
        pair.title(why),
        note(pair.rank_phrase(found.spread, why.score)),
        pair.side_by_side(why, opening=_LONGEST_TEXT if is_long else None),
        tag("div.columns", pair.share_bars(why, 8), tag("div", join(reasons))),
        id=f"pair-{number}",
    )
