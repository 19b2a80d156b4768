"""Tables of scores: the matrix, and the best pairs with their leading words."""

from itertools import pairwise

import numpy as np
import pandas as pd

from simcore.checks import optional_whole_number, whole_number
from simcore.engine.matrix import grid_matrix
from simcore.engine.pairs import Pairs, best_pairs, check_rows
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.order import Order
from simcore.results.pair_limit import PairLimit, rows_first
from simcore.results.sets import Sets, grid_of
from simcore.runtime import progress

MAX_MATRIX = 20_000
_BATCH_ENTRIES = 2_000_000


def matrix_table(
    comparison: Comparison, top_n: int | None, sets: Sets | None = None, order: Order | None = None
) -> pd.DataFrame:
    """Every document against every other, or the rows of the sets against their columns, labelled by id."""
    corpus = comparison.corpus
    grid = grid_of(corpus, sets)
    if grid.cell_count > MAX_MATRIX**2:
        height, width = grid.shape
        raise SimcoreError(
            f"A matrix of {height:,} by {width:,} documents would take {grid.cell_count * 8e-9:,.0f} GB; the limit is"
            f" {MAX_MATRIX:,} by {MAX_MATRIX:,}. Use neighbors, or pairs with a limit or a minimum score."
        )
    if order is not None:
        grid = order.arrange(comparison, sets)
    job = comparison.job(top_n, PairLimit.of(None, None, sets))
    rows = list(corpus.ids_at(grid.rows))
    columns = list(corpus.ids_at(grid.columns))
    return pd.DataFrame(grid_matrix(job, grid), index=rows, columns=columns, copy=False)


def find_pairs(
    comparison: Comparison, top_n: int | None, limit: int | None, min_score: float | None, pair_limit: PairLimit | None
) -> Pairs:
    """The `limit` closest pairs that are as alike as `min_score`."""
    limit = optional_whole_number("limit", limit)
    min_score = comparison.checked_threshold(min_score)
    job = comparison.job(top_n, pair_limit)
    if min_score is None:
        rows = job.region.pair_count
        if limit is not None:
            rows = min(rows, limit)
        check_rows(rows, "Use neighbors, or set a limit or a minimum score.")
    return rows_first(comparison.corpus, best_pairs(job, limit, min_score), pair_limit)


def pair_table(comparison: Comparison, pairs: Pairs, top_n: int | None, shared_words: int = 0) -> pd.DataFrame:
    """a, b, score, any figures that the measure adds and, if any are asked for, shared_words."""
    corpus = comparison.corpus
    table = pd.DataFrame({"a": corpus.ids_at(pairs.first), "b": corpus.ids_at(pairs.second), "score": pairs.scores})
    figures = comparison.measure.pair_columns(comparison.documents, pairs.first, pairs.second, top_n)
    for name, values in figures.items():
        table[name] = values
    if shared_words:
        table["shared_words"] = leading_words(comparison, pairs, top_n, whole_number("shared_words", shared_words))
    return table


def leading_words(comparison: Comparison, pairs: Pairs, top_n: int | None, most: int) -> list[str]:
    """For each pair, the words that add the most to its score, joined by commas."""
    if not len(pairs.scores):
        return []
    # Only the documents of these pairs are weighed, and each of them once.
    positions, places = np.unique([pairs.first, pairs.second], return_inverse=True)
    comparison = comparison.take(positions)
    first, second = places.reshape(2, -1)
    pairs = Pairs(first, second, pairs.scores)

    distinct_terms = comparison.documents.weights.distinct_terms
    entries_so_far = np.cumsum(distinct_terms[pairs.first] + distinct_terms[pairs.second])
    batch_of_pair = entries_so_far // _BATCH_ENTRIES
    batch_starts = np.flatnonzero(np.diff(batch_of_pair)) + 1

    found = []
    for start, stop in pairwise([0, *batch_starts, len(pairs.scores)]):
        found += _leading_words_of_batch(comparison, pairs.take(slice(start, stop)), top_n, most)
        progress.report("Finding shared words", stop, len(pairs.scores))
    return found


def leading_words_of_neighbors(
    comparison: Comparison, document: str, neighbors: pd.DataFrame, top_n: int | None, most: int
) -> list[str]:
    """The same for one document and each row of a table with the columns neighbor and score."""
    corpus = comparison.corpus
    others = np.array([corpus.position(other) for other in neighbors.neighbor], dtype=int)
    own = np.full(len(others), corpus.position(document))
    return leading_words(comparison, Pairs(own, others, neighbors.score.to_numpy()), top_n, most)


def _leading_words_of_batch(comparison: Comparison, pairs: Pairs, top_n: int | None, most: int) -> list[str]:
    reasons = comparison.measure.shared_terms(comparison.documents, pairs.first, pairs.second, top_n).tocoo()

    # Single precision makes parts equal that differ only by rounding error.
    order = np.lexsort((reasons.col, -reasons.data.astype(np.float32), reasons.row))
    order = order[reasons.data[order] > 0]
    words = comparison.features.vocabulary.names[reasons.col[order]]
    bounds = np.searchsorted(reasons.row[order], np.arange(len(pairs.scores) + 1))
    return [", ".join(words[start : min(stop, start + most)]) for start, stop in pairwise(bounds.tolist())]
