"""Which documents are nearest to each document, or to one."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.checks import whole_number
from simcore.corpus import Corpus
from simcore.engine.grid import Grid
from simcore.engine.keys import largest_first, sort_key
from simcore.engine.neighbors import nearest
from simcore.engine.regions import rectangle
from simcore.engine.scale import Scale
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison, score_block
from simcore.results.long_table import LongTable
from simcore.results.pair_limit import PairLimit
from simcore.results.sets import Sets, grid_of


class Nearest(NamedTuple):
    """An entry for each neighbour of each document: their positions, the rank from 1, and the score."""

    documents: np.ndarray
    neighbors: np.ndarray
    ranks: np.ndarray
    scores: np.ndarray


def neighbor_table(comparison: Comparison, k: int, top_n: int | None, sets: Sets | None = None) -> pd.DataFrame:
    """document, neighbor, rank, score: each document's k nearest others, or each row's k nearest columns."""
    return _as_table(comparison, _nearest_in_sets(comparison, k, top_n, sets))


def long_neighbor_table(
    comparison: Comparison, top_n: int | None, sets: Sets | None, *, k: int = 10, with_texts: bool = False
) -> LongTable:
    """The same, with the ids looked up as the rows are taken."""
    found = _nearest_in_sets(comparison, k, top_n, sets)

    def take(rows: slice) -> pd.DataFrame:
        return _as_table(comparison, Nearest(*(column[rows] for column in found)))

    table = LongTable(len(found.scores), len(found), take)
    if not with_texts:
        return table
    uses = np.bincount(found.documents, minlength=len(comparison))
    uses += np.bincount(found.neighbors, minlength=len(comparison))
    return table.with_texts(comparison.corpus, ["document", "neighbor"], uses)


def _nearest_in_sets(comparison: Comparison, k: int, top_n: int | None, sets: Sets | None) -> Nearest:
    return nearest_columns(comparison, grid_of(comparison.corpus, sets), whole_number("k", k), top_n)


def _as_table(comparison: Comparison, found: Nearest) -> pd.DataFrame:
    table = {
        "document": comparison.corpus.ids_at(found.documents),
        "neighbor": comparison.corpus.ids_at(found.neighbors),
        "rank": found.ranks,
        "score": found.scores,
    }
    return pd.DataFrame(table, copy=False)


def nearest_columns(comparison: Comparison, grid: Grid, k: int, top_n: int | None) -> Nearest:
    """The k nearest columns of each row, other than itself. The grid is in the corpus's order."""
    if grid.shape == (len(comparison), len(comparison)):
        found = nearest(comparison.job(top_n), k)
        rows, ranks = np.indices(found.positions.shape).reshape(2, -1)
        ranks += 1
        return Nearest(rows, found.positions.ravel(), ranks, found.scores.ravel())

    # A row that is a column too may find itself, so one more is sought.
    job = comparison.job_on(rectangle(grid.rows, grid.columns), comparison.checked_top_n(top_n))
    found = nearest(job, k + 1)
    is_other = found.positions != grid.rows[:, None]
    ranks = np.cumsum(is_other, axis=1)
    is_kept = is_other & (ranks <= k)
    rows, _ = np.nonzero(is_kept)
    return Nearest(grid.rows[rows], found.positions[is_kept], ranks[is_kept], found.scores[is_kept])


def neighbors_of(comparison: Comparison, document: str, top_n: int | None, sets: Sets | None = None) -> pd.DataFrame:
    """neighbor, rank, score: all the others, or those that the sets put against it, nearest first."""
    others, scores = ranked_against(comparison, comparison.corpus.position(document), top_n, sets)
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


def alike_neighbors(
    comparison: Comparison, document: str, top_n: int | None, most: int, sets: Sets | None = None
) -> pd.DataFrame:
    """The first rows of `neighbors_of`, without the documents that have no likeness to this one."""
    nearest_few = neighbors_of(comparison, document, top_n, sets)[:most]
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


def ranked_against(
    comparison: Comparison, position: int, top_n: int | None, sets: Sets | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The positions of all the other documents, or of those that the sets put against it, and their scores.

    The nearest come first.
    """
    if sets is None:
        partners = np.arange(len(comparison))
        scores = comparison.scores_against(position, top_n)
    else:
        partners = _partners(comparison.corpus, position, sets)
        documents = comparison.documents
        top_n = comparison.checked_top_n(top_n)
        scores = score_block(comparison.measure, documents.take(partners), documents.take([position]), top_n)[:, 0]
    order = closest_first(comparison.scale, scores, None)
    order = order[partners[order] != position]
    return partners[order], scores[order]


def _partners(corpus: Corpus, position: int, sets: Sets) -> np.ndarray:
    """The columns for a document that is a row, and the rows for one that is only a column."""
    grid = sets.grid(corpus)
    if position in grid.rows and (grid.columns != position).any():
        return grid.columns
    if position in grid.columns:
        return grid.rows
    name = corpus.name(corpus.ids[position])
    raise SimcoreError(f"{name} is in neither of the two sets that are compared. Name one that is.")


def closest_first(scale: Scale, scores: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the `limit` closest of these scores are. Equal scores keep their order."""
    return largest_first(sort_key(scale.steps(scores), np.arange(len(scores))), limit)
