"""The flags that are keywords of `simcore.load`. This imports nothing heavy, so that help comes at once."""

import re
from argparse import ArgumentParser, Namespace
from typing import Any

from simcore.errors import SimcoreError

# Each of these has a second flag, such as --encoding-of FILE=NAME, that gives the keyword as {file: value}.
_BY_FILE: dict[str, dict[str, Any]] = {
    "text_column": {"metavar": "NAME", "help": "the table's column of texts"},
    "id_column": {"metavar": "NAME", "help": 'the table\'s column of ids; "" numbers the rows'},
    "sheet": {"metavar": "NAME", "action": "append", "help": "a sheet to read; repeat it for more"},
    "header_row": {"metavar": "N", "type": int, "help": "the row that names the columns; 0 if none does"},
    "encoding": {"metavar": "NAME", "help": "such as cp1252 (default: detected)"},
}
# The names of files and of columns may both hold "=", so the one after the file's ending is preferred.
_AFTER_ENDING = re.compile(r"(.*?\.\w+)=(.*)", re.DOTALL)


def add_loading_flags(command: ArgumentParser) -> None:
    """Give a command the flags that say how its source is read."""
    add = command.add_argument_group("loading").add_argument
    for name, settings in _BY_FILE.items():
        add(_flag(name), **settings)
        add(f"{_flag(name)}-of", metavar=f"FILE={settings['metavar']}", action="append", help="the same, for one file")
    add("--keep-html", action="store_true", help="leave tags and entities in a table's texts")
    add("--split", metavar="HOW", help="auto, none, headings, headings:2, paragraphs, words:500 or marker:***")
    add("--metadata", metavar="FILE", help="a table with a row for each document, matched by id or file name")
    add("--metadata-key", metavar="NAME", help="its column of ids or file names (default: the one that fits best)")
    add("--name-pattern", metavar="PATTERN", help="take metadata from file names: author_title_year")


def loading_keywords(given: Namespace) -> dict[str, Any]:
    """The keywords of `simcore.load` for the flags that were given."""
    keywords: dict[str, Any] = {}
    for name in _BY_FILE:
        for_all = getattr(given, name)
        pairs = getattr(given, f"{name}_of")
        if pairs and for_all is not None:
            raise SimcoreError(f"Give {_flag(name)} for all files or {_flag(name)}-of for some, but not both.")
        if pairs:
            keywords[name] = _by_file(name, pairs)
        elif for_all is not None:
            keywords[name] = for_all
    if given.keep_html:
        keywords["keep_html"] = True
    for name in ("split", "metadata", "metadata_key", "name_pattern"):
        if getattr(given, name) is not None:
            keywords[name] = getattr(given, name)
    return keywords


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _by_file(name: str, pairs: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for pair in pairs:
        after_ending = _AFTER_ENDING.fullmatch(pair)
        file, value = after_ending.groups() if after_ending else pair.rpartition("=")[::2]
        if not file or (name == "header_row" and not value.isdecimal()):
            raise SimcoreError(f"{_flag(name)}-of takes FILE={_BY_FILE[name]['metavar']}, not {pair!r}.")
        if name == "sheet":
            values.setdefault(file, []).append(value)
        elif name == "header_row":
            values[file] = int(value)
        else:
            values[file] = value
    return values
