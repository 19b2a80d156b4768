"""Passages that most documents have, and that are still counted. Each may be a template, or a source of them all."""

from dataclasses import replace

import numpy as np
import pandas as pd
from markupsafe import Markup

from simcore.phrases import counted, shorten
from simcore.render.html import join, tag
from simcore.render.templates import opening_words
from simcore.results.pairs import Pairs, pair_table
from simcore.results.witnesses import suggested_templates
from simcore.selection import Selection

# So many documents with one passage make pairs enough to fill a report. Fewer may be all that it has to show.
CROWD = 5
_LONGEST_QUOTED = 70
_LONGEST_TOOLTIP = 1_000


def widespread(selection: Selection) -> pd.DataFrame:
    """The rows of `suggested_templates` that are long enough to count. `among` names the documents searched."""
    found = selection.remember("suggested templates", [], lambda: _in_all(selection))
    if selection.request.sets is not None and not (found.words >= selection.top_n).any():
        found = selection.remember("templates of the rows", ["pair_limit"], lambda: _in_rows(selection))
    return found[found.words >= selection.top_n]


def _in_all(selection: Selection) -> pd.DataFrame:
    corpus = selection.corpus
    return suggested_templates(selection.comparison).assign(among=counted(len(corpus), corpus.noun))


def _in_rows(selection: Selection) -> pd.DataFrame:
    """This week's prompt is in most of this week's essays, but in few of the term's."""
    assert selection.request.sets is not None
    is_row, _ = selection.request.sets.members(selection.corpus)
    rows = selection.comparison.take(np.flatnonzero(is_row))
    found = suggested_templates(rows).assign(among=f"the {counted(len(rows), selection.corpus.noun)} in the rows")
    return found[found.documents >= CROWD]


def about_widespread(selection: Selection) -> Markup:
    """Who has the first of them, and that it is counted."""
    text, documents, words, among = widespread(selection)[["text", "documents", "words", "among"]].iloc[0]
    holders = f"{documents:,} of {among}"
    passage = tag("bdi", opening_words(text, _LONGEST_QUOTED), title=shorten(text, _LONGEST_TOOLTIP))
    doubt = " It is counted, as it may be a prompt or a source that they all used."
    others = len(widespread(selection)) - 1
    if others:
        doubt += f" Most also share {counted(others, 'other passage')}."
    return join([f"{holders} share {counted(words, 'word')}: ", passage, doubt])


def without_widespread(selection: Selection) -> Selection | None:
    """The selection as it would be with all of them as templates, or None if there are none."""
    texts = widespread(selection).text.tolist()
    if not texts:
        return None
    options = selection.request.options
    return selection.but(options=replace(options, template=(*options.template, *texts)), top_n=selection.top_n)


def closest_beyond_widespread(selection: Selection, most: int, shared_words: int) -> pd.DataFrame:
    """The pairs that share most besides them, as `Selection.closest` gives pairs. The scores still count everything."""
    without = without_widespread(selection) or selection
    best = without.best_pairs.take(slice(min(most, without.survey.spread.beating(0))))
    ids = selection.corpus.ids
    scores = [selection.explain(ids[a], ids[b]).score for a, b in zip(best.first, best.second, strict=True)]
    pairs = Pairs(best.first, best.second, np.array(scores, dtype=float))
    table = pair_table(selection.comparison, pairs, selection.top_n, shared_words)
    passing = table[table.score >= (selection.request.min_score or 0)]
    return passing.sort_values("score", ascending=False, kind="stable", ignore_index=True)
