"""Whether clusters come back when the work is done again."""

import numpy as np

from simcore.results.clustering.clarity import try_count
from simcore.results.clustering.number import into_given_number
from simcore.results.clustering.partition import Partition
from simcore.results.membership import membership
from simcore.runtime import progress

SAMPLE_SHARE = 0.8
_FEWEST_SAMPLES = 3


def stability_of(partition: Partition, random: np.random.Generator) -> np.ndarray:
    """For each cluster, from 0 to 1, how well it comes back when most of the points are clustered afresh.

    That is its mean Jaccard overlap with the new cluster that matches it best, as in Hennig's method.
    """
    size = len(partition.labels)
    tries = try_count(partition, _FEWEST_SAMPLES)
    overlap_sums = np.zeros(partition.k)
    times_sampled = np.zeros(partition.k)
    for done in range(tries):
        progress.report("Testing the clusters", done, tries)
        sample = random.permutation(size)[: max(round(SAMPLE_SHARE * size), 1)]
        before = membership(partition.labels[sample], partition.k)
        sizes_before = before.sum(axis=1)
        again = into_given_number(partition.points.take(sample), int(np.count_nonzero(sizes_before)), random)

        in_both = (before @ membership(again.labels, again.k).T).toarray()
        in_either = sizes_before[:, np.newaxis] + again.sizes - in_both
        overlap_sums += (in_both / in_either).max(axis=1)
        times_sampled += sizes_before > 0
    progress.report("Testing the clusters", 1, 1)
    return overlap_sums / np.maximum(times_sampled, 1)
