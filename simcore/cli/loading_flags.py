"""The flags that are keywords of `simcore.load`. This imports nothing heavy, so that help comes at once."""

from argparse import ArgumentParser, Namespace
from typing import Any

_KEYWORDS = ("text_column", "id_column", "encoding", "split")


def add_loading_flags(command: ArgumentParser) -> None:
    """Give a command the flags that say how its source is read."""
    add = command.add_argument_group("loading").add_argument
    add("--text-column", metavar="NAME", help="the table's column of texts")
    add("--id-column", metavar="NAME", help="the table's column of ids")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: detected)")
    add("--split", metavar="HOW", help="auto, none, headings, paragraphs, words:500 or marker:***")


def loading_keywords(given: Namespace) -> dict[str, Any]:
    """The keywords of `simcore.load` for the flags that were given."""
    keywords = {}
    for name in _KEYWORDS:
        value = getattr(given, name)
        if value is not None:
            keywords[name] = value
    return keywords
