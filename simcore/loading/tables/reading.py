"""Which reader a table gets. Readers are imported when their format is first met."""

import re

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.choices import FileChoices
from simcore.loading.decoding import as_utf8, decode
from simcore.loading.formats import EMPTY
from simcore.loading.notes import Note
from simcore.loading.parts import Table
from simcore.loading.sources import File
from simcore.loading.tables.sheets import read_sheets

_ONLY_ZIPPED = (".xlsx", ".xlsm", ".ods")
_JSON = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = {*_ONLY_ZIPPED, *_JSON, ".xls", ".csv", ".tsv", ".tab"}
_ZIP_SIGNATURE = b"PK\x03\x04"
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_table(file: File) -> bool:
    """Whether the file's name promises rows, rather than running text."""
    return file.suffix in TABLE_SUFFIXES


def read_tables(file: File, choices: FileChoices, note: Note) -> list[Table]:
    """The tables in a file. Its first bytes count for more than its name: many exports named .xls are not."""
    data = file.read()
    limits.check(len(data), "bytes")
    if not data:
        raise SimcoreError(EMPTY)
    if data.startswith(_XLS_SIGNATURE):
        from simcore.loading.tables.workbooks.xls import xls_sheets

        return read_sheets(xls_sheets(data, note), choices, note)
    if data.startswith(_ZIP_SIGNATURE) or file.suffix in _ONLY_ZIPPED:
        from simcore.loading.tables.workbooks.zipped import zipped_sheets

        return read_sheets(zipped_sheets(data, file.budget, note), choices, note)

    if file.suffix in _JSON:
        from simcore.loading.tables.records import read_json

        text = decode(data, choices.encoding, note)
        return [read_json(text, file.suffix != ".json", choices.named_columns, note)]

    from simcore.loading.tables.delimited import read_delimited

    data = as_utf8(data, choices.encoding, note)
    if file.suffix == ".xls" and _MARKUP.match(data):
        raise SimcoreError("a web page or XML under the name of a workbook. Open it in Excel, and save it as XLSX.")
    return [read_delimited(data, file.suffix != ".csv", choices, note)]
