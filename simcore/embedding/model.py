"""A sentence model that embeds texts of any length, each once.

A text that is too long for the model is cut into pieces, and each piece is one row of token ids.
"""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from simcore.embedding import disk_cache, hub
from simcore.embedding.disk_cache import checksum
from simcore.embedding.files import ModelFiles, is_folder, locate
from simcore.embedding.graph import Graph
from simcore.embedding.tokens import Tokens
from simcore.embedding.unit_vectors import unit_rows
from simcore.embedding.word_states import word_states
from simcore.runtime.progress import report
from simcore.runtime.threads import thread_count

CACHE_BYTES = 512 * 2**20
STATE_CACHE_BYTES = 64 * 2**20
_ENTRY_BYTES = 460  # What the cache spends on an entry besides its numbers.
# Larger batches leave the processor's cache and are no faster.
_BATCH_TOKENS = 384
# Texts are tokenised this many characters at a time, which bounds memory.
_ROUND_CHARACTERS = 1_000_000
# Attention takes memory by the square of the length; this is the most that all threads hold at once.
_ATTENTION_CELLS = 8192**2
_TASK = "Embedding texts"
# Raise this with any change to how a text is cut or pooled, so that the embeddings on disk are made again.
_RECIPE = 1


class _Embedding(NamedTuple):
    vector: np.ndarray
    length: float  # That of the weighted sum of the pieces, before it was scaled to 1.

    def to_bytes(self) -> bytes:
        return np.append(self.vector, self.length).astype("<f4").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "_Embedding":
        numbers = np.frombuffer(data, "<f4")
        return cls(numbers[:-1], float(numbers[-1]))


class WordStates(NamedTuple):
    """`states[i]` is what word number `words[i]` puts into a text's unit vector."""

    words: np.ndarray
    states: np.ndarray


# Texts with their embeddings, each as soon as it is finished. Closing the generator stops the work.
Finished = Generator[tuple[str, _Embedding], None, None]


class _Piece(NamedTuple):
    text: int  # Which text of the round it is part of.
    number: int  # Which piece of that text it is.
    ids: np.ndarray


