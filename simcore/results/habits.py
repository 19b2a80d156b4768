"""The reasons for a Delta, as habits: how often a text uses a word, beside how often the corpus does."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from simcore.measures.delta import Delta, length_unit
from simcore.results.comparison import Comparison

PER = 1_000
# A rate is "far" from another if it lies a standard deviation away, and is this many times as high or as low.
_FAR_RATIO = 1.5
_LONGEST_NAME = 30


class Habit(NamedTuple):
    """A sentence in three parts, so that a page can set the term in italics."""

    before: str
    term: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}“{self.term}”{self.after}"


def document_habits(comparison: Comparison, top_n: int | None) -> pd.DataFrame:
    """A row for each compared term of each document in turn, indexed by term number, most frequent first.

    The columns are term, count, rate (in 1,000), rate_corpus (the mean of all the documents' rates), df and weight,
    which is the z-score.
    """
    measure = comparison.measure
    assert isinstance(measure, Delta)
    documents = comparison.documents
    frequent = measure.compared_terms(documents, top_n)
    terms = np.tile(frequent.terms, len(comparison))
    table = {
        "term": pd.array(comparison.features.vocabulary.names[terms], dtype="str"),
        "count": documents.weights.counts[:, frequent.terms].toarray().ravel(),
        "rate": PER * frequent.shares(documents.weights).toarray().ravel(),
        "rate_corpus": PER * np.tile(frequent.means, len(comparison)),
        "df": comparison.features.weighting.df[terms],
        "weight": measure.z_scores(documents, top_n).ravel(),
    }
    return pd.DataFrame(table, index=terms)


def with_habits(terms: pd.DataFrame, pair: Comparison, top_n: int | None) -> pd.DataFrame:
    """A pair's table of terms, indexed by term number, with z-scores for weights, and with rates and a sentence."""
    first, second = (document_habits(pair.take([position]), top_n).loc[terms.index] for position in (0, 1))
    terms = terms.assign(weight_a=first.weight, weight_b=second.weight)
    terms = terms.assign(rate_a=first.rate, rate_b=second.rate, rate_corpus=first.rate_corpus)
    sentences = [str(habit) for habit in habits_of(terms, pair)]
    return terms.assign(habit=pd.array(sentences, dtype="str"))


def habits_of(terms: pd.DataFrame, pair: Comparison) -> list[Habit]:
    """One for each row of `with_habits`. A distance is made of differences, so under one they all part the texts."""
    names = [pair.corpus.short_name(document, _LONGEST_NAME) for document in pair.corpus.ids]
    unit = length_unit(pair.options)
    habits = []
    for row in terms.itertuples():
        is_shared = row.weight_a * row.weight_b > 0 and not pair.scale.is_distance
        if is_shared:
            habits.append(_shared_habit(row, unit))
        else:
            habits.append(_parting_habit(row, names, unit))
    return habits


def _shared_habit(row: Any, unit: str) -> Habit:
    rates = [row.rate_a, row.rate_b]
    if not any(rates):
        return Habit("neither uses ", row.term, f": {in_thousand([0], unit, row.rate_corpus)}")
    least_z = min(abs(row.weight_a), abs(row.weight_b))
    if row.weight_a > 0:
        how = _how_much("more", least_z, min(rates), row.rate_corpus)
    else:
        how = _how_much("less", least_z, row.rate_corpus, max(rates))
    return Habit("both use ", row.term, f" {how} than the corpus: {in_thousand(rates, unit, row.rate_corpus)}")


def _parting_habit(row: Any, names: list[str], unit: str) -> Habit:
    (low_rate, low_name), (high_rate, high_name) = sorted(zip([row.rate_a, row.rate_b], names, strict=True))
    if rate_text(low_rate) == rate_text(high_rate):
        return Habit("both use ", row.term, f" about as often: {in_thousand([low_rate], unit, row.rate_corpus)}")
    how = _how_much("more", abs(row.weight_a - row.weight_b), high_rate, low_rate)
    rates = in_thousand([high_rate, low_rate], unit)
    in_corpus = rate_text(row.rate_corpus)
    return Habit(f"{high_name} uses ", row.term, f" {how} than {low_name}: {rates}, where the corpus has {in_corpus}")


def _how_much(direction: str, deviations: float, high_rate: float, low_rate: float) -> str:
    if deviations >= 1 and high_rate >= _FAR_RATIO * low_rate:
        return f"far {direction}"
    return direction


def in_thousand(rates: Sequence[float], unit: str, against: float | None = None) -> str:
    """Rates as a phrase: "3.2 and 2.9 in 1,000 words, against 1.1"."""
    phrase = f"{' and '.join(map(rate_text, rates))} in {PER:,} {unit}"
    if against is None:
        return phrase
    return f"{phrase}, against {rate_text(against)}"


def rate_text(rate: float) -> str:
    """To one decimal, or to as many as show two digits: 62.4, 3.2, 0.045, 0."""
    if not rate:
        return "0"
    two_digits = float(f"{rate:.2g}")
    decimals = max(1 - math.floor(math.log10(two_digits)), 1)
    return f"{rate:.{decimals}f}"
