"""JSON and JSON Lines."""

import json
from itertools import chain
from typing import Any

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.formats import EMPTY
from simcore.loading.notes import FILE, Note
from simcore.loading.parts import Table, distinct
from simcore.loading.tables.grid import check_shape, named_columns
from simcore.loading.tables.json_shapes import as_record, records_in, written
from simcore.loading.tables.names import TEXT_NAMES, keys
from simcore.phrases import listed
from simcore.runtime import progress

_LINES_AT_ONCE = 1000  # One call for many lines is faster, and they share their keys.
_LONGEST_NAME = 200


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keeps both values of a repeated key."""
    result = dict(pairs)
    if len(result) == len(pairs):
        return result
    names, values = zip(*pairs, strict=True)
    return dict(zip(distinct(list(names)), values, strict=True))


# Numbers stay as they were written.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object, strict=False)


def read_json(text: str, expects_lines: bool, named: list[str], note: Note) -> Table:
    """`expects_lines` says that the file's name promises JSON Lines. Either kind is read under either name."""
    if not text or text.isspace():
        raise SimcoreError(EMPTY)
    limits.check(text.count("\n"), "lines")
    limits.check(text.count(","), "cells")
    try:
        records = _records(text, expects_lines, named, note)
        limits.check(len(records), "documents")
        return named_columns(_columns(list(map(as_record, records)), prefix="", earlier_columns=0))
    except RecursionError:
        raise SimcoreError("JSON that is nested too deeply. Save it as a list of records.") from None


def _records(text: str, expects_lines: bool, named: list[str], note: Note) -> list[Any]:
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        if expects_lines or error.msg == "Extra data":
            return _records_by_line(text, note)
        raise SimcoreError(f"not valid JSON at line {error.lineno:,} ({error.msg}). Correct it.") from None
    if expects_lines and isinstance(value, dict):
        return [value]
    return records_in(value, TEXT_NAMES | keys(named), note)


def _records_by_line(text: str, note: Note) -> list[Any]:
    lines = text.rstrip().split("\n")
    limits.check(len(lines) - lines.count(""), "documents")
    records: list[Any] = []
    bad_lines = []
    for start in range(0, len(lines), _LINES_AT_ONCE):
        chunk = lines[start : start + _LINES_AT_ONCE]
        values = _values(",".join(chunk))
        if len(values) == len(chunk):
            records += values
        else:
            for number, line in enumerate(chunk, start + 1):
                values = _values(line.rstrip().removesuffix(","))
                records += values
                if line.strip() and not values:
                    bad_lines.append(number)
        if len(lines) > 100_000:
            progress.report("Reading rows", start + len(chunk), len(lines))

    if bad_lines and not any(isinstance(record, dict) for record in records):
        raise SimcoreError(f"not valid JSON at line {bad_lines[0]:,}. Put one whole record on each line.")
    if bad_lines:
        note(f"Skipped these lines of {FILE}, which are not valid JSON: {listed(bad_lines)}.")
    return records


def _values(text: str) -> list[Any]:
    """The values between the commas, or none if the text is not valid."""
    try:
        return _DECODER.decode(f"[{text}]")
    except (json.JSONDecodeError, RecursionError):
        return []


def _columns(records: list[dict[str, Any]], prefix: str, earlier_columns: int) -> list[tuple[str, list[str]]]:
    """A column for each key. Nested objects give columns such as "user.name"."""
    names = dict.fromkeys(chain.from_iterable(records))
    check_shape(len(records), earlier_columns + len(names))
    columns: list[tuple[str, list[str]]] = []
    for name in names:
        cells: list[Any] = [record.get(name) for record in records]
        kinds = set(map(type, cells))
        are_objects = kinds - {type(None)} == {dict}
        if are_objects and len(prefix + name) < _LONGEST_NAME:
            inner_records = [cell or {} for cell in cells]
            columns += _columns(inner_records, f"{prefix}{name}.", earlier_columns + len(columns) + 1)
        elif kinds == {str}:
            columns.append((prefix + name, cells))
        else:
            columns.append((prefix + name, list(map(written, cells))))
    check_shape(len(records), earlier_columns + len(columns))
    return columns
