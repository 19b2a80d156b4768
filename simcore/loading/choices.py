"""What the user asked of `load`, and how much of it concerns each file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from simcore.errors import SimcoreError
from simcore.loading.decoding import check_encoding
from simcore.loading.notes import quoted
from simcore.loading.sources import endings, tidy_name
from simcore.phrases import listed


@dataclass(frozen=True)
class FileChoices:
    """How to read one file. None leaves the matter to be worked out."""

    text_column: str | None = None
    id_column: str | None = None  # "" numbers the rows.
    sheet: tuple[str, ...] | None = None
    header_row: int | None = None  # From 1, as a spreadsheet counts. 0 says that there is no header.
    encoding: str | None = None

    @property
    def named_columns(self) -> list[str]:
        """The columns that the user expects to find."""
        return [name for name in (self.text_column, self.id_column) if name]


class Choices:
    """The fields of `FileChoices`, each given as one value for all files or as {file: value}."""

    def __init__(self, **given: Any) -> None:
        for_all = {}
        self._by_file: dict[str, dict[str, Any]] = {}
        for field in fields(FileChoices):
            value = given.get(field.name)
            check = _CHECKS[field.name]
            if isinstance(value, Mapping):
                for file, choice in value.items():
                    if choice is not None:
                        self._by_file.setdefault(tidy_name(str(file)), {})[field.name] = check(choice)
            elif value is not None:
                for_all[field.name] = check(value)
        self.for_all = FileChoices(**for_all)

    @property
    def are_given(self) -> bool:
        """Whether anything was chosen."""
        return bool(self._by_file) or self.for_all != FileChoices()

    def for_file(self, name: str) -> FileChoices:
        """The choices for one file. Where several keys fit it, the longest wins."""
        if not self._by_file:
            return self.for_all
        chosen = dict(vars(self.for_all))
        for ending in endings(name):
            chosen |= self._by_file.get(ending, {})
        return FileChoices(**chosen)

    def check_files(self, names: list[str]) -> None:
        """Refuse a choice for a file that is not there, which would otherwise do nothing unnoticed."""
        if not self._by_file or not names:
            return
        known = {ending for name in names for ending in endings(name)}
        for file in self._by_file:
            if file not in known:
                raise SimcoreError(f"There is no file {quoted(file)} among those to load: {listed(names)}.")


def _sheet_names(sheet: object) -> tuple[str, ...]:
    if isinstance(sheet, str) or not isinstance(sheet, Iterable):
        return (str(sheet),)
    names = tuple(map(str, sheet))
    if not names:
        raise SimcoreError("The list of sheets is empty. Name at least one, or leave sheet out.")
    return names


def _row_number(row: object) -> int:
    if type(row) is not int or row < 0:
        raise SimcoreError(f"The header row cannot be {repr(row)[:60]}. Give its number from 1, or 0 for no header.")
    return row


def _encoding(encoding: str) -> str:
    check_encoding(encoding)
    return encoding


# Each returns the value as `FileChoices` holds it. A DataFrame's columns may be named by numbers.
_CHECKS: dict[str, Callable[[Any], Any]] = {
    "text_column": str,
    "id_column": str,
    "sheet": _sheet_names,
    "header_row": _row_number,
    "encoding": _encoding,
}
