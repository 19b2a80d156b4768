"""The few directions in which points differ most. k-means begins there, where single words cannot mislead it."""

import numpy as np
from scipy import linalg, sparse

from simcore.measures.vectors import Vectors
from simcore.results.clustering.points import likeness_times

_SPARE_DIRECTIONS = 10
_ROUNDS = 5
# A direction that is this much weaker than the first is rounding error.
_NEGLIGIBLE = 1e-5


def leading_directions(points: Vectors, count: int, random: np.random.Generator) -> np.ndarray:
    """Each point's place along at most `count` directions, strongest first, by a randomised SVD."""
    width = min(count + _SPARE_DIRECTIONS, len(points))
    product = random.standard_normal((len(points), width), dtype=np.float32)
    for _ in range(_ROUNDS - 1):
        product, _ = linalg.lu(likeness_times(points, product), permute_l=True, check_finite=False)
    basis, _ = linalg.qr(product, mode="economic", check_finite=False)

    squared_strengths, turns = np.linalg.eigh(basis.T @ likeness_times(points, basis))
    is_real = squared_strengths > _NEGLIGIBLE * squared_strengths[-1]
    strongest = np.flatnonzero(is_real)[::-1][:count]
    return basis @ turns[:, strongest] * np.sqrt(squared_strengths[strongest])


def evened(points: Vectors) -> Vectors:
    """Common words, and texts that are like everything, weigh less. Otherwise they take all the directions."""
    words = points.words
    if not words.nnz:
        return points
    totals = words.sum(axis=0)
    damping = (totals / totals.mean() + 1) ** -0.25
    damped = Vectors.of_words(sparse.csr_array(words @ sparse.diags_array(damping)))
    damped = damped.scaled(np.full(len(points), np.sqrt(words.power(2).sum() / damped.squared_lengths.sum())))

    to_all = damped.words @ damped.words.sum(axis=0)
    ordinariness = to_all / to_all.mean() + 0.1
    return Vectors(damped.scaled(ordinariness**-0.5).words, points.dense)
