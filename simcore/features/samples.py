"""Stretches of texts, measured in words. A punctuation mark goes with the word before it."""

import numpy as np

from simcore.words.marks import are_marks
from simcore.words.stream import Stream

# A sample is made of stretches of about this many words, so that it reaches all through its text.
_STRETCH_WORDS = 100


def word_places(stream: Stream) -> tuple[np.ndarray, np.ndarray]:
    """Where in the stream the words stand, and where among those each text starts.

    texts     "Oh, no", "Go!"     are the stream   oh , no go !
    places    0  2  3
    offsets   0  2  3
    """
    places = np.flatnonzero(~are_marks(stream.spellings)[stream.ids])
    return places, np.searchsorted(places, stream.offsets)


def stretches(stream: Stream, texts: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> Stream:
    """A stream whose text i is the words from `starts[i]` up to `stops[i]` of text `texts[i]`. They may overlap."""
    places, word_offsets = word_places(stream)
    places = np.append(places, len(stream.ids))
    firsts = np.where(starts == 0, stream.offsets[texts], places[word_offsets[texts] + starts])
    ends = np.minimum(places[word_offsets[texts] + stops], stream.offsets[texts + 1])
    return Stream(stream.spellings, *_gathered(stream.ids, firsts, ends - firsts))


def equal_samples(stream: Stream, size: int) -> tuple[Stream, np.ndarray]:
    """Stretches that hold `size` words of each longer text, or all of any other; and the text that each is from.

    The words that are left out fall evenly between the stretches. With 300 words of 1,000:

        words taken before    0    100   200
        words passed over     0    350   700
        starts                0    450   900
    """
    _, word_offsets = word_places(stream)
    lengths = np.diff(word_offsets)
    taken = np.minimum(lengths, size)
    stretch_counts = np.where(lengths > size, max(size // _STRETCH_WORDS, 2), 1)
    texts = np.repeat(np.arange(len(lengths)), stretch_counts)
    numbers = np.arange(len(texts)) - np.searchsorted(texts, texts)

    taken_before = taken[texts] * numbers // stretch_counts[texts]
    taken_after = taken[texts] * (numbers + 1) // stretch_counts[texts]
    gap_counts = np.maximum(stretch_counts - 1, 1)
    passed_over = (lengths - taken)[texts] * numbers // gap_counts[texts]
    return stretches(stream, texts, passed_over + taken_before, passed_over + taken_after), texts


def _gathered(ids: np.ndarray, firsts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """These stretches of the ids one after another, and where each starts among them.

    firsts 7 and 2, with lengths 2 and 3, give the ids at 7 8 2 3 4, and the offsets 0 2 5.
    """
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    places = np.arange(offsets[-1]) + np.repeat(firsts - offsets[:-1], lengths)
    return ids[places], offsets
