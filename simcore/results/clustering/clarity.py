"""Whether clusters are clearer than chance."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from simcore.measures.vectors import Vectors
from simcore.results.clustering.chance import Chance
from simcore.results.clustering.kmeans import divide
from simcore.results.clustering.partition import Partition

Divider = Callable[[Vectors, int, np.random.Generator], Partition]

# Small corpora vary more from one try to the next, and are quick to try again.
_POINTS_IN_ALL_TRIES = 10_000
_FEWEST_TRIES = 2
_MOST_TRIES = 12

# To beat chance, a figure must pass its mean by so many standard deviations, and by a share of that mean.
_DEVIATIONS = 3
_SURPLUS_LEAD = 0.2
_SILHOUETTE_LEAD = 0.5
# A handful of texts is too few to beat chance, however far apart their clusters are.
_PLAIN_SILHOUETTE = 0.4
# How far a silhouette must pass the best of chance's.
_CLEAR_LEAD = 0.15
_FAIR_LEAD = 0.02


class Grade(StrEnum):
    """How clear some clusters are."""

    NONE = "no clearer than chance"
    FAINT = "faint"
    FAIR = "fairly clear"
    CLEAR = "clear"


class Clarity(NamedTuple):
    """The mean silhouette, and that of as many clusters of scrambled texts."""

    grade: Grade
    silhouette: float
    by_chance: float


def clarity_of(partition: Partition, chance: Chance, random: np.random.Generator, divider: Divider = divide) -> Clarity:
    """Hold a partition against those that `divider` makes of texts that have the same words, dealt out at random."""
    if partition.k < 2:
        return Clarity(Grade.NONE, 0.0, 0.0)
    tries = try_count(partition, _FEWEST_TRIES)
    figures = [_by_chance(chance, partition.k, random, divider) for _ in range(tries)]
    surpluses, silhouettes = np.array(figures).T

    silhouette = float(partition.silhouettes.mean())
    leads_in_surplus = _beats(partition.surplus, surpluses, _SURPLUS_LEAD) and silhouette > silhouettes.mean()
    is_real = leads_in_surplus or _beats(silhouette, silhouettes, _SILHOUETTE_LEAD)
    is_plain = silhouette >= _PLAIN_SILHOUETTE and silhouette > silhouettes.mean()
    lead = silhouette - max(silhouettes)
    if not is_real and not is_plain:
        grade = Grade.NONE
    elif lead >= _CLEAR_LEAD or is_plain:
        grade = Grade.CLEAR
    elif lead >= _FAIR_LEAD:
        grade = Grade.FAIR
    else:
        grade = Grade.FAINT
    return Clarity(grade, silhouette, float(np.mean(silhouettes)))


def _by_chance(chance: Chance, k: int, random: np.random.Generator, divider: Divider) -> tuple[float, float]:
    """The surplus and the mean silhouette of k clusters of scrambled texts."""
    points = chance.scrambled(random)
    if len(points) < 2:
        return 0.0, 0.0
    partition = divider(points, min(k, len(points)), random)
    return partition.surplus, float(partition.silhouettes.mean())


def try_count(partition: Partition, fewest: int) -> int:
    """How often a test of the partition is repeated."""
    return int(np.clip(_POINTS_IN_ALL_TRIES // len(partition.labels), fewest, _MOST_TRIES))


def _beats(figure: float, by_chance: np.ndarray, lead: float) -> bool:
    mean = np.mean(by_chance)
    margin = max(_DEVIATIONS * np.std(by_chance, ddof=1), lead * abs(mean), 1e-4)
    return bool(figure > max(mean, 0) + margin)
