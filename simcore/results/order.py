"""The order of the rows of a matrix or a heatmap."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from natsort import index_natsorted

from simcore.errors import SimcoreError
from simcore.options import ALL_WORDS
from simcore.results.comparison import Comparison


@dataclass(frozen=True)
class Order:
    """How the heatmap's rows are ordered: by cluster, by a metadata column or, with neither, as in the corpus.

    The clusters are those at `cluster_top_n`, not at the slider's value, so that the order holds still in a drag.
    """

    by_cluster: bool = False
    cluster_top_n: int | None = None
    column: str | None = None

    @classmethod
    def of(cls, order: str | None, order_by: str | None, order_top_n: Any, top_n: int | None) -> "Order":
        """From the keywords of the public calls. The clusters are those at `top_n` unless `order_top_n` is given."""
        if order not in (None, "sequence", "cluster"):
            raise SimcoreError(f"order cannot be {order!r}. Choose from sequence, cluster. For a column, use order_by.")
        if order is not None and order_by is not None:
            raise SimcoreError("Both order and order_by are given. Give one of them.")
        if order != "cluster":
            if order_top_n is not None:
                raise SimcoreError("order_top_n is the N of the clusters. Give it with the order by cluster.")
            return cls(column=order_by)

        if order_top_n is None:
            return cls(by_cluster=True, cluster_top_n=top_n)
        if order_top_n == ALL_WORDS:
            return cls(by_cluster=True)
        return cls(by_cluster=True, cluster_top_n=order_top_n)

    def keywords(self, top_n: int | None) -> dict[str, Any]:
        """The inverse of `of`."""
        if self.column is not None:
            return {"order_by": self.column}
        if not self.by_cluster:
            return {}
        if self.cluster_top_n == top_n:
            return {"order": "cluster"}
        return {"order": "cluster", "order_top_n": self.cluster_top_n or ALL_WORDS}

    def positions(self, comparison: Comparison) -> np.ndarray:
        """The documents' positions, from the first row to the last."""
        if self.by_cluster:
            from simcore.results.clusters import grow_tree

            return grow_tree(comparison, self.cluster_top_n).order
        if self.column is not None:
            return _ascending(comparison.corpus.column(self.column))
        return np.arange(len(comparison))


def _ascending(values: np.ndarray) -> np.ndarray:
    """Positions by number if all the values are numbers, or else in natural order. Blanks come first in both."""
    cells = pd.Series(values).str.strip()
    numbers = pd.to_numeric(cells, errors="coerce")
    if numbers[cells != ""].isna().any():
        return np.array(index_natsorted(values))
    return numbers.sort_values(kind="stable", na_position="first").index.to_numpy()
