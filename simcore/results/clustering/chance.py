"""Texts that have no subjects: the same words, dealt out at random. Clusters must be clearer than theirs."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from simcore.measures.vectors import Vectors
from simcore.results.clustering.points import as_points
from simcore.results.comparison import Comparison


@dataclass(frozen=True, eq=False)
class Chance:
    """Scrambles the documents at `positions`, whose own points are `points`."""

    comparison: Comparison
    top_n: int | None
    positions: np.ndarray
    points: Vectors

    def take(self, rows: np.ndarray) -> "Chance":
        """For some of the points."""
        return replace(self, positions=self.positions[rows], points=self.points.take(rows))

    def scrambled(self, random: np.random.Generator) -> Vectors:
        """The points of as many texts of the same lengths, but for any that have nothing in common with the rest."""
        documents = self.comparison.documents.take(self.positions)
        counts = _dealt_again(documents.weights.counts, random)
        documents = replace(documents, weights=replace(documents.weights, counts=counts))
        if documents.embeddings is not None:
            documents = replace(documents, embeddings=random.permuted(documents.embeddings, axis=0))

        vectors = self.comparison.measure.vectors(documents, self.comparison.checked_top_n(self.top_n))
        if vectors is None:
            vectors = Vectors.of_words(_turned(self.points.words, random))
        points = as_points(vectors)
        return points.take(np.flatnonzero(points.squared_lengths))


def _dealt_again(counts: sparse.csr_array, random: np.random.Generator) -> sparse.csr_array:
    """Every use of a word goes into one heap, which is shuffled. Each text takes back as many as it had."""
    uses = np.repeat(counts.indices, counts.data)
    random.shuffle(uses)
    row_starts = np.concatenate([[0], np.cumsum(counts.sum(axis=1))]).astype(counts.indptr.dtype)
    dealt = sparse.csr_array((np.ones(len(uses), counts.dtype), uses, row_starts), shape=counts.shape)
    dealt.sum_duplicates()
    return dealt


def _turned(links: sparse.csr_array, random: np.random.Generator) -> sparse.csr_array:
    """Each column turned by a step of its own, so that it links other texts: a 0 b 0 turned by 1 is 0 a 0 b."""
    size, column_count = links.shape
    entries = links.tocoo()
    steps = random.integers(size, size=column_count)
    rows = (entries.row + steps[entries.col]) % size
    return sparse.csr_array((entries.data, (rows, entries.col)), shape=links.shape)
