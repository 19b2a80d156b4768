"""Parts of a map: what a lasso holds, and where a group is thickest."""

import numpy as np
from scipy.spatial import KDTree

_MOST_SAMPLED = 1_000
_CROWD_SHARE = 0.25


def inside_outline(places: np.ndarray, outline: np.ndarray) -> np.ndarray:
    """The positions of the places that a closed outline, a row of x and y for each corner, goes round."""
    from matplotlib.path import Path

    return np.flatnonzero(Path(outline).contains_points(places))


def heart_of(places: np.ndarray) -> np.ndarray:
    """The place that has a crowd of the others nearest. The mean of a group in two parts would lie in neither."""
    step = len(places) // _MOST_SAMPLED + 1
    sample = places[::step]
    crowd = max(round(_CROWD_SHARE * len(sample)), 1)
    distances, _ = KDTree(sample).query(sample, [crowd])
    return sample[distances.argmin()]
