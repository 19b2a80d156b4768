"""Runs of words that texts share, verbatim up to case and punctuation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.checks import optional_whole_number, whole_number
from simcore.corpus import Corpus
from simcore.results.comparison import Comparison
from simcore.results.lines import line_numbers
from simcore.results.pair_limit import PairLimit
from simcore.words.stream import read_words
from simcore.words.tokens import tokenize

MIN_WORDS = 5


class _Match(NamedTuple):
    """A run of `length` words that starts at both `here` and `there`, which count words through all the texts."""

    here: int
    there: int
    length: int


def corpus_passages(
    corpus: Corpus, min_words: int, limit: int | None = None, pair_limit: PairLimit | None = None
) -> pd.DataFrame:
    """a, b, text, words and places: the passages that recur across a corpus, longest first."""
    min_words = whole_number("min_words", min_words)
    limit = optional_whole_number("limit", limit)
    if pair_limit is None:
        table = shared_passages(corpus.texts, min_words, limit)
    else:
        table = _limited_passages(corpus, min_words, pair_limit)[:limit]
    return table.assign(a=corpus.ids_at(table.a.to_numpy()), b=corpus.ids_at(table.b.to_numpy()))


def shortest_run(comparison: Comparison, min_words: int | None) -> int:
    """The number itself, if it is a whole one; for None, that of the options, or else MIN_WORDS."""
    return optional_whole_number("min_words", min_words) or comparison.options.min_words or MIN_WORDS


def recurring_passages(
    comparison: Comparison, min_words: int | None = None, limit: int | None = None, pair_limit: PairLimit | None = None
) -> pd.DataFrame:
    """a, b, text, words and places: the passages that recur across a corpus, longest first."""
    return corpus_passages(comparison.corpus, shortest_run(comparison, min_words), limit, pair_limit)


def pair_passages(pair: Comparison, min_words: int) -> pd.DataFrame:
    """The same for a comparison of two documents, without their ids."""
    return shared_passages(pair.corpus.texts, min_words).drop(columns=["a", "b"])


def _limited_passages(corpus: Corpus, min_words: int, pair_limit: PairLimit) -> pd.DataFrame:
    """Matches are sought among the kept pairs alone. Filtering afterwards would lose each that has a longer rival."""
    tables = [shared_passages([""], min_words)]  # The columns, in case there is no pair.
    for documents, sides in pair_limit.batches(corpus):
        texts = [corpus.texts[position] for position in documents]
        table = shared_passages(texts, min_words, sides=sides)
        tables.append(table.assign(a=documents[table.a], b=documents[table.b]))
    found = pd.concat(tables).drop_duplicates()
    order = {"words": False, "a": True, "a_start": True}
    return found.sort_values(list(order), ascending=list(order.values()), ignore_index=True)


def shared_passages(
    texts: Sequence[str], min_words: int, limit: int | None = None, sides: np.ndarray | None = None
) -> pd.DataFrame:
    """Passages, longest first. `a` and `b` are positions in `texts`; starts and ends count characters.

    Every word that lies in a shared passage is covered, by the longest match that it has in any other
    text. A line that is repeated many times therefore gives a row for each repeat at most, not for each pair.
    With `sides`, which has a number for each text, only texts on different sides match.

    The texts are joined, each with a number of its own at its end, so that no match runs from one into the next:

        texts        "a b", "b a c"
        words        0  1  3  1  0  2  4
        text_of      0  0  0  1  1  1  1
        text_starts  0        3
    """
    stream = read_words(texts)
    end_marks = len(stream.spellings) + np.arange(len(texts), dtype=np.int32)
    # Numbering the words as they first appear makes the choice among equal matches depend on the texts alone.
    numbers, _ = pd.factorize(stream.ids)
    words = np.insert(numbers.astype(np.int32), stream.offsets[1:], end_marks)
    text_of = np.repeat(np.arange(len(texts)), np.diff(stream.offsets) + 1)
    text_starts = stream.offsets[:-1] + np.arange(len(texts))

    side_of = text_of
    if sides is not None:
        side_of = sides[text_of]
    partners, lengths = _longest_matches(words, side_of)
    matches = np.array(_cover(partners, lengths, min_words), dtype=np.int64).reshape(-1, 3)
    here, there, length = matches.T
    longest_first = np.lexsort((there, here, -length))[:limit]
    here, there, length = matches[longest_first].T

    table = pd.DataFrame({"a": text_of[here], "b": text_of[there], "words": length})
    starts = np.concatenate([here, there])
    owners = text_of[starts]
    places = _places(texts, owners, starts - text_starts[owners], np.tile(length, 2))
    table[["a_start", "a_end", "a_line"]] = places[: len(table)]
    table[["b_start", "b_end", "b_line"]] = places[len(table) :]
    quoted = [texts[a][start:end] for a, start, end in zip(table.a, table.a_start, table.a_end, strict=True)]
    table.insert(2, "text", pd.array(quoted, dtype="str"))
    return table


def _longest_matches(words: np.ndarray, text_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each position, where the longest run that starts there recurs in another text, and its length.

    That is the nearest suffix from another text in the suffix array, above or below.
    """
    from pydivsufsort import divsufsort, kasai

    suffixes = divsufsort(words)
    shared_with_next = kasai(words, suffixes)[:-1].astype(np.int64)
    partners = np.zeros(len(words), np.int64)
    lengths = np.zeros(len(words), np.int64)
    for order, shared in ((suffixes, shared_with_next), (suffixes[::-1], shared_with_next[::-1])):
        nearest, length = _nearest_earlier_in_another_text(text_of[order], shared)
        positions = order[1:]
        is_longer = (nearest >= 0) & (length > lengths[positions])
        partners[positions[is_longer]] = order[nearest[is_longer]]
        lengths[positions[is_longer]] = length[is_longer]
    return partners, lengths


