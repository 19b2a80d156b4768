"""The words of documents, and their set phrases of two or three words, counted together."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from simcore.results.word_order import WordOrder
from simcore.runtime import progress

_LEAST_USES = 3
# A set phrase has this share of all the uses of its rarest word: "on hold" has, and "the flight" has not.
_LEAST_SHARE = 0.2
_TASK = "Finding phrases"


class TermsAndPhrases(NamedTuple):
    """`counts` has a row for each document, and a column for each of `names`. `lengths` are in words."""

    counts: sparse.csr_array
    names: np.ndarray
    lengths: np.ndarray


def count_terms_and_phrases(order: WordOrder) -> TermsAndPhrases:
    """A phrase begins and ends with counted words, and may have a stop word between them: "out of pocket"."""
    size = len(order.rows)
    codes, owners = order.codes_of(np.arange(size))
    offsets = order.stream.offsets
    spellings = np.concatenate([order.stream.ids[offsets[row] : offsets[row + 1]] for row in order.rows])
    is_counted = codes < len(order.vocabulary)
    uses_of_word = np.bincount(codes)[codes]

    tables = [_counts(owners[is_counted], codes[is_counted], (size, len(order.vocabulary)))]
    names = order.vocabulary.names.tolist()
    # A run is known by where it starts. Only those that recur can be the start of a longer one that does.
    starts = np.flatnonzero(is_counted & (uses_of_word >= _LEAST_USES))
    runs = codes[starts].astype(np.int64)
    rarest = uses_of_word[starts]
    for length in (2, 3):
        progress.report(_TASK, length - 2, 2)
        ends = np.minimum(starts + length - 1, len(codes) - 1)
        fits = (ends == starts + length - 1) & (owners[ends] == owners[starts])
        keys = runs[fits] * (int(codes.max(initial=0)) + 1) + codes[ends[fits]]
        _, runs, uses_of_run = np.unique(keys, return_inverse=True, return_counts=True)
        uses = uses_of_run[runs]

        recurs = uses >= _LEAST_USES
        starts, ends, runs = starts[fits][recurs], ends[fits][recurs], runs[recurs]
        rarest = np.minimum(rarest[fits][recurs], uses_of_word[ends])
        is_set = is_counted[ends] & (uses[recurs] >= _LEAST_SHARE * rarest)

        _, phrases = np.unique(runs[is_set], return_inverse=True)
        written = spellings[starts[is_set, np.newaxis] + np.arange(length)]
        phrase_names = _commonest_forms(phrases, written, order.stream.spellings)
        tables.append(_counts(owners[starts[is_set]], phrases, (size, len(phrase_names))))
        names += phrase_names
    progress.report(_TASK, 1, 1)
    lengths = np.bincount(owners, minlength=size)
    return TermsAndPhrases(sparse.hstack(tables, format="csr"), np.array(names, dtype=object), lengths)


def _counts(documents: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(documents), np.int32), (documents, columns)), shape)


def _commonest_forms(phrases: np.ndarray, written: np.ndarray, spellings: list[str]) -> list[str]:
    """Each phrase as it is most often written. `written` has the spellings of each use, in a row."""
    uses = pd.DataFrame(written).assign(phrase=phrases).value_counts(sort=False).reset_index()
    uses["form"] = [" ".join(spellings[each] for each in row) for row in uses[list(range(written.shape[1]))].to_numpy()]
    best_first = uses.sort_values(["phrase", "count", "form"], ascending=[True, False, True])
    return best_first.drop_duplicates("phrase").form.tolist()
