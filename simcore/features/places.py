"""Where terms stand in a text, be they single words or n-grams."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simcore.features.documents import Features
from simcore.features.grams import Grams, Runs, find_runs
from simcore.words.stream import Stream
from simcore.words.tokens import Tokens, tokenize


class Places(NamedTuple):
    """Term `terms[i]` stands at `text[starts[i]:ends[i]]`. They are in the order of the text."""

    terms: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


def places_to_mark(features: Features, text: str, wanted: np.ndarray) -> Places:
    """The uses of the `wanted` terms, as stretches that do not overlap and each lie within one word.

    Where n-grams overlap, the one that comes earlier in `wanted` has the place. With `_the` and then `here`:

        text      so there
        marked       111 22     the and re
    """
    grams = features.vocabulary
    if not isinstance(grams, Grams):
        tokens, terms = features.locate(text)
        found = np.flatnonzero(np.isin(terms, wanted))
        return Places(terms[found], tokens.starts[found], tokens.ends[found])

    # A unit is known by the character at which it starts.
    tokens = tokenize(text, features.tokenizer)
    unmarked = len(wanted)
    rank_at = np.full(len(text) + 1, unmarked, dtype=np.int32)
    end_at = np.zeros(len(text) + 1, dtype=np.int32)
    for found_runs in _runs_of(grams, text, tokens, wanted):
        for step in range(grams.rule.size):
            starts = found_runs.unit_starts[found_runs.firsts + step]
            ends = found_runs.unit_ends[found_runs.firsts + step]
            is_shown = ends > starts
            np.minimum.at(rank_at, starts[is_shown], found_runs.ranks[is_shown])
            end_at[starts[is_shown]] = ends[is_shown]

    starts = np.flatnonzero(rank_at < unmarked)
    return _joined_within_words(Places(wanted[rank_at[starts]], starts, end_at[starts]), tokens)


def places_of_gram(features: Features, text: str, term: int) -> Places:
    """Each use of one n-gram, from its first character to its last."""
    grams = features.vocabulary
    assert isinstance(grams, Grams)
    starts = []
    ends = []
    for found in _runs_of(grams, text, tokenize(text, features.tokenizer), np.array([term])):
        starts.append(found.unit_starts[found.firsts])
        ends.append(found.unit_ends[found.firsts + grams.rule.size - 1])
    all_starts = np.concatenate(starts)
    return Places(np.full(len(all_starts), term), all_starts, np.concatenate(ends))


class _FoundRuns(NamedTuple):
    """Run i is wanted term number `ranks[i]`, and starts at unit `firsts[i]` of those whose places are given."""

    ranks: np.ndarray
    firsts: np.ndarray
    unit_starts: np.ndarray
    unit_ends: np.ndarray


def _runs_of(grams: Grams, text: str, tokens: Tokens, wanted: np.ndarray) -> Iterator[_FoundRuns]:
    stream = Stream(tokens.spellings, tokens.ids, np.array([0, len(tokens.ids)]))
    rank_of_key = {key: rank for rank, key in enumerate(grams.keys[wanted].tolist())}
    past_accents = _past_accents(text)
    for runs in find_runs(grams.rule, grams.words, stream):
        ranks = np.array([rank_of_key.get(key, -1) for key in runs.keys.tolist()], dtype=np.int32)[runs.ids]
        is_wanted = ranks >= 0
        starts = tokens.starts[runs.units.words]
        ends = tokens.ends[runs.units.words]
        if grams.rule.unit == "chars":
            starts, ends = past_accents[_places_of_letters(runs, starts, ends)]
        yield _FoundRuns(ranks[is_wanted], runs.firsts[is_wanted], starts, ends)


def _places_of_letters(runs: Runs, word_starts: np.ndarray, word_ends: np.ndarray) -> np.ndarray:
    """The starts and the ends. A word may be written with more or fewer letters than are counted, so they share it.

    counted   f  i  n  _      written ﬁn at 4:6, with a ligature
    starts    4  4  5  6
    ends      4  5  6  6      a space takes no room
    """
    words = runs.units.words
    first_units = np.searchsorted(words, words)
    letter_numbers = np.arange(len(words)) - first_units
    is_letter = runs.units.codes != ord(" ")
    letter_counts = np.bincount(first_units, is_letter, len(words)).astype(np.int64)[first_units]
    bounds = np.minimum([letter_numbers, letter_numbers + 1], letter_counts)
    return word_starts + bounds * (word_ends - word_starts) // letter_counts


def _past_accents(text: str) -> np.ndarray:
    """For each place in a text, the first from there on that parts no accent or vowel sign from its letter."""
    signs = [ord(character) for character in set(text) if unicodedata.category(character).startswith("M")]
    code_points = np.frombuffer(f"{text} ".encode("utf-32-le"), np.uint32)
    letter_places = np.flatnonzero(~np.isin(code_points, signs))
    return np.repeat(letter_places, np.diff(letter_places, prepend=-1))


def _joined_within_words(places: Places, tokens: Tokens) -> Places:
    """Letters that follow each other in a word, and are of one term, as one stretch."""
    terms, starts, ends = places
    is_first = np.isin(starts, tokens.starts)
    is_first[:1] = True
    is_first[1:] |= (terms[1:] != terms[:-1]) | (starts[1:] != ends[:-1])
    is_last = np.roll(is_first, -1)
    return Places(terms[is_first], starts[is_first], ends[is_last])
