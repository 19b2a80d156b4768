"""An answer as the bytes that are printed or saved."""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from simcore.cli.terminal import as_table, say
from simcore.errors import SimcoreError
from simcore.render import export
from simcore.results.explanation import Explanation

_SCREENFUL = 60
_TOO_MANY_FOR_A_SCREEN = 600
_MOST_MATCHES = 10


class Destination(NamedTuple):
    """`format` is "table", "csv" or "json"."""

    format: str
    is_file: bool

    @classmethod
    def of(cls, path: Path | None, named_format: str | None) -> "Destination":
        """A format that is named goes before the one that the file's ending implies."""
        if path is None or named_format is not None:
            return cls(named_format or "table", is_file=path is not None)
        ending = path.suffix.lower().lstrip(".")
        if ending in ("xlsx", "xls", "tsv"):
            raise SimcoreError(f"simcore does not write .{ending}. Name a .csv file, which Excel opens.")
        if ending in ("csv", "json"):
            return cls(ending, is_file=True)
        return cls("table", is_file=True)


def table_bytes(table: pd.DataFrame, destination: Destination) -> bytes:
    """A table, in the destination's format."""
    if destination.format == "csv":
        data = export.to_csv(table)
        if destination.is_file:
            data = export.BOM + data
        return data
    if destination.format == "json":
        return export.to_json(table)

    is_for_a_screen = not destination.is_file and sys.stdout.isatty()
    if is_for_a_screen and len(table) > _TOO_MANY_FOR_A_SCREEN:
        say(f"Showing the first {_SCREENFUL} of {len(table):,} rows. For all, add -o FILE or pipe the output.")
        table = table[:_SCREENFUL]
    return as_table(table).encode()


def explanation_bytes(why: Explanation, destination: Destination) -> bytes:
    """An explanation, in the destination's format. CSV holds one table, so it has the terms alone."""
    if destination.format == "csv":
        return table_bytes(why.terms, destination)

    if destination.format == "json":
        record: dict[str, Any] = {"a": why.a, "b": why.b, "score": why.score}
        for name, table in {"terms": why.terms, "passages": why.passages, "matches": why.matches}.items():
            record[name] = json.loads(export.to_json(table))
        return json.dumps(record, ensure_ascii=False).encode() + b"\n"

    tables = [
        pd.DataFrame({"a": [why.a], "b": [why.b], "score": [why.score]}),
        why.terms,
        why.passages[["words", "a_line", "b_line", "text"]],
        why.matches[["cosine", "a_text", "b_text"]][:_MOST_MATCHES],
    ]
    return "\n".join(as_table(table) for table in tables if len(table)).encode()
