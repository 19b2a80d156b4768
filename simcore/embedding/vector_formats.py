"""The formats of word vectors: word2vec text and binary, GloVe, and fastText .vec.

Each entry is a word, a space, and its numbers: as text to the end of the line, or as four bytes each.
All but GloVe start with a header line, such as "400000 300", that states the entries and the dimensions.
"""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import takewhile
from typing import IO

import numpy as np

EXPECTED = "Give a word2vec (text or binary), GloVe or fastText .vec file."
GET_IT_AGAIN = "Download or export it again."

_BLOCK_BYTES = 2**20
_SAMPLE_BYTES = 2**18
_LONGEST_WORD = 4096
_HEADER = re.compile(rb"\s*(?P<entries>\d{1,12})[ \t]+(?P<dimensions>\d{1,6})[ \t\r]*(?:\n|\Z)")
_NEVER_IN_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f\xc0\xc1\xf5-\xff]")
# How files that are mistaken for vectors begin, and what to say of each.
_OTHER_KINDS = {
    rb"PK\x03\x04|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": (
        "is an archive. Unpack it and give the file inside."
    ),
    rb"\xba\x16\x4f\x2f": "is a whole fastText model. Give the .vec file that comes with it.",
    rb"\x80[\x02-\x05]": "is a Python pickle. If gensim saved it, export it with save_word2vec_format.",
    rb"version https://git-lfs": "is a Git LFS pointer. Run `git lfs pull` to get the vectors.",
    BOM_UTF16_LE + b"|" + BOM_UTF16_BE: "is UTF-16 text. Save it as UTF-8.",
}

# A word, its numbers still unparsed (few are wanted), and the number of its line or entry.
# It is a plain tuple because a file may have millions.
Entry = tuple[bytes, bytes, int]


class BadFile(Exception):
    """The message continues a sentence that starts with the file's name."""


class VectorFile:
    """A stream of word vectors, whose format is told from its start. `stated_entries` is 0 without a header."""

    def __init__(self, stream: IO[bytes]) -> None:
        sample = stream.read(_SAMPLE_BYTES)
        for signature, advice in _OTHER_KINDS.items():
            if re.match(signature, sample):
                raise BadFile(advice)

        body = sample.removeprefix(BOM_UTF8)
        header = _HEADER.match(body)
        if header:
            body = body[header.end() :]
            self.stated_entries = int(header["entries"])
            self._dimensions = int(header["dimensions"])
            self._first_line = header[0].count(b"\n") + 1
            self.is_binary = _looks_binary(body, self._dimensions)
            fewest_dimensions = 1
        else:
            self.stated_entries = 0
            self._dimensions = _numbers_in_first_entry(body)
            self._first_line = 1
            self.is_binary = False
            fewest_dimensions = 2  # A line of prose may well end with one number.

        if not self.is_binary and body.strip():
            has_lone_returns = b"\r" in body.partition(b"\n")[0].strip()
            if self._dimensions < fewest_dimensions or has_lone_returns:
                raise BadFile(f"does not start with a word and its numbers, separated by spaces. {EXPECTED}")

        stream.seek(len(sample) - len(body))
        self._stream = stream

    def entries(self) -> Iterator[Entry]:
        """The entries in order. They can be read once."""
        if self.is_binary:
            return self._binary_entries()
        return self._text_entries()

    def parse(self, numbers: bytes, place: int, word: str) -> np.ndarray:
        """An entry's numbers as a float32 vector."""
        if self.is_binary:
            where = f"entry {place:,} ({word!r})"
            vector = np.frombuffer(numbers, "<f4").astype(np.float32)
        else:
            where = f"line {place:,} ({word!r})"
            try:
                with np.errstate(over="ignore"):
                    vector = np.array(numbers.split(b" "), np.float32)
            except ValueError:
                raise BadFile(f"is damaged: {where} has a value that is not a number. {GET_IT_AGAIN}") from None
        if not np.isfinite(vector).all():
            raise BadFile(f"is damaged: {where} has a value that is NaN or infinite. {GET_IT_AGAIN}")
        return vector

    def _text_entries(self) -> Iterator[Entry]:
        lines = iter(lambda: self._stream.readline(_BLOCK_BYTES), b"")
        spaces_between_numbers = self._dimensions - 1
        for place, line in enumerate(lines, self._first_line):
            word, _, numbers = line.rstrip().partition(b" ")
            is_regular = word and numbers.count(b" ") == spaces_between_numbers and b"  " not in numbers
            if is_regular:
                yield word, numbers, place
            elif line.strip():
                yield self._irregular_entry(line, place)

    def _irregular_entry(self, line: bytes, place: int) -> Entry:
        """A line may have tabs or double spaces. Its word may hold spaces, like GloVe's ". . .", or be a space."""
        fields = line.split()
        word_parts = fields[: -self._dimensions]
        numbers = fields[-self._dimensions :]

        word_is_a_space = line[:1].isspace()
        lacks_a_field = len(numbers) < self._dimensions or not (word_parts or word_is_a_space)
        has_a_number_too_many = len(word_parts) > 1 and _is_number(word_parts[-1])
        if lacks_a_field or has_a_number_too_many:
            raise BadFile(
                f"is damaged or cut short: line {place:,} has {len(fields) - 1} values after its word, "
                f"not {self._dimensions}. {GET_IT_AGAIN}"
            )
        return b" ".join(word_parts), b" ".join(numbers), place

    def _binary_entries(self) -> Iterator[Entry]:
        """In a block that starts with "cat ", at 2 dimensions, the space is at 3 and the numbers are at 4 to 12."""
        vector_bytes = 4 * self._dimensions
        block = b""
        start = 0
        for place in range(1, self.stated_entries + 1):
            may_end_within_entry = len(block) - start <= _LONGEST_WORD + vector_bytes
            if may_end_within_entry:
                block = block[start:] + self._stream.read(_BLOCK_BYTES + vector_bytes)
                start = 0
            space = block.find(b" ", start, start + _LONGEST_WORD)
            end = space + 1 + vector_bytes
            if space < 0 or end > len(block):
                return
            word = block[start:space].lstrip(b"\n")  # Some writers end each entry with a line break.
            yield word, block[space + 1 : end], place
            start = end

        rest = block[start:] + self._stream.read(_BLOCK_BYTES)
        if rest.strip():
            raise BadFile(
                f"is damaged: it goes on after the {self.stated_entries:,} words that it states. {GET_IT_AGAIN}"
            )


def _looks_binary(body: bytes, dimensions: int) -> bool:
    """Whether there are bytes that no numbers in text would have, and the first entry does not read as text."""
    first_values = b"".join(_values_of_first_entry(body))
    has_raw_bytes = _NEVER_IN_TEXT.search(body) is not None or not first_values.isascii()
    reads_as_text = _numbers_in_first_entry(body) >= min(dimensions, 3)
    return has_raw_bytes and not reads_as_text


def _values_of_first_entry(body: bytes) -> list[bytes]:
    first_line = body.lstrip().partition(b"\n")[0]
    return first_line.split()[1:]


def _numbers_in_first_entry(body: bytes) -> int:
    """Counted from the end of the line, as a word may hold spaces."""
    backwards = reversed(_values_of_first_entry(body))
    return len(list(takewhile(_is_number, backwards)))


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