def _nearest_earlier_in_another_text(texts: np.ndarray, shared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sorted suffix but the first: the nearest earlier one from another text, or -1, and their shared words.

    texts     0  1  1  1  0
    shared       4  2  3  5      with the suffix before
    nearest      0  0  0  3
    length       4  2  2  5      the least of `shared` since then
    """
    is_new_text = np.diff(texts) != 0
    nearest = np.maximum.accumulate(np.where(is_new_text, np.arange(len(shared)), -1))
    # Lowering each stretch below all before it makes a running minimum start afresh there.
    lowering = np.cumsum(is_new_text) * len(texts)
    length = np.minimum.accumulate(shared - lowering) + lowering
    return nearest, length


def _cover(partners: np.ndarray, lengths: np.ndarray, min_words: int) -> list[_Match]:
    """Enough maximal matches to cover all matched words. In each, `here` is the earlier start."""
    # A match that is one word shorter than the one before it is only that one's tail.
    is_maximal = np.diff(lengths, prepend=0) >= 0
    starts = np.flatnonzero((lengths >= min_words) & is_maximal)
    matches = list(map(_Match, starts.tolist(), partners[starts].tolist(), lengths[starts].tolist()))
    is_covered = bytearray(len(lengths))
    chosen = []

    def choose(match: _Match) -> None:
        for start in (match.here, match.there):
            is_covered[start : start + match.length] = b"\1" * match.length
        chosen.append(_Match(min(match.here, match.there), max(match.here, match.there), match.length))

    # Taking every match would be quadratic on a repeated line, so pass over those that are mostly covered.
    for match in sorted(matches, key=lambda match: -match.length):
        if not is_covered[match.here + match.length // 2]:
            choose(match)

    next_starts = [*starts[1:].tolist(), len(lengths)]
    for match, next_start in zip(matches, next_starts, strict=False):
        own_end = min(match.here + match.length, next_start)
        has_uncovered_word = is_covered.find(0, match.here, own_end) >= 0
        if has_uncovered_word:
            choose(match)
    return chosen


def _places(texts: Sequence[str], owners: np.ndarray, first_words: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Rows of (start, end, line), for runs of words in the texts at `owners`."""
    places = np.zeros((len(owners), 3), dtype=np.int64)
    for owner, rows in pd.Series(owners).groupby(owners).indices.items():
        text = texts[int(str(owner))]
        tokens = tokenize(text)
        starts = tokens.starts[first_words[rows]]
        ends = tokens.ends[first_words[rows] + lengths[rows] - 1]
        places[rows] = np.column_stack([starts, ends, line_numbers(text, starts)])
    return places
