"""Tables of scores: the matrix, and the best pairs with their leading words."""

from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from simcore.checks import optional_whole_number, whole_number
from simcore.engine.grid import Grid
from simcore.engine.job import Job
from simcore.engine.matrix import column_scores, grid_matrix
from simcore.engine.pairs import Pairs, Ranking, best_pairs, check_rows, rank_pairs
from simcore.engine.regions import rectangle
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.long_table import PART_CELLS, LongTable
from simcore.results.order import Order
from simcore.results.pair_limit import PairLimit, rows_first
from simcore.results.sets import Sets, grid_of
from simcore.runtime import progress

MAX_MATRIX = 20_000
# Up to this many cells, a matrix to be written is made whole, which scores each pair once and not twice.
WHOLE_MATRIX_CELLS = 25_000_000
_BATCH_ENTRIES = 2_000_000
_CELLS_OF_A_PAIR = 4


def matrix_table(
    comparison: Comparison, top_n: int | None, sets: Sets | None = None, order: Order | None = None
) -> pd.DataFrame:
    """Every document against every other, or the rows of the sets against their columns, labelled by id."""
    return _whole_matrix(comparison, top_n, sets, _matrix_grid(comparison, sets, order))


def long_matrix_table(comparison: Comparison, top_n: int | None, sets: Sets | None, order: Order) -> LongTable:
    """The same, scored as its rows are taken."""
    grid = _matrix_grid(comparison, sets, order)
    height, width = grid.shape
    columns = pd.Index(comparison.corpus.ids_at(grid.columns))

    @cache
    def whole() -> pd.DataFrame:
        return _whole_matrix(comparison, top_n, sets, grid)

    if grid.cell_count <= WHOLE_MATRIX_CELLS:
        return LongTable(height, width, lambda rows: whole().iloc[rows], is_matrix=True, prepare=whole)

    @cache
    def job() -> Job:
        """Its columns are the matrix's rows, since the engine prepares a few columns to meet all the rows."""
        if sets is None:
            return comparison.take(grid.rows).job(top_n)
        return comparison.job_on(rectangle(grid.columns, grid.rows), top_n)

    def take(rows: slice) -> pd.DataFrame:
        ids = comparison.corpus.ids_at(grid.rows[rows])
        return pd.DataFrame(column_scores(job(), rows), index=ids, columns=columns, copy=False)

    return LongTable(height, width, take, is_matrix=True, prepare=job)


def _matrix_grid(comparison: Comparison, sets: Sets | None, order: Order | None) -> Grid:
    grid = grid_of(comparison.corpus, sets)
    if grid.cell_count > MAX_MATRIX**2:
        height, width = grid.shape
        raise SimcoreError(
            f"A matrix of {height:,} by {width:,} documents would take {grid.cell_count * 8e-9:,.0f} GB; the limit is"
            f" {MAX_MATRIX:,} by {MAX_MATRIX:,}. Use neighbors, or pairs with a limit or a minimum score."
        )
    if order is None:
        return grid
    return order.arrange(comparison, sets)


def _whole_matrix(comparison: Comparison, top_n: int | None, sets: Sets | None, grid: Grid) -> pd.DataFrame:
    job = comparison.job(top_n, PairLimit.of(None, None, sets))
    rows = list(comparison.corpus.ids_at(grid.rows))
    columns = list(comparison.corpus.ids_at(grid.columns))
    return pd.DataFrame(grid_matrix(job, grid), index=rows, columns=columns, copy=False)


def find_pairs(
    comparison: Comparison, top_n: int | None, limit: int | None, min_score: float | None, pair_limit: PairLimit | None
) -> Pairs:
    """The `limit` closest pairs that are as alike as `min_score`."""
    limit = optional_whole_number("limit", limit)
    min_score = comparison.checked_threshold(min_score)
    job = comparison.job(top_n, pair_limit)
    if min_score is None:
        _checked_row_count(job, limit)
    return rows_first(comparison.corpus, best_pairs(job, limit, min_score), pair_limit)


