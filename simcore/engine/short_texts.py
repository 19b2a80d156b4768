"""Neighbours among many short texts, where looking up a few candidates is quicker than scoring every pair."""

from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from simcore.engine.job import Job
from simcore.engine.scale import Scale
from simcore.engine.scorer import SparseProduct
from simcore.runtime.batches import in_threads

if TYPE_CHECKING:
    from simcore.engine.compiled.postings import Texts

# A trial is seldom won, and so not worth its index, with fewer pairs than this times entries times entries a text.
LEAST_PAIRS_FOR_TRIAL = 60
# A unit of the search's work takes as long as scoring this many pairs in a tile.
PAIRS_FOR_EACH_STEP = 8
_TRIAL_ROWS = 64
_ROWS_AT_ONCE = 1_024


def may_suit(job: Job) -> bool:
    """Whether the scores are plain products from 0 to 1, and the texts short for their number."""
    product = job.scorer
    if not isinstance(product, SparseProduct) or job.scale != Scale():
        return False
    columns = product.columns
    mean_entries = columns.nnz / columns.shape[0]
    return job.region.pair_count >= LEAST_PAIRS_FOR_TRIAL * columns.nnz * mean_entries and columns.data.any()


def fill_heaps(job: Job, keys: np.ndarray, closeness: np.ndarray, floors: np.ndarray) -> bool:
    """Fill each row's empty heap. If a trial on a few rows shows that a sweep is quicker, give up, with False."""
    from simcore.engine.compiled.postings import index_of, search

    product = job.scorer
    assert isinstance(product, SparseProduct)
    commonest_first = np.argsort(-product.uses_in_columns, kind="stable")
    new_numbers = np.argsort(commonest_first).astype(np.int32)
    columns = _renumbered(product.columns, new_numbers)
    rows = columns
    if product.rows is not product.columns:
        rows = _renumbered(product.rows, new_numbers)
    index = index_of(columns, len(new_numbers))
    is_square = job.region.is_square

    def fill(some_rows: np.ndarray) -> int:
        return search(some_rows, rows, columns, index, is_square, keys, closeness, floors, job.scale.steps_per_unit)

    every_row = np.arange(len(keys))
    is_tried = every_row % max(len(keys) // _TRIAL_ROWS, 1) == 0
    expected_work = fill(every_row[is_tried]) / is_tried.mean()
    if PAIRS_FOR_EACH_STEP * expected_work > job.region.pair_count:
        return False

    batches = np.array_split(every_row[~is_tried], len(keys) // _ROWS_AT_ONCE + 1)
    in_threads("Comparing", fill, batches)
    return True


def _renumbered(matrix: sparse.csr_array, new_numbers: np.ndarray) -> "Texts":
    """Each text's entries that are not 0, in the order of their terms' new numbers."""
    from simcore.engine.compiled.postings import Texts

    copy = sparse.csr_array((matrix.data.copy(), new_numbers[matrix.indices], matrix.indptr.copy()), matrix.shape)
    copy.eliminate_zeros()
    copy.sort_indices()
    return Texts(copy.indptr.astype(np.uint32), copy.indices.astype(np.uint32), copy.data)
