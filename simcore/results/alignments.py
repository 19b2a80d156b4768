"""Aligned passages as tables: those of a corpus, of a pair and of one document, with its sources."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from simcore.alignment.aligner import Alignments
from simcore.alignment.places import punctuated_spans
from simcore.alignment.ranges import newly_covered, spread
from simcore.alignment.strength import MOST_FOR_PUNCTUATION, POINTS, for_punctuation
from simcore.alignment.wanted import Wanted
from simcore.checks import optional_whole_number
from simcore.engine.regions import all_pairs
from simcore.errors import SimcoreError
from simcore.measures.coverage import ShortestPassage, shares
from simcore.results.comparison import Comparison
from simcore.results.pair_limit import PairLimit

# The texts of a table's rows may have this many characters in all.
MOST_CHARACTERS = 1_000_000_000


class PairCoverage(NamedTuple):
    """Of each text: its covered share, its words in alignments of `min_words` or more, and all its words."""

    a_share: float
    b_share: float
    a_words: int
    b_words: int
    a_length: int
    b_length: int
    min_words: int


def shortest_passage(comparison: Comparison, min_words: int | None) -> int:
    """The number itself, if it is a whole one; for None, the usual length for the corpus."""
    return optional_whole_number("min_words", min_words) or comparison.features.wording.usual_min_words


def scores_by_passages(comparison: Comparison) -> bool:
    """Whether the first slider is the shortest passage, so that `top_n` and `min_words` are one thing."""
    return isinstance(comparison.measure.slider, ShortestPassage)


def slider_value(comparison: Comparison, top_n: int | None, min_words: int | None) -> int | None:
    """The `top_n` of a call that may give it as `min_words`."""
    if min_words is None:
        return top_n
    if not scores_by_passages(comparison):
        raise SimcoreError("min_words changes scores only where they measure passages. Choose the preset reuse.")
    if top_n not in (None, min_words):
        raise SimcoreError("Here top_n and min_words both mean the shortest passage. Give one of them.")
    return optional_whole_number("min_words", min_words)


def alignment_table(
    comparison: Comparison, min_words: int | None = None, limit: int | None = None, pair_limit: PairLimit | None = None
) -> pd.DataFrame:
    """a, b, strength, a_start, a_end, b_start, b_end, a_text, b_text. The strongest is first, and a is the earlier."""
    min_words = shortest_passage(comparison, min_words)
    limit = optional_whole_number("limit", limit)
    region = all_pairs(len(comparison))
    if pair_limit is not None:
        region = pair_limit.region(comparison.corpus)

    wording = comparison.documents.wording
    rows = wording.take(region.rows)
    aligned, _, _ = rows.aligned_with(wording.take(region.columns), (region.starts, region.stops))
    found = aligned.alignments.listed(min_words)
    positions = wording.positions
    return _table(comparison, found.turned(positions[found.a] > positions[found.b]), limit)


def pair_coverage(pair: Comparison, min_words: int) -> PairCoverage:
    """That of a comparison of two documents."""
    found = shares(pair.documents.wording, np.array([0]), np.array([1]), min_words)
    a_words, b_words, a_length, b_length = (int(column[0]) for column in found)
    return PairCoverage(
        float(found.a_share[0]), float(found.b_share[0]), a_words, b_words, a_length, b_length, min_words
    )


def document_alignments(
    comparison: Comparison, document: str, min_words: int | None = None, pair_limit: PairLimit | None = None
) -> pd.DataFrame:
    """The columns of `alignment_table` for one document, which is a in every row."""
    found = _with_document(comparison, document, pair_limit)
    return _table(comparison, found.listed(shortest_passage(comparison, min_words)), None)


def source_table(
    comparison: Comparison, document: str, min_words: int | None = None, pair_limit: PairLimit | None = None
) -> pd.DataFrame:
    """source, passages, words, share, added_share: how much of a document each other one holds, most first.

    `added_share` leaves out the words that sources further up hold, so it sums to `attrs["share"]`, the total.
    `attrs["words"]` is that total in words, and `attrs["length"]` the number of all the document's words.
    """
    min_words = shortest_passage(comparison, min_words)
    wording = comparison.documents.wording
    words = wording.corpus.words
    own_number = wording.numbers[comparison.corpus.position(document)]
    length = int(words.lengths[own_number])
    with_document = _with_document(comparison, document, pair_limit)
    passages = np.bincount(wording.positions[with_document.listed(min_words).b], minlength=len(comparison))

    found = with_document.counted(min_words)
    found = found.take(np.lexsort((found.a_start, found.b)))
    sources = wording.positions[found.b]
    first_word = words.counted_before(words.offsets[own_number])
    starts = words.counted_before(found.a_start) - first_word
    stops = words.counted_before(found.a_stop) - first_word
    held = np.bincount(sources, newly_covered(found.b, starts, stops), len(comparison)).astype(np.int64)
    most_first = np.argsort(-held, kind="stable")
    added = _added_words(np.argsort(most_first)[sources], starts, stops, length, len(comparison))

    listed = most_first[: np.count_nonzero(held)]
    table = {
        "source": comparison.corpus.ids_at(listed),
        "passages": passages[listed],
        "words": held[listed],
        "share": held[listed] / max(length, 1),
        "added_share": added[: len(listed)] / max(length, 1),
    }
    frame = pd.DataFrame(table)
    total = int(added.sum())
    frame.attrs |= {"share": total / max(length, 1), "words": total, "length": length}
    return frame


def _added_words(ranks: np.ndarray, starts: np.ndarray, stops: np.ndarray, length: int, rank_count: int) -> np.ndarray:
    """For each rank, how many words its spans hold that no span of an earlier rank does."""
    first_holder = np.full(length, rank_count)
    np.minimum.at(first_holder, spread(starts, stops - starts), np.repeat(ranks, stops - starts))
    return np.bincount(first_holder, minlength=rank_count + 1)[:rank_count]


def _with_document(comparison: Comparison, document: str, pair_limit: PairLimit | None) -> Alignments:
    """The alignments of one document, as a, with those others that the limit keeps."""
    position = comparison.corpus.position(document)
    others = np.delete(np.arange(len(comparison)), position)
    if pair_limit is not None:
        others = others[pair_limit.keeps(comparison.corpus, np.full_like(others, position), others)]

    wording = comparison.documents.wording
    shelf = wording.corpus.shelf
    own_number = wording.numbers[position]
    other_numbers = wording.numbers[others]
    aligned = shelf.holding(np.full_like(other_numbers, own_number), other_numbers)
    if aligned is None or aligned.found.is_crowded:
        aligned = shelf.aligned(Wanted.between(other_numbers, np.array([own_number])))

    found = aligned.alignments
    found = found.take((found.a == own_number) | (found.b == own_number))
    found = found.turned(found.b == own_number)
    return found.take(np.isin(found.b, other_numbers))


def _table(comparison: Comparison, found: Alignments, limit: int | None) -> pd.DataFrame:
    """Equally strong alignments go in the order of their documents, and then of their places."""
    if limit is not None and limit < len(found.a):
        # Only those that their punctuation could still bring within the limit need be looked up in the texts.
        weakest = np.partition(found.strength, -limit)[-limit]
        found = found.take(found.strength + MOST_FOR_PUNCTUATION >= weakest)

    wording = comparison.documents.wording
    texts = wording.corpus.texts
    # Each of these has a row for a and a row for b.
    owners = np.stack([found.a, found.b])
    first_of_text = wording.corpus.words.offsets[owners]
    first_words = np.stack([found.a_start, found.b_start]) - first_of_text
    stop_words = np.stack([found.a_stop, found.b_stop]) - first_of_text
    spans = punctuated_spans(texts, wording.corpus.tokenizer, owners.ravel(), first_words.ravel(), stop_words.ravel())
    starts, ends, clause_ends, is_introduced = (column.reshape(2, -1) for column in spans)

    strength = found.strength + for_punctuation(clause_ends.sum(axis=0), is_introduced[0] | is_introduced[1])
    a, b = wording.positions[owners]
    order = np.lexsort((starts[1], starts[0], b, a, -strength))[:limit]
    owners, starts, ends = owners[:, order], starts[:, order], ends[:, order]
    if (ends - starts).sum() > MOST_CHARACTERS:
        raise SimcoreError(f"The texts of {len(order):,} alignments are too long to hold. Set a limit.")

    table = {
        "a": comparison.corpus.ids_at(a[order]),
        "b": comparison.corpus.ids_at(b[order]),
        "strength": strength[order] / POINTS,
        "a_start": starts[0],
        "a_end": ends[0],
        "b_start": starts[1],
        "b_end": ends[1],
        "a_text": excerpts(texts, owners[0], starts[0], ends[0]),
        "b_text": excerpts(texts, owners[1], starts[1], ends[1]),
    }
    return pd.DataFrame(table, copy=False)


def excerpts(texts: Sequence[str], owners: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> ExtensionArray:
    """A column of these spans of the texts at `owners`."""
    spans = zip(owners.tolist(), starts.tolist(), ends.tolist(), strict=True)
    return pd.array([texts[owner][start:end] for owner, start, end in spans], dtype="str")
