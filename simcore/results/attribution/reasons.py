"""The terms that decided between a document's likeliest label and its runner-up."""

import numpy as np
import pandas as pd

from simcore.results.attribution.judge import Judge

MOST_REASONS = 10
_DOCUMENTS_AT_ONCE = 500


def deciding_terms(judge: Judge, documents: np.ndarray, two_best: np.ndarray) -> pd.DataFrame:
    """See `Attribution.reasons`. `two_best` has a row for each document: its label and its runner-up."""
    tables = []
    for start in range(0, max(len(documents), 1), _DOCUMENTS_AT_ONCE):
        rows = slice(start, start + _DOCUMENTS_AT_ONCE)
        tables.append(_of_some(judge, documents[rows], two_best[rows]))
    return pd.concat(tables, ignore_index=True)


def _of_some(judge: Judge, documents: np.ndarray, two_best: np.ndarray) -> pd.DataFrame:
    case = judge.case
    model = judge.model
    tally = case.texts.whole(documents)
    first, second = np.searchsorted(model.labels, two_best).T
    parts = model.habits.vectors(tally) * (model.directions[first] - model.directions[second])
    in_favour = np.maximum(parts, 0)
    weights = in_favour / np.maximum(in_favour.sum(axis=1, keepdims=True), 1e-12)

    # A term can count because of the terms that it goes with. Only one whose own rate shows it reads as a habit.
    words = np.maximum(case.texts.word_totals[documents], 1)
    rates = 1000 * tally.counts[:, model.habits.terms].toarray() / words[:, None]
    is_nearer_the_label = np.abs(rates - model.rates[first]) < np.abs(rates - model.rates[second])
    weights[~is_nearer_the_label] = 0

    heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :MOST_REASONS]
    rows, ranks = np.nonzero(np.take_along_axis(weights, heaviest, axis=1))
    terms = heaviest[rows, ranks]
    columns = {
        "document": case.corpus.ids_at(documents[rows]),
        "label": case.labels.names[two_best[rows, 0]],
        "runner_up": case.labels.names[two_best[rows, 1]],
        "term": case.texts.names[model.habits.terms[terms]],
        "rate": rates[rows, terms],
        "label_rate": model.rates[first[rows], terms],
        "runner_up_rate": model.rates[second[rows], terms],
        "weight": weights[rows, terms],
    }
    return pd.DataFrame(columns)
