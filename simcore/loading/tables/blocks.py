"""Reading a regular block of a CSV file with Arrow, which is ten times as fast as Python's csv module.

Arrow forgives a stray quote by swallowing the rows after it, so a block is checked first.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.csv

from simcore.loading.cells import TEXT

_QUOTE = ord('"')
_NEWLINE = ord("\n")
_RETURN = ord("\r")
_BYTES_COUNTED_AT_ONCE = 2**18


def count_byte(data: bytes, character: str, start: int, end: int) -> int:
    """As `bytes.count` for one ASCII character, but several times as fast."""
    codes = np.frombuffer(data, np.uint8)[start:end]
    total = 0
    for place in range(0, len(codes), _BYTES_COUNTED_AT_ONCE):
        total += int(np.count_nonzero(codes[place : place + _BYTES_COUNTED_AT_ONCE] == ord(character)))
    return total


def regular_block(block: bytes, delimiter: str, width: int) -> pa.Table | None:
    """The rows in these lines of UTF-8, unless one has a stray quote or another width."""
    block = b"".join([b"\n", block, b"\n"])  # So that every quote has something on either side.
    if b'"' in block:
        codes = np.frombuffer(block, np.uint8)
        quotes = np.flatnonzero(codes == _QUOTE)
        line_ends = np.flatnonzero((codes == _NEWLINE) | (codes == _RETURN))
        # An odd number of quotes comes before a place that is inside a quoted cell.
        breaks_in_cells = line_ends[np.searchsorted(quotes, line_ends) % 2 == 1]
        if not _are_regular(quotes, codes, delimiter) or _precede_rows(breaks_in_cells, block, delimiter):
            return None
        if (codes[breaks_in_cells] == _RETURN).any():
            block = b"\n".join(block.splitlines())

    names = list(map(str, range(width)))
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block) + 1),
            pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


def _are_regular(quotes: np.ndarray, codes: np.ndarray, delimiter: str) -> bool:
    """Whether the quotes at these places stand only around whole cells, or doubled inside them.

    In  1,"a ""b"" c"  the 1st, 3rd and 5th quotes open, and each follows a comma or a quote.
    The 2nd, 4th and 6th close, and each comes before a quote or the end of the line.
    """
    if len(quotes) % 2:
        return False
    is_boundary = np.zeros(256, bool)
    is_boundary[[_QUOTE, _NEWLINE, _RETURN, ord(delimiter)]] = True
    before_opening = codes.take(quotes[0::2] - 1)
    after_closing = codes.take(quotes[1::2] + 1)
    return bool(is_boundary.take(before_opening).all() and is_boundary.take(after_closing).all())


def _precede_rows(line_ends: np.ndarray, block: bytes, delimiter: str) -> bool:
    """Whether what follows any of these line ends could be a row that two stray quotes enclose."""
    first_cell = r"[^\t\r\n]+" if delimiter == "\t" else r"[0-9]+"
    start_of_row = re.compile(f".{first_cell}{re.escape(delimiter)}".encode(), re.DOTALL)
    return any(start_of_row.match(block, place) for place in line_ends.tolist())
