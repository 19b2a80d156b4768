"""A comparison's documents as unit vectors, in an order that does not depend on the corpus's."""

import zlib

import numpy as np
from scipy import sparse

from simcore.corpus import Corpus
from simcore.engine.neighbors import nearest
from simcore.measures.vectors import Vectors
from simcore.results.comparison import Comparison
from simcore.results.neighbors import has_likeness

_NEIGHBORS = 15
# The most numbers that a step between two products may hold.
_CELLS_AT_ONCE = 20_000_000


def settled_order(corpus: Corpus) -> np.ndarray:
    """The documents' positions by a checksum of their texts: as good as shuffled, and the same from any order."""
    checksums = [zlib.crc32(text.encode(errors="surrogatepass")) for text in corpus.texts]
    by_id = corpus.metadata.index.argsort()
    return by_id[np.argsort(np.array(checksums)[by_id], kind="stable")]


def points_of(comparison: Comparison, top_n: int | None, order: np.ndarray) -> Vectors:
    """A unit vector for each document in `order`, or zeros for one that has nothing in common with any other."""
    vectors = comparison.measure.vectors(comparison.documents, comparison.checked_top_n(top_n))
    if vectors is None:
        vectors = _from_neighbors(comparison.take(order), top_n)
    else:
        vectors = vectors.take(order)
    return as_points(vectors)


def _from_neighbors(comparison: Comparison, top_n: int | None) -> Vectors:
    """Each text's likeness to its nearest few, and to itself. Two texts point one way if they keep one company."""
    size = len(comparison)
    scale = comparison.scale
    found = nearest(comparison.job(top_n), _NEIGHBORS)
    is_alike = has_likeness(scale, found.scores.ravel())
    rows = np.repeat(np.arange(size), found.positions.shape[1])[is_alike]
    columns = found.positions.ravel()[is_alike]
    likeness = np.clip(scale.share_at(found.scores.ravel()[is_alike]), 1e-6, 1)

    links = sparse.csr_array((likeness, (rows, columns)), shape=(size, size))
    links = links.maximum(links.T)
    to_itself = sparse.diags_array(links.max(axis=1).toarray())
    return Vectors.of_words(sparse.csr_array(links + to_itself))


def as_points(vectors: Vectors) -> Vectors:
    """At unit length, and without the words that only one text has. The words that stay keep the weight of all."""
    words = vectors.words.copy()
    words.eliminate_zeros()
    texts_with_word = np.bincount(words.indices, minlength=words.shape[1])
    shared = Vectors.of_words(words[:, texts_with_word > 1]).at_unit_length()
    lengths = np.sqrt(Vectors.of_words(words).squared_lengths)
    return Vectors(shared.scaled(lengths).words, vectors.dense, vectors.terms).at_unit_length()


def likeness_times(points: Vectors, table: np.ndarray | sparse.csc_array) -> np.ndarray:
    """The matrix of every two points' dot products, times a table with a row for each point.

    That matrix is never made: X Xᵀ B is X (Xᵀ B), which takes time in proportion to the number of points.
    """
    width = max(_CELLS_AT_ONCE // max(points.words.shape[1], 1), 1)
    parts = []
    for start in range(0, table.shape[1], width):
        columns = table[:, start : start + width]
        word_sums = (columns.T @ points.words).T
        if sparse.issparse(word_sums):
            word_sums = word_sums.toarray(order="C")
        part = points.words @ word_sums
        if points.dense.size:
            part += points.dense @ (columns.T @ points.dense).T
        parts.append(part)
    return np.hstack(parts)
