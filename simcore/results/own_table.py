"""The corpus as the table that it came from, and other tables with the corpus's texts and metadata."""

import json
from collections.abc import Sequence

import numpy as np
import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.errors import SimcoreError
from simcore.results.duplicates import NO_SET

MOST_CHARACTERS = 500_000_000


def own_table(corpus: Corpus) -> pd.DataFrame:
    """A row for each document. If all came from tables of one layout, the columns have their names and order."""
    table = corpus.metadata.reset_index(drop=True)
    layouts = set(corpus.traced(Trace.LAYOUT))
    if len(layouts) > 1 or layouts == {""}:
        table.insert(0, free_name("id", table), corpus.ids_at(np.arange(len(corpus))))
        return _with_columns(table, text=list(corpus.texts))

    cells_of_role = {"text": list(corpus.texts), "id": _ids_as_typed(corpus)}
    for place, role, name in json.loads(layouts.pop()):
        table.insert(min(place, len(table.columns)), free_name(name, table), cells_of_role[role])
    return table


def _ids_as_typed(corpus: Corpus) -> np.ndarray:
    """Loading numbers an id that is repeated. One that the user has renamed since keeps its new name."""
    is_renamed = corpus.traced(Trace.FORMER_IDS) != ""
    return np.where(is_renamed, np.array(corpus.ids, dtype=object), corpus.traced(Trace.ROW))


def _with_columns(table: pd.DataFrame, **columns: object) -> pd.DataFrame:
    """The table with these columns at its end, under names that it does not have yet."""
    return table.assign(**{free_name(name, table): values for name, values in columns.items()})


def with_sets(table: pd.DataFrame, numbers: np.ndarray) -> pd.DataFrame:
    """Adds set, which is empty for a row that is in none, and is_repeat, for all but the first row of a set."""
    sets = pd.Series(numbers, dtype="Int64").mask(numbers == NO_SET)
    return _with_columns(table, set=sets, is_repeat=are_repeats(numbers))


def with_clusters(table: pd.DataFrame, clusters: pd.DataFrame) -> pd.DataFrame:
    """Adds cluster and cluster_name, from a table of clusters that has the same rows."""
    return _with_columns(table, cluster=clusters["cluster"].array, cluster_name=clusters.get("name"))


def without_repeats(table: pd.DataFrame, numbers: np.ndarray) -> pd.DataFrame:
    """The first row of each set, and all the rows that are in none."""
    return table[~are_repeats(numbers)].reset_index(drop=True)


def are_repeats(numbers: np.ndarray) -> np.ndarray:
    """Which documents are in the set of an earlier one."""
    return pd.Series(numbers).duplicated().to_numpy() & (numbers != NO_SET)


def with_texts(table: pd.DataFrame, corpus: Corpus, id_columns: list[str]) -> pd.DataFrame:
    """For the column a, adds a_text, and one such as a_author for each metadata column. Likewise for the others."""
    positions = np.array([corpus.metadata.index.get_indexer(pd.Index(table[name])) for name in id_columns])
    used, places = np.unique(positions, return_inverse=True)
    used_texts = [corpus.texts[position] for position in used.tolist()]
    check_characters(len(table), int(lengths_of(used_texts)[places].sum()))

    texts = pd.array(used_texts, dtype="str")
    table = table.copy(deep=False)
    for name, own_positions, own_places in zip(id_columns, positions, places.reshape(positions.shape), strict=True):
        table[free_name(f"{name}_text", table)] = texts.take(own_places)
        for column, values in corpus.metadata.items():
            table[free_name(f"{name}_{column}", table)] = values.array.take(own_positions)
    return table


def lengths_of(texts: Sequence[str]) -> np.ndarray:
    """How many characters each text has."""
    return np.fromiter(map(len, texts), np.int64, len(texts))


def check_characters(rows: int, characters: int) -> None:
    """Refuse a table whose texts would be too long together."""
    if characters > MOST_CHARACTERS:
        raise SimcoreError(
            f"With their texts, these {rows:,} rows would hold {characters / 1e6:,.0f} million characters; "
            f"the limit is {MOST_CHARACTERS / 1e6:,.0f} million. Ask for fewer rows, or leave the texts out."
        )


def free_name(name: str, table: pd.DataFrame) -> str:
    """`name`, with as many underscores as it takes to be no column of the table."""
    while name in table.columns:
        name += "_"
    return name
