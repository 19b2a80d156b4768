"""A corpus under one set of options. Every result is computed from one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simcore.checks import number_between, optional_whole_number
from simcore.corpus import Corpus
from simcore.engine import regions
from simcore.engine.job import WORTH_CALLING, WORTH_LOADING, WORTH_LOADING_FOR_ONE_JOB, Job
from simcore.engine.scale import REPORTED_DECIMALS, Scale
from simcore.features.documents import Documents, Features, fit
from simcore.measures import Measure, measure_for
from simcore.options import Options
from simcore.results.pair_limit import PairLimit
from simcore.results.word_order import WordOrder
from simcore.runtime.lazy import cached_property
from simcore.words.detection import other_language
from simcore.words.early_modern import looks_early_modern
from simcore.words.rules import EARLY_MODERN
from simcore.words.stream import Stream, read_words

# How far past its usual range a threshold may lie, on a scale that is open.
_OPEN_RANGES = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`documents` are the corpus's texts, transformed by features that may have been fitted on a larger corpus."""

    corpus: Corpus
    options: Options
    documents: Documents
    measure: Measure
    likelier_language: str | None  # Set where the options depend on a language that the corpus is plainly not in.
    worth_compiling: float
    word_order: WordOrder

    @classmethod
    def build(
        cls, corpus: Corpus, options: Options, stream: Stream | None = None, *, is_for_one_job: bool = False
    ) -> "Comparison":
        """Fit features on the corpus. `stream` is its words, for a caller that has kept them."""
        measure = measure_for(options)
        if stream is None:
            stream = read_words(corpus.texts, options.word_rules.tokenizer)
        documents = fit(corpus.texts, stream, options)

        likelier_language = None
        if options.stop_words or options.words != "exact" or not options.pronouns:
            likelier_language = other_language(stream, options.language)

        worth_compiling = _worth_compiling(documents, is_for_one_job)
        word_order = WordOrder(stream, documents.features.words, np.arange(len(corpus)))
        return cls(corpus, options, documents, measure, likelier_language, worth_compiling, word_order)

    def __len__(self) -> int:
        return len(self.corpus)

    @property
    def features(self) -> Features:
        """What was fitted."""
        return self.documents.features

    @property
    def scale(self) -> Scale:
        """The range and direction of the scores."""
        return self.measure.scale

    @cached_property
    def latest(self) -> dict[Hashable, Any]:
        """Where a costly result that many calls build on, such as the clusters, keeps its last answer."""
        return {}

    @cached_property
    def has_unmended_spelling(self) -> bool:
        """Whether the corpus looks early modern, and its old spellings count as words of their own."""
        if self.options.spelling == EARLY_MODERN or self.options.language != "en":
            return False
        return looks_early_modern(self.word_order.stream)

    def take(self, positions: Sequence[int] | np.ndarray) -> "Comparison":
        """Some of the documents. They keep the whole corpus's features, so no score changes."""
        corpus = self.corpus.take(positions)
        documents = self.documents.take(positions)
        return replace(self, corpus=corpus, documents=documents, word_order=self.word_order.take(positions))

    def under_measure(self, name: str) -> "Comparison":
        """The same documents and words under another measure, without meaning."""
        options = replace(self.options, measure=name, mix=0.0)
        return replace(self, options=options, measure=measure_for(options))

    def checked_top_n(self, top_n: int | None) -> int | None:
        """The slider's value: see `Slider.settled`."""
        return self.measure.slider.settled(optional_whole_number("top_n", top_n), self.documents)

    def checked_threshold(self, min_score: float | None) -> float | None:
        """The threshold, or None for one that every pair reaches."""
        if min_score is None:
            return None
        scale = self.scale
        if scale.is_open:
            margin = _OPEN_RANGES * (scale.high - scale.low)
            return number_between("min_score", min_score, -margin, margin)
        if number_between("min_score", min_score, scale.low, scale.high) == scale.farthest:
            return None
        return float(min_score)

    def job(self, top_n: int | None, limit: PairLimit | None = None) -> Job:
        """The work of scoring every pair, or those that `limit` keeps."""
        top_n = self.checked_top_n(top_n)
        if limit is not None:
            return self.job_on(limit.region(self.corpus), top_n)
        if top_n == self.checked_top_n(None):
            return self._usual_job
        return self._job_on_all_pairs(top_n)

    @cached_property
    def _usual_job(self) -> Job:
        return self._job_on_all_pairs(self.checked_top_n(None))

    def _job_on_all_pairs(self, top_n: int | None) -> Job:
        scorer = self.measure.scorer(self.documents, self.documents, top_n)
        return Job.plan(scorer, self.scale, regions.all_pairs(len(self)), self.worth_compiling)

    def job_on(self, region: regions.Region, top_n: int | None) -> Job:
        """The work of scoring the pairs of a region."""
        if not region.pair_count:
            region = regions.all_pairs(1)
        rows = self.documents.take(region.rows)
        columns = rows
        if not region.is_square:
            columns = self.documents.take(region.columns)
        scorer = self.measure.scorer_on(region, rows, columns, self.checked_top_n(top_n))
        return Job.plan(scorer, self.scale, region, self.worth_compiling)

    def scores_against(self, position: int, top_n: int | None) -> np.ndarray:
        """Every document's score against the one at `position`."""
        job = self.job(top_n)
        block = job.scorer.against(slice(position, position + 1), job.compiled)
        return _tidy(block(slice(0, len(self)))[:, 0])


def _worth_compiling(documents: Documents, is_for_one_job: bool) -> float:
    """The least work that is compiled. A large corpus will need Numba anyway, so even its small jobs use it."""
    if is_for_one_job:
        return WORTH_LOADING_FOR_ONE_JOB
    df = documents.features.weighting.df
    work_on_all_words = int(df @ df) + len(documents) ** 2
    if work_on_all_words > WORTH_LOADING:
        return WORTH_CALLING
    return WORTH_LOADING


def score_block(measure: Measure, rows: Documents, columns: Documents, top_n: int | None) -> np.ndarray:
    """All these rows against all those columns at once, where one side or the other is small."""
    block = measure.scorer(rows, columns, top_n).against(slice(0, len(columns)), compiled=False)
    return _tidy(block(slice(0, len(rows))))


def _tidy(scores: np.ndarray) -> np.ndarray:
    return np.round(scores, REPORTED_DECIMALS)
