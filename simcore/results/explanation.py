"""Why one pair scores as it does."""

import numpy as np
import pandas as pd

from simcore.checks import optional_whole_number
from simcore.errors import SimcoreError
from simcore.features.vocabulary import NOT_COUNTED
from simcore.measures import Measure
from simcore.measures.delta import Delta
from simcore.results.alignments import (
    PairCoverage,
    alignment_table,
    pair_coverage,
    scores_by_passages,
    shortest_passage,
)
from simcore.results.comparison import Comparison, score_block
from simcore.results.habits import with_habits
from simcore.results.matches import closest_in_meaning
from simcore.results.meaning_words import cosine_by_term
from simcore.results.notes import blank_notes
from simcore.results.passages import pair_passages, shortest_run
from simcore.runtime.lazy import cached_property

# The row for as much of the meaning part as no word accounts for.
MEANING_ROW = "(meaning)"
_ROUNDING_ERROR = 1e-12
# Meaning vectors have single precision.
_VECTOR_ERROR = 1e-6
# Two short sentences have about this many words, which may as well all be lit.
_FEW_WORDS = 12


def explain(comparison: Comparison, a: str, b: str, top_n: int | None, min_words: int | None = None) -> "Explanation":
    """Explain the pair with these ids."""
    corpus = comparison.corpus
    positions = [corpus.position(a), corpus.position(b)]
    if positions[0] == positions[1]:
        raise SimcoreError(f"Both ids are {str(a)!r}. Name two different {corpus.noun}s.")
    min_words = optional_whole_number("min_words", min_words)
    if top_n is None and min_words is not None and scores_by_passages(comparison):
        top_n = max(min_words, comparison.measure.slider.lowest)
    return Explanation(comparison.take(positions), comparison.checked_top_n(top_n), min_words)


