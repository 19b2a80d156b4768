"""What a reader of an attribution should know first."""

import numpy as np

from simcore.phrases import counted, listed
from simcore.results.attribution.judge import Case, Judge
from simcore.results.attribution.works import NO_COLUMN
from simcore.results.style_limits import SHORT_WORDS

_LITTLE_TO_LEARN_FROM = 3 * SHORT_WORDS
_FEW_WORKS = 10


def limits(judge: Judge, unknown: np.ndarray) -> list[str]:
    """Where the texts cannot answer, or can only in part."""
    return [*_about_the_unknown(judge.case, unknown), *about_the_known(judge)]


def about_the_known(judge: Judge) -> list[str]:
    """What the known texts are too little or too few for."""
    case = judge.case
    names = case.labels.names
    notes = []
    words = np.bincount(case.labels.numbers[case.known], case.texts.word_totals[case.known], len(names))
    if (words == 0).any():
        notes.append(f"{listed(names[words == 0].tolist())}: no text to learn from, so never the answer.")
    typical = round(np.median(case.texts.word_totals[case.known]))
    if typical < SHORT_WORDS and case.labels.is_known.all():  # Otherwise the note on the unknown says it.
        notes.append(f"A typical {case.corpus.noun} has {counted(typical, 'word')}, often too short to show an author.")
    has_little = (words > 0) & (words < _LITTLE_TO_LEARN_FROM)
    if has_little.any():
        little = f"under {_LITTLE_TO_LEARN_FROM:,} known words"
        notes.append(f"{listed(names[has_little].tolist())}: {little}, which is little to learn habits from.")

    checked_works = len(np.unique(case.works.numbers[judge.held_out]))
    is_unchecked = (words > 0) & ~np.isin(np.arange(len(names)), case.labels.numbers[judge.held_out])
    if checked_works == 0:
        notes.append(_why_nothing_is_checked(case))
    elif is_unchecked.any():
        unchecked = listed(names[is_unchecked].tolist())
        notes.append(
            f"{unchecked}: not checked, since holding out a label’s only work leaves nothing to learn it from."
        )
    if 0 < checked_works < _FEW_WORKS:
        notes.append(f"Only {counted(checked_works, 'work')} could be checked, too few to say how often this is right.")
    return notes


def _why_nothing_is_checked(case: Case) -> str:
    note = (
        f"Nothing could be checked, because each value of {case.labels.column} has only one work. So the confidence "
        "is a cautious guess, subject may pass for style, and no text can be called like none. Add a second work."
    )
    if case.works.shared:
        note += f" If the {case.corpus.noun}s are separate works, give “{NO_COLUMN}” as the work column."
    return note


def _about_the_unknown(case: Case, unknown: np.ndarray) -> list[str]:
    corpus = case.corpus
    column = case.labels.column
    if not len(unknown):
        return [f"Every {corpus.noun} has a value for {column}, so there is nothing to attribute. Leave one blank."]
    notes = []
    short = unknown[case.texts.word_totals[unknown] < SHORT_WORDS]
    if len(short):
        names = listed([corpus.name(document) for document in corpus.ids_at(short)])
        notes.append(f"{names}: under {SHORT_WORDS:,} words, which is often too short to show who wrote a text.")
    if case.labels.blanks:
        blanks = listed([f"“{value}”" for value in case.labels.blanks])
        notes.append(f"Read as no value for {column}: {blanks}.")
    return notes


def holding_out(case: Case) -> str:
    """What was kept on one side of each check."""
    noun = case.corpus.noun
    sentences = [f"Each known {noun} was held out whole, and judged by what was learnt without it."]
    if case.works.shared:
        shared = " or ".join(case.works.shared)
        sentences.append(f"Those that share {shared} count as one work, and were held out together.")
    if case.works.copy_count:
        copies = counted(case.works.copy_count, noun)
        sentences.append(f"{copies} repeat each other in whole or in part, and each was held out with its copies.")
    return " ".join(sentences)
