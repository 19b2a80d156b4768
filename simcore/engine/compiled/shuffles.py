"""The sum of the scores within each group, under many shuffles of the groups at once."""

import numpy as np
from numba import float32

from simcore.engine.compiled import kernel


@kernel
def sums_within_groups(closeness: np.ndarray, groups: np.ndarray, group_count: int) -> np.ndarray:
    """Shuffles by groups: the sum over each group's pairs, taken one way. `groups` is documents by shuffles.

    The innermost loop runs along the shuffles with no branch, so the processor does eight of them at a time. It takes
    four partners a pass, which spares three in four of its writes.
    """
    document_count, shuffle_count = groups.shape
    sums = np.zeros((shuffle_count, group_count))
    to_partners = np.empty(shuffle_count, np.float32)
    partners = np.empty(document_count + 4, np.uint32)
    nothing = float32(0)

    for document in range(document_count):
        scores = closeness[document]
        own = groups[document]
        partner_count = 0
        for other in range(document):
            partners[partner_count] = other
            partner_count += scores[other] != 0
        partners[partner_count : partner_count + 4] = document  # Its score with itself is 0.

        to_partners[:] = 0
        for place in range(0, partner_count, 4):
            a, b, c, d = partners[place], partners[place + 1], partners[place + 2], partners[place + 3]
            to_a, to_b, to_c, to_d = scores[a], scores[b], scores[c], scores[d]
            for shuffle in range(np.uint64(shuffle_count)):
                group = own[shuffle]
                total = to_a if groups[a, shuffle] == group else nothing
                total += to_b if groups[b, shuffle] == group else nothing
                total += to_c if groups[c, shuffle] == group else nothing
                total += to_d if groups[d, shuffle] == group else nothing
                to_partners[shuffle] += total

        for shuffle in range(shuffle_count):
            sums[shuffle, own[shuffle]] += to_partners[shuffle]
    return sums
