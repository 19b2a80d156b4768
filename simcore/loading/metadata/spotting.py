"""Noticing that a table among some files is not more documents, but says something about them."""

import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.errors import SimcoreError
from simcore.loading import sources
from simcore.loading.metadata.matching import best_match
from simcore.loading.metadata.reading import read_metadata
from simcore.loading.notes import Report
from simcore.loading.sources import File, Upload
from simcore.loading.tables.reading import is_table


def table_about_the_others(uploads: list[Upload]) -> Upload | None:
    """The only table among these files and in their zips, if its rows name the other files."""
    try:
        files = [item for item in sources.gather(uploads, Report()) if isinstance(item, File)]
        tables = list(filter(is_table, files))
        names = list(dict.fromkeys(file.name for file in files if not is_table(file)))
        if len(tables) != 1 or not names:
            return None
        table = Upload(tables[0].name, tables[0].read())
    except SimcoreError:
        return None  # Loading them will say what is wrong.
    # The names are all that is needed, so no text is read.
    unread = Corpus(names, names, pd.DataFrame(index=names)).with_trace(Trace.FILE, names)
    if is_about(table, unread):
        return table
    return None


def is_about(table: Upload, corpus: Corpus) -> bool:
    """Whether a file is a table that names documents of this corpus, by more than numbers that happen to fit."""
    try:
        match = best_match(corpus, read_metadata(table), None)
    except SimcoreError:
        return False
    named = [key for key, targets in zip(match.keys, match.targets, strict=True) if targets]
    are_numbers = all(key.strip().isdecimal() for key in named)
    return not are_numbers or match.likelihood.documents == len(corpus) == len(match.keys)
