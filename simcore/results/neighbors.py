"""Which documents are nearest to each document, or to one."""

import numpy as np
import pandas as pd

from simcore.checks import whole_number
from simcore.engine.keys import largest_first, sort_key
from simcore.engine.neighbors import nearest
from simcore.engine.scale import Scale
from simcore.results.comparison import Comparison
from simcore.results.pair_limit import PairLimit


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


def nearest_kept(comparison: Comparison, document: str, top_n: int | None, pair_limit: PairLimit | None) -> str:
    """The nearest other whose pair with this document the limit keeps or, if there is none, the nearest of all."""
    corpus = comparison.corpus
    position = corpus.position(document)
    others, _ = ranked_against(comparison, position, top_n)
    if pair_limit is not None:
        is_kept = pair_limit.keeps(corpus, np.full_like(others, position), others)
        if is_kept.any():
            others = others[is_kept]
    return corpus.ids[others[0]]


def alike_neighbors(comparison: Comparison, document: str, top_n: int | None, most: int) -> pd.DataFrame:
    """The first rows of `neighbors_of`, without the documents that have no likeness to this one."""
    nearest_few = neighbors_of(comparison, document, top_n)[:most]
    return nearest_few[has_likeness(comparison.scale, nearest_few.score.to_numpy())]


def rank_among_neighbors(comparison: Comparison, document: str, among: str, top_n: int | None) -> int | None:
    """Where `document` stands among the neighbours of `among`, from 1; None if it has no likeness to it."""
    corpus = comparison.corpus
    others, scores = ranked_against(comparison, corpus.position(among), top_n)
    place = int(np.flatnonzero(others == corpus.position(document))[0])
    if not has_likeness(comparison.scale, scores)[place]:
        return None
    return place + 1


def count_alike(comparison: Comparison, document: str) -> int:
    """How many of the others have any likeness to this document, on all words."""
    _, scores = ranked_against(comparison, comparison.corpus.position(document), None)
    return int(has_likeness(comparison.scale, scores).sum())


def has_likeness(scale: Scale, scores: np.ndarray) -> np.ndarray:
    """False for the scores at the far end of the scale, whose order is only that of the corpus."""
    if scale.is_open:
        return np.ones(len(scores), dtype=bool)
    return scores != scale.farthest


def ranked_against(comparison: Comparison, position: int, top_n: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The positions of all the other documents, nearest first, and their scores."""
    scores = comparison.scores_against(position, top_n)
    order = closest_first(comparison.scale, scores, None)
    others = order[order != position]
    return others, scores[others]


def closest_first(scale: Scale, scores: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the `limit` closest of these scores are. Equal scores keep their order."""
    return largest_first(sort_key(scale.steps(scores), np.arange(len(scores))), limit)
