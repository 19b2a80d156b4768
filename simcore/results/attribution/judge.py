"""Learning from the known documents, and trying that on each of them while it is held out."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.features.counting import terms_in_order
from simcore.results.attribution.calibration import Calibration, Trials, Verdicts, rung_of
from simcore.results.attribution.counting import counting_options
from simcore.results.attribution.labels import Labels
from simcore.results.attribution.model import Model
from simcore.results.attribution.samples import cut_samples
from simcore.results.attribution.texts import Tally, Texts, evenly
from simcore.results.attribution.works import Works, find_works
from simcore.results.comparison import Comparison
from simcore.runtime import progress

FOLDS = 10
_TRIALS_AT_A_LENGTH = 600
_MOST_TRIALS_OF_A_DOCUMENT = 8


@dataclass(frozen=True, eq=False)
class Case:
    """What there is to learn from. `known` are the documents with a label and words, by label, work and text.

    Nothing that is learnt depends on the order of the corpus, since it takes the documents in that order.
    """

    corpus: Corpus
    labels: Labels
    texts: Texts
    works: Works
    text_hashes: np.ndarray
    known: np.ndarray

    @classmethod
    def of(
        cls, comparison: Comparison, column: str, work_column: str | None, words_only: bool, apart: int | None = None
    ) -> "Case":
        """The document at the position `apart` is not learnt from, nor are its copies and the rest of its work."""
        corpus = comparison.corpus
        labels = Labels.of(corpus, column)
        options = replace(counting_options(comparison.options), punctuation=not words_only)
        texts = Texts.of(terms_in_order(corpus.texts, options))
        text_hashes = pd.util.hash_array(np.array(corpus.texts, dtype=object), categorize=False)

        is_known = labels.is_known & (texts.word_totals > 0)
        is_joined = is_known | (np.arange(len(corpus)) == apart)
        works = find_works(corpus, labels, texts, text_hashes, np.flatnonzero(is_joined), work_column)
        if apart is not None:
            is_known &= works.numbers != works.numbers[apart]
        in_order = np.lexsort((text_hashes, works.numbers, labels.numbers))
        known = in_order[is_known[in_order]]

        if len(np.unique(labels.numbers[known])) < 2:
            cause = "The others have no words."
            if apart is not None:
                cause = f"{corpus.name(corpus.ids[apart])}, its copies and the rest of its work are not learnt from."
            raise SimcoreError(f"Fewer than two values of {column} have text to learn from. {cause} Add more text.")
        return cls(corpus, labels, texts, works, text_hashes, known)

    def learn(self, documents: np.ndarray) -> Model:
        """From some of `known`. A text that a label has twice counts once."""
        labels = self.labels.numbers[documents]
        is_first = ~pd.MultiIndex.from_arrays([labels, self.text_hashes[documents]]).duplicated()
        return Model.fit(cut_samples(self.texts, documents[is_first], labels[is_first]))

    def folds(self) -> list[np.ndarray]:
        """Sets of whole works to hold out in turn. Each leaves some text of every label.

        Works are dealt out like cards, label after label, so that each fold takes little from any one label.
        """
        table = pd.DataFrame({"label": self.labels.numbers[self.known], "work": self.works.numbers[self.known]})
        places = pd.Series(pd.factorize(table.work)[0] % FOLDS)
        is_confined = places.groupby(table.label).transform("nunique") == 1
        must_stay = is_confined.groupby(table.work).transform("any")
        return [self.known[rows.index] for _, rows in places[~must_stay].groupby(places)]


class Checks(NamedTuple):
    """The known documents that were held out, and the verdict on each."""

    documents: np.ndarray
    verdicts: Verdicts


class _Stretches(NamedTuple):
    documents: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray


@dataclass(frozen=True, eq=False)
class Judge:
    """The model of all the known documents, with a calibration for each length that was asked for."""

    case: Case
    model: Model
    calibrations: dict[int, Calibration]
    held_out: np.ndarray
    held_out_likeness: np.ndarray

    @classmethod
    def train(cls, case: Case, lengths: np.ndarray) -> "Judge":
        """`lengths` are the numbers of words of the texts that will be judged."""
        folds = case.folds()
        held_out = np.concatenate([np.empty(0, dtype=np.intp), *folds])
        wholes = _Stretches(held_out, np.zeros_like(held_out), case.texts.word_totals[held_out])
        rungs = np.unique(rung_of(lengths)).tolist()
        trials = [_trial_stretches(case, held_out, rung) for rung in rungs]
        of_wholes, *of_trials = _held_out_likeness(case, folds, [wholes, *trials])

        calibrations = {}
        for rung, stretches, likeness in zip(rungs, trials, of_trials, strict=True):
            labels = case.labels.numbers[stretches.documents]
            calibrations[rung] = Calibration.fit(
                rung, Trials(likeness, labels, case.works.numbers[stretches.documents])
            )
        return cls(case, case.learn(case.known), calibrations, held_out, of_wholes)

    def verdicts(self, stretches: Tally, words: np.ndarray) -> Verdicts:
        """On stretches of so many words, from texts that were not learnt from."""
        likeness = self.model.likeness(stretches, len(self.case.labels.names))
        return self._calibrated(likeness, words, np.full(len(words), -1))

    def checks(self) -> Checks:
        """In the corpus's order. The judge must have been trained for the lengths of the known documents."""
        order = np.argsort(self.held_out)
        documents = self.held_out[order]
        words = self.case.texts.word_totals[documents]
        works = self.case.works.numbers[documents]
        return Checks(documents, self._calibrated(self.held_out_likeness[order], words, works))

    def _calibrated(self, likeness: np.ndarray, words: np.ndarray, works: np.ndarray) -> Verdicts:
        verdicts = Verdicts.empty(*likeness.shape)
        rungs = rung_of(words)
        for rung in np.unique(rungs).tolist():
            calibration = self.calibrations[rung]
            works_to_leave_out = np.where(np.isin(works, calibration.works), works, -1)
            for work in np.unique(works_to_leave_out[rungs == rung]).tolist():
                rows = (rungs == rung) & (works_to_leave_out == work)
                verdicts.chances[rows], verdicts.is_like_none[rows] = calibration.judge(likeness[rows], work)
        return verdicts


