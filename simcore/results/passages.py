"""Runs of words that texts share, verbatim up to case and punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcore.alignment.longest_runs import longest_runs
from simcore.alignment.places import character_spans, word_spans
from simcore.alignment.ranges import opens_run, spread, sums_before
from simcore.alignment.repeats import Repeats, find_repeats
from simcore.checks import optional_whole_number
from simcore.errors import SimcoreError
from simcore.results.alignments import excerpts
from simcore.results.comparison import Comparison
from simcore.results.lines import line_numbers
from simcore.results.pair_limit import PairLimit
from simcore.words.rules import DEFAULT_TOKENIZER
from simcore.words.stream import read_words

MIN_WORDS = 5
# The rows of a table may have this many words and witnesses in all.
MOST_ENTRIES = 100_000_000


@dataclass(frozen=True)
class _Joined:
    """Texts as one array. Each ends in a number of its own, so that no run reaches from one into the next.

    texts        "a b", "b a c"
    words        0  1  3  1  0  2  4
    text_of      0  0  0  1  1  1  1
    text_starts  0        3           7
    """

    texts: Sequence[str]
    words: np.ndarray
    text_of: np.ndarray
    text_starts: np.ndarray

    @classmethod
    def of(cls, comparison: Comparison) -> "_Joined":
        """Each word of a template or a skipped quotation has a number of its own too."""
        texts = comparison.corpus.texts
        stream = read_words(texts)
        # Numbering the words as they first appear makes the choice among equal matches depend on the texts alone.
        numbers, _ = pd.factorize(stream.ids)
        words = np.insert(numbers.astype(np.int32), stream.offsets[1:], 0)
        text_starts = stream.offsets + np.arange(len(texts) + 1)

        is_unique = np.zeros(len(words), dtype=bool)
        is_unique[text_starts[1:] - 1] = True
        if comparison.options.template or comparison.options.skip_quotes:
            wording = comparison.documents.wording
            spans = wording.corpus.left_out(wording.numbers)
            owners = wording.positions[spans.text.to_numpy()]
            starts, stops = word_spans(texts, DEFAULT_TOKENIZER, owners, spans.start.to_numpy(), spans.end.to_numpy())
            is_unique[spread(text_starts[owners] + starts, stops - starts)] = True
        words[is_unique] = len(stream.spellings) + np.arange(np.count_nonzero(is_unique))
        return cls(texts, words, np.repeat(np.arange(len(texts)), np.diff(text_starts)), text_starts)

    def table(self, here: np.ndarray, there: np.ndarray, lengths: np.ndarray) -> pd.DataFrame:
        """text, words, and the start, end and line in both texts, of the runs that start at `here` and `there`."""
        table = pd.DataFrame({"words": lengths})
        places = np.concatenate([here, there])
        owners = self.text_of[places]
        first_words = places - self.text_starts[owners]
        stop_words = first_words + np.tile(lengths, 2)
        starts, ends = character_spans(self.texts, DEFAULT_TOKENIZER, owners, first_words, stop_words)
        lines = np.zeros(len(places), dtype=np.int64)
        for owner, rows in pd.Series(owners).groupby(owners).indices.items():
            lines[rows] = line_numbers(self.texts[int(str(owner))], starts[rows])

        in_a = slice(0, len(here))
        in_b = slice(len(here), None)
        table.insert(0, "text", excerpts(self.texts, owners[in_a], starts[in_a], ends[in_a]))
        table = table.assign(a_start=starts[in_a], a_end=ends[in_a], a_line=lines[in_a])
        return table.assign(b_start=starts[in_b], b_end=ends[in_b], b_line=lines[in_b])


def shortest_run(comparison: Comparison, min_words: int | None) -> int:
    """The number itself, if it is a whole one; for None, that of the options, or else MIN_WORDS."""
    return optional_whole_number("min_words", min_words) or comparison.options.min_words or MIN_WORDS


def pair_passages(pair: Comparison, min_words: int) -> pd.DataFrame:
    """The passages of two documents, longest first. Every shared word is in one, with its longest match."""
    joined = _Joined.of(pair)
    return joined.table(*longest_runs(joined.words, joined.text_of, min_words).T)


def recurring_passages(
    comparison: Comparison, min_words: int | None = None, limit: int | None = None, pair_limit: PairLimit | None = None
) -> pd.DataFrame:
    """a, b, the columns of `pair_passages`, documents and witnesses: the passages of a corpus, longest first.

    A passage of a few documents has a row for each pair of them. One of many has one row, which names two as a and b.
    """
    min_words = shortest_run(comparison, min_words)
    limit = optional_whole_number("limit", limit)
    corpus = comparison.corpus
    joined = _Joined.of(comparison)
    everyone = np.arange(len(corpus))
    batches: Sequence[tuple[np.ndarray, np.ndarray]] = [(everyone, everyone)]
    if pair_limit is not None:
        batches = pair_limit.batches(corpus)

    found = [repeats for batch in batches for repeats in _repeats_among(joined, *batch, min_words, limit)]
    repeats = _longest_first(found, limit)
    table = joined.table(repeats.here, repeats.there, repeats.length)
    table.insert(0, "a", corpus.ids_at(joined.text_of[repeats.here]))
    table.insert(1, "b", corpus.ids_at(joined.text_of[repeats.there]))
    table["documents"] = np.diff(repeats.holder_starts)[repeats.run]
    table["witnesses"] = _witnesses(repeats, list(corpus.ids))
    return table


def _repeats_among(
    joined: _Joined, documents: np.ndarray, sides: np.ndarray, min_words: int, limit: int | None
) -> list[Repeats]:
    """Those of some documents, where they are on different sides, as far as they could be among the first `limit`."""
    order = np.argsort(documents)
    documents = documents[order]
    sizes = np.diff(joined.text_starts)[documents]
    places = spread(joined.text_starts[documents], sizes)
    text_of = np.repeat(np.arange(len(documents)), sizes)

    found: list[Repeats] = []
    entries = 0
    for repeats in find_repeats(joined.words[places], text_of, sides[order], min_words):
        longest = repeats.length.max(initial=0)
        if limit is not None and longest and sum(np.count_nonzero(each.length > longest) for each in found) >= limit:
            break
        entries += len(repeats.holders)
        if limit is None:
            entries += repeats.length.sum()
        if entries > MOST_ENTRIES:
            raise SimcoreError("These texts share too many passages to list. Set a limit, or raise min_words.")
        found.append(
            repeats._replace(here=places[repeats.here], there=places[repeats.there], holders=documents[repeats.holders])
        )
    return found


def _longest_first(found: list[Repeats], limit: int | None) -> Repeats:
    """All the batches as one, with each pair of places once, cut to the limit."""
    none = np.empty(0, dtype=np.int64)
    found = [Repeats(none, none, none, none, none, np.zeros(1, dtype=np.int64)), *found]
    holder_counts = [np.diff(repeats.holder_starts) for repeats in found]
    runs_before = sums_before(np.array([len(counts) for counts in holder_counts]))
    runs = np.concatenate([repeats.run + before for repeats, before in zip(found, runs_before, strict=False)])
    here, there, lengths, _, holders, _ = map(np.concatenate, zip(*found, strict=True))

    order = np.lexsort((there, here, -lengths))
    order = order[opens_run(here[order], there[order], lengths[order])][:limit]
    holder_starts = sums_before(np.concatenate(holder_counts))
    return Repeats(here[order], there[order], lengths[order], runs[order], holders, holder_starts)


def _witnesses(repeats: Repeats, ids: list[str]) -> pd.Series:
    """For each row, the ids of all the documents that have its passage."""
    runs, run_of_row = np.unique(repeats.run, return_inverse=True)
    bounds = zip(repeats.holder_starts[runs].tolist(), repeats.holder_starts[runs + 1].tolist(), strict=True)
    lists = [", ".join(ids[holder] for holder in repeats.holders[start:stop].tolist()) for start, stop in bounds]
    return pd.Series(pd.array(lists, dtype="str")[run_of_row])
