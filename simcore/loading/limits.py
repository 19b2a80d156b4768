"""How much is read. Each limit is checked before the memory that it protects is spent."""

from simcore.corpus import MAX_DOCUMENTS
from simcore.errors import SimcoreError

LIMITS = {
    "bytes": 500_000_000,  # of one file, or of one Office file unpacked
    "bytes of running text": 200_000_000,  # of one text, HTML or XML file, which takes ten times that to read
    "unpacked bytes": 1_000_000_000,  # of one zip, with the zips and Office files inside it
    "entries": 100_000,  # likewise
    "levels of zips": 3,
    "tags": 10_000_000,
    "unclosed tags": 2_000,
    "lines": 10_000_000,
    "cells": 20_000_000,
    "columns": 16_384,
    "documents": MAX_DOCUMENTS,
}


def check(count: int, unit: str, way_out: str = "Divide it and load a part.") -> None:
    """Refuse a count that is past the limit for its unit."""
    if count > LIMITS[unit]:
        raise SimcoreError(f"{count:,} {unit} are more than the limit of {LIMITS[unit]:,}. {way_out}")
