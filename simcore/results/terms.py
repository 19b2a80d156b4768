"""Documents' words with their weights."""

import numpy as np
import pandas as pd

from simcore.engine.pairs import check_rows
from simcore.measures.delta import Delta
from simcore.results.comparison import Comparison
from simcore.results.habits import document_habits


def document_terms(comparison: Comparison, document: str, top_n: int | None = None) -> pd.DataFrame:
    """term, count, tf, df, idf, weight: one document's first N words, heaviest first. The index is their term numbers.

    Under a Delta they are the corpus's N most frequent words, in the columns of `document_habits`.
    """
    one = comparison.take([comparison.corpus.position(document)])
    if isinstance(comparison.measure, Delta):
        return document_habits(one, top_n).sort_values("weight", ascending=False, kind="stable")
    return _terms(one)[:top_n]


def all_terms(comparison: Comparison) -> pd.DataFrame:
    """The same for every document, with its id in the first column."""
    if isinstance(comparison.measure, Delta):
        return _all_habits(comparison)
    table = _terms(comparison)
    table.insert(0, "document", comparison.corpus.ids_at(comparison.documents.weights.entry_rows))
    return table


def _all_habits(comparison: Comparison) -> pd.DataFrame:
    term_count = min(comparison.checked_top_n(None) or 0, len(comparison.features.frequent))
    check_rows(len(comparison) * term_count, "Name one document, or keep fewer.")
    table = document_habits(comparison, None)
    positions = np.repeat(np.arange(len(comparison)), term_count)
    table.insert(0, "document", comparison.corpus.ids_at(positions))
    return table.iloc[np.lexsort((-table.weight, positions))]


def _terms(comparison: Comparison) -> pd.DataFrame:
    weights = comparison.documents.weights
    first_entries = weights.for_each_entry(weights.counts.indptr[:-1])
    order = np.argsort(first_entries + weights.places)
    terms = weights.entry_terms[order]
    table = {
        "term": pd.array(comparison.features.vocabulary.names[terms], dtype="str"),
        "count": weights.counts.data[order],
        "tf": weights.tf[order],
        "df": weights.weighting.df[terms],
        "idf": weights.weighting.idf[terms],
        "weight": weights.values[order],
    }
    return pd.DataFrame(table, index=terms)
