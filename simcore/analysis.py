"""A corpus under one set of options, and the questions that it answers."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.counts import Vocabulary, build_vocabulary, count
from simcore.embedding.blend import meaning_weight
from simcore.errors import SimcoreError
from simcore.explanation import Explanation
from simcore.meaning import Meaning, ModelMeaning, VectorMeaning
from simcore.options import Options, fraction, whole_number
from simcore.passages import MIN_WORDS, shared_passages
from simcore.phrases import listed
from simcore.runtime.lazy import cached_property
from simcore.scoring.filters import pair_filter
from simcore.scoring.formulas import rank_key, tidy
from simcore.scoring.ranking import BestPairs, Pairs, best_first, check_rows, nearest
from simcore.scoring.scorers import BlendScorer, Scorer, WordScorer, last_against_rest, measured_values
from simcore.scoring.shares import leading_words
from simcore.scoring.sweep import full_matrix, sweep
from simcore.weights import IDF, TF, Weights
from simcore.words.stream import Stream, read_words
from simcore.words.tokens import Tokens, tokenize

MAX_MATRIX = 20_000
NEIGHBORHOOD = 100


def analyze(corpus: Corpus, preset: str = "standard", **options: Any) -> "Analysis":
    """Count and weigh a corpus's words. Warns of each document that can only score 0."""
    if not isinstance(corpus, Corpus):
        raise SimcoreError("analyze takes a Corpus. Make one with simcore.load or simcore.Corpus.from_texts.")
    analysis = Analysis.build(corpus, Options.create(preset, **options))
    for note in analysis.weight_notes:
        warnings.warn(note, stacklevel=2)
    return analysis


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """Wherever a method takes `top_n`, None means all words."""

    corpus: Corpus
    options: Options
    vocabulary: Vocabulary
    weights: Weights
    meaning: Meaning | None
    meaning_weight: float  # Meaning's share of a score: the mix, raised where the documents are very short.

    @classmethod
    def build(cls, corpus: Corpus, options: Options, stream: Stream | None = None) -> "Analysis":
        """`stream` is the corpus's words, for a caller that has kept them."""
        stream = stream or read_words(corpus.texts, options.word_rules.tokenizer)
        vocabulary, term_of_spelling = build_vocabulary(stream, options)
        counts = count(stream, term_of_spelling, len(vocabulary.terms))
        weights = Weights.of(counts, np.diff(stream.offsets), options.tf, options.idf)
        meaning: Meaning | None = None
        if options.mix and options.model:
            meaning = ModelMeaning(options.model, corpus.texts)
        elif options.mix and options.vectors:
            words = frozenset(vocabulary.forms.words(stream.spellings))
            meaning = VectorMeaning(options.vectors, vocabulary, weights, words)
        share = meaning_weight(options.mix, np.diff(counts.indptr))
        return cls(corpus, options, vocabulary, weights, meaning, share)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self.corpus):,} {self.corpus.noun}s, preset {self.options.preset!r}>"

    # Scores

    def matrix(self, top_n: int | None = None) -> pd.DataFrame:
        """Every document against every other, labelled by id."""
        if len(self.corpus) > MAX_MATRIX:
            size = len(self.corpus)
            raise SimcoreError(
                f"A matrix of {size:,} documents would take {size**2 * 8e-9:,.0f} GB;"
                f" the limit is {MAX_MATRIX:,}. Use neighbors, or pairs with a limit or a minimum score."
            )
        return pd.DataFrame(full_matrix(self.scorer(top_n)), self.corpus.ids, self.corpus.ids, copy=False)

    def pairs(
        self,
        top_n: int | None = None,
        limit: int | None = None,
        min_score: float | None = None,
        *,
        across: str | None = None,
        within: str | None = None,
        shared_words: int = 0,
    ) -> pd.DataFrame:
        """a, b, score: best first. `shared_words` adds that many of each pair's leading words."""
        limit = None if limit is None else whole_number("limit", limit)
        min_score = 0 if min_score is None else fraction("min_score", min_score)
        keep = pair_filter(self.corpus, across, within)
        if not min_score and not keep:
            every = len(self.corpus) * (len(self.corpus) - 1) // 2
            check_rows(min(every, limit or every), "Use neighbors, or set a limit or a minimum score.")
        best = BestPairs(limit, min_score, keep)
        sweep(self.scorer(top_n), best)
        return self.pair_table(best.result(), top_n, shared_words)

    def neighbors(self, k: int = 10, top_n: int | None = None) -> pd.DataFrame:
        """document, neighbor, rank, score: each document's k nearest others."""
        others, scores = nearest(self.scorer(top_n), whole_number("k", k))
        documents, ranks = np.indices(others.shape).reshape(2, -1)
        ids_at = self.corpus.ids_at
        table = {"document": ids_at(documents), "neighbor": ids_at(others.ravel())}
        return pd.DataFrame(table | {"rank": ranks + 1, "score": scores.ravel()}, copy=False)

    def neighbors_of(self, document: str, top_n: int | None = None) -> pd.DataFrame:
        """neighbor, rank, score: all the others, nearest first."""
        here, scorer = self.corpus.position(document), self.scorer(top_n)
        scores = scorer.against(slice(here, here + 1))(slice(0, scorer.size))[:, 0]
        scores[here] = -1
        order = best_first(rank_key(scores, 0, np.arange(scorer.size)), None)[:-1]
        ranks = np.arange(1, scorer.size)
        return pd.DataFrame({"neighbor": self.corpus.ids_at(order), "rank": ranks, "score": tidy(scores[order])})

    def search(self, text: str, k: int = 10) -> pd.DataFrame:
        """document, score: the k best above 0. `attrs["missing"]` lists the words that the corpus lacks."""
        if not isinstance(text, str) or not len((stream := self._read([text])).ids):
            raise SimcoreError("The search has no words. Give a word, or some text.")
        query, lacking = self._weigh(stream), self.vocabulary.lacks(stream)
        scorer: Scorer = WordScorer(self.weights.followed_by(query), self.options, None)
        if self.meaning:
            # A word that the corpus lacks is as rare as one that a single document has.
            tf = TF[self.options.tf](np.array(list(lacking.values())), len(stream.ids))
            rare = dict(zip(lacking, tf * IDF[self.options.idf](np.ones(1), query.documents), strict=True))
            vectors = [self.meaning.of_documents(self.weights, None), self.meaning.of_search(text, query, rare)]
            scorer = BlendScorer(scorer, np.vstack(vectors), self.meaning_weight)
        scores = last_against_rest(scorer)
        best = best_first(rank_key(scores, 0, np.arange(len(scores))), whole_number("k", k))
        best = best[scores[best] > 0]
        found = pd.DataFrame({"document": self.corpus.ids_at(best), "score": scores[best]})
        found.attrs["missing"] = list(lacking)
        return found

    # Reasons

    def terms(self, document: str | None = None) -> pd.DataFrame:
        """term, count, tf, df, idf, weight: heaviest first. With no id, every document's, in a long table."""
        weights = self.weights
        if document is not None:
            weights = weights.take(np.array([self.corpus.position(document)]))
        order = np.argsort(weights.per_entry(weights.counts.indptr[:-1]) + weights.places)
        terms = weights.counts.indices[order]
        table = pd.DataFrame(
            {
                "term": pd.array(self.vocabulary.terms[terms], dtype="str"),
                "count": weights.counts.data[order],
                "tf": weights.tf[order],
                "df": weights.df[terms],
                "idf": weights.idf[terms],
                "weight": weights.values[order],
            }
        )
        if document is None:
            table.insert(0, "document", self.corpus.ids_at(weights.per_entry(np.arange(len(self.corpus)))))
        return table

    def explain(self, a: str, b: str, top_n: int | None = None, min_words: int = MIN_WORDS) -> Explanation:
        """Why a and b score as they do. Shared passages have `min_words` words or more."""
        positions = [self.corpus.position(a), self.corpus.position(b)]
        if positions[0] == positions[1]:
            raise SimcoreError(f"Both ids are {str(a)!r}. Name two different {self.corpus.noun}s.")
        return Explanation(self.take(positions), top_n, whole_number("min_words", min_words))

    def passages(self, min_words: int = MIN_WORDS, limit: int | None = None) -> pd.DataFrame:
        """a, b, text, words and places: passages that recur across the corpus, longest first."""
        limit = None if limit is None else whole_number("limit", limit)
        table = shared_passages(self.corpus.texts, whole_number("min_words", min_words), limit)
        return table.assign(a=self.corpus.ids_at(table.a.to_numpy()), b=self.corpus.ids_at(table.b.to_numpy()))

    @property
    def notes(self) -> list[str]:
        """What a reader of the scores should know."""
        return self.weight_notes + (self.meaning.notes if self.meaning else [])

    @cached_property
    def weight_notes(self) -> list[str]:
        """Which documents have no weight, and why."""
        weights = self.weights
        measure = "cosine" if isinstance(self.meaning, VectorMeaning) else self.options.measure
        empty = weights.matrix(measured_values(weights, measure)).sum(axis=1) == 0
        terms = np.diff(weights.counts.indptr)
        causes = {
            "there is no word to count": empty & (weights.lengths == 0),
            "every word is a stop word or ignored": empty & (weights.lengths > 0) & (terms == 0),
            "every word occurs in every document, so the textbook idf weighs it 0; the standard preset does not": empty
            & (terms > 0),
        }
        if isinstance(self.meaning, VectorMeaning):
            causes["none of its words has a vector"] = ~empty & ~self.meaning.of_documents(weights, None).any(axis=1)
        elif self.options.mix == 1:
            return []
        scored = "one part of every score is 0" if 0 < self.options.mix < 1 else "scores 0 against the others"
        named = {
            cause: list(map(self.corpus.name, compress(self.corpus.ids, which)))
            for cause, which in causes.items()
            if which.any()
        }
        return [f"{listed(names)}: {scored}, because {cause}." for cause, names in named.items()]

    # Structure

    def clusters(self, k: int | None = None, top_n: int | None = None) -> pd.DataFrame:
        """document, cluster: Ward's linkage cut into k clusters, or into the number that fits best."""
        from simcore.structure.clusters import Tree

        labels = Tree(self.scorer(top_n)).cut(k)
        return pd.DataFrame({"document": self.corpus.ids, "cluster": labels})

    def duplicates(
        self, min_score: float = 0.9, top_n: int | None = None, *, across: str | None = None, within: str | None = None
    ) -> pd.DataFrame:
        """set, size, document, text and metadata: the sets that pairs of `min_score` or more connect."""
        from simcore.structure.sets import connected_sets

        keep = pair_filter(self.corpus, across, within)
        table = connected_sets(self.scorer(top_n), fraction("min_score", min_score), keep)
        positions = table.document.to_numpy()
        table = table.assign(document=self.corpus.ids_at(positions), text=[self.corpus.texts[p] for p in positions])
        metadata = self.corpus.metadata.iloc[positions].reset_index(drop=True)
        return pd.concat([table, metadata.rename(columns={name: f"{name} (2)" for name in table})], axis=1)

    def groups(self, column: str, top_n: int | None = None, seed: int = 0) -> pd.DataFrame:
        """For each value of a metadata column, whether its documents are more alike than chance."""
        from simcore.structure.groups import compare_groups

        return compare_groups(self.scorer(top_n), self.corpus.column(column), whole_number("seed", seed, least=0)).tests

    # Parts of the corpus. They keep the whole corpus's idf, so no score changes.

    def only(self, column: str, value: str) -> "Analysis":
        """The documents that have this value in a metadata column."""
        return self.take(self.corpus.members(column, value))

    def distinct(self) -> "Analysis":
        """The first of each set of identical texts."""
        return self.take(np.flatnonzero(~pd.Index(self.corpus.texts, dtype=object).duplicated()))

    def near(self, document: str, top_n: int | None = None) -> "Analysis":
        """A document, then its nearest neighbours."""
        others = self.neighbors_of(document, top_n).neighbor[: NEIGHBORHOOD - 1]
        return self.take([self.corpus.position(name) for name in (document, *others)])

    def take(self, positions: Sequence[int] | np.ndarray) -> "Analysis":
        rows = np.asarray(positions)
        meaning = self.meaning and self.meaning.take(rows)
        return replace(self, corpus=self.corpus.take(rows), weights=self.weights.take(rows), meaning=meaning)

    # What explanations and pages build on

    def word_scorer(self, top_n: int | None) -> Scorer:
        if top_n is None or whole_number("top_n", top_n) >= self.weights.longest:
            return self._all_words
        return WordScorer(self.weights, self.options, top_n)

    @cached_property
    def _all_words(self) -> Scorer:
        return WordScorer(self.weights, self.options, None)

    def scorer(self, top_n: int | None) -> Scorer:
        words = self.word_scorer(top_n)
        if not self.meaning:
            return words
        return BlendScorer(words, self.meaning.of_documents(self.weights, top_n), self.meaning_weight)

    def pair_table(self, pairs: Pairs, top_n: int | None, shared_words: int = 0) -> pd.DataFrame:
        ids_at = self.corpus.ids_at
        table = pd.DataFrame({"a": ids_at(pairs.first), "b": ids_at(pairs.second), "score": pairs.scores})
        if shared_words:
            most = whole_number("shared_words", shared_words)
            table["shared_words"] = leading_words(self.weights, self.options, top_n, pairs, self.vocabulary.terms, most)
        return table

    def locate(self, text: str) -> tuple[Tokens, np.ndarray]:
        """A text's words, and each one's term number (-1 where it is not counted)."""
        tokens = tokenize(text, self.options.word_rules.tokenizer)
        return tokens, self.vocabulary.look_up(tokens.spellings)[tokens.ids]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        assert self.meaning
        return self.meaning.of_texts(texts, self._weigh(self._read(texts)))

    def _read(self, texts: Sequence[str]) -> Stream:
        return read_words(texts, self.options.word_rules.tokenizer)

    def _weigh(self, stream: Stream) -> Weights:
        counts = count(stream, self.vocabulary.look_up(stream.spellings), len(self.vocabulary.terms))
        return replace(self.weights, counts=counts, lengths=np.diff(stream.offsets))
