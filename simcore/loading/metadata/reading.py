"""Reading the file or DataFrame that holds the metadata."""

import os
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from simcore.errors import SimcoreError
from simcore.loading import sources
from simcore.loading.choices import FileChoices
from simcore.loading.notes import FILE, FileReport, GuessedEncoding, Report, worded
from simcore.loading.parts import Table
from simcore.loading.sources import File, Upload
from simcore.loading.tables.facts import SheetFound
from simcore.loading.tables.frames import read_frame
from simcore.loading.tables.reading import is_table, read_tables

MetadataSource: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Upload


@dataclass(frozen=True)
class MetadataFile:
    """A table for each visible sheet. `data` are the file's bytes, or None for a DataFrame."""

    name: str
    tables: list[Table]
    data: bytes | None = None
    notes: tuple[str, ...] = ()

    def is_same_as(self, other: File) -> bool:
        """Whether a file among the sources is this one, wherever it lies."""
        if self.data is None or other.name.rpartition("/")[2].casefold() != self.name.casefold():
            return False
        try:
            return other.read() == self.data
        except SimcoreError:
            return False  # Loading it will say what is wrong.


def read_metadata(source: MetadataSource) -> MetadataFile:
    """The tables in a file or a DataFrame."""
    if isinstance(source, pd.DataFrame):
        return MetadataFile("the DataFrame", [read_frame(source)])
    if not isinstance(source, str | os.PathLike | Upload) or source == "":
        raise SimcoreError(f"The metadata cannot be {repr(source)[:60]}. Give the path of a table, or a DataFrame.")

    files = sources.gather(source, Report())
    if len(files) != 1 or not isinstance(files[0], File):
        raise SimcoreError("The metadata must be one table, such as a CSV or XLSX file, and not a folder of them.")
    file = files[0]
    report = FileReport(file.name.rpartition("/")[2])
    try:
        tables = _visible_tables(file, report)
    except SimcoreError as error:
        reason = worded(str(error), in_app=True)
        raise SimcoreError(f"Cannot read the metadata in {report.name}: {reason}") from None

    notes = [remark.replace(FILE, report.name) for remark in report.remarks if _is_about_stray_cells(remark)]
    if any(isinstance(fact, GuessedEncoding) for fact in report.facts):
        notes.append(f"Guessed the encoding of {report.name}. If its letters look wrong, save it as UTF-8 or XLSX.")
    return MetadataFile(report.name, tables, file.read(), tuple(notes))


def _visible_tables(file: File, report: FileReport) -> list[Table]:
    if not is_table(file) and file.suffix not in ("", ".txt"):
        raise SimcoreError("not a table. Give a CSV, TSV, XLSX, XLS, ODS or JSON file.")
    tables = read_tables(file, FileChoices(), report.note)
    # Left to itself, the reader takes the sheets that have texts in them.
    sheets = tuple(fact.name for fact in report.facts if isinstance(fact, SheetFound) and not fact.is_hidden)
    if len(sheets) > len(tables):
        tables = read_tables(file, FileChoices(sheet=sheets), report.note)
    tables = [table for table in tables if table.columns]
    if not tables:
        raise SimcoreError("it is empty. Check that it is the right file.")
    return tables


def _is_about_stray_cells(remark: str) -> bool:
    """The reader's other remarks speak of rows as documents."""
    return remark.startswith(("These rows of", "Kept unpaired quotes"))
