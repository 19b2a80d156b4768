"""What becomes of the known documents when their true label is withheld, and so every answer is wrong."""

from dataclasses import replace

import numpy as np

from simcore.results.attribution.calibration import Verdicts
from simcore.results.attribution.judge import Case, Checks, Judge

# One is withheld, and two are left to choose between.
FEWEST_LABELS = 3
_MOST_ROUNDS = 5


def as_strangers(case: Case) -> Checks:
    """Withhold each label in turn, or a fifth of them at a time, and judge its documents as unknown ones are judged."""
    label_of_document = case.labels.numbers[case.known]
    labels = np.unique(label_of_document)
    documents = np.sort(case.known)
    if len(labels) < FEWEST_LABELS:
        documents = documents[:0]
        labels = labels[:0]

    verdicts = Verdicts.empty(len(documents), len(case.labels.names))
    for turn in range(min(len(labels), _MOST_ROUNDS)):
        is_withheld = np.isin(label_of_document, labels[turn::_MOST_ROUNDS])
        strangers = case.known[is_withheld]
        words = case.texts.word_totals[strangers]
        judge = Judge.train(replace(case, known=case.known[~is_withheld]), words)
        rows = np.searchsorted(documents, strangers)
        verdicts.chances[rows], verdicts.is_like_none[rows] = judge.verdicts(case.texts.whole(strangers), words)
    return Checks(documents, verdicts)