class Explanation:
    """The `score` of documents `a` and `b`, and its reasons. `word_part` and `meaning_part` sum to the score."""

    def __init__(self, pair: Comparison, top_n: int | None, min_words: int | None = None) -> None:
        self.pair = pair
        self.top_n = top_n
        self.min_words = shortest_run(pair, min_words)
        self._shortest_alignment = shortest_passage(pair, min_words)
        if scores_by_passages(pair):
            self._shortest_alignment = shortest_passage(pair, top_n)
        self.a, self.b = pair.corpus.ids

        measure = pair.measure
        self.score = self._score_under(measure)
        self.word_part = self.score
        if measure.word_measure is not measure:
            word_score = self._score_under(measure.word_measure)
            self.word_part = min(measure.word_weight(pair.features) * word_score, self.score)
        self.meaning_part = self.score - self.word_part

    def _score_under(self, measure: Measure) -> float:
        documents = self.pair.documents
        return float(score_block(measure, documents, documents, self.top_n)[0, 1])

    def __repr__(self) -> str:
        return f"<Explanation of {self.a!r} and {self.b!r}: {self.score:.4f}>"

    @property
    def notes(self) -> list[str]:
        """Why either document has nothing to compare."""
        return blank_notes(self.pair)

    @cached_property
    def words(self) -> pd.DataFrame:
        """Every word that is in either text or adds to the score, indexed by term number.

        The columns are term, contribution, count_a, count_b, weight_a and weight_b. A contribution is what the word
        adds to the word part and to the meaning part together.
        """
        weights = self.pair.documents.weights
        contributions = self._word_part_by_term + self._meaning_part_by_term
        numbers = np.union1d(weights.entry_terms, np.flatnonzero(contributions))

        counts = weights.counts.toarray()[:, numbers]
        heaviness = weights.as_matrix(weights.values).toarray()[:, numbers]
        table = {
            "term": pd.array(self.pair.features.vocabulary.names[numbers], dtype="str"),
            "contribution": contributions[numbers],
            "count_a": counts[0],
            "count_b": counts[1],
            "weight_a": heaviness[0],
            "weight_b": heaviness[1],
        }
        return pd.DataFrame(table, index=numbers)

    @property
    def emphasis(self) -> pd.Series:
        """How brightly to light each of `words`: its word part, and what one use of it adds to meaning.

        Every token carries some of a text's meaning. By their totals all words would be lit, and "the" the brightest.
        So of a word's part of meaning, only what one use adds beyond the median word counts.
        """
        words = self.words
        uses = np.maximum(words.count_a, words.count_b).clip(lower=1)
        meaning_of_one_use = self._meaning_part_by_term[words.index] / uses
        ordinary = meaning_of_one_use[meaning_of_one_use > 0]
        if len(ordinary) > _FEW_WORDS:
            meaning_of_one_use -= ordinary.median()
        return self._word_part_by_term[words.index] + meaning_of_one_use.clip(lower=0)

    @cached_property
    def _word_part_by_term(self) -> np.ndarray:
        reasons = self.pair.measure.reasons(self.pair.documents, np.array([0]), np.array([1]), self.top_n).toarray()[0]
        total = reasons.sum()
        if not total:
            return reasons
        return reasons * (self.word_part / total)

    @cached_property
    def _meaning_part_by_term(self) -> np.ndarray:
        features = self.pair.features
        if self.meaning_part <= _ROUNDING_ERROR:
            return np.zeros(len(features.vocabulary))
        meaning_weight = 1 - self.pair.measure.word_weight(features)
        parts = meaning_weight * cosine_by_term(self.pair, self.top_n)

        # Where the words account for everything, rounding error must not become a row.
        rest = self.meaning_part - parts.sum()
        if abs(rest) < _VECTOR_ERROR and parts.any():
            sizes = np.abs(parts)
            parts += rest * sizes / sizes.sum()
        return parts

    @property
    def unexplained(self) -> float:
        """As much of the meaning part as no counted word accounts for. It is the row `(meaning)` of `terms`."""
        if self.meaning_part <= _ROUNDING_ERROR:
            return 0.0
        rest = self.score - float(self.words.contribution.sum())
        if abs(rest) <= _ROUNDING_ERROR:
            return 0.0
        return rest

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The words that make the score, largest part first. Their contributions sum to it.

        The columns are term, contribution, share (of the whole score), count_a, count_b, weight_a and weight_b.
        Under a Delta the weights are z-scores, and rate_a, rate_b, rate_corpus (each in 1,000) and habit follow.
        """
        return self.numbered_terms.reset_index(drop=True)

    @cached_property
    def numbered_terms(self) -> pd.DataFrame:
        """`terms`, indexed by term number."""
        terms = self.words[self.words.contribution != 0]
        if isinstance(self.pair.measure, Delta):
            terms = with_habits(terms, self.pair, self.top_n)
        if self.unexplained:
            row: dict[str, object] = dict.fromkeys(terms.columns, 0)
            row["term"] = MEANING_ROW
            row["contribution"] = self.unexplained
            terms = pd.concat([terms, pd.DataFrame([row], index=[NOT_COUNTED])])

        largest_first = np.argsort(-terms.contribution.to_numpy().round(14), kind="stable")
        terms = terms.iloc[largest_first].copy()
        terms.insert(2, "share", self.share_of(terms.contribution))
        return terms

    def share_of(self, contributions: pd.Series) -> pd.Series:
        """Contributions as shares of the score. One that lowers the score has a negative share."""
        return contributions / (abs(self.score) or 1)

    @cached_property
    def apart(self) -> pd.DataFrame:
        """The words that only one of the texts has, heaviest first: document, term, count, weight."""
        is_in_a = self.words.count_a > 0
        is_in_b = self.words.count_b > 0
        words = self.words[is_in_a != is_in_b]
        table = {
            "document": np.where(words.count_a > 0, self.a, self.b),
            "term": words.term,
            "count": words.count_a + words.count_b,
            "weight": words.weight_a + words.weight_b,
        }
        return pd.DataFrame(table).sort_values("weight", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def passages(self) -> pd.DataFrame:
        """Shared passages, longest first: text, words, and the start, end and line of each in both texts."""
        return pair_passages(self.pair, self.min_words)

    @cached_property
    def alignments(self) -> pd.DataFrame:
        """Passages that the texts share in spite of edits, strongest first, as `Analysis.alignments` gives them."""
        return alignment_table(self.pair, self._shortest_alignment)

    @cached_property
    def coverage(self) -> PairCoverage:
        """How much of each text lies in those alignments: a_share, b_share, and the counts of words behind them."""
        return pair_coverage(self.pair, self._shortest_alignment)

    @cached_property
    def matches(self) -> pd.DataFrame:
        """Lines or sentences that are each other's closest in meaning, best first. Empty for word scores."""
        text_a, text_b = self.pair.corpus.texts
        return closest_in_meaning(self.pair.features, text_a, text_b)
