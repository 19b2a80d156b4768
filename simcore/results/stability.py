"""How stable each branch of a tree of style is: whether other numbers of frequent words give it too."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.errors import SimcoreError
from simcore.measures.delta import Delta
from simcore.results.clusters import Tree, links_at
from simcore.results.comparison import Comparison
from simcore.runtime import progress

MAX_TESTED = 500
_TREES = 10
_MOST_WORDS = 1_000


class Stability(NamedTuple):
    """A tree was grown at each of the `word_counts`. For each join, so many are `agreeing`: they have its group."""

    word_counts: list[int]
    agreeing: np.ndarray

    @property
    def is_shaky(self) -> np.ndarray:
        """For each join, whether no more than half of the trees have it."""
        return 2 * self.agreeing <= len(self.word_counts)


def is_style(comparison: Comparison) -> bool:
    """Whether the slider counts frequent words, so that a tree can be tried at several counts."""
    return isinstance(comparison.measure, Delta)


def stability_of(comparison: Comparison, tree: Tree) -> Stability | None:
    """At 100, 200 and so on to 1,000 words, or at tenths of fewer. None where it does not apply, or is too slow."""
    if not is_style(comparison) or not 2 < tree.size <= MAX_TESTED:
        return None
    most = min(comparison.measure.slider.highest(comparison.documents), _MOST_WORDS)
    word_counts = sorted({max(most * step // _TREES, 1) for step in range(1, _TREES + 1)})
    groups = _groups(tree.links)
    agreeing = np.zeros(len(groups), dtype=int)
    for done, word_count in enumerate(word_counts, start=1):
        other_groups = set(_groups(links_at(comparison, word_count)))
        agreeing += [group in other_groups for group in groups]
        progress.report("Trying other word counts", done, len(word_counts))
    return Stability(word_counts, agreeing)


def _groups(links: np.ndarray) -> list[frozenset[int]]:
    """The positions of the documents under each join."""
    size = len(links) + 1
    nodes = [frozenset([position]) for position in range(size)]
    for left, right in links[:, :2].astype(int).tolist():
        nodes.append(nodes[left] | nodes[right])
    return nodes[size:]


def branch_table(comparison: Comparison, tree: Tree) -> pd.DataFrame:
    """size, height, agreeing, trees and documents, for each join but the last, which every tree has."""
    stability = stability_of(comparison, tree)
    if stability is None:
        raise SimcoreError(f"Branches are tested under the style preset, on 3 to {MAX_TESTED} documents.")
    groups = _groups(tree.links)
    columns = {
        "size": [len(group) for group in groups],
        "height": tree.links[:, 2],
        "agreeing": stability.agreeing,
        "trees": len(stability.word_counts),
        "documents": [", ".join(comparison.corpus.ids_at(np.array(sorted(group)))) for group in groups],
    }
    return pd.DataFrame(columns)[:-1]
