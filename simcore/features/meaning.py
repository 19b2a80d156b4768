"""Texts as unit vectors: from a sentence model, or from a file of word vectors."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from simcore.embedding.unit_vectors import unit_rows
from simcore.errors import SimcoreError
from simcore.features.centring import Centre
from simcore.features.vocabulary import Vocabulary
from simcore.features.weights import Weights
from simcore.words.respelling import respell
from simcore.words.rules import EARLY_MODERN
from simcore.words.spelling import fold

if TYPE_CHECKING:
    from simcore.embedding.model import SentenceModel

_CACHED_WORDS = 500_000


@dataclass(frozen=True)
class ModelMeaning:
    """A sentence model, and the centre of the corpus that it was fitted on. It reads whole texts."""

    name: str
    centre: Centre
    respells: bool

    @classmethod
    def fit(cls, name: str, texts: Sequence[str], spelling: str = "") -> tuple["ModelMeaning", np.ndarray]:
        """The fitted model, and the corpus's embeddings."""
        respells = spelling == EARLY_MODERN
        respelled = None
        if respells:
            respelled = [each.text for each in respell(texts)]
        embeddings = _load(name).embed_documents(texts, respelled)
        centre = Centre.fit(embeddings)
        return cls(name, centre, respells), centre.subtract_from(embeddings)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        if self.respells:
            texts = [each.text for each in respell(texts)]
        return self.centre.subtract_from(_load(self.name).embed(texts))

    def parts(self, text: str, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which of the words at `spans` have a part of the text's unit vector, and those parts."""
        if self.respells:
            (respelled,) = respell([text])
            text = respelled.text
            spans = respelled.moved(spans)
        model = _load(self.name)
        words, states = model.word_states(text, spans)
        (vector,) = model.embed([text])
        return words, self.centre.subtract_from_parts(states, vector)


def _load(name: str) -> "SentenceModel":
    from simcore.embedding.model import load_model

    return load_model(name)


class VectorFile(NamedTuple):
    """A file of word vectors as it is now. It equals no earlier state of the file, so it can be a cache key."""

    path: str
    modified: int
    size: int

    @classmethod
    def at(cls, path: str) -> "VectorFile":
        """Look at the file. If it is not there, reading it will say so."""
        path = os.path.expanduser(path)
        if not os.path.isfile(path):
            return cls(path, 0, 0)
        status = os.stat(path)
        return cls(os.path.abspath(path), status.st_mtime_ns, status.st_size)


@dataclass(frozen=True)
class WordVectors:
    """A vector for each term of the corpus, or zeros. A text is the weighted mean of its top N words' vectors."""

    file: VectorFile
    table: np.ndarray
    coverage: str  # A sentence that says how much of the corpus the file covers.

    @classmethod
    def fit(cls, path: str, vocabulary: Vocabulary, weights: Weights, words: frozenset[str]) -> "WordVectors":
        """Read the vectors of a corpus's `words`, which are all that it has under any word options."""
        file = VectorFile.at(path)
        file_name = os.path.basename(path)
        vector_of = _read(file, words)
        is_covered = np.array([name in vector_of for name in vocabulary.names], dtype=bool)
        if not is_covered.any():
            raise SimcoreError(f"{file_name} has a vector for none of the corpus's words. Use a file in its language.")

        vectors = np.array([vector_of[name] for name in vocabulary.names[is_covered]])
        table = np.zeros((len(vocabulary), vectors.shape[1]))
        table[is_covered] = vectors

        uses = weights.counts.data
        share_of_uses = uses[is_covered[weights.entry_terms]].sum() / uses.sum()
        coverage = (
            f"{file_name} covers {is_covered.sum():,} of the corpus's {len(vocabulary):,} distinct words, "
            f"which are {share_of_uses:.1%} of its running words."
        )
        return cls(file, table, coverage)

    def sum_unknown(self, unknown_words: list[Counter[str]], weights: Weights) -> np.ndarray:
        """For each text, the weighted sum of its words that the corpus lacks. The file may have them all the same."""
        sums = np.zeros((len(unknown_words), self.table.shape[1]))
        wanted = frozenset().union(*unknown_words)
        if not wanted:
            return sums
        vector_of = _read(self.file, wanted)
        for row, counter in enumerate(unknown_words):
            counts = np.array(list(counter.values()))
            word_weights = weights.weighting.weigh_unknown(counts, weights.lengths[row])
            for word, weight in zip(counter, word_weights, strict=True):
                if word in vector_of:
                    sums[row] += weight * vector_of[word]
        return sums

    def average(self, weights: Weights, top_n: int | None, unknown_sums: np.ndarray | None) -> np.ndarray:
        """A unit vector for each text."""
        top_weights = np.where(weights.is_in_top(top_n), weights.values, 0)
        sums = weights.as_matrix(top_weights) @ self.table
        if unknown_sums is not None:
            sums += unknown_sums
        return unit_rows(sums)

    def parts(self, weights: Weights, top_n: int | None) -> tuple[np.ndarray, np.ndarray]:
        """The top N terms of one of the corpus's texts, and each one's part of its unit vector."""
        is_top = weights.is_in_top(top_n)
        terms = weights.entry_terms[is_top]
        weighted = weights.values[is_top, np.newaxis] * self.table[terms]
        length = np.linalg.norm(weighted.sum(axis=0))
        return terms, weighted / (length or 1)


def _cache_cost(vector_of: dict[str, np.ndarray]) -> int:
    """Roughly the number of words. However large a corpus is, its vectors and a search's must fit together."""
    return min(len(vector_of) + 1000, 200_000)


@cached(LRUCache(_CACHED_WORDS, getsizeof=_cache_cost), lock=Lock())
def _read(file: VectorFile, words: frozenset[str]) -> dict[str, np.ndarray]:
    """A vector file can take a minute to read, so a change of option reuses what was found."""
    from simcore.embedding.vectors import read_vectors

    return read_vectors(file.path, words, fold)
