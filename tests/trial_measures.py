"""Two measures that simcore lacks, with scales unlike its own. Run as a module, this is simcore with them added."""

import sys

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from simcore.engine.scale import Scale
from simcore.measures.measure import Measure
from simcore.options import MEASURES

TRIALS = {"correlation": "tests.trial_measures:Correlation", "manhattan": "tests.trial_measures:Manhattan"}


class DenseScorer:
    def __init__(self, rows, columns, score):
        self.rows, self.columns, self.score = rows, columns, score
        self.multiplications = rows.size * len(columns)

    def against(self, columns, compiled):
        return lambda rows: self.score(self.rows[rows], self.columns[columns])


def top_counts(documents, top_n):
    weights = documents.weights
    return weights.as_matrix(weights.counts.data * weights.is_in_top(top_n)).toarray().astype(float)


class Correlation(Measure):
    """Pearson's r of the counts, which is often negative."""

    label = "Correlation: of counts"
    scale = Scale(-1, 1)

    def centred(self, documents, top_n):
        counts = top_counts(documents, top_n)
        centred = counts - counts.mean(axis=1, keepdims=True)
        return centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-100)

    def scorer(self, rows, columns, top_n):
        return DenseScorer(self.centred(rows, top_n), self.centred(columns, top_n), lambda a, b: a @ b.T)

    def reasons(self, documents, first, second, top_n):
        vectors = self.centred(documents, top_n)
        return sparse.csr_array(vectors[first] * vectors[second])

    def methods(self, features, top_n):
        return "The score is the correlation of the counts."


class Manhattan(Measure):
    """A distance with no upper bound, which often passes the end of its scale."""

    label = "Manhattan: between counts"
    scale = Scale(0, 50, is_distance=True, is_open=True)

    def scorer(self, rows, columns, top_n):
        return DenseScorer(top_counts(rows, top_n), top_counts(columns, top_n), lambda a, b: cdist(a, b, "cityblock"))

    def reasons(self, documents, first, second, top_n):
        counts = top_counts(documents, top_n)
        return sparse.csr_array(np.abs(counts[first] - counts[second]))

    def methods(self, features, top_n):
        return "The score is the Manhattan distance between the counts."


if __name__ == "__main__":
    from simcore.cli import main

    MEASURES.update(TRIALS)
    sys.exit(main())
