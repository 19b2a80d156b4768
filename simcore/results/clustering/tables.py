"""Clusters as tables, and as a metadata column."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from simcore.corpus import Corpus
from simcore.editing.metadata import set_metadata
from simcore.errors import SimcoreError
from simcore.options import CLUSTER_METHODS
from simcore.results.clustering import findings
from simcore.results.clustering.found import OUTSIDE_NAME, Clusters, find_clusters
from simcore.results.clustering.naming import names_of_cut, renamed
from simcore.results.comparison import Comparison

Names = Mapping[Any, str] | None


def clusters_by(method: str, comparison: Comparison, k: int | None, top_n: int | None, names: Names) -> pd.DataFrame:
    """document, cluster, name: by either method."""
    if method not in CLUSTER_METHODS:
        raise SimcoreError(f"method cannot be {method!r}. Choose from {', '.join(CLUSTER_METHODS)}.")
    if method == "kmeans":
        return member_table(find_clusters(comparison, k, top_n), names)

    from simcore.results.clusters import grow_tree

    numbers = grow_tree(comparison, top_n).cut(k)
    own_names = names_of_cut(comparison, top_n, numbers)
    return _members(comparison.corpus, numbers, renamed(own_names, names))


def member_table(clusters: Clusters, names: Names = None) -> pd.DataFrame:
    """document, cluster, name. `attrs["notes"]` has what is known of the clusters without further work."""
    table = _members(clusters.corpus, clusters.numbers, renamed(clusters.names, names))
    notes = [findings.about_outsiders(clusters)]
    if clusters.found_clarity is not None:
        notes.insert(0, findings.about_clarity(clusters))
    table.attrs["notes"] = [note for note in notes if note]
    return table


def _members(corpus: Corpus, numbers: np.ndarray, names: list[str]) -> pd.DataFrame:
    name_of_number = pd.array([OUTSIDE_NAME, *names], dtype="str")
    return pd.DataFrame({"document": corpus.ids, "cluster": numbers, "name": name_of_number.take(numbers)})


def theme_table(clusters: Clusters, names: Names = None) -> pd.DataFrame:
    """cluster, name, size, stability, words, typical, text. `attrs["notes"]` says how clear and stable they are."""
    corpus = clusters.corpus
    typical = np.array([members[0] for members in clusters.members])
    columns = {
        "cluster": np.arange(1, clusters.k + 1),
        "name": renamed(clusters.names, names),
        "size": clusters.partition.sizes,
        "stability": clusters.stability.round(4),
        "words": [", ".join(f"{word} {share:.0%}" for word, share in words) for words in clusters.words],
        "typical": corpus.ids_at(typical),
        "text": [corpus.texts[position] for position in typical],
    }
    table = pd.DataFrame(columns)
    table.attrs["notes"] = findings.all_findings(clusters)
    return table


def with_column(corpus: Corpus, column: str, members: pd.DataFrame) -> Corpus:
    """The corpus with a new metadata column of cluster names. A document that is in no cluster has no value."""
    if isinstance(column, str) and column in corpus.metadata:
        raise SimcoreError(f"There is a column {column!r} already. Choose another name.")
    inside = members[members.cluster > 0]
    return set_metadata(corpus, column, dict(zip(inside.document, inside.name, strict=True)))
