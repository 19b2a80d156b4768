"""Where an answer goes, and in what format. A file holds what its ending names, or is refused before any work."""

import sys
from pathlib import Path
from typing import NamedTuple

from simcore.cli.parser import COMMANDS, FIGURE_FORMATS
from simcore.errors import SimcoreError

_ENDING_OF = {"table": ".txt"} | {name: f".{name}" for name in ("csv", "xlsx", "json", "html", "svg", "png")}
_FORMAT_OF = {ending: name for name, ending in _ENDING_OF.items()} | {".htm": "html"}
# These name no format, as /dev/stdout has no ending.
_NEUTRAL_ENDINGS = ("", ".dat", ".log", ".out", ".tmp")
_SPREADSHEET_ENDINGS = (".xls", ".ods", ".tsv")


class Destination(NamedTuple):
    """`format` is one of a command's formats."""

    format: str
    is_file: bool

    @property
    def is_screen(self) -> bool:
        """Whether a person is reading the answer as it comes."""
        return not self.is_file and sys.stdout.isatty()

    @classmethod
    def of(cls, command: str, path: Path | None, named_format: str | None) -> "Destination":
        """From the flags -o and --format."""
        if path is not None:
            return cls(_format_of_file(command, path, named_format), is_file=True)
        if sys.stdout is None:
            raise SimcoreError("Standard output is closed, so the answer has nowhere to go. Add -o FILE.")
        destination = cls(named_format or COMMANDS[command].formats[0], is_file=False)
        if destination.format in FIGURE_FORMATS and destination.is_screen:
            raise SimcoreError(f"A figure cannot be shown here. Add -o {command}.{destination.format}.")
        if destination.format == "xlsx" and destination.is_screen:
            raise SimcoreError(f"A workbook cannot be shown here. Add -o {command}.xlsx.")
        return destination


def _format_of_file(command: str, path: Path, named_format: str | None) -> str:
    formats = COMMANDS[command].formats
    ending = path.suffix.lower()
    if ending in _NEUTRAL_ENDINGS:
        return named_format or formats[0]

    implied = _FORMAT_OF.get(ending)
    if implied is None or implied not in formats:
        raise SimcoreError(f"{command} does not write {ending}. {_way_out(ending, formats)}")
    if named_format in (None, implied):
        return implied
    if implied == "table" and named_format in ("csv", "json"):  # CSV and JSON are plain text too.
        return named_format
    raise SimcoreError(f"--format {named_format} does not go in a {ending} file. Leave it out, or change the ending.")


def _way_out(ending: str, formats: list[str]) -> str:
    if ending in _SPREADSHEET_ENDINGS and "csv" in formats:
        return "Name a .xlsx or .csv file, which Excel opens."
    *others, last = [_ENDING_OF[name] for name in formats]
    if not others:
        return f"Name a file that ends in {last}."
    return f"Name a file that ends in {', '.join(others)} or {last}."
