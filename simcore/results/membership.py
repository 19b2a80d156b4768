"""Which cluster each point is in, as a matrix that sums the members of each."""

import numpy as np
from scipy import sparse


def membership(labels: np.ndarray, k: int) -> sparse.csr_array:
    """Clusters by points, with 1 for a member. `labels` has each point's cluster, from 0."""
    size = len(labels)
    by_point = sparse.csc_array((np.ones(size, np.float32), labels, np.arange(size + 1)), shape=(k, size))
    return by_point.tocsr()
