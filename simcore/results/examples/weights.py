"""Each step from counts to cosine, by the textbook's formulas."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.results.examples.texts import by_word, compare
from simcore.results.explanation import explain
from simcore.results.pairs import find_pairs, matrix_table
from simcore.results.terms import all_terms, document_terms


class WordInText(NamedTuple):
    """How one word comes by its weight in one text, which has `length` words."""

    word: str
    text: str
    uses: int
    length: int
    tf: float
    df: int
    idf: float
    weight: float


class Angle(NamedTuple):
    """The cosine of texts `a` and `b`. `products` has term, weight_a and weight_b, largest product first."""

    a: str
    b: str
    products: pd.DataFrame
    dot: float
    length_a: float
    length_b: float
    cosine: float


class WeightsExample:
    """`counts`, `tf` and `weights` are texts by words. `rarity` is words by df and idf. Each text needs a word."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._comparison = compare(texts, "article")
        self.names = list(texts)
        self.counts = by_word(self._comparison, "count")
        self.tf = by_word(self._comparison, "tf")
        self.weights = by_word(self._comparison, "weight")
        self.rarity = all_terms(self._comparison).groupby("term")[["df", "idf"]].first()
        self.words: list[str] = self.counts.columns.tolist()
        self.lengths = self.counts.sum(axis=1)

    @property
    def most_words(self) -> int:
        """The most distinct words that one text has."""
        return self._comparison.documents.weights.most_terms

    @property
    def weightless(self) -> list[str]:
        """The texts whose every word is in all the texts, and so weighs 0."""
        return [name for name in self.names if not self.weights.loc[name].any()]

    def follow(self, word: str) -> WordInText:
        """The word in the text that uses it most."""
        text = str(self.counts[word].idxmax())
        return WordInText(
            word=word,
            text=text,
            uses=int(self.counts[word][text]),
            length=int(self.lengths[text]),
            tf=float(self.tf[word][text]),
            df=int(self.rarity.df[word]),
            idf=float(self.rarity.idf[word]),
            weight=float(self.weights[word][text]),
        )

    def closest_angle(self) -> Angle:
        """That of the pair with the highest score, or of the first such pair."""
        best = find_pairs(self._comparison, top_n=None, limit=1, min_score=None, pair_limit=None)
        a = self.names[best.first[0]]
        b = self.names[best.second[0]]
        why = explain(self._comparison, a, b, top_n=None)
        vector_a = self.weights.loc[a].to_numpy()
        vector_b = self.weights.loc[b].to_numpy()
        return Angle(
            a=a,
            b=b,
            products=why.terms[["term", "weight_a", "weight_b"]],
            dot=float(vector_a @ vector_b),
            length_a=float(np.linalg.norm(vector_a)),
            length_b=float(np.linalg.norm(vector_b)),
            cosine=why.score,
        )

    def top_words(self, name: str, top_n: int) -> list[str]:
        """A text's heaviest words."""
        return document_terms(self._comparison, name).term[:top_n].tolist()

    def matrix(self, top_n: int | None = None) -> pd.DataFrame:
        """Every text against every other."""
        return matrix_table(self._comparison, top_n)

    def pair_scores(self, top_n: int | None = None) -> dict[tuple[str, str], float]:
        """The score of each pair of texts."""
        matrix = self.matrix(top_n)
        return {(a, b): float(matrix[a][b]) for a, b in combinations(self.names, 2)}
