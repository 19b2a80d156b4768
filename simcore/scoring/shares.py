"""Each word's part in the scores of given pairs."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy import sparse

from simcore.options import Options
from simcore.runtime import progress
from simcore.scoring.ranking import Pairs
from simcore.scoring.scorers import measured_values
from simcore.weights import Weights

_BATCH_ENTRIES = 2_000_000


def word_products(
    weights: Weights, options: Options, top_n: int | None
) -> Callable[[np.ndarray, np.ndarray], sparse.csr_array]:
    """Given pairs' positions, what each word adds to each dot product, and so, in proportion, to the score."""
    values, top = measured_values(weights, options.measure), weights.top(top_n)
    head = weights.matrix(values * top)
    if options.scope == "own" or top.all():
        return lambda first, second: head[first] * head[second]
    whole, rest = weights.matrix(values), weights.matrix(values * ~top)
    return lambda first, second: head[first] * whole[second] + rest[first] * head[second]


def leading_words(
    weights: Weights, options: Options, top_n: int | None, pairs: Pairs, terms: np.ndarray, most: int
) -> list[str]:
    """For each pair, the words with the largest shares, joined by commas."""
    if not len(pairs.scores):
        return []
    documents, ends = np.unique([pairs.first, pairs.second], return_inverse=True)
    weights, ends = weights.take(documents), ends.reshape(2, -1)
    products_of = word_products(weights, options, top_n)
    batch_of = np.cumsum(np.diff(weights.counts.indptr)[ends].sum(axis=0)) // _BATCH_ENTRIES
    found = []
    for first, second in np.split(ends, np.flatnonzero(np.diff(batch_of)) + 1, axis=1):
        products = products_of(first, second).tocoo()
        order = np.lexsort((products.col, -products.data.astype(np.float32), products.row))
        bounds = np.searchsorted(products.row[order], np.arange(len(first) + 1)).tolist()
        words = terms[products.col[order]]
        found += [", ".join(words[i : min(j, i + most)]) for i, j in pairwise(bounds)]
        progress.report("Finding shared words", len(found), len(pairs.scores))
    return found
