"""The map of a comparison, and how true it is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from simcore.corpus import Corpus
from simcore.engine.neighbors import nearest
from simcore.errors import SimcoreError
from simcore.results.clustering.one_thread import one_thread
from simcore.results.clustering.points import points_of, settled_order
from simcore.results.comparison import Comparison
from simcore.results.mapping.layouts import Axis, by_components, by_neighbors
from simcore.results.neighbors import has_likeness

MAX_MAPPED = 200_000

_NEIGHBORS = 30
_NEIGHBORS_CHECKED = 10
# In a small corpus, a document's neighbours are only the nearest quarter of it.
_DOCUMENTS_PER_NEIGHBOR = 4
_DECIMALS = 4


@dataclass(frozen=True, eq=False)
class Map:
    """`places` has each document's x and y. `axes` is empty unless they are principal components.

    `kept` is the share of the documents' `checked` nearest neighbours that are among as many on the map, or None
    if no document has any.
    """

    corpus: Corpus
    places: np.ndarray
    axes: list[Axis]
    checked: int
    kept: float | None

    @property
    def notes(self) -> list[str]:
        """What a reader of the map should know, in sentences."""
        noun = self.corpus.noun
        sentences = ["Distances on the map are approximate, and the gaps between groups mean little."]
        if self.axes:
            shown = sum(axis.share for axis in self.axes)
            sentences = [f"Distances on the map are approximate: its axes show {shown:.0%} of how the {noun}s differ."]
        if self.kept is None:
            return [f"No {noun} has anything in common with another, so their places on the map mean nothing."]
        by_chance = self.checked / (len(self.corpus) - 1)
        sentences.append(
            f"Of each {noun}’s {self.checked} nearest by score, {self.kept:.0%} are among its {self.checked} nearest "
            f"on the map; chance would give {by_chance:.1%}."
        )
        return sentences

    def table(self, documents: Corpus) -> pd.DataFrame:
        """document, x, y: for these documents of the map."""
        rows = self.corpus.metadata.index.get_indexer(documents.metadata.index)
        table = pd.DataFrame({"document": documents.ids, "x": self.places[rows, 0], "y": self.places[rows, 1]})
        table.attrs["neighbors_kept"] = self.kept
        about_axes = [_about_axis(name, axis) for name, axis in zip("xy", self.axes, strict=False)]
        table.attrs["notes"] = self.notes + about_axes
        return table


def _about_axis(name: str, axis: Axis) -> str:
    low = ", ".join(axis.low_words) or "no word"
    high = ", ".join(axis.high_words) or "no word"
    return f"{name} shows {axis.share:.1%} of the variation. Pulling it down: {low}. Pulling it up: {high}."


def draw_map(comparison: Comparison, top_n: int | None) -> Map:
    """Principal components where the measure compares z-scores, and otherwise t-SNE."""
    size = len(comparison)
    if size > MAX_MAPPED:
        raise SimcoreError(
            f"A map takes up to {MAX_MAPPED:,} documents, and these are {size:,}. "
            "Filter them by a column first (under Arrange, or with --only)."
        )
    order = settled_order(comparison.corpus)
    settled = comparison.take(order)
    found = nearest(settled.job(top_n), min(_NEIGHBORS, max(size // _DOCUMENTS_PER_NEIGHBOR, 1)))
    is_alike = has_likeness(settled.scale, found.scores.ravel()).reshape(found.scores.shape)

    vectors = settled.measure.vectors(settled.documents, settled.checked_top_n(top_n))
    axes: list[Axis] = []
    with one_thread():
        if vectors is not None and vectors.terms is not None:
            places, axes = by_components(vectors.dense, settled.features.vocabulary.names[vectors.terms])
        else:
            places = by_neighbors(points_of(settled, top_n, np.arange(size)), found.positions, is_alike)

    checked = min(_NEIGHBORS_CHECKED, found.positions.shape[1])
    kept = share_kept(places, found.positions[:, :checked], is_alike[:, :checked])
    in_corpus_order = places[np.argsort(order)]
    return Map(comparison.corpus, in_corpus_order.round(_DECIMALS), axes, checked, kept)


def share_kept(places: np.ndarray, neighbors: np.ndarray, is_alike: np.ndarray) -> float | None:
    """Of the `neighbors` that are alike, the share that are among as many nearest on the plane."""
    if not is_alike.any():
        return None
    _, on_the_plane = KDTree(places).query(places, neighbors.shape[1] + 1)  # Each point finds itself too.
    is_kept = (neighbors[:, :, np.newaxis] == on_the_plane[:, np.newaxis, :]).any(axis=2)
    return float(is_kept[is_alike].mean())
