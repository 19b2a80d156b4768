"""Naming clusters by words that their members share."""

from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from simcore.errors import SimcoreError
from simcore.features.weights import Weighting, Weights
from simcore.loading.parts import distinct
from simcore.measures.cosine import unit_length
from simcore.measures.vectors import Vectors
from simcore.results.clustering.points import points_of
from simcore.results.comparison import Comparison
from simcore.results.membership import membership
from simcore.words.stop_words import stop_list

LONGEST_NAME = 80
NO_WORD = "no shared word"

_WORDS_KEPT = 8
_WORDS_IN_A_NAME = 3
# A word that fewer of the members have is in a name only if there is no other.
_LEAST_SHARE = 0.15
# "The", "thou" and "2" name a cluster only where, even at this discount, they mark it better than any full word.
_WORTH_OF_SLIGHT_WORDS = 0.2


class SharedWord(NamedTuple):
    """A word that marks a cluster, and the share of its members that have it."""

    word: str
    share: float


def shared_words(
    comparison: Comparison, positions: np.ndarray, labels: np.ndarray, points: Vectors
) -> list[list[SharedWord]]:
    """For each cluster, its most telling words first. The document at `positions[i]` is in cluster `labels[i]`.

    A word tells by how much more it weighs inside than outside, and by how many members have it. One member is never
    enough, unless it is the only one.
    """
    words, is_slight, counts, values = _candidates(comparison, positions, points)
    sizes = np.bincount(labels)
    members = membership(labels, len(sizes))
    holders = (members @ (counts > 0).astype(np.float32)).sorted_indices().tocoo()
    if not holders.nnz:
        return [[] for _ in sizes]
    cluster_sizes = sizes[holders.row]
    sums = (members @ values).sorted_indices()[holders.row, holders.col]
    sums_outside = values.sum(axis=0)[holders.col] - sums

    excess = sums / cluster_sizes - sums_outside / np.maximum(len(labels) - cluster_sizes, 1)
    shares = holders.data / cluster_sizes
    worth = np.where(is_slight[holders.col], _WORTH_OF_SLIGHT_WORDS, 1.0)
    telling = (worth * excess * np.sqrt(shares)).round(7)
    usable = np.flatnonzero((telling > 0) & (holders.data >= np.minimum(cluster_sizes, 2)))

    found = []
    for entries in np.split(usable, np.searchsorted(holders.row[usable], np.arange(1, len(sizes)))):
        ranked = entries[np.argsort(-telling[entries], kind="stable")]
        is_full = ~is_slight[holders.col[ranked]]
        leads = np.cumsum(is_full) == 0
        best = ranked[is_full | leads][:_WORDS_KEPT]
        found.append([SharedWord(str(words[holders.col[at]]), float(shares[at])) for at in best])
    return found


class _Candidates(NamedTuple):
    """The words that may name a cluster, which of them say little, and each document's counts and weights of them."""

    words: np.ndarray
    is_slight: np.ndarray
    counts: sparse.csr_array
    values: sparse.csr_array


def _candidates(comparison: Comparison, positions: np.ndarray, points: Vectors) -> _Candidates:
    documents = comparison.documents
    if points.terms is not None:  # Every long text has the commonest words, so only their z-scores tell.
        counts = documents.weights.counts[positions][:, points.terms]
        words = comparison.features.vocabulary.names[points.terms]
        return _Candidates(words, np.zeros(len(words), dtype=bool), counts, sparse.csr_array(points.dense))

    counts = documents.word_counts.table[positions]
    weights = Weights(counts, documents.word_counts.lengths[positions], Weighting.fit(counts, "log", "smooth"))
    with np.errstate(divide="ignore"):  # A word that none of these texts has is never weighed.
        values = unit_length(weights.as_matrix(weights.values))
    words = comparison.features.words.names
    slight_words = {*stop_list(comparison.likelier_language or comparison.options.language), *ascii_lowercase, *digits}
    return _Candidates(words, np.array([word in slight_words for word in words], dtype=bool), counts, values)


def names_of_cut(
    comparison: Comparison, top_n: int | None, numbers: np.ndarray, word_count: int = _WORDS_IN_A_NAME
) -> list[str]:
    """The names for a cut of the tree, which gives each document's cluster from 1."""
    everyone = np.arange(len(comparison))
    words = shared_words(comparison, everyone, numbers - 1, points_of(comparison, top_n, everyone))
    return names_from(words, word_count)


def names_from(words_of_clusters: list[list[SharedWord]], word_count: int = _WORDS_IN_A_NAME) -> list[str]:
    """A name for each cluster, and no two the same: "hold, hours, phone"."""
    names = []
    for words in words_of_clusters:
        widely_shared = [word for word in words if word.share >= _LEAST_SHARE]
        chosen = widely_shared[:word_count] or words[:word_count]
        names.append(", ".join(word for word, _ in chosen) or NO_WORD)
    return list(distinct(names))


def renamed(names: list[str], new_names: Mapping[Any, str] | None) -> list[str]:
    """The names, but for those that {cluster's number, from 1: name} replaces."""
    if new_names is None:
        return names
    if not isinstance(new_names, Mapping):
        raise SimcoreError(f'names cannot be {new_names!r}. Give a dict, like {{1: "Delays"}}.')
    place_of_number = {str(place + 1): place for place in range(len(names))}
    changed = list(names)
    for number, name in new_names.items():
        if str(number) not in place_of_number:
            raise SimcoreError(f"There is no cluster {number!r} to rename. Give a number from 1 to {len(names):,}.")
        if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
            raise SimcoreError(f"A cluster's name is text of 1 to {LONGEST_NAME} characters. Give another.")
        changed[place_of_number[str(number)]] = " ".join(name.split())
    return changed
