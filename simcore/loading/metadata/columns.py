"""Putting new values into a corpus's metadata."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.loading import limits
from simcore.loading.notes import quoted
from simcore.loading.parts import distinct
from simcore.phrases import counted


def with_values(corpus: Corpus, columns: Mapping[str, np.ndarray]) -> Corpus:
    """The corpus with a value for each document in each of these columns. A blank one leaves what was there.

    "Author" goes into a column that is called "author". The notes say how many earlier values were replaced.
    """
    cells = len({*corpus.metadata, *columns}) * len(corpus)
    limits.check(cells, "cells", "Remove the columns that you do not need.")
    metadata = corpus.metadata.copy()
    notes = list(corpus.notes)
    own_spellings = {str(name).casefold(): name for name in corpus.metadata if name not in columns}
    for name, values in zip(distinct(list(columns), ["id"]), columns.values(), strict=True):
        column = name
        if name not in corpus.metadata:
            column = own_spellings.pop(name.casefold(), name)
        merged = values
        if column in corpus.metadata:
            earlier = corpus.column(column)
            merged = np.where(values == "", earlier, values)
            replaced = np.count_nonzero((earlier != "") & (earlier != merged))
            if replaced:
                notes.append(f"Replaced {counted(int(replaced), 'earlier value')} in the column {quoted(column)}.")
        metadata[column] = pd.array(merged, dtype="str")
    return replace(corpus, metadata=metadata, notes=notes)
