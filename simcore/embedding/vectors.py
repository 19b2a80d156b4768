"""Reading word vectors: word2vec text and binary, GloVe and fastText .vec, plain or gzipped."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import IO

import numpy as np

from simcore.errors import SimcoreError
from simcore.runtime.progress import report

_BLOCK = 2**20
_LONGEST_WORD = 4096
_BOM = b"\xef\xbb\xbf"
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,6})[ \t\r]*(?:\n|\Z)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f\xc0\xc1\xf5-\xff]")
_EXPECTED = "Give a word2vec (text or binary), GloVe or fastText .vec file."
_AGAIN = "Download or export it again."
_OTHER_KINDS = {
    rb"PK\x03\x04|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": (
        "is an archive. Unpack it and give the file inside."
    ),
    rb"\xba\x16\x4f\x2f": "is a whole fastText model. Give the .vec file that comes with it.",
    rb"\x80[\x02-\x05]": "is a Python pickle. If gensim saved it, export it with save_word2vec_format.",
    rb"version https://git-lfs": "is a Git LFS pointer. Run `git lfs pull` to get the vectors.",
}

# A word, its numbers still unparsed (few are wanted), and the number of its line or entry.
Entry = tuple[bytes, bytes, int]


class _BadFile(Exception):
    """The message continues a sentence that starts with the file's name."""


def read_vectors(
    path: str | os.PathLike[str], wanted: Collection[str], fold: Callable[[str], str]
) -> dict[str, np.ndarray]:
    """The float32 vectors of the wanted words that the file has, read in one pass with little memory.

    An entry counts for `fold(its word)`. One already spelled that way wins, or else the first.
    """
    try:
        with Path(path).expanduser().open("rb", buffering=_BLOCK) as file:
            size, task = os.fstat(file.fileno()).st_size, f"Reading {Path(path).name}"
            stream: IO[bytes] = file
            magic = file.read(2)
            file.seek(0)
            if magic == b"\x1f\x8b":
                stream = io.BufferedReader(gzip.GzipFile(fileobj=file), _BLOCK)
            found = _select(stream, set(wanted), fold, lambda: report(task, file.tell(), size))
            report(task, 1, 1)
            return found
    except _BadFile as error:
        raise SimcoreError(f"{path} {error}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise SimcoreError(f"{path} is damaged or cut short ({error}). {_AGAIN}") from error
    except OSError as error:
        raise SimcoreError(
            f"The word vectors {path} cannot be read: {error.strerror or error}. Check the path."
        ) from error


def _select(
    stream: IO[bytes], wanted: set[str], fold: Callable[[str], str], tick: Callable[[], None]
) -> dict[str, np.ndarray]:
    entries, stated, binary = _open(stream)
    found: dict[str, np.ndarray] = {}
    exact = set()
    count = broken = accented = 0
    for count, (spelling, numbers, place) in enumerate(entries, 1):
        if count % 4096 == 1:
            tick()
        try:
            word = spelling.decode()
        except UnicodeDecodeError:
            broken += 1
            continue
        accented += len(word) < len(spelling)
        key = fold(word)
        if key in wanted and key not in exact and (key == word or key not in found):
            found[key] = _parse(numbers, binary, f"{'entry' if binary else 'line'} {place:,} ({word!r})")
            if key == word:
                exact.add(key)
    if count < stated:
        raise _BadFile(
            f"is cut short: it has {count:,} of the {stated:,} words that its first line states. "
            f"{_AGAIN} If you shortened it yourself, correct that line."
        )
    if not count:
        raise _BadFile(f"holds no vectors. {_EXPECTED}")
    # word2vec clips long words in the middle of a character, so a few broken ones are normal.
    if broken > accented and not binary:
        raise _BadFile("has words that are not UTF-8. Save it as UTF-8.")
    return found


def _open(stream: IO[bytes]) -> tuple[Iterator[Entry], int, bool]:
    """The entries, how many the header states (0 without one), and whether they are binary."""
    start = stream.read(_BLOCK // 4)
    stream.seek(0)
    for signature, advice in _OTHER_KINDS.items():
        if re.match(signature, start):
            raise _BadFile(advice)
    text = start.removeprefix(_BOM)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise _BadFile("is UTF-16 text. Save it as UTF-8.")
    header = _HEADER.match(text)
    skipped = header.end() if header else 0
    stream.seek(len(start) - len(text) + skipped)
    body = text[skipped:]
    first = body.lstrip().partition(b"\n")[0].split()
    width = len(list(takewhile(_is_number, reversed(first[1:]))))
    stated = 0
    if header:
        stated, dimensions = int(header[1]), int(header[2])
        raw = _CONTROL.search(body) or not b"".join(first[1:]).isascii()
        if raw and width < min(dimensions, 3):
            return _binary_entries(stream, dimensions, stated), stated, True
        width = dimensions
    if first and (width < (1 if header else 2) or b"\r" in body.partition(b"\n")[0].strip()):
        raise _BadFile(f"does not start with a word and its numbers, separated by spaces. {_EXPECTED}")
    lines = iter(lambda: stream.readline(_BLOCK), b"")
    return _text_entries(lines, width, text.count(b"\n", 0, skipped) + 1), stated, False


def _text_entries(lines: Iterable[bytes], width: int, first: int) -> Iterator[Entry]:
    for place, line in enumerate(lines, first):
        word, _, numbers = line.rstrip().partition(b" ")
        if word and numbers.count(b" ") == width - 1 and b"  " not in numbers:
            yield word, numbers, place
        elif fields := line.split():
            # A word may hold spaces, like GloVe's ". . .", or be a space.
            words = fields[:-width]
            if len(fields) < width + (not line[:1].isspace()) or (words[1:] and _is_number(words[-1])):
                raise _BadFile(
                    f"is damaged or cut short: line {place:,} has {len(fields) - 1} values after its word, "
                    f"not {width}. {_AGAIN}"
                )
            yield b" ".join(words), b" ".join(fields[-width:]), place


def _binary_entries(stream: IO[bytes], width: int, stated: int) -> Iterator[Entry]:
    block, start, size = b"", 0, 4 * width
    for place in range(1, stated + 1):
        if len(block) - start <= _LONGEST_WORD + size:
            block, start = block[start:] + stream.read(_BLOCK + size), 0
        space = block.find(b" ", start, start + _LONGEST_WORD)
        if space < 0 or space + size >= len(block):
            return
        # Some writers end each entry with a line break.
        yield block[start:space].lstrip(b"\n"), block[space + 1 : space + 1 + size], place
        start = space + 1 + size
    if (block[start:] + stream.read(_BLOCK)).strip():
        raise _BadFile(f"is damaged: it goes on after the {stated:,} words that it states. {_AGAIN}")


def _parse(numbers: bytes, binary: bool, where: str) -> np.ndarray:
    try:
        with np.errstate(over="ignore"):
            vector = np.frombuffer(numbers, "<f4") if binary else np.array(numbers.split(b" "), np.float32)
    except ValueError:
        raise _BadFile(f"is damaged: {where} has a value that is not a number. {_AGAIN}") from None
    if not np.isfinite(vector).all():
        raise _BadFile(f"is damaged: {where} has a value that is NaN or infinite. {_AGAIN}")
    return vector.astype(np.float32)


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
