"""Keeping some of the documents. A part keeps the whole corpus's features, so no score changes."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.neighbors import ranked_against
from simcore.results.sets import Sets

NEIGHBORHOOD = 100


def passing_positions(corpus: Corpus, values_of: Mapping[str, Iterable[str]], *, is_distinct: bool) -> np.ndarray:
    """Where the documents stand that pass a request's filters. Copies go last, so one of each that passes stays."""
    positions = _kept_positions(corpus, values_of)
    if is_distinct:
        positions = positions[_distinct_positions(corpus.take(positions))]
    return positions


def only(comparison: Comparison, values_of: Mapping[str, Iterable[str]]) -> Comparison:
    """The documents that have, in each of these metadata columns, any of its values."""
    return comparison.take(_kept_positions(comparison.corpus, values_of))


def _kept_positions(corpus: Corpus, values_of: Mapping[str, Iterable[str]]) -> np.ndarray:
    """Where those documents stand."""
    positions = np.arange(len(corpus))
    for column, values in values_of.items():
        positions = np.intersect1d(positions, corpus.members(column, values), assume_unique=True)
    if not len(positions):
        raise SimcoreError(f"No {corpus.noun} passes the filters on {' and '.join(values_of)} together. Leave one out.")
    return positions


def distinct(comparison: Comparison) -> Comparison:
    """The first of each set of identical texts."""
    return comparison.take(_distinct_positions(comparison.corpus))


def _distinct_positions(corpus: Corpus) -> np.ndarray:
    """Where those texts stand."""
    is_copy = pd.Index(corpus.texts, dtype=object).duplicated()
    return np.flatnonzero(~is_copy)


def count_copies(corpus: Corpus) -> int:
    """How many texts are the same as an earlier one."""
    return len(corpus) - len(_distinct_positions(corpus))


def neighborhood(comparison: Comparison, document: str, sets: Sets | None = None) -> Comparison:
    """A document, then its nearest neighbours on all words.

    With sets, those are from the other set. The documents of its own set that are nearest to the first of them follow,
    so that both axes are filled, and only pairs that are asked for are scored.
    """
    centre = comparison.corpus.position(document)
    others, _ = ranked_against(comparison, centre, None, sets)
    kept = [centre, *others[: NEIGHBORHOOD - 1]]
    if sets is not None:
        companions, _ = ranked_against(comparison, others[0], None, sets)
        kept += list(companions[:NEIGHBORHOOD])
    return comparison.take(list(dict.fromkeys(kept)))
