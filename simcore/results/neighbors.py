"""Which documents are nearest to each document, to one, or to a text from outside."""

import numpy as np
import pandas as pd

from simcore.checks import whole_number
from simcore.engine.keys import largest_first, sort_key
from simcore.engine.neighbors import nearest
from simcore.engine.scale import Scale
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison, score_block


def neighbor_table(comparison: Comparison, k: int, top_n: int | None) -> pd.DataFrame:
    """document, neighbor, rank, score: each document's k nearest others."""
    k = whole_number("k", k)
    found = nearest(comparison.job(top_n), k)
    documents, places = np.indices(found.positions.shape).reshape(2, -1)
    table = {
        "document": comparison.corpus.ids_at(documents),
        "neighbor": comparison.corpus.ids_at(found.positions.ravel()),
        "rank": places + 1,
        "score": found.scores.ravel(),
    }
    return pd.DataFrame(table, copy=False)


def neighbors_of(comparison: Comparison, document: str, top_n: int | None) -> pd.DataFrame:
    """neighbor, rank, score: all the others, nearest first."""
    others, scores = ranked_against(comparison, comparison.corpus.position(document), top_n)
    ranks = np.arange(1, len(others) + 1)
    return pd.DataFrame({"neighbor": comparison.corpus.ids_at(others), "rank": ranks, "score": scores})


def rank_among_neighbors(comparison: Comparison, document: str, among: str, top_n: int | None) -> int:
    """Where `document` stands among the neighbours of `among`, from 1."""
    corpus = comparison.corpus
    others, _ = ranked_against(comparison, corpus.position(among), top_n)
    return int(np.flatnonzero(others == corpus.position(document))[0]) + 1


def ranked_against(comparison: Comparison, position: int, top_n: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The positions of all the other documents, nearest first, and their scores."""
    scores = comparison.scores_against(position, top_n)
    order = closest_first(comparison.scale, scores, None)
    others = order[order != position]
    return others, scores[others]


def search(comparison: Comparison, text: str, k: int) -> pd.DataFrame:
    """document, score: the k nearest to a text. `attrs["missing"]` lists its words that the corpus lacks."""
    k = whole_number("k", k)
    if not isinstance(text, str) or not has_words(comparison, text):
        raise SimcoreError("The search has no words. Give a word, or some text.")
    query = comparison.features.transform([text])
    scores = score_block(comparison.measure, comparison.documents, query, None)[:, 0]

    best = closest_first(comparison.scale, scores, k)
    has_likeness = scores[best] != comparison.scale.farthest
    best = best[has_likeness]
    found = pd.DataFrame({"document": comparison.corpus.ids_at(best), "score": scores[best]})
    found.attrs["missing"] = list(comparison.features.unknown_words(text))
    return found


def has_words(comparison: Comparison, text: str) -> bool:
    """Whether there is anything in a text to search for."""
    tokens, _ = comparison.features.locate(text)
    return len(tokens.ids) > 0


def closest_first(scale: Scale, scores: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the `limit` closest of these scores are. Equal scores keep their order."""
    return largest_first(sort_key(scale.steps(scores), np.arange(len(scores))), limit)
