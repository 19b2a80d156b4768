"""JSON and JSON Lines."""

import json
from itertools import chain
from typing import Any

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.parts import Table, distinct
from simcore.loading.tables.columns import ID_NAMES, LABEL_NAMES, TEXT_NAMES, key
from simcore.loading.tables.grid import check_shape, named_columns
from simcore.phrases import listed
from simcore.runtime import progress

_LINES_AT_ONCE = 1000  # One call for many lines is faster, and they share their keys.


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keeps both values of a repeated key."""
    result = dict(pairs)
    if len(result) == len(pairs):
        return result
    return dict(zip(distinct([name for name, _ in pairs]), (value for _, value in pairs), strict=True))


# Numbers stay as they were written.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object, strict=False)


def read_json(text: str, lines: bool, named: list[str], note: Note) -> Table:
    """`lines` says that the file's name promises JSON Lines. Either kind is read under either name."""
    limits.check(text.count(","), "cells")
    try:
        try:
            value = _DECODER.decode(text)
        except json.JSONDecodeError as error:
            if not lines and error.msg != "Extra data":
                raise SimcoreError(f"not valid JSON at line {error.lineno:,} ({error.msg}). Correct it.") from None
            return _table(_lines(text, note))
        if lines and isinstance(value, dict):
            return _table([value])
        return _table(_records(value, {*TEXT_NAMES, *map(key, named)}, note))
    except RecursionError:
        raise SimcoreError("JSON that is nested too deeply. Save it as a list of records.") from None


def _lines(text: str, note: Note) -> list[Any]:
    lines = text.rstrip().split("\n")
    limits.check(len(lines) - lines.count(""), "documents")
    records: list[Any] = []
    bad = []
    for start in range(0, len(lines), _LINES_AT_ONCE):
        chunk = lines[start : start + _LINES_AT_ONCE]
        if len(values := _values(",".join(chunk))) == len(chunk):
            records += values
        else:
            for number, line in enumerate(chunk, start + 1):
                if values := _values(line.rstrip().removesuffix(",")):
                    records += values
                elif line.strip():
                    bad.append(number)
        if len(lines) > 100_000:
            progress.report("Reading rows", start + len(chunk), len(lines))
    if bad and not any(isinstance(record, dict) for record in records):
        raise SimcoreError(f"not valid JSON at line {bad[0]:,}. Put one whole record on each line.")
    if bad:
        note(f"Skipped these lines of {FILE}, which are not valid JSON: {listed(bad)}.")
    return records


def _values(text: str) -> list[Any]:
    """The values between the commas, or none if the text is not valid."""
    try:
        return _DECODER.decode(f"[{text}]")
    except (json.JSONDecodeError, RecursionError):
        return []


def _records(value: Any, text_names: set[str], note: Note) -> list[Any]:
    """The rows in each of the shapes that people give a collection of texts."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    items = list(value.values())
    texts = [item for name, item in value.items() if key(name) in text_names]
    # {"columns": [...], "data": [[...], ...]}
    if isinstance(value.get("data"), list) and _parallel([value.get("columns"), *value["data"]]):
        _only(["columns", "data"], value, note)
        names = distinct(list(map(_written, value["columns"])))
        return [dict(zip(names, row, strict=True)) for row in value["data"]]
    # {"id": [...], "text": [...]}
    if texts and len(items) > 1 and _parallel(items) and dict not in map(type, texts[0]):
        return [dict(zip(value, row, strict=True)) for row in zip(*items, strict=True)]
    # {"id": {"0": ...}, "text": {"0": ...}}, as pandas writes.
    if texts and all(isinstance(item, dict) and item.keys() == items[0].keys() for item in items):
        return [{name: column[row] for name, column in value.items()} for row in items[0]]
    # {"poem": "...", "song": "..."} is texts by id, though one id could be a column's name.
    labelled = any(key(name) in ("text", *ID_NAMES, *LABEL_NAMES) for name in value)
    all_prose = len(items) > 1 and all(isinstance(item, str) and " " in item for item in items)
    if str in map(type, texts) and (labelled or not all_prose):
        return [value]
    # {"data": [...]} or {"train": [...], "test": [...]}
    lists = [name for name, item in value.items() if isinstance(item, list) and item]
    tables = [name for name in lists if isinstance(value[name][0], dict)]
    if len(tables) > 1:
        return [{"list": name, **_record(row)} for name in _only(tables, value, note) for row in value[name]]
    if tables or len(lists) == 1:
        return list(value[_only(tables or lists, value, note)[0]])
    if len(items) == 1 and isinstance(items[0], dict) and not text_names.intersection(map(key, items[0])):
        return _records(items[0], text_names, note)
    if any(key(name) in ID_NAMES for name in value):
        return [value]
    return [{"id": name, **_record(item)} for name, item in value.items()]


def _parallel(items: list[Any]) -> bool:
    return all(isinstance(item, list) and len(item) == len(items[0]) for item in items)


def _only(names: list[str], value: dict[str, Any], note: Note) -> list[str]:
    if others := sorted(value.keys() - names):
        note(f"Left out what lies beside the records in {FILE}: {listed(list(map(quoted, others)))}.")
    return names


def _record(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {"text": value}


def _table(records: list[Any]) -> Table:
    limits.check(len(records), "documents")
    return named_columns(_columns(list(map(_record, records)), "", 0))


def _columns(records: list[dict[str, Any]], prefix: str, others: int) -> list[tuple[str, list[str]]]:
    """Nested objects give columns such as "user.name". `others` counts the columns made so far."""
    names = dict.fromkeys(chain.from_iterable(records))
    columns: list[tuple[str, list[str]]] = []
    check_shape(len(records), others + len(names))
    for name in names:
        cells = [record.get(name) for record in records]
        kinds = set(map(type, cells))
        if dict in kinds and kinds <= {dict, type(None)} and len(prefix + name) < 200:
            columns += _columns([cell or {} for cell in cells], f"{prefix}{name}.", others + len(columns) + 1)
        else:
            columns.append((prefix + name, cells if kinds == {str} else list(map(_written, cells))))  # type: ignore[arg-type]
    check_shape(len(records), others + len(columns))
    return columns


def _written(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list):
        return "\n".join(map(_written, value))
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_written(item)}" for name, item in value.items())
    return json.dumps(value)