class SentenceModel:
    """Safe to share between threads. Get one from `load_model`."""

    def __init__(self, files: ModelFiles, cache_bytes: int = CACHE_BYTES) -> None:
        self.settings = files.settings
        self._tokens = Tokens(files)
        self._graph = Graph(files)
        self._fingerprint = _fingerprint(files)

        trial_row = np.zeros((1, 2), np.int32)
        self.dimensions: int = self._graph.pool(trial_row).shape[1]

        bytes_per_entry = 4 * self.dimensions + _ENTRY_BYTES
        self._cache: LRUCache[bytes, _Embedding] = LRUCache(max(cache_bytes // bytes_per_entry, 1))
        states = LRUCache[bytes, WordStates](STATE_CACHE_BYTES, getsizeof=_bytes_of)
        self._cached_states = cached(states, key=_key_of_words, condition=threading.Condition())(self._read_states)
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 unit row for each text, or zeros for a blank one. Work done outlives an interruption."""
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        rows_of_new_text: defaultdict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            known = self._recall(text)
            if known is None:
                rows_of_new_text[text].append(row)
            else:
                vectors[row] = known.vector

        with closing(self._compute(list(rows_of_new_text))) as finished:
            for text, embedding in finished:
                vectors[rows_of_new_text[text]] = embedding.vector
                self._remember(text, embedding)
        return vectors

    def embed_documents(self, documents: Sequence[str], respelled: Sequence[str] | None = None) -> np.ndarray:
        """`embed`, for texts that are likely to come again another day. Their embeddings are kept on disk.

        Where the model is to read them `respelled`, they are still kept under the documents, to be forgotten with them.
        """
        texts = documents
        model_key = self._fingerprint
        if respelled is not None:
            texts = respelled
            model_key += b" respelled"
        text_of = dict(zip(documents, texts, strict=True))

        on_disk = disk_cache.recall(model_key, text_of)
        for document, numbers in on_disk.items():
            self._remember(text_of.pop(document), _Embedding.from_bytes(numbers))
        try:
            return self.embed(texts)
        finally:
            embeddings = {document: self._recall(text) for document, text in text_of.items()}
            finished = {document: embedding.to_bytes() for document, embedding in embeddings.items() if embedding}
            disk_cache.keep(model_key, finished)

    def word_states(self, text: str, spans: np.ndarray) -> WordStates:
        """The part of a text's vector that each of its words gives. `spans` has their starts and ends, in order.

        Only a mean is a sum of parts, so under CLS or max pooling no word is listed.
        """
        return self._cached_states(text, spans)

    def _read_states(self, text: str, spans: np.ndarray) -> WordStates:
        embedding = self._recall(text)
        if embedding is None:
            embedding = dict(self._compute([text])).get(text)
        if embedding is None or self.settings.pooling != "mean":
            return WordStates(np.zeros(0, int), np.zeros((0, self.dimensions), np.float32))
        words, states = word_states(self._tokens, self._graph, text, spans)
        return WordStates(words, states / (embedding.length or 1))

    def _recall(self, text: str) -> _Embedding | None:
        key = checksum(text)
        with self._lock:
            return self._cache.get(key)

    def _remember(self, text: str, embedding: _Embedding) -> None:
        key = checksum(text)
        with self._lock:
            self._cache[key] = embedding

    def _compute(self, texts: list[str]) -> Finished:
        """Blank texts are left out. Progress is counted in characters."""
        total = sum(map(len, texts))
        done = 0.0

        def advance(characters: float) -> None:
            nonlocal done
            done += characters
            report(_TASK, done, total)

        if not texts:
            return
        advance(0)
        for texts_of_round in _rounds(texts):
            yield from self._compute_round(texts_of_round, advance)
        report(_TASK, total, total)

    def _compute_round(self, texts: list[str], advance: Callable[[float], None]) -> Finished:
        rows_of_text = self._tokens.pieces(texts)
        lengths = [len(row) for rows in rows_of_text for row in rows]
        if not lengths:
            return
        characters_per_token = sum(map(len, texts)) / sum(lengths)
        batches = _batches(rows_of_text)

        piece_vectors: defaultdict[int, dict[int, np.ndarray]] = defaultdict(dict)
        threads = ThreadPoolExecutor(_threads_for(max(lengths)))
        try:
            for batch, vectors in zip(batches, threads.map(self._run_batch, batches), strict=True):
                for piece, vector in zip(batch, vectors, strict=True):
                    piece_vectors[piece.text][piece.number] = vector
                    rows = rows_of_text[piece.text]
                    if len(piece_vectors[piece.text]) == len(rows):
                        yield texts[piece.text], self._join(piece_vectors.pop(piece.text), rows)
                advance(characters_per_token * sum(len(piece.ids) for piece in batch))
        finally:
            threads.shutdown(cancel_futures=True)

    def _run_batch(self, batch: list[_Piece]) -> np.ndarray:
        ids = np.stack([piece.ids for piece in batch])
        return unit_rows(self._graph.pool(ids))

    def _join(self, piece_vectors: dict[int, np.ndarray], rows: list[np.ndarray]) -> _Embedding:
        """The mean of a text's pieces, each weighed by its tokens of text."""
        weights = [self._tokens.weight(row) for row in rows]
        in_order = [piece_vectors[number] for number in range(len(rows))]
        weighted_sum = np.dot(weights, in_order)
        return _Embedding(unit_rows(weighted_sum), float(np.linalg.norm(weighted_sum)))


def load_model(name: str) -> SentenceModel:
    """The model in this folder or Hugging Face repository, downloaded if it is not ready."""
    hub.fetch(name)
    if is_folder(name):
        name = str(Path(name).expanduser().resolve())
    return _load(name)


def forget_models() -> None:
    """Drop the loaded models, and with them what they remember of texts."""
    _load.cache_clear()


@cached(LRUCache(2), condition=threading.Condition())
def _load(name: str) -> SentenceModel:
    return SentenceModel(locate(name))


def _fingerprint(files: ModelFiles) -> bytes:
    """Changes with anything that could change an embedding."""
    parts: list[object] = [_RECIPE, files.settings]
    for path in (files.graph, files.tokenizer):
        status = path.stat()
        parts += [path.resolve(), status.st_size, status.st_mtime_ns]
    return checksum(repr(parts))


def _key_of_words(text: str, spans: np.ndarray) -> bytes:
    return checksum(text) + hashlib.blake2b(spans.tobytes(), digest_size=16).digest()


def _bytes_of(found: WordStates) -> int:
    return found.words.nbytes + found.states.nbytes + _ENTRY_BYTES


def _threads_for(longest_row: int) -> int:
    affordable = _ATTENTION_CELLS // longest_row**2
    return max(min(thread_count(), affordable), 1)


def _rounds(texts: list[str]) -> Iterator[list[str]]:
    """The texts in order, in runs that each end once they have _ROUND_CHARACTERS."""
    run = []
    characters = 0
    for text in texts:
        run.append(text)
        characters += len(text)
        if characters >= _ROUND_CHARACTERS:
            yield run
            run = []
            characters = 0
    if run:
        yield run


def _batches(rows_of_text: list[list[np.ndarray]]) -> list[list[_Piece]]:
    """The pieces in batches of one length: no work goes on padding, and no row affects another."""
    pieces_of_length = defaultdict(list)
    for text, rows in enumerate(rows_of_text):
        for number, row in enumerate(rows):
            pieces_of_length[len(row)].append(_Piece(text, number, row))

    batches = []
    for length, pieces in pieces_of_length.items():
        batch_size = max(_BATCH_TOKENS // length, 1)
        for start in range(0, len(pieces), batch_size):
            batches.append(pieces[start : start + batch_size])
    # In text order, long texts are finished and cached one by one instead of all at the end.
    return sorted(batches, key=lambda batch: (batch[0].text, batch[0].number))
