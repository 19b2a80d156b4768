"""What measuring a workbook takes, whatever its kind."""

import io
from collections.abc import Iterator

from lxml import etree

from simcore.loading import limits
from simcore.loading.attributes import check_attributes


def check_cells(count: int) -> None:
    """Refuse sheets that have too many cells, counting the empty ones up to the farthest."""
    limits.check(count, "cells", "Delete any stray cells far from the table, or save the sheet as CSV.")


def elements(part: bytes, *names: str) -> Iterator[etree._Element]:
    """Each element with one of these names, as it ends. It is then dropped, so that memory stays small."""
    check_attributes(part)
    tags = [f"{{*}}{name}" for name in names]
    for _, element in etree.iterparse(io.BytesIO(part), tag=tags, resolve_entities=False):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
