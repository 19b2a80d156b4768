"""The lines or sentences of two texts that are closest in meaning."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from simcore.features.documents import Features
from simcore.features.meaning import ModelMeaning
from simcore.results.lines import reading_units

# A sentence model reads this much of each text, about 3,000 words. A whole novel would take it minutes.
MOST_CHARACTERS = 16_000
# A word that more of a text's units have does not help to shortlist them.
_MOST_UNITS_OF_A_WORD = 50
_COLUMNS = ["a_text", "b_text", "cosine", "a_start", "a_end", "b_start", "b_end"]
_BLOCK = 1024

Spans = list[tuple[int, int]]


def is_shortlisted(features: Features, text: str) -> bool:
    """Whether only some of the text's units are compared: those that share most wording with one of the other's."""
    return isinstance(features.meaning, ModelMeaning) and len(text) > MOST_CHARACTERS


def closest_in_meaning(features: Features, text_a: str, text_b: str) -> pd.DataFrame:
    """The units that are each other's closest, best first. There are none if the features have no meaning."""
    if features.meaning is None:
        return pd.DataFrame(columns=_COLUMNS)
    spans_a, spans_b = _units_to_compare(features, text_a, text_b)
    if not spans_a or not spans_b:
        return pd.DataFrame(columns=_COLUMNS)

    units_a = _texts_at(spans_a, text_a)
    units_b = _texts_at(spans_b, text_b)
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


def _texts_at(spans: Spans, text: str) -> list[str]:
    return [text[start:end] for start, end in spans]


def _units_to_compare(features: Features, text_a: str, text_b: str) -> tuple[Spans, Spans]:
    spans_a = reading_units(text_a)
    spans_b = reading_units(text_b)
    is_either_long = is_shortlisted(features, text_a) or is_shortlisted(features, text_b)
    if not spans_a or not spans_b or not is_either_long:
        return spans_a, spans_b

    words_a = _rare_words(features, _texts_at(spans_a, text_a))
    words_b = _rare_words(features, _texts_at(spans_b, text_b))
    overlaps = words_a @ words_b.T
    best_of_a = overlaps.max(axis=1).toarray()
    best_of_b = overlaps.max(axis=0).toarray()
    return _shortlist(spans_a, best_of_a), _shortlist(spans_b, best_of_b)


def _rare_words(features: Features, units: list[str]) -> sparse.csr_array:
    """Units by terms, with an equal value for each of a unit's rare words. No row is longer than 1."""
    weights = replace(features, meaning=None).transform(units).weights
    units_of_term = np.bincount(weights.entry_terms)
    is_rare = units_of_term[weights.entry_terms] <= _MOST_UNITS_OF_A_WORD
    values = 1 / np.sqrt(weights.for_each_entry(weights.distinct_terms))
    return weights.as_matrix(np.where(is_rare, values, 0))


def _shortlist(spans: Spans, merits: np.ndarray) -> Spans:
    """The best units that fit in MOST_CHARACTERS, in the text's order."""
    room = MOST_CHARACTERS
    chosen = []
    for unit in np.argsort(-merits, kind="stable"):
        start, end = spans[unit]
        if end - start <= room:
            chosen.append((start, end))
            room -= end - start
    return sorted(chosen)


def _closest(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """For each of these vectors, which of those is closest."""
    found = []
    for start in range(0, len(these), _BLOCK):
        cosines = these[start : start + _BLOCK] @ those.T
        found.append(cosines.argmax(axis=1))
    return np.concatenate(found)
