"""The sets of documents that close pairs connect."""

import numpy as np
import pandas as pd

from simcore.engine.sets import connected_sets
from simcore.results.comparison import Comparison
from simcore.results.pair_limit import PairLimit

# Near-duplicates lie this far along a measure's scale: 0.9, on one from 0 to 1.
DUPLICATE_SHARE = 0.9


def duplicate_table(
    comparison: Comparison, min_score: float | None, top_n: int | None, pair_limit: PairLimit | None
) -> pd.DataFrame:
    """set, size, document, text and the metadata. The largest set comes first."""
    corpus = comparison.corpus
    if min_score is None:
        min_score = comparison.scale.score_at(DUPLICATE_SHARE)
    min_score = comparison.checked_threshold(min_score)
    labels = connected_sets(comparison.job(top_n, pair_limit), len(corpus), min_score)

    sets, _ = pd.factorize(labels)
    sizes = np.bincount(sets)[sets]
    largest_first = np.lexsort((sets, -sizes))
    members = largest_first[sizes[largest_first] > 1]
    numbers, _ = pd.factorize(sets[members])
    table = pd.DataFrame(
        {
            "set": numbers + 1,
            "size": sizes[members],
            "document": corpus.ids_at(members),
            "text": [corpus.texts[position] for position in members],
        }
    )
    metadata = corpus.metadata.iloc[members].reset_index(drop=True)
    metadata = metadata.rename(columns={name: f"{name} (2)" for name in table.columns})
    return pd.concat([table, metadata], axis=1)
