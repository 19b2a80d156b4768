"""Which documents are nearest to a text from outside, and where each matches it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from simcore.checks import whole_number
from simcore.engine.scale import REPORTED_DECIMALS
from simcore.errors import SimcoreError
from simcore.features.documents import Documents
from simcore.features.vocabulary import NOT_COUNTED
from simcore.measures.cosine import Cosine
from simcore.measures.delta import Delta
from simcore.results.comparison import Comparison, score_block
from simcore.results.line_fit import Line
from simcore.results.lines import Quotation, line_numbers, quotation
from simcore.results.neighbors import closest_first, has_likeness
from simcore.results.skim import Skim

# A search of more words than this is a text to compare, and no line to find.
LONGEST_LINE = 80
# How far a line's fit pulls a document's score up towards itself.
_PULL = 0.8
_MOST_QUOTED_WORDS = 40
_LONGEST_QUOTED_WHOLE = 280
# Shares of the scale that are closer than this may be ranked as equal.
_TIE = 1e-5


class Found(NamedTuple):
    """The documents' positions, nearest first, and their scores.

    `line` is None if no word of the search counts. `is_by_line` says whether its fit has a part in the scores.
    """

    positions: np.ndarray
    scores: np.ndarray
    line: Line | None
    is_by_line: bool


def search(comparison: Comparison, text: str, k: int) -> pd.DataFrame:
    """document, score, line, text: the k nearest to a text, each with the line that matches best.

    `attrs["missing"]` lists the words of the text that the corpus lacks.
    """
    found = find(comparison, text, k)
    line_of_each = []
    text_of_each = []
    for position in found.positions.tolist():
        whole_text = comparison.corpus.texts[position]
        # Cutting a text into words is slow, and a text of one short line needs no looking into.
        quoted = Quotation(1, 0, len(whole_text), is_cut_before=False, is_cut_after=False)
        if len(whole_text) > _LONGEST_QUOTED_WHOLE or "\n" in whole_text:
            quoted, _ = matching_line(comparison, position, found.line)
        line_of_each.append(quoted.line)
        text_of_each.append(quoted.words_in(whole_text))

    columns = {
        "document": comparison.corpus.ids_at(found.positions),
        "score": found.scores,
        "line": np.array(line_of_each, dtype=np.int64),
        "text": pd.array(text_of_each, dtype="str"),
    }
    table = pd.DataFrame(columns)
    table.attrs["missing"] = list(comparison.features.unknown_words(text))
    return table


def has_words(comparison: Comparison, text: str) -> bool:
    """Whether there is anything in a text to search for."""
    tokens, _ = comparison.features.locate(text)
    return len(tokens.ids) > 0


def is_too_short_for_style(comparison: Comparison, text: str) -> bool:
    """A line shows no style, so under a Delta it is searched for by the cosine of its words."""
    tokens, _ = comparison.features.locate(text)
    return isinstance(comparison.measure, Delta) and len(tokens.ids) <= LONGEST_LINE


def find(comparison: Comparison, text: str, k: int) -> Found:
    """The k nearest to a text, of those that have any likeness to it."""
    k = whole_number("k", k)
    if not isinstance(text, str) or not has_words(comparison, text):
        raise SimcoreError("The search has no words. Give a word, or some text.")
    if is_too_short_for_style(comparison, text):
        comparison = replace(comparison, measure=Cosine(comparison.options))
    query = comparison.features.transform([text])
    scores = score_block(comparison.measure, comparison.documents, query, None)[:, 0]

    _, terms = comparison.features.locate(text)
    counted_words = np.count_nonzero(terms != NOT_COUNTED)
    line = None
    if counted_words:
        line = Line.of(terms, comparison.word_order)
    words_count = comparison.measure.word_weight(comparison.features) > 0
    is_by_line = False
    # The scores tell which documents have a lone word, unless they are of n-grams or of samples.
    needs_line = counted_words > 1 or not comparison.documents.is_by_whole_words
    if line and words_count and needs_line and len(terms) <= LONGEST_LINE:
        counts = comparison.documents.word_counts.table[:, line.terms]
        is_by_line = not _is_a_document(comparison, query, counts)
        if is_by_line:
            scores = _with_line_fits(comparison, scores, line, counts, k)

    best = closest_first(comparison.scale, scores, k)
    best = best[has_likeness(comparison.scale, scores[best])]
    return Found(best, scores[best], line, is_by_line)


def _is_a_document(comparison: Comparison, query: Documents, counts: sparse.csr_array) -> bool:
    """Whether some document has just the words of the search, as often. `counts` is documents by those words."""
    wanted = query.word_counts.table.sorted_indices().data
    has_them_all = np.diff(counts.indptr) == len(wanted)
    has_no_others = np.diff(comparison.documents.word_counts.table.indptr) == len(wanted)
    candidates = counts[np.flatnonzero(has_them_all & has_no_others)].toarray()
    return bool((candidates == wanted).all(axis=1).any())


def _with_line_fits(
    comparison: Comparison, scores: np.ndarray, line: Line, counts: sparse.csr_array, k: int
) -> np.ndarray:
    """The scores, raised where a stretch of a document fits the line better than the whole does.

    Documents are read in the order of the most that they could reach, until none could be among the first k.
    """
    scale = comparison.scale
    whole = scale.share_at(scores)
    fit_at_most = line.most_possible(counts)
    at_most = _pulled_up(whole, fit_at_most)
    could_rise = np.flatnonzero((at_most > whole) & (fit_at_most > 0))
    hopeful_first = could_rise[np.argsort(-at_most[could_rise])]

    shares = whole.copy()
    for batch in comparison.word_order.batches(hopeful_first):
        surely_ahead = np.count_nonzero(shares > at_most[batch[0]] + _TIE)
        if surely_ahead >= k:
            break
        fits = line.best_fits(*comparison.word_order.terms_of(batch))
        shares[batch] = _pulled_up(whole[batch], fits)
    gains = (shares - whole) * (scale.closest - scale.farthest)
    return np.round(scores + gains, REPORTED_DECIMALS)


def _pulled_up(whole: np.ndarray, fits: np.ndarray) -> np.ndarray:
    return whole + _PULL * np.maximum(fits - whole.clip(min=0), 0)


def matching_line(comparison: Comparison, position: int, line: Line | None) -> tuple[Quotation, np.ndarray]:
    """Where a document matches best, and the start and end of each word that matches there.

    A document that has none of the words, as can be under meaning, gives its first line.
    """
    text = comparison.corpus.texts[position]
    skim = Skim.of(comparison.features, text)
    words = np.empty(0, dtype=np.intp)
    if line:
        words = line.best_words(skim.terms)[:_MOST_QUOTED_WORDS]
    if not len(words):
        opening = len(text) - len(text.lstrip())
        return quotation(text, opening, opening, 1), np.empty((0, 2), dtype=np.intp)

    # A stray word on the line before or after is chance, and is left out.
    places = skim.places(words)
    lines = line_numbers(text, places[:, 0])
    _, line_of_word, words_on_line = np.unique(lines, return_inverse=True, return_counts=True)
    kept = np.flatnonzero(2 * words_on_line[line_of_word] >= words_on_line.max())
    first, last = kept[0], kept[-1]
    quoted = quotation(text, int(places[first, 0]), int(places[last, 1]), int(lines[first]))
    return quoted, places[first : last + 1]
