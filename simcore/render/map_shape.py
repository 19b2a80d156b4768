"""What a map shows, on a page and in a file alike."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore.render.colouring import NO_COLOUR, Colouring
from simcore.render.theme_colours import Names, theme_colouring
from simcore.selection import Selection

if TYPE_CHECKING:
    from simcore.results.mapping.places import Map

MOST_IN_THE_KEY = 40
_MOST_LABELLED = 30
# Up to so many dots have their own ids beside them.
_MOST_NAMED = 100
_LONGEST_ID = 18
_WORDS_AT_EACH_END = 5


class Label(NamedTuple):
    """Words at a place on the map."""

    text: str
    x: float
    y: float


@dataclass(frozen=True)
class MapShape:
    """The map of a selection's documents before any was picked. `is_lit` says which are picked, or else is all True."""

    map: "Map"
    colouring: Colouring
    is_by_cluster: bool
    is_lit: np.ndarray

    @classmethod
    def of(cls, selection: Selection, group_column: str | None, k: int | None, names: Names = None) -> "MapShape":
        """Dots have the colours of a metadata column or, without one, of the clusters."""
        around = selection.unpicked
        if group_column is None:
            colouring = theme_colouring(around, k, names)
        else:
            colouring = Colouring.by_column(around, group_column)
        is_lit = around.corpus.metadata.index.isin(selection.corpus.metadata.index)
        return cls(around.map, colouring, group_column is None, is_lit)

    @property
    def colours(self) -> np.ndarray:
        """The number of each document's colour, or NO_COLOUR."""
        # Group -1 reads the spare entry at the end.
        return np.array([*self.colouring.colours, NO_COLOUR])[self.colouring.groups]

    @property
    def sizes(self) -> np.ndarray:
        """How many documents each group has."""
        groups = self.colouring.groups
        return np.bincount(groups[groups >= 0], minlength=len(self.colouring.names))

    @property
    def keyed_groups(self) -> list[int]:
        """The groups that the key has room for, largest first."""
        return np.argsort(-self.sizes, kind="stable")[:MOST_IN_THE_KEY].tolist()

    @property
    def names_each_dot(self) -> bool:
        """Whether the labels are the documents' own."""
        return len(self.map.corpus) <= _MOST_NAMED and self.map.corpus.has_telling_ids

    def labels(self) -> list[Label]:
        """The ids of a few documents, or else the names of the largest clusters, each where it is thickest."""
        from simcore.results.mapping.regions import heart_of

        corpus = self.map.corpus
        places = self.map.places
        if self.names_each_dot:
            ids = [corpus.short(document, _LONGEST_ID) for document in corpus.ids]
            return [Label(text, x, y) for text, (x, y) in zip(ids, places.tolist(), strict=True)]
        if not self.is_by_cluster or len(self.colouring.names) == 1:
            return []
        labels = []
        for group in self.keyed_groups[:_MOST_LABELLED]:
            x, y = heart_of(places[self.colouring.groups == group]).tolist()
            labels.append(Label(self.colouring.names[group], x, y))
        return labels

    def axis_titles(self) -> list[str]:
        """For principal components, x and then y: "← the, of · PC1 (12%) · you, I →"."""
        titles = []
        for number, axis in enumerate(self.map.axes, start=1):
            low = ", ".join(axis.low_words[:_WORDS_AT_EACH_END])
            high = ", ".join(axis.high_words[:_WORDS_AT_EACH_END])
            titles.append(f"← {low}   ·   PC{number} ({axis.share:.1%})   ·   {high} →")
        return titles
