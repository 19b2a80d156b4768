"""The clusters of a comparison."""

from dataclasses import dataclass

import numpy as np

from simcore.checks import optional_whole_number
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.measures.vectors import Vectors
from simcore.results.clustering.chance import Chance
from simcore.results.clustering.clarity import Clarity, Grade, clarity_of
from simcore.results.clustering.naming import SharedWord, names_from, shared_words
from simcore.results.clustering.number import into_fitting_number, into_given_number, most_clusters
from simcore.results.clustering.one_thread import one_thread
from simcore.results.clustering.partition import Partition
from simcore.results.clustering.points import points_of, settled_order
from simcore.results.clustering.stability import stability_of
from simcore.results.comparison import Comparison
from simcore.runtime.lazy import cached_property

# The number, and the name, that a document has if it is in no cluster.
OUTSIDE = 0
OUTSIDE_NAME = "(in no cluster)"

# A text stays outside if it leans to its cluster less than this share of what the usual member does.
_LEAST_LEANING = 0.15
_LEAST_STABILITY_IF_CLEAR = 0.65


def _seeded() -> np.random.Generator:
    return np.random.default_rng(0)


@dataclass(frozen=True, eq=False)
class Clusters:
    """`positions` are those of the documents that are in a cluster, in the order of the partition's points.

    Clusters are numbered from the largest: from 0 in the partition and in lists, and from 1 for users.
    `found_clarity` is set where the number of clusters was not given, since finding it takes that test.
    """

    corpus: Corpus
    positions: np.ndarray
    partition: Partition
    words: list[list[SharedWord]]
    chance: Chance
    found_clarity: Clarity | None

    @property
    def k(self) -> int:
        """How many clusters there are."""
        return self.partition.k

    @property
    def outside_count(self) -> int:
        """How many documents are in none."""
        return len(self.corpus) - len(self.positions)

    @cached_property
    def numbers(self) -> np.ndarray:
        """Each document's cluster, from 1, or OUTSIDE."""
        numbers = np.full(len(self.corpus), OUTSIDE)
        numbers[self.positions] = self.partition.labels + 1
        return numbers

    @cached_property
    def names(self) -> list[str]:
        """Each cluster's name."""
        if self.k == 1 and not self.outside_count:
            return [f"all {self.corpus.noun}s"]
        return names_from(self.words)

    @cached_property
    def clarity(self) -> Clarity:
        """How far apart the clusters stand, beside chance. However far that is, unstable ones are faint."""
        with one_thread():
            clarity = self.found_clarity or clarity_of(self.partition, self.chance, _seeded(), into_given_number)
        stands_apart = clarity.grade in (Grade.FAIR, Grade.CLEAR)
        if stands_apart and np.average(self.stability, weights=self.partition.sizes) < _LEAST_STABILITY_IF_CLEAR:
            return clarity._replace(grade=Grade.FAINT)
        return clarity

    @cached_property
    def stability(self) -> np.ndarray:
        """For each cluster, from 0 to 1, how well it comes back."""
        with one_thread():
            return stability_of(self.partition, _seeded())

    @cached_property
    def members(self) -> list[np.ndarray]:
        """For each cluster, its documents' positions, from the one most like the rest.

        A text of nothing but its cluster's main word is very like the rest, and shows little. So few words cost it.
        """
        partition = self.partition
        word_counts = np.diff(partition.points.words.indptr) + 1
        fullness = np.minimum(word_counts / np.median(word_counts), 1)
        typicality = (partition.to_companions * fullness).round(6)
        most_typical_first = np.lexsort((-typicality, partition.labels))
        return np.split(self.positions[most_typical_first], np.cumsum(partition.sizes)[:-1])

    def typical(self, cluster: int, most: int) -> list[str]:
        """The ids of the most typical documents of a cluster, counted from 0. No two have the same text."""
        id_of_text: dict[str, str] = {}
        for position in self.members[cluster]:
            id_of_text.setdefault(self.corpus.texts[position], self.corpus.ids[position])
            if len(id_of_text) == most:
                break
        return list(id_of_text.values())


