"""An answer as the bytes that are printed or saved."""

import json
from typing import Any

import pandas as pd

from simcore.cli.destination import Destination
from simcore.cli.terminal import as_table, printable, say
from simcore.render import export
from simcore.render.workbook import to_xlsx
from simcore.results.alignments import scores_by_passages
from simcore.results.explanation import Explanation

_SCREENFUL = 60
_TOO_MANY_FOR_A_SCREEN = 600
_MOST_MATCHES = 10


def table_bytes(table: pd.DataFrame, settings: str, destination: Destination) -> bytes:
    """A table, in the destination's format.

    The settings that gave it head a text file. Programs read everything else, so there they go to standard error.
    """
    if destination.format == "table" and destination.is_file:
        return f"{printable(settings)}\n\n{as_table(table)}".encode()

    say(settings)
    if destination.format == "csv":
        data = export.to_csv(table)
        if destination.is_file:
            data = export.BOM + data
        return data
    if destination.format == "xlsx":
        return to_xlsx(table)
    if destination.format == "json":
        return export.to_json(table)

    if destination.is_screen and len(table) > _TOO_MANY_FOR_A_SCREEN:
        say(f"Showing the first {_SCREENFUL} of {len(table):,} rows. For all, add -o FILE or pipe the output.")
        table = table[:_SCREENFUL]
    return as_table(table).encode()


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
