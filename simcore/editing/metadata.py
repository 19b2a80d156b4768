"""Changing a corpus's metadata."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.editing.documents import checked_name
from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.decoding import clean
from simcore.loading.metadata.describing import Describing
from simcore.loading.metadata.reading import MetadataSource
from simcore.loading.notes import quoted, worded_errors


def set_metadata(corpus: Corpus, column: str, values: Mapping[str, Any]) -> Corpus:
    """Put {id: value} in a column, which is made if it is not there. Values become text, and None clears one.

    >>> set_metadata(simcore.sonnets(), "season", {"1": "spring"}).column("season")[:2].tolist()
    ['spring', '']
    """
    if column not in corpus.metadata:
        corpus = add_column(corpus, column)
        column = corpus.metadata.columns[-1]
    cells = corpus.column(column).copy()
    for document, value in values.items():
        cells[corpus.position(document)] = _as_text(value)

    metadata = corpus.metadata.copy()
    metadata[column] = pd.array(cells, dtype="str")
    return replace(corpus, metadata=metadata)


def add_column(corpus: Corpus, name: str) -> Corpus:
    """Make a column with no values.

    >>> list(add_column(simcore.sonnets(), "season").metadata)
    ['group', 'season']
    """
    limits.check((len(corpus.metadata.columns) + 1) * len(corpus), "cells", "Remove a column first.")
    metadata = corpus.metadata.copy()
    metadata[_new_column_name(corpus, name)] = ""
    return replace(corpus, metadata=metadata)


def rename_column(corpus: Corpus, column: str, new_name: str) -> Corpus:
    """Give a column another name.

    >>> list(rename_column(simcore.sonnets(), "group", "addressee").metadata)
    ['addressee']
    """
    if new_name == column:
        return corpus
    new_name = _new_column_name(remove_column(corpus, column), new_name)
    renamed = replace(corpus, metadata=corpus.metadata.rename(columns={column: new_name}))
    source_columns = corpus.traced(Trace.SOURCE_COLUMN)
    if column in source_columns:
        return renamed.with_trace(Trace.SOURCE_COLUMN, new_name)
    return renamed


def remove_column(corpus: Corpus, column: str) -> Corpus:
    """Take a column out.

    >>> list(remove_column(simcore.sonnets(), "group").metadata)
    []
    """
    corpus.column(column)  # It refuses a name that is not there.
    if column not in corpus.metadata:
        raise SimcoreError(f"{quoted(column)} is another column in bins. Name that column itself.")
    return replace(corpus, metadata=corpus.metadata.drop(columns=column))


def attach_metadata(corpus: Corpus, table: MetadataSource, key: str | None = None) -> Corpus:
    """Take columns from a file or a DataFrame, as `load` does with `metadata` and `metadata_key`.

    >>> table = pd.DataFrame({"id": [18], "season": ["summer"]})
    >>> attach_metadata(simcore.sonnets(), table).column("season")[17]
    'summer'
    """
    with worded_errors(in_app=False):
        return Describing.of(table, key, None).applied_to(corpus)


def metadata_from_names(corpus: Corpus, pattern: str) -> Corpus:
    """Take columns from the names of the files, as `load` does with `name_pattern`.

    >>> novels = simcore.Corpus.from_texts({"Austen_Emma_1815": "Emma Woodhouse, handsome, clever, and rich"})
    >>> metadata_from_names(novels, "author_title_year").column("year")[0]
    '1815'
    """
    return Describing.of(None, None, pattern).applied_to(corpus)


def _new_column_name(corpus: Corpus, name: str) -> str:
    name = checked_name(name, "A column")
    taken = {str(column).casefold() for column in corpus.metadata}
    if name.casefold() in taken or name.casefold() == "id":
        raise SimcoreError(f"There is a column {quoted(name)} already. Choose another name.")
    return name


def _as_text(value: Any) -> str:
    if pd.isna(value) is True:
        return ""
    return clean(str(value)).strip()
