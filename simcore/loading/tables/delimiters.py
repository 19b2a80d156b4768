"""Which character divides the cells of a CSV or TSV file. csv.Sniffer fails on titles and on prose."""

import csv
from collections import Counter
from itertools import islice
from typing import NamedTuple

from simcore.loading.tables import surveys
from simcore.loading.tables.names import TEXT_NAMES, UNMISTAKABLE_NAMES, key, keys
from simcore.loading.tables.rows import Row

DELIMITERS = "\t;,|"
ONE_COLUMN = "\ud800"  # Decoded text has no surrogates, so this keeps each line in one cell.
_NO_PART_OF_A_SENTENCE = {*UNMISTAKABLE_NAMES, "responseid", "respondentid", "timestamp"}


class _Fit(NamedTuple):
    """How well a delimiter suits a file. Earlier fields matter more."""

    evidence: float  # The share of rows that have one width, plus 1 for each other sign.
    is_unspaced: bool
    width: int


def find_delimiter(lines: list[str], expects_tabs: bool, named: list[str]) -> str:
    """The delimiter that gives most of these lines the same width. None of them is blank."""
    named_keys = keys(named)
    if not lines or _heads_one_column(lines, named_keys):
        return ONE_COLUMN

    fits = {}
    for delimiter in DELIMITERS:
        rows = list(islice(csv.reader(lines, delimiter=delimiter), 200))
        fit = _fit(rows, delimiter, expects_tabs, named_keys)
        if fit:
            fits[delimiter] = fit
    return max(fits, key=fits.__getitem__, default=ONE_COLUMN)


def _heads_one_column(lines: list[str], named: set[str]) -> bool:
    """Whether the whole first line is a column's name. A title may be such a word too, but a header follows it."""
    if key(lines[0].strip().strip('"')) not in TEXT_NAMES | named:
        return False
    below = [cell.strip('" \n') for line in lines[1:5] for delimiter in DELIMITERS for cell in line.split(delimiter)]
    return not keys(below) & (UNMISTAKABLE_NAMES | named)


def _fit(rows: list[Row], delimiter: str, expects_tabs: bool, named: set[str]) -> _Fit | None:
    wide = [row for row in rows if len(row) > 1]
    if not wide:
        return None
    titles = rows.index(wide[0])
    are_most_wide = 2 * len(wide) > len(rows) - min(titles, 5)
    if not are_most_wide or (titles and len(wide) == 1):
        return None

    width, count = Counter(map(len, wide)).most_common(1)[0]
    agreement = count / len(rows)
    # In a table of one column, commas are punctuation: a space follows them, and rows differ.
    is_spaced = delimiter != "\t" and sum(row[1].startswith(" ") for row in wide) > 0.8 * len(wide)
    is_labelled = bool(keys(wide[0]) & _NO_PART_OF_A_SENTENCE)
    if is_spaced and not is_labelled and (titles or agreement < 0.9 or _is_sentence(wide[0])):
        return None

    evidence = agreement
    if any(keys(row) & ({"id"} | TEXT_NAMES | named) for row in wide[:5]):
        evidence += 1
    if expects_tabs and delimiter == "\t":
        evidence += 1
    return _Fit(round(evidence, 2), not is_spaced, width)


def _is_sentence(row: Row) -> bool:
    last = row[-1]
    return len(last.split()) > 3 or last.endswith((".", "!")) or surveys.is_instruction(",".join(row))
