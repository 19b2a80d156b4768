"""The pair that a cell of the heatmap stands for."""

from typing import NamedTuple

import numpy as np

from simcore.results.comparison import Comparison, score_block
from simcore.results.neighbors import closest_first
from simcore.results.pair_limit import PairLimit


class Cell(NamedTuple):
    """The positions of the row's and the column's document, and their score."""

    row: int
    column: int
    score: float


def strongest_pair(
    comparison: Comparison, rows: np.ndarray, columns: np.ndarray, top_n: int | None, limit: PairLimit | None = None
) -> Cell | None:
    """The closest pair of one of these rows and one of those columns. None if they are one and the same document.

    Pairs that `limit` keeps come before all others, since the cell has their colour.
    """
    rows = np.sort(rows)
    columns = np.sort(columns)
    row_places, column_places = np.nonzero(rows[:, None] != columns)
    if not len(row_places):
        return None
    if limit is not None:
        is_kept = limit.keeps(comparison.corpus, rows[row_places], columns[column_places])
        if is_kept.any():
            row_places = row_places[is_kept]
            column_places = column_places[is_kept]

    documents = comparison.documents
    scores = score_block(comparison.measure, documents.take(rows), documents.take(columns), top_n)
    pair_scores = scores[row_places, column_places]
    best = closest_first(comparison.scale, pair_scores, 1)[0]
    return Cell(int(rows[row_places[best]]), int(columns[column_places[best]]), float(pair_scores[best]))
