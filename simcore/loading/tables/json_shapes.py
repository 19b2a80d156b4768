"""The records in each of the shapes that people give a collection of texts in JSON."""

import json
from typing import Any

from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.parts import distinct
from simcore.loading.tables.names import ID_NAMES, LABEL_NAMES, key, keys
from simcore.phrases import listed

_LONGEST_NAME = 200  # Of a list, which is copied into each of its rows.


def records_in(value: Any, text_names: set[str], note: Note) -> list[Any]:
    """The rows of a whole JSON file. `text_names` are the keys that may name a column of texts."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    rows = _rows_of_columns(value, text_names, note)
    if rows is not None:
        return rows
    if _is_one_record(value, text_names):
        return [value]
    rows = _rows_of_lists(value, note)
    if rows is not None:
        return rows

    # {"result": {...}}
    items = list(value.values())
    if len(items) == 1 and isinstance(items[0], dict) and not text_names & keys(list(items[0])):
        return records_in(items[0], text_names, note)
    if any(key(name) in ID_NAMES for name in value):
        return [value]
    # {"a": "one text", "b": {"text": "another"}}
    return [{"id": name, **as_record(item)} for name, item in value.items()]


def as_record(value: Any) -> dict[str, Any]:
    """An object as it is, and anything else as the text of one."""
    if isinstance(value, dict):
        return value
    return {"text": value}


def written(value: Any) -> str:
    """A value as the text of a cell. A list or an object has a line for each item."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "\n".join(map(written, value))
    if isinstance(value, dict):
        return "\n".join(f"{name}: {written(item)}" for name, item in value.items())
    return json.dumps(value)


def _texts_in(value: dict[str, Any], text_names: set[str]) -> list[Any]:
    return [item for name, item in value.items() if key(name) in text_names]


def _rows_of_columns(value: dict[str, Any], text_names: set[str], note: Note) -> list[Any] | None:
    # {"columns": [...], "data": [[...], ...]}
    if isinstance(value.get("data"), list) and _are_parallel([value.get("columns"), *value["data"]]):
        _note_others(["columns", "data"], value, note)
        names = distinct(list(map(written, value["columns"])))
        return [dict(zip(names, row, strict=True)) for row in value["data"]]

    columns = list(value.values())
    texts = _texts_in(value, text_names)
    if not texts:
        return None
    # {"id": [...], "text": [...]}
    if len(columns) > 1 and _are_parallel(columns) and dict not in map(type, texts[0]):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    # {"id": {"0": ...}, "text": {"0": ...}}, as pandas writes.
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        return [{name: column[row] for name, column in value.items()} for row in columns[0]]
    return None


def _is_one_record(value: dict[str, Any], text_names: set[str]) -> bool:
    """{"poem": "...", "song": "..."} is texts by id instead, though one id could be a column's name."""
    if str not in map(type, _texts_in(value, text_names)):
        return False
    is_labelled = any(key(name) in ("text", *ID_NAMES, *LABEL_NAMES) for name in value)
    is_all_prose = len(value) > 1 and all(isinstance(item, str) and " " in item for item in value.values())
    return is_labelled or not is_all_prose


def _rows_of_lists(value: dict[str, Any], note: Note) -> list[Any] | None:
    lists = [name for name, item in value.items() if isinstance(item, list) and item]
    tables = [name for name in lists if isinstance(value[name][0], dict)]
    # {"train": [...], "test": [...]}
    if len(tables) > 1:
        _note_others(tables, value, note)
        return [{"list": name[:_LONGEST_NAME], **as_record(row)} for name in tables for row in value[name]]
    # {"version": 2, "data": [...]}
    names = tables or lists
    if len(names) == 1:
        _note_others(names, value, note)
        return value[names[0]]
    return None


def _are_parallel(items: list[Any]) -> bool:
    return all(isinstance(item, list) and len(item) == len(items[0]) for item in items)


def _note_others(names: list[str], value: dict[str, Any], note: Note) -> None:
    others = sorted(value.keys() - names)
    if others:
        note(f"Left out what lies beside the records in {FILE}: {listed(list(map(quoted, others)))}.")
