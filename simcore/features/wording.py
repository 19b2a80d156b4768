"""The words of documents in their order, ready to be aligned. Nothing is done until an alignment is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from simcore.alignment import templates
from simcore.alignment.places import Spans, character_spans, word_spans
from simcore.alignment.quotations import quotations
from simcore.alignment.ranges import opens_run, run_bounds, spread
from simcore.alignment.sequences import Rarity, Sequences
from simcore.alignment.shelf import Aligned, Shelf
from simcore.alignment.wanted import Wanted
from simcore.alignment.words import IN_QUOTATION, IN_TEMPLATE, SKIPPED, UNKNOWN, Words
from simcore.features.vocabulary import NOT_COUNTED, Vocabulary
from simcore.options import Options
from simcore.runtime.lazy import cached_property
from simcore.words.rules import Tokenizer
from simcore.words.stop_words import stop_list
from simcore.words.stream import Stream, read_words
from simcore.words.variants import plain_forms

# The usual shortest passage, for corpora whose middle text has fewer than so many words. Verse has short echoes,
# while long texts share short phrases by chance.
_USUAL_MIN_WORDS = ((150, 5), (400, 8), (10_000, 15))
_USUAL_MIN_WORDS_OF_BOOKS = 20
_KINDS = {IN_TEMPLATE: "template", IN_QUOTATION: "quotation"}


@dataclass(frozen=True, eq=False)
class CorpusWording:
    """The whole corpus, which sets how rare each word and phrase is. Its texts are numbered from 0."""

    texts: Sequence[str]
    stream: Stream
    vocabulary: Vocabulary
    term_of_spelling: np.ndarray
    options: Options

    def of_own_texts(self) -> "Wording":
        """That of all its documents."""
        return Wording(self, np.arange(len(self.texts)))

    def of_other_texts(self, texts: Sequence[str]) -> "Wording":
        """That of texts from outside."""
        return Wording(self, np.arange(len(texts)), texts)

    @cached_property
    def usual_min_words(self) -> int:
        """The shortest passage that the options name, or else one that suits the length of the texts."""
        if self.options.min_words is not None:
            return self.options.min_words
        middle_length = np.median(np.diff(self.stream.offsets))
        for length, min_words in _USUAL_MIN_WORDS:
            if middle_length < length:
                return min_words
        return _USUAL_MIN_WORDS_OF_BOOKS

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Marks of punctuation are never aligned, even where they are counted."""
        return replace(self.options.word_rules.tokenizer, punctuation=False)

    @cached_property
    def words(self) -> Words:
        """Its words, with templates and quotations marked as left out."""
        return self._with_matter_left_out(self._all_words, self.texts)

    @property
    def sequences(self) -> Sequences:
        """Its texts, ready for aligning."""
        _, sequences = self._fitted
        return sequences

    @cached_property
    def copy_numbers(self) -> np.ndarray:
        """A number for each text, which those with the very same words share."""
        numbers: dict[bytes, int] = {}
        wordings = (self.words.of_text(text).tobytes() for text in range(len(self.texts)))
        return np.array([numbers.setdefault(wording, len(numbers)) for wording in wordings])

    @cached_property
    def shelf(self) -> Shelf:
        """Aligns its own texts, and keeps the latest results."""
        return Shelf(self.sequences)

    def prepare(self, texts: Sequence[str]) -> Sequences:
        """Texts from outside, made ready as its own are."""
        rarity, _ = self._fitted
        return rarity.prepare(self._with_matter_left_out(self._read(texts), texts))

    def in_characters(self, texts: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> Spans:
        """Where spans of `words.codes`, which lie in these texts, start and end among their characters."""
        first_words = self.words.offsets[texts]
        return character_spans(self.texts, self.tokenizer, texts, starts - first_words, stops - first_words)

    def left_out(self, texts: np.ndarray) -> pd.DataFrame:
        """text, start, end, kind: the stretches of these texts that are a "template" or a "quotation"."""
        words = self.words
        lengths = words.lengths[texts]
        places = spread(words.offsets[texts], lengths)
        owners = np.repeat(texts, lengths)
        codes = words.codes[places]
        bounds = run_bounds(opens_run(owners, codes))
        is_left_out = np.isin(codes[bounds[:-1]], list(_KINDS))
        firsts = bounds[:-1][is_left_out]
        lasts = bounds[1:][is_left_out] - 1

        starts, ends = self.in_characters(owners[firsts], places[firsts], places[lasts] + 1)
        kinds = pd.array([_KINDS[code] for code in codes[firsts].tolist()], dtype="str")
        return pd.DataFrame({"text": owners[firsts], "start": starts, "end": ends, "kind": kinds})

    @cached_property
    def _fitted(self) -> tuple[Rarity, Sequences]:
        return Rarity.fit(self.words, self._is_stop_term)

    @cached_property
    def _is_stop_term(self) -> np.ndarray:
        stop_words = stop_list(self.options.language)
        names = plain_forms(self.vocabulary.names.tolist(), self.options.language)
        return np.array([name in stop_words for name in names], dtype=bool)

    @cached_property
    def _all_words(self) -> Words:
        if self.options.punctuation:
            return self._read(self.texts)
        codes = np.where(self.term_of_spelling == NOT_COUNTED, np.int32(SKIPPED), self.term_of_spelling)
        return Words(codes[self.stream.ids], self.stream.offsets.astype(np.int64))

    def _read(self, texts: Sequence[str]) -> Words:
        stream = read_words(texts, self.tokenizer)
        term_maker = self.vocabulary.term_maker
        is_skipped = np.array([key is None for key in term_maker.keys(term_maker.words(stream.spellings))], dtype=bool)
        codes = self.vocabulary.look_up(stream.spellings)
        codes[codes == NOT_COUNTED] = UNKNOWN
        codes[is_skipped] = SKIPPED
        return Words(codes[stream.ids], stream.offsets.astype(np.int64))

    # What is left out

    def _with_matter_left_out(self, all_words: Words, texts: Sequence[str]) -> Words:
        words = all_words
        if self.options.skip_quotes:
            words = words.leaving_out(*self._quoted(all_words, texts), IN_QUOTATION)
        if self.options.template:
            words = words.leaving_out(*self._in_templates(all_words), IN_TEMPLATE)
        return words

    def _quoted(self, words: Words, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        spans = [(number, *span) for number, text in enumerate(texts) for span in quotations(text)]
        owners, starts, ends = np.array(spans, dtype=np.int64).reshape(-1, 3).T
        first_words, stop_words = word_spans(texts, self.tokenizer, owners, starts, ends)
        return words.offsets[owners] + first_words, words.offsets[owners] + stop_words

    def _in_templates(self, words: Words) -> tuple[np.ndarray, np.ndarray]:
        wholes = self._read(self.options.template)
        lines = self._read([line for template in self.options.template for line in template.splitlines()])
        return templates.find_templates(words, wholes, lines, self._is_stop_term)


@dataclass(frozen=True, eq=False)
class Wording:
    """Some documents. `numbers` says which texts of the corpus they are or, if there are `other_texts`, of those."""

    corpus: CorpusWording
    numbers: np.ndarray
    other_texts: Sequence[str] = ()

    def take(self, positions: np.ndarray) -> "Wording":
        """That of the documents at these positions."""
        return replace(self, numbers=self.numbers[positions])

    @cached_property
    def positions(self) -> np.ndarray:
        """For each text of the corpus that is among these documents, its position. It is the inverse of `numbers`."""
        positions = np.full(len(self.corpus.texts), -1)
        positions[self.numbers] = np.arange(len(self.numbers))
        return positions

    def aligned_with(
        self, columns: "Wording", stretches: tuple[np.ndarray, np.ndarray] | None = None
    ) -> tuple[Aligned, np.ndarray, np.ndarray]:
        """The alignments of these rows with those columns, and the numbers that the rows and the columns have there.

        `stretches` are the starts and stops of a region. Without them, every pair is wanted.
        """
        corpus = self.corpus
        other_texts: list[str] = []
        # Texts from outside are numbered after the corpus's own.
        numbers = []
        for side in (self, columns):
            if len(side.other_texts):
                numbers.append(len(corpus.texts) + len(other_texts) + side.numbers)
                other_texts += side.other_texts
            else:
                numbers.append(side.numbers)
        row_numbers, column_numbers = numbers

        if stretches is not None:
            wanted = Wanted(row_numbers, column_numbers, *stretches)
        elif np.array_equal(row_numbers, column_numbers):
            wanted = Wanted.among(row_numbers)
        else:
            wanted = Wanted.between(row_numbers, column_numbers)

        if other_texts:
            return (
                Aligned.of(corpus.sequences.followed_by(corpus.prepare(other_texts)), wanted),
                row_numbers,
                column_numbers,
            )
        return corpus.shelf.aligned(wanted), row_numbers, column_numbers

    def aligned_pairs(self, first: np.ndarray, second: np.ndarray) -> Aligned:
        """A result that has the alignments of the pairs at these positions, which are documents of the corpus."""
        shelf = self.corpus.shelf
        first = self.numbers[first]
        second = self.numbers[second]
        return shelf.holding(first, second) or shelf.aligned(Wanted.among(np.concatenate([first, second])))
