"""Reading the vectors of some words from a file of word vectors, plain or gzipped."""

import gzip
import io
import os
import zlib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import IO

import numpy as np

from simcore.embedding.vector_formats import EXPECTED, GET_IT_AGAIN, BadFile, VectorFile
from simcore.errors import SimcoreError
from simcore.runtime.progress import report

_BUFFER_BYTES = 2**20
_GZIP_SIGNATURE = b"\x1f\x8b"
_ENTRIES_PER_REPORT = 4096


def read_vectors(
    path: str | os.PathLike[str], words: Collection[str], fold: Callable[[str], str]
) -> dict[str, np.ndarray]:
    """The float32 vectors of those of the words that the file has, read in one pass with little memory.

    An entry counts for `fold(its word)`. One already spelled that way wins, or else the first.
    """
    task = f"Reading {Path(path).name}"
    try:
        with Path(path).expanduser().open("rb", buffering=_BUFFER_BYTES) as file:
            size = os.fstat(file.fileno()).st_size
            vector_file = VectorFile(_unzipped(file))
            found = _select(vector_file, set(words), fold, lambda: report(task, file.tell(), size))
            report(task, 1, 1)
            return found
    except BadFile as error:
        raise SimcoreError(f"{path} {error}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise SimcoreError(f"{path} is damaged or cut short ({error}). {GET_IT_AGAIN}") from error
    except OSError as error:
        reason = error.strerror or error
        raise SimcoreError(f"The word vectors {path} cannot be read: {reason}. Check the path.") from error


def _unzipped(file: IO[bytes]) -> IO[bytes]:
    signature = file.read(len(_GZIP_SIGNATURE))
    file.seek(0)
    if signature == _GZIP_SIGNATURE:
        return io.BufferedReader(gzip.GzipFile(fileobj=file), _BUFFER_BYTES)
    return file


def _select(
    file: VectorFile, wanted: set[str], fold: Callable[[str], str], report_progress: Callable[[], None]
) -> dict[str, np.ndarray]:
    found: dict[str, np.ndarray] = {}
    found_exactly = set()
    entries = 0
    undecodable = 0
    beyond_ascii = 0
    for spelling, numbers, place in file.entries():
        if entries % _ENTRIES_PER_REPORT == 0:
            report_progress()
        entries += 1
        try:
            word = spelling.decode()
        except UnicodeDecodeError:
            undecodable += 1
            continue
        if not word.isascii():
            beyond_ascii += 1

        folded = fold(word)
        if folded not in wanted or folded in found_exactly:
            continue
        if folded == word:
            found_exactly.add(folded)
        if folded == word or folded not in found:
            found[folded] = file.parse(numbers, place, word)

    _check_count(entries, file.stated_entries)
    # word2vec clips long words in the middle of a character, so a few undecodable ones are normal.
    if undecodable > beyond_ascii and not file.is_binary:
        raise BadFile("has words that are not UTF-8. Save it as UTF-8.")
    return found


def _check_count(entries: int, stated: int) -> None:
    if entries < stated:
        raise BadFile(
            f"is cut short: it has {entries:,} of the {stated:,} words that its first line states. "
            f"{GET_IT_AGAIN} If you shortened it yourself, correct that line."
        )
    if entries == 0:
        raise BadFile(f"holds no vectors. {EXPECTED}")
