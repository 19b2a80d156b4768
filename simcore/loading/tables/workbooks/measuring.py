"""What measuring a workbook takes, whatever its kind."""

import io
from collections.abc import Iterator

from lxml import etree

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.attributes import check_attributes

_CHARACTERS_ALWAYS_READ = 50_000_000
_MOST_CHARACTERS_A_BYTE = 1000


def check_cells(count: int) -> None:
    """Refuse sheets that have too many cells, counting the empty ones up to the farthest."""
    limits.check(count, "cells", "Delete any stray cells far from the table, or save the sheet as CSV.")


def check_characters(count: int, parts: dict[str, bytes]) -> None:
    """Refuse too much text. A few bytes can ask for one long cell to be repeated a million times."""
    limits.check(count, "bytes")
    if count > max(_CHARACTERS_ALWAYS_READ, _MOST_CHARACTERS_A_BYTE * sum(map(len, parts.values()))):
        raise SimcoreError(f"its repeated cells come to {count:,} characters. Delete them, or save the sheet as CSV.")


def elements(part: bytes, *names: str) -> Iterator[etree._Element]:
    """Each element with one of these names, as it ends. It is then dropped, so that memory stays small."""
    check_attributes(part)
    tags = [f"{{*}}{name}" for name in names]
    for _, element in etree.iterparse(io.BytesIO(part), tag=tags, resolve_entities=False):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
