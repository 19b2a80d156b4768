"""The words and phrases that a group uses more than the rest."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import erfc, xlogy

from simcore.checks import optional_whole_number
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.grouping import Grouping
from simcore.results.set_phrases import TermsAndPhrases, count_terms_and_phrases
from simcore.results.word_order import WordOrder

SELECTED = "Selected"
# The log-likelihood at which p is 0.05.
_SIGNIFICANT = 3.841
# In the place of a count of 0, so that a ratio can be taken.
_HALF_A_USE = 0.5
_PER = 10_000

COLUMNS = ["group", "term", "keyness", "log_likelihood", "p", "p_adjusted", "log_ratio"]
COLUMNS += ["count", "rest_count", "rate", "rest_rate", "documents", "group_size"]


def group_keywords(comparison: Comparison, grouping: Grouping, limit: int | None) -> pd.DataFrame:
    """The first `limit` keywords of each group, against the rest of the comparison's documents."""
    return _keyword_table(comparison.word_order, grouping, limit)


def selection_keywords(comparison: Comparison, limit: int | None) -> pd.DataFrame:
    """Those of all the comparison's documents, against the rest of the corpus that they were taken from."""
    order = comparison.word_order
    everyone = np.arange(len(order.stream.offsets) - 1)
    if len(order.rows) == len(everyone):
        raise SimcoreError("Every document is selected, so there is no rest to set them apart from. Filter them first.")
    numbers = np.where(np.isin(everyone, order.rows), 0, -1)
    return _keyword_table(replace(order, rows=everyone), Grouping(numbers, [SELECTED]), limit)


def _keyword_table(order: WordOrder, grouping: Grouping, limit: int | None) -> pd.DataFrame:
    limit = optional_whole_number("limit", limit)
    groups, names = grouping
    sizes = np.bincount(groups[groups >= 0], minlength=len(names))
    if not sizes.any():
        raise SimcoreError("No document is in a group, so none has keywords.")
    if sizes.max() == len(groups):
        raise SimcoreError("All the documents are in one group, so there is no rest to set it apart from.")

    counted = count_terms_and_phrases(order)
    table = _uses_by_group(counted, groups)
    tested = np.count_nonzero(np.bincount(counted.counts.indices))
    group_words = np.bincount(groups[groups >= 0], counted.lengths[groups >= 0], len(names))[table.group]
    rest_words = counted.lengths.sum() - group_words
    table["group_size"] = sizes[table.group]
    table["rest_count"] = counted.counts.sum(axis=0)[table.term] - table["count"]
    table["log_likelihood"] = log_likelihood(table["count"], group_words, table.rest_count, rest_words)

    # One text must not make a keyword, so the test is run again without the text that uses it most.
    without_one = log_likelihood(
        table["count"] - table.most_uses, group_words - table.their_length, table.rest_count, rest_words
    )
    table["keyness"] = table.log_likelihood.where(table.group_size == 1, np.minimum(table.log_likelihood, without_one))

    with np.errstate(divide="ignore", invalid="ignore"):
        table["rate"] = _PER * table["count"] / group_words
        table["rest_rate"] = _PER * table.rest_count / rest_words
        table["log_ratio"] = np.log2(table.rate / (_PER * np.maximum(table.rest_count, _HALF_A_USE) / rest_words))
    table = table[table.keyness >= _SIGNIFICANT].copy()
    table["p"] = erfc(np.sqrt(table.log_likelihood / 2))  # Chi-squared's tail, at one degree of freedom.
    table["p_adjusted"] = np.minimum(table.p * tested, 1)

    table["term"] = counted.names[table.term]
    table = table.sort_values(["group", "keyness", "term"], ascending=[True, False, True])
    if limit is not None:
        table = table.groupby("group").head(limit)
    table["group"] = np.array(names, dtype=object)[table.group]
    return table[COLUMNS].astype({"group": "str", "term": "str"}).reset_index(drop=True)


def log_likelihood(uses: pd.Series, words: np.ndarray, rest_uses: pd.Series, rest_words: np.ndarray) -> np.ndarray:
    """Dunning's G² of the table of a term and all other words, in a group and in the rest. It is 0 for underuse."""
    observed = np.array([[uses, words - uses], [rest_uses, rest_words - rest_uses]], dtype=float)
    total = observed.sum(axis=(0, 1))
    with np.errstate(divide="ignore", invalid="ignore"):
        expected = observed.sum(axis=1, keepdims=True) * observed.sum(axis=0, keepdims=True) / total
        g_squared = 2 * np.nansum(xlogy(observed, observed / expected), axis=(0, 1))
    is_overused = observed[0, 0] > expected[0, 0]
    return np.where(is_overused, g_squared, 0)


def _uses_by_group(counted: TermsAndPhrases, groups: np.ndarray) -> pd.DataFrame:
    """group, term, count, documents; and of the text that uses the term most, most_uses and their_length.

    Of two texts that use it equally, the shorter is taken, whose removal tells more against the term.
    """
    entries = counted.counts.tocoo()
    is_grouped = groups[entries.row] >= 0
    documents = entries.row[is_grouped]
    terms = entries.col[is_grouped]
    uses = entries.data[is_grouped].astype(np.int64)
    cells, cell_of_entry = np.unique(
        groups[documents].astype(np.int64) * len(counted.names) + terms, return_inverse=True
    )

    most_uses = np.zeros(len(cells), np.int64)
    np.maximum.at(most_uses, cell_of_entry, uses)
    uses_it_most = uses == most_uses[cell_of_entry]
    their_length = np.full(len(cells), counted.lengths.max())
    np.minimum.at(their_length, cell_of_entry[uses_it_most], counted.lengths[documents[uses_it_most]])

    group_of_cell, term_of_cell = np.divmod(cells, max(len(counted.names), 1))
    table = {
        "group": group_of_cell,
        "term": term_of_cell,
        "count": np.bincount(cell_of_entry, uses).astype(np.int64),
        "documents": np.bincount(cell_of_entry),
        "most_uses": most_uses,
        "their_length": their_length,
    }
    return pd.DataFrame(table)
