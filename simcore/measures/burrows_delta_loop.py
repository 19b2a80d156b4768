"""The inner loop of Burrows's Delta, compiled by Numba. Only large jobs import this."""

import numpy as np

from simcore.engine.compiled import kernel

# So many columns' z-scores stay in the processor's cache while all the rows pass over them.
_COLUMNS_AT_ONCE = 128


@kernel
def summed_gaps(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Rows by columns: the sum of |z − z′|, term after term. Both have a row of z-scores for each text."""
    sums = np.zeros((len(rows), len(columns)))
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        by_term = np.ascontiguousarray(columns[start : start + _COLUMNS_AT_ONCE].T)
        term_count, width = by_term.shape
        for row in range(len(rows)):
            its_sums = sums[row, start : start + width]
            for term in range(term_count):
                z_score = rows[row, term]
                for column in range(width):
                    its_sums[column] += abs(z_score - by_term[term, column])
    return sums
