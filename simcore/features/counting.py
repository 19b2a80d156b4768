"""From a stream of words to counts of terms: single words or n-grams, in whole texts or in samples of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simcore.features.grams import Grams, find_runs
from simcore.features.samples import equal_samples, word_places
from simcore.features.vocabulary import Vocabulary, count_terms, fit_vocabulary
from simcore.options import Options
from simcore.words.stream import Stream, read_words
from simcore.words.terms import TermMaker


class Counts(NamedTuple):
    """Texts by terms, and each text's length: all its words and marks, counted or not, or else all its n-grams."""

    table: sparse.csr_array
    lengths: np.ndarray


def count_words(stream: Stream, term_of_spelling: np.ndarray, term_count: int) -> Counts:
    """The single words of whole texts."""
    return Counts(count_terms(stream, term_of_spelling, term_count), np.diff(stream.offsets))


@dataclass(frozen=True, eq=False)
class TermCounter:
    """Counts the `vocabulary`'s terms in any texts, or in a `sample` of so many words from each."""

    words: Vocabulary
    vocabulary: Vocabulary | Grams
    sample: int | None

    @classmethod
    def fit(
        cls, words: Vocabulary, stream: Stream, word_counts: Counts, options: Options
    ) -> tuple["TermCounter", Counts]:
        """Find the terms of a corpus, whose single `words` are known and counted, and count them."""
        if options.gram_rule.is_single_words:
            counter = cls(words, words, options.sample)
            return counter, counter.count(stream, word_counts)
        parts, owners = _parts(stream, options.sample)
        grams, table, lengths = Grams.fit(options.gram_rule, words, parts)
        return cls(words, grams, options.sample), _summed(Counts(table, lengths), owners)

    def count(self, stream: Stream, word_counts: Counts) -> Counts:
        """A row for each text of the stream, whose single words are counted already."""
        if self.vocabulary is self.words and self.sample is None:
            return word_counts
        parts, owners = _parts(stream, self.sample)
        if isinstance(self.vocabulary, Grams):
            return _summed(Counts(*self.vocabulary.count(parts)), owners)
        return _summed(count_words(parts, self.words.look_up(parts.spellings), len(self.words)), owners)


def _parts(stream: Stream, sample: int | None) -> tuple[Stream, np.ndarray]:
    """What is counted of the texts, and the text that each part is from. Every text has a part."""
    if sample is None:
        return stream, np.arange(len(stream.offsets) - 1)
    return equal_samples(stream, sample)


def _summed(parts: Counts, owners: np.ndarray) -> Counts:
    """The counts of each text's parts together."""
    first_parts = np.flatnonzero(np.diff(owners, prepend=-1))
    if len(first_parts) == len(owners):
        return parts
    ones = np.ones(len(owners), dtype=np.int32)
    texts_by_parts = sparse.csr_array((ones, (owners.astype(np.int32), np.arange(len(owners), dtype=np.int32))))
    table = (texts_by_parts @ parts.table).sorted_indices()
    return Counts(table, np.add.reduceat(parts.lengths, first_parts))


class TermsInOrder(NamedTuple):
    """Text d has the terms `terms[offsets[d]:offsets[d + 1]]`, each an index into `names` or NOT_COUNTED.

    `at_word` says at which word of its text each starts, from 0, and `word_totals` how many words each text has.

        text      Oh, no!      with punctuation
        terms     oh , no !
        at_word   0  0  1  1
    """

    names: np.ndarray
    terms: np.ndarray
    offsets: np.ndarray
    at_word: np.ndarray
    word_totals: np.ndarray


def terms_in_order(texts: Sequence[str], options: Options) -> TermsInOrder:
    """The terms of whole texts, for a caller that cuts samples of its own."""
    rules = options.word_rules
    stream = read_words(texts, rules.tokenizer)
    words, term_of_spelling = fit_vocabulary(stream, TermMaker(rules))
    names = words.names
    terms = term_of_spelling[stream.ids]
    places = np.arange(len(terms), dtype=np.int32)
    if not options.gram_rule.is_single_words:
        grams, _, _ = Grams.fit(options.gram_rule, words, stream)
        names = grams.names
        terms, places = _grams_in_order(grams, stream)

    places_of_words, word_offsets = word_places(stream)
    text_of_place = np.repeat(np.arange(len(texts)), np.diff(stream.offsets))
    words_up_to_place = np.cumsum(np.bincount(places_of_words, minlength=len(stream.ids)))
    word_of_place = np.maximum(words_up_to_place - word_offsets[text_of_place] - 1, 0).astype(np.int32)
    offsets = np.searchsorted(places, stream.offsets)
    return TermsInOrder(names, terms, offsets, word_of_place[places], np.diff(word_offsets))


def _grams_in_order(grams: Grams, stream: Stream) -> tuple[np.ndarray, np.ndarray]:
    """Each run's term, and where in the stream it starts."""
    terms = []
    places = []
    for runs in find_runs(grams.rule, grams.words, stream):
        terms.append(grams.look_up(runs.keys)[runs.ids])
        places.append(runs.units.words[runs.firsts])
    return np.concatenate(terms), np.concatenate(places)
