"""Delta step by step, on a corpus in which some documents have an author and others do not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.options import Options
from simcore.results.comparison import Comparison, score_block
from simcore.results.explanation import explain
from simcore.results.habits import PER, document_habits


class Deltas(NamedTuple):
    """One pair under both measures."""

    burrows: float
    cosine: float


class DeltaExample:
    """`column` names each document's author. `candidates` are the authors who may have written the `disputed`."""

    def __init__(self, corpus: Corpus, column: str, candidates: Sequence[str]) -> None:
        self._comparison = Comparison.build(corpus, Options.create("style"))
        self._authors = corpus.column(column)
        self._known = corpus.members(column, candidates)
        self.disputed: list[str] = list(corpus.ids_at(corpus.members(column, [""])))

    def habits(self, document: str, top_n: int) -> pd.DataFrame:
        """By word, most frequent first: rate, rate_corpus, deviation (of the rates) and weight (the z-score)."""
        one = self._comparison.take([self._comparison.corpus.position(document)])
        deviations = PER * self._comparison.features.frequent.deviations[:top_n]
        return document_habits(one, top_n).assign(deviation=deviations).set_index("term")

    def deltas(self, a: str, b: str, top_n: int) -> Deltas:
        """The scores of two documents."""
        burrows = explain(self._comparison.under_measure("burrows-delta"), a, b, top_n)
        return Deltas(burrows.score, explain(self._comparison, a, b, top_n).score)

    def nearest_known(self, top_n: int) -> pd.DataFrame:
        """For each disputed document, the candidates' nearest by Cosine Delta: document, nearest, author, score."""
        corpus = self._comparison.corpus
        documents = self._comparison.documents
        disputed = documents.take([corpus.position(document) for document in self.disputed])
        scores = score_block(self._comparison.measure, disputed, documents.take(self._known), top_n)
        nearest = self._known[np.argmax(scores, axis=1)]
        table = {
            "document": self.disputed,
            "nearest": corpus.ids_at(nearest),
            "author": self._authors[nearest],
            "score": scores.max(axis=1),
        }
        return pd.DataFrame(table)
