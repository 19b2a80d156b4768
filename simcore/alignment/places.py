"""From the numbers of words to their places among a text's characters."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simcore.alignment.ranges import batches, sums_before
from simcore.runtime import progress
from simcore.words.cutting import cut
from simcore.words.rules import Tokenizer

_BATCH_CHARACTERS = 1_000_000
_CLAUSE_MARKS = ",.;:!?()…，。；：！？、（）،؛؟।"
# Quoted words follow an opening quotation mark or, where none are used, a comma or colon and a capital.
_BEFORE_QUOTED_WORDS = re.compile(r"""[“„«「『]|["'‘](?<!\w.)(?=\w)|[,:]\s+(?=([^\W\d_a-z]))""")
# A quotation's first words are often changed to fit, so its alignment may start this many words late.
_MOST_WORDS_LATE = 2


class _Batch(NamedTuple):
    """Some texts as the lines of one, which is far quicker to cut than each alone. Places count through them all."""

    lines: str
    text_starts: np.ndarray
    word_starts: np.ndarray
    word_ends: np.ndarray
    first_words: np.ndarray


class Spans(NamedTuple):
    """Places among characters."""

    starts: np.ndarray
    ends: np.ndarray


class PunctuatedSpans(NamedTuple):
    """`clause_ends` counts at how many of its two ends a span meets punctuation.

    It `is_introduced` if it starts about where quoted words do.
    """

    starts: np.ndarray
    ends: np.ndarray
    clause_ends: np.ndarray
    is_introduced: np.ndarray


def character_spans(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray, starts: np.ndarray, stops: np.ndarray
) -> Spans:
    """Where the words from `starts[i]` up to `stops[i]` of the text at `owners[i]` start and end in it."""
    spans = Spans(*np.zeros((2, len(owners)), dtype=np.int64))
    for batch, rows, within in _batches_of_owners(texts, tokenizer, owners):
        spans.starts[rows], spans.ends[rows] = _in_characters(batch, within, starts[rows], stops[rows])
    return spans


def punctuated_spans(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray, starts: np.ndarray, stops: np.ndarray
) -> PunctuatedSpans:
    """The same, with the punctuation around each span."""
    spans = PunctuatedSpans(*np.zeros((4, len(owners)), dtype=np.int64))
    for batch, rows, within in _batches_of_owners(texts, tokenizer, owners):
        spans.starts[rows], spans.ends[rows] = _in_characters(batch, within, starts[rows], stops[rows])
        first_of_text = batch.first_words[within]
        opens_clause = _opens_clause(batch)
        spans.clause_ends[rows] += opens_clause[first_of_text + starts[rows]]
        spans.clause_ends[rows] += opens_clause[first_of_text + stops[rows]]

        opens_quotation = _opens_quotation(batch)
        for words_late in range(_MOST_WORDS_LATE + 1):
            earlier_word = np.maximum(starts[rows] - words_late, 0)
            spans.is_introduced[rows] |= opens_quotation[first_of_text + earlier_word]
    return spans


def _in_characters(batch: _Batch, within: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> Spans:
    first_of_text = batch.first_words[within]
    text_starts = batch.text_starts[within]
    first_characters = batch.word_starts[first_of_text + starts]
    ends = batch.word_ends[first_of_text + stops - 1]
    return Spans(first_characters - text_starts, ends - text_starts)


def _opens_clause(batch: _Batch) -> np.ndarray:
    """For each word, and for the end, whether punctuation or the end of a text comes before it.

    Line breaks are not asked, since they differ between copies of one text.
    """
    characters = np.frombuffer(batch.lines.encode("utf-32-le"), dtype=np.uint32)
    marks = np.flatnonzero(np.isin(characters, [ord(mark) for mark in _CLAUSE_MARKS]))
    opens = np.zeros(len(batch.word_starts) + 1, dtype=bool)
    opens[np.searchsorted(batch.word_starts, marks)] = True
    opens[batch.first_words] = True
    return opens


def _opens_quotation(batch: _Batch) -> np.ndarray:
    """For each word, whether it looks like the first of some quoted words."""
    marks = []
    for match in _BEFORE_QUOTED_WORDS.finditer(batch.lines):
        first_letter = match[1]
        if first_letter is None or first_letter.isupper():
            marks.append(match.start())
    marks_at = np.array(marks, dtype=np.int64)
    next_words = np.searchsorted(batch.word_starts, marks_at)

    # A mark at the end of one text opens nothing in the next.
    text_of_mark = np.searchsorted(batch.text_starts, marks_at, side="right") - 1
    is_in_same_text = next_words < batch.first_words[text_of_mark + 1]
    opens = np.zeros(len(batch.word_starts), dtype=bool)
    opens[next_words[is_in_same_text]] = True
    return opens


def word_spans(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The inverse of `character_spans`: the first word that starts in each span, and the one after its last."""
    word_starts = np.zeros(len(owners), dtype=np.int64)
    word_stops = np.zeros(len(owners), dtype=np.int64)
    for batch, rows, within in _batches_of_owners(texts, tokenizer, owners):
        for words, characters in ((word_starts, starts), (word_stops, ends)):
            places = batch.text_starts[within] + characters[rows]
            words[rows] = np.searchsorted(batch.word_starts, places) - batch.first_words[within]
    return word_starts, word_stops


def _batches_of_owners(
    texts: Sequence[str], tokenizer: Tokenizer, owners: np.ndarray
) -> Iterator[tuple[_Batch, np.ndarray, np.ndarray]]:
    """Each batch of texts, with the entries of `owners` that are in it, and their texts' places in it."""
    needed, which = np.unique(owners, return_inverse=True)
    by_text = np.argsort(which, kind="stable")
    first_of_text = sums_before(np.bincount(which))
    needed_texts = [texts[owner] for owner in needed.tolist()]
    sizes = np.array([len(text) + 1 for text in needed_texts], dtype=np.int64)
    for some in batches(sizes, _BATCH_CHARACTERS):
        lines = "\n".join(needed_texts[some])
        cuts = cut(lines, tokenizer)
        text_starts = sums_before(sizes[some])
        batch = _Batch(lines, text_starts, cuts.starts, cuts.ends, np.searchsorted(cuts.starts, text_starts))
        rows = by_text[first_of_text[some.start] : first_of_text[some.stop]]
        yield batch, rows, which[rows] - some.start
        progress.report("Placing passages", some.stop, len(needed))
