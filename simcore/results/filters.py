"""Keeping some of the documents. A part keeps the whole corpus's features, so no score changes."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.results.comparison import Comparison
from simcore.results.neighbors import ranked_against

NEIGHBORHOOD = 100


def only(comparison: Comparison, values_of: Mapping[str, Iterable[str]]) -> Comparison:
    """The documents that have, in each of these metadata columns, any of its values."""
    return comparison.take(kept_positions(comparison.corpus, values_of))


def kept_positions(corpus: Corpus, values_of: Mapping[str, Iterable[str]]) -> np.ndarray:
    """Where those documents stand."""
    positions = np.arange(len(corpus))
    for column, values in values_of.items():
        positions = np.intersect1d(positions, corpus.members(column, values), assume_unique=True)
    if not len(positions):
        raise SimcoreError(f"No {corpus.noun} passes the filters on {' and '.join(values_of)} together. Leave one out.")
    return positions


def distinct(comparison: Comparison) -> Comparison:
    """The first of each set of identical texts."""
    return comparison.take(distinct_positions(comparison.corpus))


def distinct_positions(corpus: Corpus) -> np.ndarray:
    """Where those texts stand."""
    is_copy = pd.Index(corpus.texts, dtype=object).duplicated()
    return np.flatnonzero(~is_copy)


def neighborhood(comparison: Comparison, document: str) -> Comparison:
    """A document, then its nearest neighbours on all words."""
    centre = comparison.corpus.position(document)
    others, _ = ranked_against(comparison, centre, None)
    return comparison.take([centre, *others[: NEIGHBORHOOD - 1]])
