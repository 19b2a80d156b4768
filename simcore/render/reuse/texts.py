"""Two whole texts with their aligned passages marked, and the controls that step through those."""

import pandas as pd
from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.found import span_of_link
from simcore.render.html import Linker, join, note, tag
from simcore.render.reuse.looks import SIDES, Looks, key
from simcore.render.reuse.passages import name_of, numbered
from simcore.render.side_by_side import article, step_buttons
from simcore.render.text import Marking, Opening, Span
from simcore.results.edits import spans_of
from simcore.results.explanation import Explanation


def aligned_texts(why: Explanation, linker: Linker | None, wanted_place: str = "") -> Markup:
    """They open at the strongest passage or, if a link names a place in either, at the strongest there."""
    alignments = numbered(why.alignments)
    both_looks = Looks(why, alignments).under(alignments)
    first_shown = _passages_at(why, alignments, wanted_place)[:1]

    articles = []
    for position, side in enumerate(SIDES):
        opening = None
        for span in named_spans(first_shown, side):
            opening = Opening(span.start, span.name)
        marking = Marking({}, named_spans(alignments, side), opening, looks=both_looks[position])
        articles.append(article(why, position, marking, linker))

    about_the_rest = None
    if len(alignments) < len(why.alignments):
        extent = f"The strongest {len(alignments):,} of {len(why.alignments):,} passages are marked."
        about_the_rest = note(f"{extent} The shares count them all.")
    texts = tag("div.pair.aligned", *articles)
    return join([*map(note, why.notes), _stepper(len(alignments)), texts, key(why), about_the_rest])


def named_spans(alignments: pd.DataFrame, side: str) -> list[Span]:
    """Where numbered alignments lie in text "a" or "b"."""
    places = spans_of(alignments, side)
    return [Span(start, end, name_of(number)) for number, (start, end) in zip(alignments.index, places, strict=True)]


def _passages_at(why: Explanation, alignments: pd.DataFrame, wanted_place: str) -> pd.DataFrame:
    """Those that overlap the place; or all, if none does."""
    for document, side in zip(why.pair.corpus.ids, SIDES, strict=True):
        wanted = span_of_link(wanted_place, document)
        if wanted is None:
            continue
        overlaps = (alignments[f"{side}_start"] < wanted.end) & (alignments[f"{side}_end"] > wanted.start)
        if overlaps.any():
            return alignments[overlaps]
    return alignments


def _stepper(count: int) -> Markup | None:
    if count == 0:
        return None
    status = tag("span.note.match-count", counted(count, "passage"), role="status", data_noun="Passage")
    box = Markup('<input type="checkbox" data-together checked>')
    together = tag("label.note", box, " Scroll together")
    return tag("p.tools.stepper", step_buttons("passage"), status, tag("span.spacer"), together)
