"""Each label's known text, cut into samples of about one size."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from simcore.results.attribution.texts import Tally, Texts, evenly

SAMPLE_WORDS = 1_500
_LEAST_SAMPLE_WORDS = 50
# Samples shrink until the middle label has this many, for a label's spread cannot be learnt from one.
_WANTED_FOR_A_LABEL = 6
# More samples than these cost time and memory, and teach little.
_MOST_IN_ALL = 4_000
_ALWAYS_ALLOWED = 8


class Samples(NamedTuple):
    """Each sample's counts, its label, and its number of words. A label's samples stand together."""

    tally: Tally
    labels: np.ndarray
    words: np.ndarray


def cut_samples(texts: Texts, documents: np.ndarray, labels: np.ndarray) -> Samples:
    """Read each label's documents as one text, and cut that. `labels` has one for each document, in rising order.

    A *piece* is the part of a sample that lies in one document:

        documents start at   0        300       500     and end at 600
        samples start at     0   200       400
        pieces start at      0   200  300  400  500
    """
    lengths = texts.word_totals[documents]
    document_starts = np.cumsum(lengths) - lengths
    present, first_documents = np.unique(labels, return_index=True)
    label_words = np.add.reduceat(lengths, first_documents)
    size = np.clip(np.median(label_words) / _WANTED_FOR_A_LABEL, _LEAST_SAMPLE_WORDS, SAMPLE_WORDS)
    sample_counts = np.maximum(np.rint(label_words / size), 1).astype(int)
    allowed = max(_MOST_IN_ALL // len(present), _ALWAYS_ALLOWED)

    starts: list[int] = []
    kept: list[int] = []
    for label_start, words, count in zip(document_starts[first_documents], label_words, sample_counts, strict=True):
        kept.extend(len(starts) + evenly(count, allowed))
        starts.extend(label_start + np.arange(count) * words // count)

    piece_starts = np.union1d(document_starts, starts)
    piece_sizes = np.diff(piece_starts, append=lengths.sum())
    sample_of_piece = np.searchsorted(starts, piece_starts, side="right") - 1
    pieces = np.flatnonzero(np.isin(sample_of_piece, kept))
    owners = np.searchsorted(document_starts, piece_starts[pieces], side="right") - 1
    tally = texts.tally(documents[owners], piece_starts[pieces] - document_starts[owners], piece_sizes[pieces])

    rows = np.searchsorted(kept, sample_of_piece[pieces])
    adding = sparse.csr_array((np.ones(len(pieces), dtype=np.int8), (rows, np.arange(len(pieces)))))
    summed = Tally(adding @ tally.counts, adding @ tally.lengths)
    return Samples(summed, np.repeat(present, sample_counts)[kept], adding @ piece_sizes[pieces])
