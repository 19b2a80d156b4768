"""Dividing points into a number of clusters that is given, or into the number that suits them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simcore.measures.vectors import Vectors
from simcore.results.clustering.chance import Chance
from simcore.results.clustering.clarity import Grade, clarity_of
from simcore.results.clustering.kmeans import direction_count, directions_for, divide, refined
from simcore.results.clustering.merging import joined
from simcore.results.clustering.partition import Partition
from simcore.results.clustering.points import likeness_times
from simcore.runtime import progress

# Documents times clusters. A table of that many numbers takes 0.8 GB.
MOST_CELLS = 200_000_000
MOST_SEARCHED = 20_000
TASK = "Finding clusters"

_PIECES_PER_CLUSTER = (2, 4)
_GROWTH = 1.5
_ALWAYS_TRIED = 24
# Shares of the best surplus: one that is as good, and one that shows that more clusters will not help.
_AS_GOOD = 0.94
_PAST_THE_BEST = 0.85
# Nor will they once so many pieces are joined into each cluster.
_MOST_PIECES = 5
# A cluster with more than this share of the points tells a reader little, unless it is all one theme.
_LARGEST_SHARE = 1 / 3
_FEWEST_TO_DIVIDE = 12
_SOMEWHAT_AKIN = 0.2
_STRAY_GROWTH = 1.1


def most_clusters(size: int) -> int:
    """Into how many clusters so many points can be divided."""
    return min(size, MOST_CELLS // size)


def into_given_number(points: Vectors, k: int, random: np.random.Generator) -> Partition:
    """Exactly k clusters, of k points or more."""
    best = divide(points, k, random)
    has_cut_a_theme = best.k > 1 and (best.k == 2 or joined(best).k < best.k)
    if has_cut_a_theme:
        for pieces in _PIECES_PER_CLUSTER:
            wanted = min(pieces * (k + 1), most_clusters(len(points)) // 2)
            other = refined(joined(divide(points, max(wanted, k), random), fewest=k))
            if other.k == k and other.silhouettes.mean() > best.silhouettes.mean():
                best = other
    return _made_up_to(best, k)


def _made_up_to(partition: Partition, k: int) -> Partition:
    """Where k-means left clusters empty, each gets one of the points that fit their own cluster worst."""
    missing = k - partition.k
    if not missing:
        return partition
    best_first = np.argsort(-partition.to_companions, kind="stable")
    _, best_of_each_cluster = np.unique(partition.labels[best_first], return_index=True)
    movable = np.delete(best_first, best_of_each_cluster)
    labels = partition.labels.copy()
    labels[movable[-missing:]] = np.arange(partition.k, k)
    return Partition(partition.points, labels)


class _Trial(NamedTuple):
    """What is kept of a partition. `asked` is the k that k-means was given, before any pieces were joined."""

    asked: int
    is_joined: bool
    k: int
    labels: np.ndarray
    surplus: float
    silhouette: float


def into_fitting_number(points: Vectors, chance: Chance, random: np.random.Generator) -> Partition:
    """As many clusters as suit the points. Among very many, the search is made on an even sample."""
    most = most_clusters(len(points)) // 2 + 1
    if len(points) <= MOST_SEARCHED:
        return _search(points, chance, most, random)

    sample = np.arange(MOST_SEARCHED) * len(points) // MOST_SEARCHED
    of_sample = chance.take(sample)
    found = _search(of_sample.points, of_sample, min(most, MOST_SEARCHED // 2), random)
    weights = (1 / found.lengths[found.labels]).astype(np.float32)
    centres = sparse.csc_array((weights, (sample, found.labels)), shape=(len(points), found.k))
    nearest_centres = likeness_times(points, centres).argmax(axis=1)
    return refined(Partition.of(points, nearest_centres))


def _search(points: Vectors, chance: Chance, most: int, random: np.random.Generator) -> Partition:
    """Try ever more clusters, for as long as that helps, and take the clearest of the good trials.

    The surplus says how many are too few or too many, but has a broad peak. The silhouette tells the trials on that
    peak apart; by itself it would rise until each cluster was a pair of near-copies.
    """
    trier = _Trier(points, random)
    for asked in _growing_numbers(most):
        progress.report(TASK, asked, asked + _ALWAYS_TRIED)
        plain, whole = trier.ask_for(asked)
        best_surplus = max(trial.surplus for trial in trier.trials)
        is_past_the_best = max(plain.surplus, whole.surplus) < _PAST_THE_BEST * best_surplus
        if asked >= _ALWAYS_TRIED and (is_past_the_best or asked >= _MOST_PIECES * whole.k):
            break

    largest_share = 1.0
    leader = _best(trier.trials, largest_share)
    if _largest_share(leader) > _LARGEST_SHARE and _hides_themes(chance, leader.labels, random):
        largest_share = max(_LARGEST_SHARE, min(map(_largest_share, trier.trials)))
        leader = _best(trier.trials, largest_share)
    for step in (_GROWTH**-0.5, _GROWTH**0.5):
        trier.ask_for(min(max(round(leader.asked * step), 2), most))
    best = _tidied(Partition(points, _best(trier.trials, largest_share).labels))
    progress.report(TASK, 1, 1)
    return best


def _tidied(partition: Partition) -> Partition:
    """Join clusters that are only somewhat akin, such as a theme and a stray piece of it, where that is clearer."""
    most_members = max(_LARGEST_SHARE * len(partition.labels), _STRAY_GROWTH * partition.sizes.max())
    while partition.k > 2:
        fewer = refined(joined(partition, partition.k - 1, _SOMEWHAT_AKIN))
        is_clearer = fewer.silhouettes.mean() > partition.silhouettes.mean()
        if fewer.k == partition.k or not is_clearer or fewer.sizes.max() > most_members:
            break
        partition = fewer
    return partition


def _best(trials: list[_Trial], largest_share: float) -> _Trial:
    """The clearest of the trials whose surplus is as good as any, or whose themes were put together twice."""
    trials = [trial for trial in trials if _largest_share(trial) <= largest_share]
    best_surplus = max(trial.surplus for trial in trials)
    least_surplus = best_surplus - (1 - _AS_GOOD) * abs(best_surplus)
    good = [trial for trial in trials if trial.surplus >= least_surplus]

    put_together = [trial for trial in trials if trial.is_joined]
    for trial in put_together:
        if sum(_are_the_same(trial, other) for other in put_together) > 1:
            good.append(trial)
    return max(good, key=lambda trial: trial.silhouette)


def _largest_share(trial: _Trial) -> float:
    return float(np.bincount(trial.labels).max() / len(trial.labels))


def _hides_themes(chance: Chance, labels: np.ndarray, random: np.random.Generator) -> bool:
    """Whether the largest cluster falls into parts that are clearer than chance."""
    members = np.flatnonzero(labels == np.bincount(labels).argmax())
    if len(members) < _FEWEST_TO_DIVIDE:
        return False
    of_members = chance.take(members)
    parts = divide(of_members.points, 3, random)
    return clarity_of(parts, of_members, random).grade != Grade.NONE


def _growing_numbers(most: int) -> Iterator[int]:
    """2, 3, 4, 6, 9, 14, 21 and so on, and lastly `most`."""
    number = 2
    while number < most:
        yield number
        number = round(number * _GROWTH)
    yield most


class _Trier:
    """Divides the same points into one number of clusters after another, and remembers the results."""

    def __init__(self, points: Vectors, random: np.random.Generator) -> None:
        self._points = points
        self._random = random
        self._directions = np.empty((0, 0))
        self._directions_serve = 0
        self._trials_of_number: dict[int, tuple[_Trial, _Trial]] = {}

    def ask_for(self, asked: int) -> tuple[_Trial, _Trial]:
        """So many clusters as k-means gives them, and with the pieces of each theme joined."""
        if asked in self._trials_of_number:
            return self._trials_of_number[asked]
        if direction_count(asked) > direction_count(self._directions_serve):
            self._directions_serve = max(2 * asked, _ALWAYS_TRIED)
            self._directions = directions_for(self._points, self._directions_serve, self._random)

        plain = divide(self._points, asked, self._random, self._directions)
        whole = plain
        while True:
            fewer = joined(whole)
            if fewer.k == whole.k:
                break
            whole = refined(fewer)
        both = _trial(asked, plain, is_joined=False), _trial(asked, whole, is_joined=whole.k < plain.k)
        self._trials_of_number[asked] = both
        return both

    @property
    def trials(self) -> list[_Trial]:
        """All that have been made."""
        return [trial for both in self._trials_of_number.values() for trial in both]


def _trial(asked: int, partition: Partition, *, is_joined: bool) -> _Trial:
    silhouette = float(partition.silhouettes.mean())
    return _Trial(asked, is_joined, partition.k, partition.labels, partition.surplus, silhouette)


def _are_the_same(one: _Trial, other: _Trial) -> bool:
    """Whether they make the same clusters, under whatever numbers."""
    return one.k == other.k == len(np.unique(one.labels * other.k + other.labels))
