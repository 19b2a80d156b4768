"""Documents that are picked one by one, as by the map's lasso, and how a link or a flag names them."""

import base64
import csv
import io
import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from simcore.corpus import Corpus
from simcore.errors import SimcoreError

_CHECK_BYTES = 4


def picked_positions(corpus: Corpus, ids: Sequence[str], whole_corpus: Corpus) -> np.ndarray:
    """Where those of the ids stand that `corpus` has. Every one must be in the corpus that it was filtered from."""
    if not ids:
        raise SimcoreError(f"No {corpus.noun} is picked. Give at least one id.")
    for document in ids:
        whole_corpus.position(document)
    positions = np.flatnonzero(corpus.metadata.index.isin(ids))
    if not len(positions):
        raise SimcoreError(f"None of the picked {corpus.noun}s passes the other filters. Leave one out.")
    return positions


def code_of(corpus: Corpus, ids: Sequence[str]) -> str:
    """The ids as a word for a link: a checksum of all the corpus's ids, then a bit for each document, compressed."""
    bits = np.packbits(corpus.metadata.index.isin(ids))
    packed = _check_of(corpus) + zlib.compress(bits.tobytes(), level=9)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def ids_in_code(corpus: Corpus, code: str) -> tuple[str, ...]:
    """The inverse of `code_of`. No code picks nothing."""
    if not code:
        return ()
    damaged = SimcoreError("In the link, pick is damaged, or was cut short. Draw the lasso again.")
    byte_count = (len(corpus) + 7) // 8
    try:
        packed = base64.urlsafe_b64decode(code + "==")
        bits = zlib.decompressobj().decompress(packed[_CHECK_BYTES:], byte_count)
    except (ValueError, zlib.error):
        raise damaged from None
    if packed[:_CHECK_BYTES] != _check_of(corpus):
        raise SimcoreError("Documents were added, removed or renamed since this lasso was drawn. Draw it again.")
    if len(bits) != byte_count:
        raise damaged
    is_picked = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(corpus))
    return tuple(corpus.ids_at(np.flatnonzero(is_picked)))


def _check_of(corpus: Corpus) -> bytes:
    return zlib.crc32("\n".join(corpus.ids).encode()).to_bytes(_CHECK_BYTES)


def typed_ids(ids: Iterable[str]) -> str:
    """Ids as one row of CSV, for a flag: 3,4,"Smith, Ann"."""
    row = io.StringIO()
    csv.writer(row).writerow(ids)
    return row.getvalue().removesuffix("\r\n")


def parse_ids(typed: Iterable[str]) -> tuple[str, ...]:
    """The inverse of `typed_ids`, for each time that the flag was given."""
    ids = []
    for text in typed:
        for row in csv.reader(io.StringIO(text, newline="")):
            ids += row
    return tuple(ids)
