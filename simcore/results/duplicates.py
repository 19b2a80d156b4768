"""The sets of documents that close pairs connect."""

import numpy as np
import pandas as pd

from simcore.engine.sets import connected_sets
from simcore.results.comparison import Comparison
from simcore.results.copies import Copies
from simcore.results.pair_limit import PairLimit

# Near-duplicates lie this far along a measure's scale: 0.9, on one from 0 to 1.
DUPLICATE_SHARE = 0.9
NO_SET = 0


def set_numbers(
    comparison: Comparison, min_score: float | None, top_n: int | None, pair_limit: PairLimit | None
) -> np.ndarray:
    """For each document its set, or NO_SET. They are numbered from 1, largest first."""
    if min_score is None:
        min_score = comparison.scale.score_at(DUPLICATE_SHARE)
    labels = _labels(comparison, comparison.checked_threshold(min_score), top_n, pair_limit)

    sets, _ = pd.factorize(labels)
    sizes = np.bincount(sets)
    largest_first = np.argsort(-sizes, kind="stable")
    number_of_set = np.argsort(largest_first) + 1
    number_of_set[sizes == 1] = NO_SET
    return number_of_set[sets]


def _labels(comparison: Comparison, min_score: float | None, top_n: int | None, limit: PairLimit | None) -> np.ndarray:
    """A label that the documents of a set share. Identical texts are scored once, and are alike whatever they score."""
    copies = Copies.of(comparison.corpus, limit)
    stand_ins = copies.stand_ins
    scored = copies.among(comparison)
    labels_of_scored = connected_sets(scored.job(top_n, limit), len(scored), min_score)
    labels = labels_of_scored[np.searchsorted(stand_ins, copies.stand_in)]
    if limit is None:
        return labels

    # A copy that may not pair with its stand-in joins it only through a third document.
    positions = np.arange(len(labels))
    has_a_link = np.bincount(labels_of_scored)[labels] > 1
    is_joined = has_a_link | limit.keeps(comparison.corpus, positions, copies.stand_in)
    is_alone = ~is_joined & (positions != copies.stand_in)
    return np.where(is_alone, len(labels) + positions, labels)


def duplicate_table(
    comparison: Comparison, min_score: float | None, top_n: int | None, pair_limit: PairLimit | None
) -> pd.DataFrame:
    """set, size, document, text and the metadata. The largest set comes first."""
    corpus = comparison.corpus
    numbers = set_numbers(comparison, min_score, top_n, pair_limit)
    in_order = np.argsort(numbers, kind="stable")
    members = in_order[numbers[in_order] != NO_SET]
    table = pd.DataFrame(
        {
            "set": numbers[members],
            "size": np.bincount(numbers)[numbers[members]],
            "document": corpus.ids_at(members),
            "text": [corpus.texts[position] for position in members],
        }
    )
    metadata = corpus.metadata.iloc[members].reset_index(drop=True)
    metadata = metadata.rename(columns={name: f"{name} (2)" for name in table.columns})
    return pd.concat([table, metadata], axis=1)
