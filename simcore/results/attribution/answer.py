"""The answer of `Analysis.attribute`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcore.results.attribution import notes, reasons
from simcore.results.attribution.calibration import Verdicts
from simcore.results.attribution.judge import Case, Checks, Judge
from simcore.results.attribution.strangers import as_strangers
from simcore.results.comparison import Comparison
from simcore.runtime.lazy import cached_property

_MOST_CANDIDATES = 5


def attribute(
    comparison: Comparison, column: str, work_column: str | None = None, *, words_only: bool = False
) -> "Attribution":
    """Judge each document that has no value in the column, and check the method on the others."""
    case = Case.of(comparison, column, work_column, words_only)
    judge = Judge.train(case, case.texts.word_totals)
    unknown = np.flatnonzero(~case.labels.is_known)
    verdicts = judge.verdicts(case.texts.whole(unknown), case.texts.word_totals[unknown])
    return Attribution(judge, unknown, verdicts, judge.checks())


@dataclass(frozen=True, eq=False, repr=False)
class Attribution:
    """The likeliest label of each document that has none, and how far to trust it. Its tables are DataFrames."""

    _judge: Judge
    _unknown: np.ndarray
    _verdicts: Verdicts
    _checks: Checks

    def __repr__(self) -> str:
        return f"<Attribution: {len(self._unknown):,} predictions, {len(self._checks.documents):,} checks>"

    @property
    def column(self) -> str:
        """The metadata column that holds the labels."""
        return self._judge.case.labels.column

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """document, label, confidence, like_none, runner_up, runner_up_confidence and words, for each unknown one.

        `label` is always the likeliest, even where `like_none` says that the document resembles no label.
        """
        return self._table(self._unknown, self._verdicts)

    @cached_property
    def checks(self) -> pd.DataFrame:
        """The same for each known document, held out with the rest of its work; and then `actual` and `correct`.

        A label with only one work cannot be checked, and has no rows.
        """
        table = self._table_of_known(self._checks)
        table["correct"] = table.label == table.actual
        return table

    @cached_property
    def strangers(self) -> pd.DataFrame:
        """The same for each known document with its true label withheld; and then `actual`.

        Every `label` here is wrong, so `like_none` shows how often a missing author is noticed. It takes up to five
        times as long as the attribution did, and has no rows with fewer than three labels.
        """
        return self._table_of_known(as_strangers(self._judge.case))

    @property
    def accuracy(self) -> float:
        """The share of the checks that are correct, or NaN if there are none."""
        return float(self.checks.correct.mean())

    @cached_property
    def labels(self) -> pd.DataFrame:
        """label, documents, works, words, checked and correct: how much is known of each, and how its checks went."""
        case = self._judge.case
        known = pd.DataFrame({"label": _as_text(case.labels.names[case.labels.numbers[case.known]])})
        known["work"] = case.works.numbers[case.known]
        known["words"] = case.texts.word_totals[case.known]
        table = known.groupby("label").agg(
            documents=("work", "size"), works=("work", "nunique"), words=("words", "sum")
        )
        outcomes = self.checks.groupby("actual").correct.agg(checked="size", correct="sum")
        return table.join(outcomes.reindex(table.index, fill_value=0)).reset_index()

    @cached_property
    def confusions(self) -> pd.DataFrame:
        """actual, label and documents: how often one label was taken for another in the checks, commonest first."""
        wrong = self.checks[~self.checks.correct]
        table = wrong.groupby(["actual", "label"]).size().reset_index(name="documents")
        return table.sort_values("documents", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """document, rank, label and confidence: the five likeliest labels of each unknown document."""
        case = self._judge.case
        count = min(_MOST_CANDIDATES, len(self._judge.model.labels))
        best = self._verdicts.ranking[:, :count]
        columns = {
            "document": case.corpus.ids_at(np.repeat(self._unknown, count)),
            "rank": np.tile(np.arange(1, count + 1), len(best)),
            "label": _as_text(case.labels.names[best.ravel()]),
            "confidence": np.take_along_axis(self._verdicts.chances, best, axis=1).ravel(),
        }
        return pd.DataFrame(columns)

    @cached_property
    def reasons(self) -> pd.DataFrame:
        """The ten terms that most favour each unknown document's label over its runner-up.

        The columns are document, label, runner_up, term, rate, label_rate, runner_up_rate and weight. Rates are in
        1,000 words, and a weight is the term's share of all that speaks for the label.
        """
        return reasons.deciding_terms(self._judge, self._unknown, self._verdicts.ranking[:, :2])

    @cached_property
    def notes(self) -> list[str]:
        """What these texts cannot show, in sentences."""
        return notes.limits(self._judge, self._unknown)

    @property
    def holding_out(self) -> str:
        """How the known documents were held out, in a sentence or two."""
        return notes.holding_out(self._judge.case)

    def _table_of_known(self, checks: Checks) -> pd.DataFrame:
        labels = self._judge.case.labels
        table = self._table(*checks)
        table["actual"] = _as_text(labels.names[labels.numbers[checks.documents]])
        return table

    def _table(self, documents: np.ndarray, verdicts: Verdicts) -> pd.DataFrame:
        case = self._judge.case
        rows = np.arange(len(documents))
        first, second = verdicts.ranking[:, :2].T
        columns = {
            "document": case.corpus.ids_at(documents),
            "label": _as_text(case.labels.names[first]),
            "confidence": verdicts.chances[rows, first],
            "like_none": verdicts.is_like_none,
            "runner_up": _as_text(case.labels.names[second]),
            "runner_up_confidence": verdicts.chances[rows, second],
            "words": case.texts.word_totals[documents],
        }
        return pd.DataFrame(columns)


def _as_text(values: np.ndarray) -> pd.api.extensions.ExtensionArray:
    """A column that is of text even if it is empty."""
    return pd.array(values, dtype="str")
