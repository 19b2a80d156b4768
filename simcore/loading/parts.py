"""What passes between the stages of loading."""

from collections.abc import Sequence
from dataclasses import dataclass, field

# Finds a letter or digit. A text with none is empty.
# Kana and ideographs, which are written without spaces, as the inside of a character class.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"


@dataclass
class Table:
    """Columns of text, all of one length."""

    columns: dict[str, list[str]]
    sheet: str = ""
    index: str | None = None  # The column that was a DataFrame's index.


@dataclass
class Batch:
    """The documents from one file or sheet."""

    file: str
    ids: list[str]
    texts: list[str]
    metadata: dict[str, list[str]] = field(default_factory=dict)
    sheet: str = ""
    whole: bool = False  # One document, named after the file.
    local_ids: bool = True  # Such as "3": beside other batches, they need the file's name.


def distinct(names: list[str], taken: Sequence[str] = ()) -> list[str]:
    """The names, with " (2)", " (3)", ... after each that is taken or has come before."""
    used = set(taken)
    reserved = used.union(names)
    if len(reserved) == len(used) + len(names):
        return names
    counts: dict[str, int] = {}
    result = []
    for name in names:
        new = name
        while new in used or (new != name and new in reserved):
            counts[name] = counts.get(name, 1) + 1
            new = f"{name} ({counts[name]})"
        used.add(new)
        result.append(new)
    return result
