"""What sets each label apart: a linear discriminant with a ridge, in which every label counts equally."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from simcore.errors import SimcoreError
from simcore.results.attribution.habits import Habits
from simcore.results.attribution.samples import Samples
from simcore.results.attribution.texts import Tally, evenly

_MOST_FOR_THE_SPREAD = 1_200
_ROWS_AT_ONCE = 1_000


@dataclass(frozen=True, eq=False)
class Model:
    """`labels` are those that had samples. Each has a row of `directions`, and of `rates` in 1,000 words."""

    habits: Habits
    labels: np.ndarray
    directions: np.ndarray
    offsets: np.ndarray
    rates: np.ndarray

    @classmethod
    def fit(cls, samples: Samples) -> "Model":
        """A label's direction is that of its mean, turned away from the ways in which one label's samples vary."""
        if not samples.tally.counts.nnz:
            raise SimcoreError("These options leave no word of the known texts to count. Leave fewer out.")
        labels, owners = np.unique(samples.labels, return_inverse=True)
        sample_counts = np.bincount(owners)
        label_words = np.bincount(owners, samples.words)
        share_of_label = (1 / sample_counts[owners]).astype(np.float32)
        averaging = sparse.csr_array((share_of_label, (owners, np.arange(len(owners)))))
        habits, vectors = Habits.fit(samples.tally, averaging)
        means = averaging @ vectors

        differences, their_labels = _differences_within_labels(vectors, sample_counts)
        spread = _Spread(differences)
        directions = spread.discounted(means)

        sample_words = label_words / sample_counts
        noise_of_a_word = spread.unseen_squared_lengths() @ sample_words[their_labels] / max(len(differences), 1)
        noise = _Noise.of(noise_of_a_word / label_words)
        lengths = _lengths_without_noise(np.sum(directions * means, axis=1), noise.in_lengths)

        mean_counts = (averaging @ samples.tally.counts[:, habits.terms]).toarray()
        rates = 1000 * mean_counts / sample_words[:, None]
        return cls(habits, labels, directions / lengths[:, None], noise.offsets / lengths, rates)

    def likeness(self, stretches: Tally, label_count: int) -> np.ndarray:
        """Stretches by labels: how far each leans that way, in about standard deviations. An unknown label has −∞."""
        likeness = np.full((len(stretches.lengths), label_count), -np.inf)
        scale = np.sqrt(len(self.habits.terms))
        for start in range(0, len(likeness), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            some = stretches.take(rows)
            vectors = self.habits.vectors(some)
            leanings = vectors @ self.directions.T + self.offsets
            leanings[some.lengths == 0] = 0
            sizes = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
            likeness[rows, self.labels] = scale * leanings / sizes
        return likeness


def _differences_within_labels(vectors: np.ndarray, sample_counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some of the differences between a sample and the mean of its label's earlier ones, and their labels.

    These are Helmert's contrasts. Unlike the differences from a label's whole mean, they are independent.
    """
    differences = []
    for own in np.split(vectors, np.cumsum(sample_counts)[:-1]):
        earlier = np.arange(1, len(own), dtype=np.float32)[:, None]
        earlier_means = np.cumsum(own[:-1], axis=0) / earlier
        differences.append((own[1:] - earlier_means) * np.sqrt(earlier / (earlier + 1)))
    labels = np.repeat(np.arange(len(sample_counts)), sample_counts - 1)
    chosen = evenly(len(labels), _MOST_FOR_THE_SPREAD)
    return np.concatenate(differences)[chosen], labels[chosen]


class _Spread:
    """How the samples of one label vary. With n differences, each ÷ √n, as the rows of R, it is I + RᵀR.

    There are fewer samples than terms, so its inverse is taken as I − Rᵀ(I + RRᵀ)⁻¹R.
    """

    def __init__(self, differences: np.ndarray) -> None:
        self._rows = differences / max(len(differences), 1) ** 0.5
        products = self._rows @ self._rows.T + np.eye(len(differences), dtype=np.float32)
        self._inverse = linalg.inv(products, assume_a="pos")

    def discounted(self, vectors: np.ndarray) -> np.ndarray:
        """The vectors times the inverse of the spread."""
        return vectors - vectors @ self._rows.T @ self._inverse @ self._rows

    def unseen_squared_lengths(self) -> np.ndarray:
        """Each difference times its own discounted self, had it been left out of the spread."""
        return (1 / np.diag(self._inverse) - 1) * len(self._rows)


class _Noise(NamedTuple):
    """What chance does to each label's mean, once the average of all the means is taken from it.

    It adds `in_lengths` to the mean's squared length. And since a label's own chance is part of that average, every
    text leans away from a label with little text, until `offsets` are added.
    """

    in_lengths: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of(cls, variances: np.ndarray) -> "_Noise":
        count = len(variances)
        of_the_average = variances.sum() / count**2
        shared_with_the_average = variances / count
        in_lengths = variances - 2 * shared_with_the_average + of_the_average
        return cls(in_lengths, shared_with_the_average - of_the_average)


def _lengths_without_noise(squared_lengths: np.ndarray, noises: np.ndarray) -> np.ndarray:
    """How long the labels' means would be, had each of them endless text.

    Chance lengthens the mean of little text, and dividing by that length would count against its label. Where
    chance is most of a length, what is left says little, so it leans to that of the other labels.
    """
    squared_lengths = np.maximum(squared_lengths, 1e-6)
    own = np.maximum(squared_lengths - noises, 0)
    trust = np.sqrt(own / squared_lengths)
    usual = np.average(own, weights=trust + 1e-6)
    least = 0.02 * np.median(squared_lengths)
    return np.sqrt(np.maximum(trust * own + (1 - trust) * usual, least))
