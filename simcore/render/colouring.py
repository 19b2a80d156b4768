"""Which colour each cluster or group has. Neighbours differ, on a page and in a file alike."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from simcore.render import palette
from simcore.results.values import ordered_groups
from simcore.selection import Selection

NO_COLOUR = -1


@dataclass(frozen=True)
class Colouring:
    """Each document's group, from 0, or -1 for none; each group's name, and the number of its colour in the palette."""

    groups: np.ndarray
    names: list[str]
    colours: list[int]

    @classmethod
    def by_cluster(cls, selection: Selection, k: int | None, word_count: int) -> "Colouring":
        """Clusters take the colours in turn along the dendrogram, and are named by words that their members share."""
        from simcore.results.clustering.naming import names_of_cut  # The opening screen does not wait for this.

        labels = selection.tree.cut(k)
        own_names = names_of_cut(selection.comparison, selection.top_n, labels, word_count)
        names = [f"{number}: {name}" for number, name in enumerate(own_names, start=1)]

        groups = labels - 1
        along_the_tree = pd.unique(groups[selection.tree.order])
        turns = np.argsort(along_the_tree)
        return cls(groups, names, (turns % len(palette.GROUPS)).tolist())

    @classmethod
    def by_column(cls, selection: Selection, column: str) -> "Colouring":
        """A group for each value of a metadata column."""
        cells = selection.corpus.column(column)
        groups, names = ordered_groups(cells, cells)
        return cls(groups, names, [number % len(palette.GROUPS) for number in range(len(names))])

    @classmethod
    def by_set(cls, selection: Selection) -> "Colouring":
        """The rows, and the columns that are no rows. Clusters would take pairs that are not asked for."""
        grid = selection.grid
        groups = np.full(len(selection.corpus), -1)
        groups[grid.columns] = 1
        groups[grid.rows] = 0
        return cls(groups, ["Rows", "Columns"], [0, 1])

    @classmethod
    def by_nothing(cls, selection: Selection) -> "Colouring":
        """No document has a group."""
        return cls(np.full(len(selection.corpus), -1), [], [])

    def colour_of(self, position: int) -> int:
        """The colour of the document at this position."""
        group = self.groups[position]
        if group < 0:
            return NO_COLOUR
        return self.colours[group]

    def apart(self, linked_documents: Iterable[tuple[int, int]]) -> "Colouring":
        """A group that is linked to another of its own colour takes the first colour that none of its links has."""
        neighbours_of: dict[int, set[int]] = {}
        for first, second in linked_documents:
            one = int(self.groups[first])
            other = int(self.groups[second])
            if one != other and min(one, other) >= 0:
                neighbours_of.setdefault(one, set()).add(other)
                neighbours_of.setdefault(other, set()).add(one)

        colours = list(self.colours)
        for group, neighbours in sorted(neighbours_of.items()):
            taken = {colours[neighbour] for neighbour in neighbours}
            free = set(range(len(palette.GROUPS))) - taken
            if colours[group] in taken and free:
                colours[group] = min(free)
        return Colouring(self.groups, self.names, colours)
