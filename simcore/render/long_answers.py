"""A call's answer as a table to be written. Those that grow by the square are never made whole."""

import pandas as pd

from simcore.calls import Call
from simcore.results import alignments, filters, pairs
from simcore.results.long_table import LongTable
from simcore.results.neighbors import long_neighbor_table
from simcore.selection import Selection

LONG_CALLS = ("matrix", "pairs", "neighbors")


def long_answer(selection: Selection, call: Call) -> LongTable:
    """The rows of `selection.run(call)`."""
    if call.name not in LONG_CALLS:
        answer: pd.DataFrame = selection.run(call)
        return LongTable.of(answer)

    comparison = selection.comparison
    request = call.followed(selection.request)
    keywords = dict(call.own_keywords)
    top_n = alignments.slider_value(comparison, request.top_n, keywords.pop("min_words", None))
    if call.name == "pairs":
        return pairs.long_pair_table(comparison, top_n, request.min_score, request.pair_limit, **keywords)
    if call.name == "neighbors":
        return long_neighbor_table(comparison, top_n, request.sets, **keywords)
    if request.near is not None:
        comparison = filters.neighborhood(comparison, request.near, request.sets)
    return pairs.long_matrix_table(comparison, top_n, request.sets, request.order)
