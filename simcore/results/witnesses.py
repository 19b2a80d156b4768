"""One passage in all the documents that hold it, and the passages that are, or could be, left out as a template."""

import numpy as np
import pandas as pd

from simcore.alignment.places import character_spans
from simcore.alignment.widespread import widespread_passages
from simcore.checks import whole_number
from simcore.errors import SimcoreError
from simcore.results.alignments import excerpts, shortest_passage
from simcore.results.comparison import Comparison


def witness_table(
    comparison: Comparison, document: str, start: int, end: int, min_words: int | None = None
) -> pd.DataFrame:
    """document, start, end, text: the passage at `start:end` of a document, then each place that aligns with it.

    The closest come first. A passage that is shorter than `min_words` has witnesses of its own length.
    """
    return witnesses_with_parts(comparison, document, start, end, min_words).drop(columns=["part_start", "part_end"])


def witnesses_with_parts(
    comparison: Comparison, document: str, start: int, end: int, min_words: int | None = None
) -> pd.DataFrame:
    """The same, with part_start and part_end: the part of the passage that each place aligns with."""
    corpus = comparison.corpus
    position = corpus.position(document)
    text = corpus.texts[position]
    if not whole_number("start", start, 0) < whole_number("end", end) <= len(text):
        raise SimcoreError(
            f"There is no passage from {start:,} to {end:,} in {corpus.name(document)}, "
            f"which has {len(text):,} characters."
        )

    wording = comparison.documents.wording
    aligned, _, (passage,) = wording.aligned_with(wording.corpus.of_other_texts([text[start:end]]))
    min_words = min(shortest_passage(comparison, min_words), int(aligned.words.counted_lengths[passage]))
    found = aligned.alignments.listed(min_words)
    found = found.turned(found.a == passage)
    found = found.take(np.lexsort((found.a_start, wording.positions[found.a], -found.strength)))
    positions = wording.positions[found.a]
    starts, ends = wording.corpus.in_characters(found.a, found.a_start, found.a_stop)

    first_word = aligned.words.offsets[passage]
    in_passage = (np.zeros_like(found.b), found.b_start - first_word, found.b_stop - first_word)
    part_starts, part_ends = character_spans([text[start:end]], wording.corpus.tokenizer, *in_passage)

    is_itself = (positions == position) & (starts < end) & (ends > start)
    others = np.column_stack([positions, starts, ends, start + part_starts, start + part_ends])[~is_itself]
    places = np.vstack([[position, start, end, start, end], others])
    table = {
        "document": corpus.ids_at(places[:, 0]),
        "start": places[:, 1],
        "end": places[:, 2],
        "text": excerpts(corpus.texts, *places[:, :3].T),
        "part_start": places[:, 3],
        "part_end": places[:, 4],
    }
    return pd.DataFrame(table)


def suggested_templates(comparison: Comparison) -> pd.DataFrame:
    """text, documents, words: the passages that more than half of the documents have, and that are not yet left out."""
    wording = comparison.documents.wording
    corpus = wording.corpus
    found = widespread_passages(corpus.sequences, wording.numbers)
    owners, starts, stops, holders = np.array(found, dtype=np.int64).reshape(-1, 4).T
    firsts, lasts = character_spans(corpus.texts, corpus.tokenizer, owners, starts, stops)
    quoted = excerpts(corpus.texts, owners, firsts, lasts)
    return pd.DataFrame({"text": quoted, "documents": holders, "words": stops - starts})


def left_out_spans(comparison: Comparison, document: str) -> pd.DataFrame:
    """start, end, kind: the stretches of a document that are a "template" or a "quotation", in order."""
    wording = comparison.documents.wording
    number = wording.numbers[comparison.corpus.position(document)]
    return wording.corpus.left_out(np.array([number])).drop(columns="text")
