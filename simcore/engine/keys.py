"""Sort keys: closeness and a position in one whole number, so that equal scores go in corpus order."""

from typing import Any

import numpy as np

from simcore.corpus import MAX_DOCUMENTS

# A sort key holds a position as a digit in this base, which is above the most documents in a corpus.
POSITIONS = 2 ** MAX_DOCUMENTS.bit_length()


def sort_key(steps: Any, positions: Any) -> Any:
    """A number that is larger for more steps and, among equals, for an earlier position. With POSITIONS = 10:

    steps       7   7   8
    positions   2   5   5
    key         77  74  84
    """
    return steps * POSITIONS + (POSITIONS - 1 - positions)


def position_in_key(keys: np.ndarray) -> np.ndarray:
    """The positions that `sort_key` was given."""
    return POSITIONS - 1 - keys % POSITIONS


def largest_first(keys: np.ndarray, limit: int | None) -> np.ndarray:
    """Where the `limit` largest keys are, along the last axis."""
    if limit is None or not 0 < limit < keys.shape[-1]:
        return np.argsort(-keys)[..., :limit]
    largest = np.argpartition(-keys, limit - 1)[..., :limit]
    their_keys = np.take_along_axis(keys, largest, -1)
    return np.take_along_axis(largest, np.argsort(-their_keys), -1)
