"""Finding the documents to edit."""

import unicodedata

import numpy as np
import pandas as pd

from simcore.corpus import Corpus


def find_documents(corpus: Corpus, typed: str) -> np.ndarray:
    """The positions of the documents that have what was typed in their name, metadata or text, whatever its case.

    Those whose name or value is exactly that come first.
    """
    wanted = unicodedata.normalize("NFC", typed.strip())
    if not wanted:
        return np.arange(len(corpus))
    labels = [pd.Series(list(map(corpus.name, corpus.ids)), dtype="str"), pd.Series(corpus.ids, dtype="str")]
    labels += [pd.Series(corpus.column(name), dtype="str") for name in corpus.metadata]
    is_exact = np.zeros(len(corpus), dtype=bool)
    has_it = np.array([wanted.casefold() in text.casefold() for text in corpus.texts])
    for cells in labels:
        lowered = cells.str.lower()
        is_exact |= (lowered == wanted.lower()).to_numpy(dtype=bool)
        has_it |= lowered.str.contains(wanted.lower(), regex=False).to_numpy(dtype=bool)
    return np.concatenate([np.flatnonzero(is_exact), np.flatnonzero(has_it & ~is_exact)])
