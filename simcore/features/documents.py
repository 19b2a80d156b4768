"""Fit features on a corpus, and transform any text with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from simcore.features.counting import Counts, TermCounter, count_words
from simcore.features.frequent import FrequentTerms
from simcore.features.grams import Grams
from simcore.features.meaning import ModelMeaning, WordVectors
from simcore.features.vocabulary import Vocabulary, fit_vocabulary
from simcore.features.weights import Weighting, Weights
from simcore.features.wording import CorpusWording, Wording
from simcore.options import Options
from simcore.runtime.lazy import cached_property
from simcore.words.rules import Tokenizer
from simcore.words.stream import Stream, read_words
from simcore.words.terms import TermMaker
from simcore.words.tokens import Tokens, tokenize


@dataclass(frozen=True)
class Features:
    """All that was learnt from a corpus. `corpus` is its weights, for a measure that needs more of its statistics."""

    tokenizer: Tokenizer
    counter: TermCounter
    corpus: Weights
    meaning: ModelMeaning | WordVectors | None
    culling: float
    wording: CorpusWording

    @property
    def vocabulary(self) -> Vocabulary | Grams:
        """The terms that are scored: single words, or n-grams."""
        return self.counter.vocabulary

    @property
    def words(self) -> Vocabulary:
        """The single words. They are the terms too, unless n-grams are."""
        return self.counter.words

    @cached_property
    def frequent(self) -> FrequentTerms:
        """The terms that culling keeps, most frequent first."""
        return FrequentTerms.fit(self.corpus, self.culling)

    @property
    def weighting(self) -> Weighting:
        """The formulas, and each term's rarity."""
        return self.corpus.weighting

    def transform(self, texts: Sequence[str]) -> "Documents":
        """Count, weigh and embed any texts as the corpus's own were. They change nothing that was fitted."""
        stream = read_words(texts, self.tokenizer)
        word_counts = count_words(stream, self.words.look_up(stream.spellings), len(self.words))
        weights = Weights(*self.counter.count(stream, word_counts), self.weighting)

        embeddings = None
        if isinstance(self.meaning, ModelMeaning):
            embeddings = self.meaning.embed(texts)
        elif isinstance(self.meaning, WordVectors):
            embeddings = self.meaning.sum_unknown(self.words.unknown_words(stream), weights)
        return Documents(self, weights, word_counts, embeddings, self.wording.of_other_texts(texts))

    def unknown_words(self, text: str) -> Counter[str]:
        """The words of a text that the corpus lacks, with their counts."""
        return self.words.unknown_words(read_words([text], self.tokenizer))[0]

    def locate(self, text: str) -> tuple[Tokens, np.ndarray]:
        """A text's words with their places, and each one's number among `words`, or NOT_COUNTED."""
        tokens = tokenize(text, self.tokenizer)
        term_of_spelling = self.words.look_up(tokens.spellings)
        return tokens, term_of_spelling[tokens.ids]


@dataclass(frozen=True)
class Documents:
    """Some texts, as features have transformed them.

    `word_counts` are of the single words of the whole texts, even where `weights` are of n-grams or of samples.
    `embeddings` is the part of their meaning that their weights do not give: all of it under a sentence model, and
    under word vectors that of the words which the corpus lacks.
    """

    features: Features
    weights: Weights
    word_counts: Counts
    embeddings: np.ndarray | None
    wording: Wording

    def __len__(self) -> int:
        return len(self.weights.lengths)

    @property
    def is_by_whole_words(self) -> bool:
        """Whether `weights` are of the single words of the whole texts."""
        return self.word_counts.table is self.weights.counts

    def take(self, rows: Sequence[int] | np.ndarray) -> "Documents":
        """The documents at these positions."""
        rows = np.asarray(rows, dtype=np.intp)
        weights = self.weights.take(rows)
        word_counts = Counts(weights.counts, weights.lengths)
        if not self.is_by_whole_words:
            word_counts = Counts(self.word_counts.table[rows], self.word_counts.lengths[rows])
        part = replace(self, weights=weights, word_counts=word_counts, wording=self.wording.take(rows))
        if self.embeddings is not None:
            part = replace(part, embeddings=self.embeddings[rows])
        return part

    def meaning_vectors(self, top_n: int | None) -> np.ndarray:
        """A unit vector for each document. The features must have a model or word vectors."""
        meaning = self.features.meaning
        if isinstance(meaning, WordVectors):
            return meaning.average(self.weights, top_n, self.embeddings)
        assert self.embeddings is not None
        return self.embeddings


def fit(texts: Sequence[str], stream: Stream, options: Options) -> Documents:
    """Fit features on a corpus, whose words are `stream`, and transform the corpus itself."""
    rules = options.word_rules
    term_maker = TermMaker(rules)
    vocabulary, term_of_spelling = fit_vocabulary(stream, term_maker)
    word_counts = count_words(stream, term_of_spelling, len(vocabulary))
    counter, counts = TermCounter.fit(vocabulary, stream, word_counts, options)
    weights = Weights(*counts, Weighting.fit(counts.table, options.tf, options.idf))

    meaning: ModelMeaning | WordVectors | None = None
    embeddings = None
    if options.mix and options.model:
        meaning, embeddings = ModelMeaning.fit(options.model, texts, options.spelling)
    elif options.mix and options.vectors:
        words = frozenset(term_maker.words(stream.spellings))
        meaning = WordVectors.fit(options.vectors, vocabulary, weights, words)

    wording = CorpusWording(texts, stream, vocabulary, term_of_spelling, options)
    features = Features(rules.tokenizer, counter, weights, meaning, options.culling, wording)
    return Documents(features, weights, word_counts, embeddings, wording.of_own_texts())