def find_clusters(comparison: Comparison, k: int | None, top_n: int | None) -> Clusters:
    """k clusters or, with no k, as many as the documents fall into. If they fall into none, they make one.

    Keywords, trends, figures and tables all ask for the same clusters, so the comparison keeps the latest. Finding
    the number takes longest, so a given k does not displace that result.
    """
    k = _checked_number(k, len(comparison))
    question = (k, comparison.checked_top_n(top_n))
    slot = ("clusters", k is None)
    answered, clusters = comparison.latest.get(slot, (None, None))
    if answered != question:
        with one_thread():
            clusters = _cluster(comparison, k, top_n)
        comparison.latest[slot] = (question, clusters)
    return clusters


def _cluster(comparison: Comparison, k: int | None, top_n: int | None) -> Clusters:
    order = settled_order(comparison.corpus)
    points = points_of(comparison, top_n, order)
    placed = np.flatnonzero(points.squared_lengths)
    chance = Chance(comparison, top_n, order, points)
    clarity = None
    if k is None:
        labels, clarity = _fitting_labels(points, placed, chance.take(placed))
    else:
        labels = _given_labels(points, placed, k)

    inside = np.flatnonzero(labels >= 0)
    partition = Partition(points.take(inside), _largest_first(labels[inside]))
    words = shared_words(comparison, order[inside], partition.labels, partition.points)
    return Clusters(comparison.corpus, order[inside], partition, words, chance.take(inside), clarity)


def _checked_number(k: int | None, size: int) -> int | None:
    k = optional_whole_number("k", k)
    if k is not None and k > most_clusters(size):
        most = most_clusters(size)
        raise SimcoreError(f"{size:,} documents cannot make {k:,} clusters. Give a smaller k, up to {most:,}.")
    return k


def _given_labels(points: Vectors, placed: np.ndarray, k: int) -> np.ndarray:
    """Each point's cluster, or -1. Only those with nothing in common with any other stay outside."""
    if k == 1:
        return np.zeros(len(points), dtype=int)
    labels = np.full(len(points), -1)
    if len(placed) > k:
        labels[placed] = into_given_number(points.take(placed), k, _seeded()).labels
    else:  # Each cluster can have but one member, and the others must make up the number.
        chosen = np.argsort(points.squared_lengths == 0, kind="stable")[:k]
        labels[chosen] = np.arange(k)
    return labels


def _fitting_labels(points: Vectors, placed: np.ndarray, chance: Chance) -> tuple[np.ndarray, Clarity]:
    """Each point's cluster, or -1, and how clear the best clusters were."""
    all_in_one = np.zeros(len(points), dtype=int)
    if len(placed) < 3:
        return all_in_one, Clarity(Grade.NONE, 0.0, 0.0)
    random = _seeded()
    partition = into_fitting_number(chance.points, chance, random)
    clarity = clarity_of(partition, chance, random)
    fits = _fits(partition)
    if clarity.grade == Grade.NONE or not fits.any():
        return all_in_one, clarity._replace(grade=Grade.NONE)

    labels = np.full(len(points), -1)
    labels[placed[fits]] = partition.labels[fits]
    return labels, clarity


def _fits(partition: Partition) -> np.ndarray:
    """Which points are clearly more like their own cluster than like the rest, in a cluster with two such."""
    labels = partition.labels
    leaning = partition.to_companions - partition.to_strangers
    usual_leaning = np.bincount(labels, weights=leaning) / partition.sizes
    fits = leaning > np.maximum(_LEAST_LEANING * usual_leaning[labels], 0)
    fitting_members = np.bincount(labels, weights=fits)
    return fits & (fitting_members[labels] > 1)


def _largest_first(labels: np.ndarray) -> np.ndarray:
    """The labels numbered again, by the size of their clusters: 7 3 3 becomes 1 0 0."""
    _, without_gaps, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    rank_of_cluster = np.argsort(np.argsort(-sizes, kind="stable"))
    return rank_of_cluster[without_gaps]
