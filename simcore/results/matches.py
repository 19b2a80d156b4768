"""The lines or sentences of two texts that are closest in meaning."""

import numpy as np
import pandas as pd

from simcore.features.documents import Features
from simcore.results.lines import reading_units

_COLUMNS = ["a_text", "b_text", "cosine", "a_start", "a_end", "b_start", "b_end"]
_BLOCK = 1024


def closest_in_meaning(features: Features, text_a: str, text_b: str) -> pd.DataFrame:
    """The units that are each other's closest, best first. There are none if the features have no meaning."""
    if features.meaning is None:
        return pd.DataFrame(columns=_COLUMNS)
    spans_a = reading_units(text_a)
    spans_b = reading_units(text_b)
    if not spans_a or not spans_b:
        return pd.DataFrame(columns=_COLUMNS)

    units_a = [text_a[start:end] for start, end in spans_a]
    units_b = [text_b[start:end] for start, end in spans_b]
    vectors_a = features.transform(units_a).meaning_vectors(None)
    vectors_b = features.transform(units_b).meaning_vectors(None)
    closest_in_b = _closest(vectors_a, vectors_b)
    closest_in_a = _closest(vectors_b, vectors_a)

    rows = []
    for in_a, in_b in enumerate(closest_in_b):
        cosine = min(float(vectors_a[in_a] @ vectors_b[in_b]), 1)
        if closest_in_a[in_b] == in_a and cosine > 0:
            rows.append((units_a[in_a], units_b[in_b], cosine, *spans_a[in_a], *spans_b[in_b]))
    return pd.DataFrame(rows, columns=_COLUMNS).sort_values("cosine", ascending=False, ignore_index=True)


def _closest(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """For each of these vectors, which of those is closest."""
    found = []
    for start in range(0, len(these), _BLOCK):
        cosines = these[start : start + _BLOCK] @ those.T
        found.append(cosines.argmax(axis=1))
    return np.concatenate(found)