def long_pair_table(
    comparison: Comparison,
    top_n: int | None,
    min_score: float | None,
    pair_limit: PairLimit | None,
    *,
    limit: int | None = None,
    shared_words: int = 0,
    with_texts: bool = False,
) -> LongTable:
    """The table of those pairs. Only their ranking is held; ids and words are found as the rows are taken."""
    limit = optional_whole_number("limit", limit)
    min_score = comparison.checked_threshold(min_score)
    if shared_words:
        shared_words = whole_number("shared_words", shared_words)
    job = comparison.job(top_n, pair_limit)

    @cache
    def ranking() -> Ranking:
        return rank_pairs(job, limit, min_score)

    def take(rows: slice) -> pd.DataFrame:
        pairs = rows_first(comparison.corpus, ranking().take(rows), pair_limit)
        return pair_table(comparison, pairs, top_n, shared_words)

    # Without a threshold the length is known already, and a table that is too long for its file costs no work.
    if min_score is None:
        row_count = _checked_row_count(job, limit)
    else:
        row_count = len(ranking())
    most_words = min(shared_words, comparison.documents.weights.most_terms)
    table = LongTable(row_count, _CELLS_OF_A_PAIR + most_words, take, prepare=ranking)
    if with_texts:
        return table.with_texts(comparison.corpus, ["a", "b"], _uses(ranking(), len(comparison)))
    return table


def _checked_row_count(job: Job, limit: int | None) -> int:
    rows = job.region.pair_count
    if limit is not None:
        rows = min(rows, limit)
    check_rows(rows, "Use neighbors, or set a limit or a minimum score.")
    return rows


def _uses(ranking: Ranking, corpus_size: int) -> np.ndarray:
    """How many of the pairs each document is in."""
    uses = np.zeros(corpus_size, dtype=np.int64)
    for start in range(0, len(ranking), PART_CELLS):
        first, second, _ = ranking.take(slice(start, start + PART_CELLS))
        uses += np.bincount(np.concatenate([first, second]), minlength=corpus_size)
    return uses


def pair_table(comparison: Comparison, pairs: Pairs, top_n: int | None, shared_words: int = 0) -> pd.DataFrame:
    """a, b, score, any figures that the measure adds and, if any are asked for, shared_words."""
    corpus = comparison.corpus
    table = pd.DataFrame({"a": corpus.ids_at(pairs.first), "b": corpus.ids_at(pairs.second), "score": pairs.scores})
    figures = comparison.measure.pair_columns(comparison.documents, pairs.first, pairs.second, top_n)
    for name, values in figures.items():
        table[name] = values
    if shared_words:
        words = leading_words(comparison, pairs, top_n, whole_number("shared_words", shared_words))
        table["shared_words"] = pd.array(words, dtype="str")
    return table


def leading_words(comparison: Comparison, pairs: Pairs, top_n: int | None, most: int) -> pa.ChunkedArray:
    """For each pair, the words that add the most to its score, joined by commas."""
    if not len(pairs.scores):
        return pa.chunked_array([], pa.string())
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
        found.append(_leading_words_of_batch(comparison, pairs.take(slice(start, stop)), top_n, most))
        progress.report("Finding shared words", stop, len(pairs.scores))
    return pa.chunked_array(found)


def leading_words_of_neighbors(
    comparison: Comparison, document: str, neighbors: pd.DataFrame, top_n: int | None, most: int
) -> list[str]:
    """The same for one document and each row of a table with the columns neighbor and score."""
    corpus = comparison.corpus
    others = np.array([corpus.position(other) for other in neighbors.neighbor], dtype=int)
    own = np.full(len(others), corpus.position(document))
    return leading_words(comparison, Pairs(own, others, neighbors.score.to_numpy()), top_n, most).to_pylist()


def _leading_words_of_batch(comparison: Comparison, pairs: Pairs, top_n: int | None, most: int) -> pa.StringArray:
    reasons = comparison.measure.shared_terms(comparison.documents, pairs.first, pairs.second, top_n)
    reasons = reasons.sorted_indices().tocoo()
    is_positive = reasons.data > 0
    owners = reasons.row[is_positive].astype(np.int64)

    # Single precision makes parts equal that differ only by rounding error. Its bits, read as a whole number, are in
    # the order of its positive values, so one key sorts by pair and then by part. Equal parts stay in order of term.
    sizes = reasons.data[is_positive].astype(np.float32).view(np.int32)
    order = np.argsort((owners << 32) - sizes, kind="stable")
    bounds = np.searchsorted(owners, np.arange(len(pairs.scores) + 1))
    is_leading = np.arange(len(owners)) - bounds[owners] < most
    terms = reasons.col[is_positive][order[is_leading]]

    place_of_term, distinct_terms = pd.factorize(terms)
    words = pa.array(comparison.features.vocabulary.names[distinct_terms], pa.string()).take(place_of_term)
    bounds = np.searchsorted(owners[is_leading], np.arange(len(pairs.scores) + 1))
    return pc.binary_join(pa.ListArray.from_arrays(bounds, words), ", ")
