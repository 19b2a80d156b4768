"""Documents that have much of their wording in common: copies, editions, and a book beside its own chapters."""

import numpy as np
from scipy import sparse

from simcore.results.attribution.texts import Texts

# Each doubling hashes two neighbouring runs as one, so three of them give runs of 8 words.
_DOUBLINGS = (1, 2, 4)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ONE_RUN_IN = 8
_LEAST_SHARE = 0.2
_LEAST_RUNS = 3
# A run that more documents have is a formula or a licence.
_MOST_HOLDERS = 30


def overlapping_pairs(texts: Texts, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of these documents in which a fifth or more of the shorter's runs of 8 words are in the other."""
    owners, hashes = _some_runs(texts)
    is_wanted = np.isin(owners, documents)
    distinct, run_numbers = np.unique(hashes[is_wanted], return_inverse=True)
    cells = (owners[is_wanted], run_numbers)
    holdings = sparse.csc_array((np.ones(len(run_numbers)), cells), shape=(len(texts.word_totals), len(distinct)))
    holdings = holdings.sign()
    run_totals = holdings.sum(axis=1)

    holders = holdings.sum(axis=0)
    shared = holdings[:, np.flatnonzero((holders > 1) & (holders <= _MOST_HOLDERS))]
    in_common = sparse.triu(shared @ shared.T, k=1).tocoo()
    in_shorter = np.minimum(run_totals[in_common.row], run_totals[in_common.col])
    overlaps = in_common.data >= np.maximum(_LEAST_SHARE * in_shorter, _LEAST_RUNS)
    return in_common.row[overlaps], in_common.col[overlaps]


def _some_runs(texts: Texts) -> tuple[np.ndarray, np.ndarray]:
    """The document and the hash of one run in eight. They are picked by hash, so a copy has the same ones."""
    hashes = texts.word_hashes()
    owners = np.repeat(np.arange(len(texts.word_totals)), texts.word_totals)
    for step in _DOUBLINGS:
        hashes = (hashes[:-step] ^ (hashes[:-step] >> np.uint64(29))) * _MULTIPLIER + hashes[step:]
    first_owners = owners[: len(hashes)]
    last_owners = owners[sum(_DOUBLINGS) :]
    is_picked = (first_owners == last_owners) & (hashes % _ONE_RUN_IN == 0)
    return first_owners[is_picked], hashes[is_picked]