def _trial_stretches(case: Case, held_out: np.ndarray, words: int) -> _Stretches:
    """Stretches of so many words, spread through the held-out documents. A shorter document is taken whole."""
    documents = case.known[np.isin(case.known, held_out)]
    documents = documents[evenly(len(documents), _TRIALS_AT_A_LENGTH)]
    most = min(_TRIALS_AT_A_LENGTH // max(len(documents), 1), _MOST_TRIALS_OF_A_DOCUMENT)
    totals = case.texts.word_totals[documents]
    counts = np.clip(totals // words, 1, most)

    owners = np.repeat(np.arange(len(documents)), counts)
    numbers = np.arange(len(owners)) - np.searchsorted(owners, owners)
    sizes = np.minimum(totals, words)[owners]
    room = totals[owners] // counts[owners]
    starts = numbers * room + (room - sizes) // 2  # In the middle of its room: openings are often formulas.
    return _Stretches(documents[owners], starts, sizes)


def _held_out_likeness(case: Case, folds: list[np.ndarray], sets: list[_Stretches]) -> list[np.ndarray]:
    """For each set of stretches, their likeness to each label under the model that never saw their work."""
    label_count = len(case.labels.names)
    found = [np.zeros((len(stretches.documents), label_count)) for stretches in sets]
    for number, fold in enumerate(folds):
        progress.report("Checking on the known texts", number, len(folds))
        model = case.learn(case.known[~np.isin(case.known, fold)])
        for stretches, likeness in zip(sets, found, strict=True):
            rows = np.isin(stretches.documents, fold)
            tally = case.texts.tally(stretches.documents[rows], stretches.starts[rows], stretches.sizes[rows])
            likeness[rows] = model.likeness(tally, label_count)
    progress.report("Checking on the known texts", 1, 1)
    return found
