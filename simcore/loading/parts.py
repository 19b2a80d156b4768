"""What passes between the stages of loading."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from simcore.loading.cells import Cells

# Kana and ideographs, which are written without spaces, as the inside of a character class.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"


@dataclass
class Table:
    """Columns of text, all of one length."""

    columns: dict[str, Cells]
    sheet: str = ""  # Its name, if more than one sheet of the workbook is read.
    index: str | None = None  # The column that was a DataFrame's index.
    codes: dict[str, str] = field(default_factory=dict)  # Other names for columns, such as {"Q1": "Why?"}.
    has_header: bool = True
    is_from_workbook: bool = False
    own_sheet: str = ""  # Its name, however many sheets are read.

    @property
    def height(self) -> int:
        """The number of rows."""
        return min(map(len, self.columns.values()), default=0)


@dataclass
class Batch:
    """The documents from one file or sheet."""

    file: str
    ids: list[str]
    texts: list[str]
    metadata: dict[str, list[str] | Cells] = field(default_factory=dict)
    sheet: str = ""
    whole: bool = False  # One document, named after the file.
    local_ids: bool = True  # Such as "3": beside other batches, they need the file's name.
    row_ids: list[str] | None = None  # In a table, the id of each document's row,
    rows_below: Sequence[int] = ()  # and how many rows are under that one.
    layout: str = ""  # See `Trace.LAYOUT`.
    own_sheet: str = ""


def distinct(names: list[str], taken: Sequence[str] = ()) -> list[str]:
    """The names, with " (2)", " (3)", ... after each that is taken or has come before."""
    used = set(taken)
    reserved = used.union(names)
    if len(reserved) == len(used) + len(names):
        return names
    last_numbers: dict[str, int] = {}
    result = []
    for name in names:
        new = name
        # A number is passed over if a later name has it already: a, a, a (2) become a, a (3), a (2).
        while new in used or (new != name and new in reserved):
            last_numbers[name] = last_numbers.get(name, 1) + 1
            new = f"{name} ({last_numbers[name]})"
        used.add(new)
        result.append(new)
    return result
