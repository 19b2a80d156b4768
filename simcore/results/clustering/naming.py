"""Naming clusters by words that their members share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from simcore.errors import SimcoreError
from simcore.features.weights import Weighting, Weights
from simcore.loading.parts import distinct
from simcore.measures.cosine import unit_length
from simcore.measures.vectors import Vectors
from simcore.results.clustering.partition import membership
from simcore.results.comparison import Comparison
from simcore.words.stop_words import stop_list

LONGEST_NAME = 80
NO_WORD = "no shared word"

_WORDS_KEPT = 8
_WORDS_IN_A_NAME = 3
# A word that fewer of the members have is in a name only if there is no other.
_LEAST_SHARE = 0.15
# "The" and "thou" name a cluster only where nothing else marks it nearly as well.
_WORTH_OF_STOP_WORDS = 0.2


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
    words, counts, values = _candidates(comparison, positions, points)
    sizes = np.bincount(labels)
    members = membership(labels, len(sizes))
    holders_in_clusters = members @ (counts > 0).astype(np.float32)
    sums_in_clusters = members @ values
    sums_in_all = values.sum(axis=0)

    found = []
    for cluster, size in enumerate(sizes):
        holders = holders_in_clusters[[cluster]].sorted_indices()
        terms = holders.indices
        sums = sums_in_clusters[[cluster]].toarray()[0, terms]
        excess = sums / size - (sums_in_all[terms] - sums) / max(len(labels) - size, 1)
        shares = holders.data / size
        telling = np.where(holders.data >= min(size, 2), excess * np.sqrt(shares), 0).round(7)
        best = np.argsort(-telling, kind="stable")[:_WORDS_KEPT]
        found.append([SharedWord(str(words[terms[at]]), float(shares[at])) for at in best if telling[at] > 0])
    return found


def _candidates(
    comparison: Comparison, positions: np.ndarray, points: Vectors
) -> tuple[np.ndarray, sparse.csr_array, sparse.csr_array]:
    """The words that may name a cluster; and, for the documents at `positions`, their counts and their weights."""
    documents = comparison.documents
    if points.terms is not None:  # Every long text has the commonest words, so only their z-scores tell.
        counts = documents.weights.counts[positions][:, points.terms]
        return comparison.features.vocabulary.names[points.terms], counts, sparse.csr_array(points.dense)

    counts = documents.word_counts.table[positions]
    weights = Weights(counts, documents.word_counts.lengths[positions], Weighting.fit(counts, "log", "smooth"))
    with np.errstate(divide="ignore"):  # A word that none of these texts has is never weighed.
        values = unit_length(weights.as_matrix(weights.values))
    words = comparison.features.words.names
    stop_words = stop_list(comparison.likelier_language or comparison.options.language)
    worth = np.where([word in stop_words for word in words], _WORTH_OF_STOP_WORDS, 1.0)
    values.data *= worth[values.indices]
    return words, counts, values


def names_from(words_of_clusters: list[list[SharedWord]]) -> list[str]:
    """A name for each cluster, and no two the same: "hold, hours, phone"."""
    names = []
    for words in words_of_clusters:
        widely_shared = [word for word in words if word.share >= _LEAST_SHARE]
        chosen = widely_shared[:_WORDS_IN_A_NAME] or words[:_WORDS_IN_A_NAME]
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
