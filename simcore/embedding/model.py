"""A sentence model that embeds texts of any length, each once."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
from cachetools import LRUCache, cached

from simcore.embedding import hub
from simcore.embedding.blend import unit_rows
from simcore.embedding.encoder import Graph, Tokens
from simcore.embedding.files import ModelFiles, is_folder, locate
from simcore.runtime.progress import report
from simcore.runtime.threads import thread_count

CACHE_BYTES = 512 * 2**20
_ENTRY_BYTES = 400  # What the cache spends on an entry besides its numbers.
# Larger batches leave the processor's cache and are no faster.
_BATCH_TOKENS = 384
# Texts are tokenised this many characters at a time, which bounds memory.
_ROUND_CHARACTERS = 1_000_000
# Attention takes memory by the square of the length; this is the most that all threads hold at once.
_ATTENTION_CELLS = 8192**2
_TASK = "Embedding texts"


class SentenceModel:
    """Safe to share between threads. Get one from `load_model`."""

    def __init__(self, files: ModelFiles, cache_bytes: int = CACHE_BYTES) -> None:
        self.settings = files.settings
        self._tokens, self._graph = Tokens(files), Graph(files)
        self.dimensions: int = self._graph.pool(np.zeros((1, 2), np.int32)).shape[1]
        entries = max(cache_bytes // (4 * self.dimensions + _ENTRY_BYTES), 1)
        self._cache: LRUCache[bytes, np.ndarray] = LRUCache(entries)
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 unit row for each text, or zeros for a blank one. Work done outlives an interruption."""
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        missing: defaultdict[bytes, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            key = hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()
            with self._lock:
                known = self._cache.get(key)
            if known is None:
                missing[key].append(row)
            else:
                vectors[row] = known
        keys = list(missing)
        with closing(self._compute([texts[missing[key][0]] for key in keys])) as results:
            for index, vector in results:
                vectors[missing[keys[index]]] = vector
                with self._lock:
                    self._cache[keys[index]] = vector
        return vectors

    def _compute(self, texts: list[str]) -> Generator[tuple[int, np.ndarray], None, None]:
        """Each text's position and vector, as they are finished. Blank texts are left out."""
        total, done = sum(map(len, texts)), 0
        for span in _rounds(texts):
            report(_TASK, done, total)
            # The tokenizer rejects lone surrogates.
            pieces = self._tokens.pieces([texts[index].encode(errors="replace").decode() for index in span])
            characters = sum(len(texts[index]) for index in span)
            tokens, tokens_done = sum(len(row) for rows in pieces for row in rows), 0
            pooled: defaultdict[int, dict[int, np.ndarray]] = defaultdict(dict)
            batches = _batches(pieces)

            def run(batch: list[tuple[int, int]], pieces: list[list[np.ndarray]] = pieces) -> np.ndarray:
                return unit_rows(self._graph.pool(np.stack([pieces[text][piece] for text, piece in batch])))

            longest = max((len(row) for rows in pieces for row in rows), default=1)
            pool = ThreadPoolExecutor(max(min(thread_count(), _ATTENTION_CELLS // longest**2), 1))
            try:
                for batch, vectors in zip(batches, pool.map(run, batches), strict=True):
                    for (text, piece), vector in zip(batch, vectors, strict=True):
                        pooled[text][piece] = vector
                        tokens_done += len(pieces[text][piece])
                        if len(pooled[text]) == len(pieces[text]):
                            yield span[text], self._join(pooled.pop(text), pieces[text])
                    report(_TASK, done + characters * tokens_done / tokens, total)
            finally:
                pool.shutdown(cancel_futures=True)
            done += characters

    def _join(self, vectors: dict[int, np.ndarray], pieces: list[np.ndarray]) -> np.ndarray:
        """The mean of a text's pieces, each weighed by its tokens of text."""
        weights = [max(len(row) - self._tokens.overhead, 1) for row in pieces]
        return unit_rows(np.dot(weights, [vectors[piece] for piece in range(len(pieces))]))


def load_model(name: str) -> SentenceModel:
    """The model in this folder or Hugging Face repository, downloaded if it is not ready."""
    hub.fetch(name)
    return _load(str(Path(name).expanduser().resolve()) if is_folder(name) else name)


@cached(LRUCache(2), condition=threading.Condition())
def _load(name: str) -> SentenceModel:
    return SentenceModel(locate(name))


def _rounds(texts: list[str]) -> Iterator[range]:
    start = size = 0
    for stop, text in enumerate(texts, 1):
        size += len(text)
        if size >= _ROUND_CHARACTERS or stop == len(texts):
            yield range(start, stop)
            start, size = stop, 0


def _batches(pieces: list[list[np.ndarray]]) -> list[list[tuple[int, int]]]:
    """(text, piece) pairs in batches of one length: no work goes on padding, and no row affects another."""
    by_length = defaultdict(list)
    for text, rows in enumerate(pieces):
        for piece, row in enumerate(rows):
            by_length[len(row)].append((text, piece))
    batches = []
    for length, members in by_length.items():
        size = max(_BATCH_TOKENS // length, 1)
        batches += [members[start : start + size] for start in range(0, len(members), size)]
    # In text order, long texts are finished and cached one by one instead of all at the end.
    return sorted(batches)
