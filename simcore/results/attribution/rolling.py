"""A window that moves along one text, and the stretches in which one label holds."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from simcore.checks import whole_number
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.phrases import counted
from simcore.results.attribution import notes
from simcore.results.attribution.calibration import Verdicts
from simcore.results.attribution.counting import counting_options
from simcore.results.attribution.judge import Case, Judge
from simcore.results.attribution.labels import is_blank
from simcore.results.comparison import Comparison
from simcore.results.style_limits import SHORT_WORDS
from simcore.words.marks import are_marks
from simcore.words.tokens import tokenize

LEAST_WINDOW = 100
# From so many words in the text, this window. A larger one judges better, and a smaller one places a change better.
_USUAL_WINDOWS = {20_000: 2_000, 3_000: 1_000, 1_500: 500, 750: 250}
_STEPS_IN_A_WINDOW = 8
_MOST_WINDOWS = 400
# A change of hand must make the text this many times likelier, so that one odd page is not called a change.
_ODDS_AGAINST_A_CHANGE = 20


@dataclass(frozen=True, eq=False, repr=False)
class Rolling:
    """One document, judged `window` words at a time.

    `windows` and `stretches` have the columns first_word, last_word, start, end, label, confidence and like_none.
    Words count from 1, and start and end index the text. Windows overlap. Stretches follow each other, and the hand
    changes where one ends; a stretch's confidence is the mean of its windows'. `chances` is windows by labels.
    """

    document: str
    column: str
    window: int
    windows: pd.DataFrame
    stretches: pd.DataFrame
    chances: pd.DataFrame
    notes: list[str]

    def __repr__(self) -> str:
        return f"<Rolling view of {self.document!r}: {len(self.windows):,} windows, {len(self.stretches):,} stretches>"


def roll(
    comparison: Comparison,
    document: str,
    column: str,
    window: int | None = None,
    work_column: str | None = None,
    *,
    words_only: bool = False,
) -> Rolling:
    """Judge windows of one document by what the other known documents teach."""
    corpus = comparison.corpus
    position = corpus.position(document)
    if window is not None:
        window = whole_number("window", window, LEAST_WINDOW)
    case = Case.of(comparison, column, work_column, words_only, apart=position)
    total = int(case.texts.word_totals[position])
    if window is None:
        window = _usual_window(total)
    if total <= window:
        way_out = "Choose a longer text"
        if total > LEAST_WINDOW:
            way_out += ", or a smaller window"
        name = corpus.name(corpus.ids[position])
        raise SimcoreError(f"{name} has {counted(total, 'word')}, so a window of {window:,} cannot move. {way_out}.")

    starts = _window_starts(total, window)
    sizes = np.full(len(starts), window)
    judge = Judge.train(case, sizes)
    verdicts = judge.verdicts(case.texts.tally(np.full(len(starts), position), starts, sizes), sizes)

    places = _Places.of(comparison, position)
    names = case.labels.names
    windows = places.table(starts, starts + window)
    windows["label"] = names[verdicts.chances.argmax(axis=1)]
    windows["confidence"] = verdicts.chances.max(axis=1)
    windows["like_none"] = verdicts.is_like_none
    stretches = _stretches(verdicts, starts, window, places, names)
    chances = pd.DataFrame(verdicts.chances, columns=names)
    return Rolling(corpus.ids[position], column, window, windows, stretches, chances, _notes(judge, position, window))


def usual_document(corpus: Corpus, column: str) -> str:
    """The longest document with no value in the column or, if all have one, the longest."""
    is_unknown = [is_blank(value) for value in corpus.column(column)]
    best = max(range(len(corpus)), key=lambda position: (is_unknown[position], len(corpus.texts[position])))
    return corpus.ids[best]


def _usual_window(total: int) -> int:
    for least_total, window in _USUAL_WINDOWS.items():
        if total >= least_total:
            return window
    return LEAST_WINDOW


def _window_starts(total: int, window: int) -> np.ndarray:
    """The first is at the text's start, and the last reaches its end. No word falls between two."""
    step = np.clip(total // _MOST_WINDOWS, window // _STEPS_IN_A_WINDOW, window)
    last_start = total - window
    step_count = int(np.ceil(last_start / step))
    return np.arange(step_count + 1) * last_start // step_count


@dataclass(frozen=True)
class _Places:
    """Where each word of a text starts and, last of all, where the text ends."""

    characters: np.ndarray

    @classmethod
    def of(cls, comparison: Comparison, position: int) -> "_Places":
        text = comparison.corpus.texts[position]
        tokens = tokenize(text, counting_options(comparison.options).word_rules.tokenizer)
        word_starts = tokens.starts[~are_marks(tokens.spellings)[tokens.ids]]
        return cls(np.concatenate([[0], word_starts[1:], [len(text)]]).astype(np.int64))

    def table(self, starts: np.ndarray, stops: np.ndarray) -> pd.DataFrame:
        start, end = self.characters.take([starts, stops], mode="clip")
        return pd.DataFrame({"first_word": starts + 1, "last_word": stops, "start": start, "end": end})


def _stretches(verdicts: Verdicts, starts: np.ndarray, window: int, places: _Places, names: np.ndarray) -> pd.DataFrame:
    """A stretch ends halfway between the middles of the two windows on either side of the change."""
    new_share = (starts[1] - starts[0]) / window  # Windows overlap, so each is only so much fresh evidence.
    labels = _steadiest_labels(new_share * np.log(np.maximum(verdicts.chances, 1e-12)))
    changes = np.flatnonzero(np.diff(labels)) + 1
    borders = (starts[changes - 1] + starts[changes] + window) // 2
    table = places.table(np.append(0, borders), np.append(borders, starts[-1] + window))

    runs = [slice(first, stop) for first, stop in pairwise([0, *changes, len(labels)])]
    table["label"] = [names[labels[run.start]] for run in runs]
    table["confidence"] = [verdicts.chances[run, labels[run.start]].mean() for run in runs]
    table["like_none"] = [verdicts.is_like_none[run].mean() > 0.5 for run in runs]
    return table


def _steadiest_labels(log_chances: np.ndarray) -> np.ndarray:
    """The likeliest label for each window, where every change has a cost. This is Viterbi's algorithm."""
    cost = np.log(_ODDS_AGAINST_A_CHANGE)
    every_label = np.arange(log_chances.shape[1])
    totals = log_chances[0]
    came_from = []
    for of_window in log_chances[1:]:
        after_a_change = totals.max() - cost
        came_from.append(np.where(totals >= after_a_change, every_label, totals.argmax()))
        totals = np.maximum(totals, after_a_change) + of_window

    backwards = [totals.argmax()]
    for earlier_labels in reversed(came_from):
        backwards.append(earlier_labels[backwards[-1]])
    return np.array(backwards[::-1])


def _notes(judge: Judge, position: int, window: int) -> list[str]:
    case = judge.case
    found = []
    if window < SHORT_WORDS:
        found.append(f"A window of {window:,} words is often too short to show who wrote it, so expect false changes.")
    is_of_its_work = case.labels.is_known & (case.works.numbers == case.works.numbers[position])
    is_of_its_work[position] = False
    if is_of_its_work.any():
        others = counted(int(is_of_its_work.sum()), f"other {case.corpus.noun}")
        found.append(f"Not learnt from: this text, and {others} with its wording or of the same work.")
    return found + notes.about_the_known(judge)
