"""An answer as the bytes that are printed or saved."""

import json
from collections.abc import Iterator
from typing import Any

import pandas as pd

from simcore.cli.aligned import as_table, text_pieces
from simcore.cli.destination import Destination
from simcore.cli.terminal import printable, say
from simcore.render import export
from simcore.render.workbook import to_xlsx
from simcore.results.alignments import scores_by_passages
from simcore.results.explanation import Explanation
from simcore.results.long_table import LongTable

_SCREENFUL = 60
_TOO_MANY_FOR_A_SCREEN = 600
_MOST_MATCHES = 10


def table_pieces(table: LongTable, settings: str, destination: Destination) -> Iterator[bytes]:
    """A table, in the destination's format, piece by piece.

    The settings that gave it head a text file. Programs read everything else, so there they go to standard error.
    """
    if destination.format == "table" and destination.is_file:
        yield f"{printable(settings)}\n\n".encode()
    else:
        say(settings)

    if destination.format == "csv" and destination.is_file:
        yield from export.csv_file(table)
    elif destination.format == "csv":
        yield from export.csv_pieces(table)
    elif destination.format == "xlsx":
        yield to_xlsx(table)
    elif destination.format == "json":
        yield from export.json_pieces(table)
    else:
        if destination.is_screen and table.row_count > _TOO_MANY_FOR_A_SCREEN:
            say(f"Showing the first {_SCREENFUL} of {table.row_count:,} rows. For all, add -o FILE or pipe the output.")
            table = table.first(_SCREENFUL)
        yield from map(str.encode, text_pieces(table))


def table_bytes(table: pd.DataFrame, settings: str, destination: Destination) -> bytes:
    """The same at once, for a small table."""
    return b"".join(table_pieces(LongTable.of(table), settings, destination))


def explanation_bytes(why: Explanation, settings: str, destination: Destination) -> bytes:
    """An explanation, in the destination's format. A spreadsheet has the terms alone."""
    if destination.format in ("csv", "xlsx"):
        return table_bytes(why.terms, settings, destination)

    if destination.format == "json":
        record: dict[str, Any] = {"a": why.a, "b": why.b, "score": why.score, "settings": settings}
        parts = {"terms": why.terms, "passages": why.passages, "matches": why.matches}
        if scores_by_passages(why.pair):
            record |= {"a_share": why.coverage.a_share, "b_share": why.coverage.b_share}
            parts["alignments"] = why.alignments
        for name, table in parts.items():
            record[name] = json.loads(export.to_json(table))
        return json.dumps(record, ensure_ascii=False).encode() + b"\n"

    tables = [
        pd.DataFrame({"a": [why.a], "b": [why.b], "score": [why.score]}),
        why.terms,
        why.passages[["words", "a_line", "b_line", "text"]],
        why.matches[["cosine", "a_text", "b_text"]][:_MOST_MATCHES],
    ]
    if scores_by_passages(why.pair):
        shares = tables[0].assign(a_share=why.coverage.a_share, b_share=why.coverage.b_share)
        tables = [shares, why.alignments.drop(columns=["a", "b"])]
    blocks = [as_table(table) for table in tables if len(table)]
    return "\n".join([f"{printable(settings)}\n", *blocks]).encode()
