"""Documents' words with their weights."""

import numpy as np
import pandas as pd

from simcore.results.comparison import Comparison


def document_terms(comparison: Comparison, document: str) -> pd.DataFrame:
    """term, count, tf, df, idf, weight: one document's words, heaviest first. The index is their term numbers."""
    return _terms(comparison.take([comparison.corpus.position(document)]))


def all_terms(comparison: Comparison) -> pd.DataFrame:
    """The same for every document, with its id in the first column."""
    table = _terms(comparison)
    table.insert(0, "document", comparison.corpus.ids_at(comparison.documents.weights.entry_rows))
    return table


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
