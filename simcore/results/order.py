"""The order of the rows of a matrix or a heatmap."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from natsort import index_natsorted

from simcore.engine.grid import Grid
from simcore.errors import SimcoreError
from simcore.options import ALL_WORDS
from simcore.results.comparison import Comparison
from simcore.results.neighbors import closest_first, nearest_columns
from simcore.results.sets import Sets, grid_of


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

    def arrange(self, comparison: Comparison, sets: Sets | None) -> Grid:
        """The rows from the top, and the columns from the left."""
        grid = grid_of(comparison.corpus, sets)
        if self.by_cluster and sets is None:
            from simcore.results.clusters import grow_tree

            return Grid.square(grow_tree(comparison, self.cluster_top_n).order)
        if self.by_cluster:
            return _by_closest_match(comparison, grid, self.cluster_top_n)
        if self.column is not None:
            order = _ascending(comparison.corpus.column(self.column))
            return Grid(order[np.isin(order, grid.rows)], order[np.isin(order, grid.columns)], grid.corpus_size)
        return grid


def _by_closest_match(comparison: Comparison, grid: Grid, top_n: int | None) -> Grid:
    """Each document of the larger set joins the one of the smaller that it is closest to. The closest come first.

    A tree would need the pairs inside each set, which are not asked for. With the rows p and q:

        columns       w    x    y    z
        closest to    p    q    p    q
        score         0.2  0.1  0.5  0.9
        order         rows q p, columns z x y w
    """
    if len(grid.rows) > len(grid.columns):
        return _by_closest_match(comparison, grid.transposed(), top_n).transposed()

    matches = nearest_columns(comparison, grid.transposed(), 1, top_n)
    strongest_first = closest_first(comparison.scale, matches.scores, None)
    clusters, matched_rows = pd.factorize(matches.neighbors[strongest_first])
    matched_columns = matches.documents[strongest_first][np.argsort(clusters, kind="stable")]

    unmatched_rows = np.setdiff1d(grid.rows, matched_rows)
    unmatched_columns = np.setdiff1d(grid.columns, matched_columns)  # A lone row has no match as a column.
    rows = np.concatenate([matched_rows, unmatched_rows])
    columns = np.concatenate([unmatched_columns, matched_columns])
    return Grid(rows, columns, grid.corpus_size)


def _ascending(values: np.ndarray) -> np.ndarray:
    """Positions by number if all the values are numbers, or else in natural order. Blanks come first in both."""
    cells = pd.Series(values).str.strip()
    numbers = pd.to_numeric(cells, errors="coerce")
    if numbers[cells != ""].isna().any():
        return np.array(index_natsorted(values))
    return numbers.sort_values(kind="stable", na_position="first").index.to_numpy()
