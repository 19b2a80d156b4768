"""Why one pair scores as it does."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from simcore.passages import MIN_WORDS, shared_passages
from simcore.runtime.lazy import cached_property
from simcore.scoring.scorers import last_against_rest
from simcore.scoring.shares import word_products
from simcore.words.sentences import sentences

if TYPE_CHECKING:
    from simcore.analysis import Analysis

MEANING_ROW = "(meaning)"
_VERSE_WIDTH = 62
_MATCH_BLOCK = 1024


class Explanation:
    """A pair's score and its parts. `word_part` and `meaning_part` sum to `score`."""

    def __init__(self, pair: "Analysis", top_n: int | None, min_words: int = MIN_WORDS) -> None:
        self.pair, self.top_n, self.min_words = pair, top_n, min_words
        self.a, self.b = pair.corpus.ids
        self.score = float(last_against_rest(pair.scorer(top_n))[0])
        self.word_part, self.meaning_part = self.score, 0.0
        if pair.meaning:
            word_score = float(last_against_rest(pair.word_scorer(top_n))[0])
            self.word_part = min((1 - pair.meaning_weight) * word_score, self.score)
            self.meaning_part = self.score - self.word_part

    def __repr__(self) -> str:
        return f"<Explanation of {self.a!r} and {self.b!r}: {self.score:.4f}>"

    @property
    def notes(self) -> list[str]:
        """Why either document can only score 0."""
        return self.pair.weight_notes

    @cached_property
    def words(self) -> pd.DataFrame:
        """Every word of either text, by term number: its counts, weights and contribution."""
        weights, options = self.pair.weights, self.pair.options
        numbers, columns = np.unique(weights.counts.indices, return_inverse=True)

        def side_by_side(entries: np.ndarray) -> np.ndarray:
            table = np.zeros((2, len(numbers)), entries.dtype)
            table[weights.per_entry(np.arange(2)), columns] = entries
            return table

        products = word_products(weights, options, self.top_n)(np.array([0]), np.array([1])).toarray()[0, numbers]
        counts, heaviness = side_by_side(weights.counts.data), side_by_side(weights.values)
        table = {
            "term": pd.array(self.pair.vocabulary.terms[numbers], dtype="str"),
            "contribution": products * (self.word_part / (products.sum() or 1)),
            "count_a": counts[0],
            "count_b": counts[1],
            "weight_a": heaviness[0],
            "weight_b": heaviness[1],
        }
        return pd.DataFrame(table, index=numbers)

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The words that make the score, largest part first. `share` is a part of the whole score."""
        terms = self.words[self.words.contribution > 0]
        if self.meaning_part > 1e-12:
            row = dict.fromkeys(terms.columns, 0) | {"term": MEANING_ROW, "contribution": self.meaning_part}
            terms = pd.concat([terms, pd.DataFrame([row])])
        terms = terms.iloc[np.argsort(-terms.contribution.to_numpy().round(14), kind="stable")]
        terms.insert(2, "share", terms.contribution / (self.score or 1))
        return terms.reset_index(drop=True)

    @cached_property
    def apart(self) -> pd.DataFrame:
        """The words that only one of the texts has, heaviest first: document, term, count, weight."""
        words = self.words[(self.words.count_a == 0) | (self.words.count_b == 0)]
        table = pd.DataFrame(
            {
                "document": np.where(words.count_a > 0, self.a, self.b),
                "term": words.term,
                "count": words.count_a + words.count_b,
                "weight": words.weight_a + words.weight_b,
            }
        )
        return table.sort_values("weight", ascending=False, kind="stable", ignore_index=True)

    @cached_property
    def passages(self) -> pd.DataFrame:
        """Shared passages, longest first: text, words, and its start, end and line in each document."""
        return shared_passages(self.pair.corpus.texts, self.min_words).drop(columns=["a", "b"])

    @cached_property
    def matches(self) -> pd.DataFrame:
        """Lines or sentences that are each other's closest in meaning, best first. Empty for word scores."""
        columns = ["a_text", "b_text", "cosine", "a_start", "a_end", "b_start", "b_end"]
        text_a, text_b = self.pair.corpus.texts
        spans_a, spans_b = _units(text_a), _units(text_b)
        if not (self.pair.meaning and spans_a and spans_b):
            return pd.DataFrame(columns=columns)
        units_a, units_b = [text_a[i:j] for i, j in spans_a], [text_b[i:j] for i, j in spans_b]
        vectors_a, vectors_b = self.pair.embed(units_a), self.pair.embed(units_b)
        to_b, to_a = _closest(vectors_a, vectors_b), _closest(vectors_b, vectors_a)
        rows = [
            (units_a[i], units_b[j], cosine, *spans_a[i], *spans_b[j])
            for i, j in enumerate(to_b)
            if to_a[j] == i and (cosine := min(float(vectors_a[i] @ vectors_b[j]), 1)) > 0
        ]
        return pd.DataFrame(rows, columns=columns).sort_values("cosine", ascending=False, ignore_index=True)


def _closest(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    starts = range(0, len(these), _MATCH_BLOCK)
    return np.concatenate([(these[i : i + _MATCH_BLOCK] @ those.T).argmax(axis=1) for i in starts])


def is_verse(text: str) -> bool:
    """Whether a text's line breaks are its author's: several lines, and short ones."""
    lengths = [len(line.strip()) for line in text[:20_000].split("\n") if line.strip()]
    return len(lengths) > 1 and bool(np.quantile(lengths, 0.8) <= _VERSE_WIDTH)


def _units(text: str) -> list[tuple[int, int]]:
    """Where the lines of verse, or the sentences of prose, start and end."""
    pieces = text.splitlines(keepends=True) if is_verse(text) else list(sentences(text))
    ends = np.cumsum([len(piece) for piece in pieces]).tolist()
    return [
        (end - len(piece.lstrip()), end - len(piece) + len(piece.rstrip()))
        for piece, end in zip(pieces, ends, strict=True)
        if any(map(str.isalnum, piece))
    ]
