"""What was found in tables, with samples, for the app's lists of sheets, header rows and columns."""

from dataclasses import dataclass

from simcore.loading.notes import Fact


@dataclass(frozen=True)
class SheetFound(Fact):
    """One sheet of a workbook that has several."""

    name: str
    rows: int
    samples: list[str]
    is_hidden: bool
    is_read: bool


@dataclass(frozen=True)
class TopRows(Fact):
    """The first rows that are not blank, by number from 1, and the numbers of those taken as the header."""

    rows: dict[int, list[str]]
    header: list[int]


@dataclass(frozen=True)
class ColumnsFound(Fact):
    """A table's columns with a few values of each, and those that could hold the text."""

    samples: dict[str, list[str]]
    candidates: list[str]


@dataclass(frozen=True)
class ColumnsUsed(Fact):
    """Where the texts and ids came from. With no `id_column`, the rows were numbered."""

    text_column: str
    id_column: str | None


@dataclass(frozen=True)
class HtmlFound(Fact):
    """Some of the texts hold HTML."""
