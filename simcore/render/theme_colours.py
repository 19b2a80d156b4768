"""Which colour each cluster has, on its card, the map and the network."""

from collections.abc import Mapping
from typing import Any

from simcore.render.colouring import Colouring
from simcore.render.palette import GROUPS
from simcore.selection import Selection

Names = Mapping[Any, str] | None


def theme_colouring(selection: Selection, k: int | None, names: Names = None) -> Colouring:
    """Clusters take the colours in turn from the largest, and are called "1: hold, hours, phone"."""
    from simcore.results.clustering.naming import renamed  # The opening screen does not wait for this.

    clusters = selection.clusters(k)
    numbered = [f"{number}: {name}" for number, name in enumerate(renamed(clusters.names, names), start=1)]
    return Colouring(clusters.numbers - 1, numbered, [cluster % len(GROUPS) for cluster in range(clusters.k)])
