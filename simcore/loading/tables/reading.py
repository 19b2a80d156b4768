"""Which reader a table gets. Readers are imported when their format is first met."""

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import decode
from simcore.loading.formats import EMPTY
from simcore.loading.notes import FILE, Note
from simcore.loading.parts import Table
from simcore.loading.sources import File

_WORKBOOKS = (".xlsx", ".xlsm")
_DELIMITED = (".csv", ".tsv", ".tab")
_JSON = (".json", ".jsonl", ".ndjson")


def is_table(file: File) -> bool:
    """Whether the file's name promises rows, rather than running text."""
    return file.suffix in (*_WORKBOOKS, *_DELIMITED, *_JSON)


def read_tables(file: File, encoding: str | None, named: list[str], note: Note) -> list[Table]:
    """The tables in a file. `named` are columns that the user asked for."""
    data = file.read()
    limits.check(len(data), "bytes")
    if not data:
        raise SimcoreError(EMPTY)
    if file.suffix in _WORKBOOKS:
        from simcore.loading.tables.excel import read_xlsx

        note(f"Read {FILE} as XLSX.")
        return read_xlsx(data, file.budget, named, note)

    text = decode(data, encoding, note)
    limits.check(text.count("\n"), "lines")
    if not text.strip():
        raise SimcoreError(EMPTY)
    if file.suffix in _DELIMITED:
        from simcore.loading.tables.delimited import read_delimited

        return [read_delimited(text, file.suffix != ".csv", named, note)]

    from simcore.loading.tables.records import read_json

    return [read_json(text, file.suffix != ".json", named, note)]
