"""Clusters against labels that people gave, beside scikit-learn's k-means and NMF; and how true the map is.

    python -m benchmarks.themes tweets.csv:reason news.jsonl.xz:label --presets themes meaning --map

Each FILE:COLUMN is a table with a column `text`. Times are CPU seconds on one thread, from the texts to the result.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from threadpoolctl import threadpool_limits

import simcore

REPEATS = 3
# Work that has taken so many seconds is not repeated.
LONG = 1.0


def read(source: str, most: int) -> tuple[list[str], list[str]]:
    """The texts that have a label, or a seeded sample of them, and those labels."""
    path, _, column = source.rpartition(":")
    if path.endswith(".csv"):
        table = pd.read_csv(path)
    else:
        table = pd.read_json(path, lines=True)
    table = table[table[column].notna()]
    if len(table) > most:
        table = table.sample(most, random_state=0)
    return table["text"].tolist(), table[column].astype(str).tolist()


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[Any, float]:
    """What the work gives, and its shortest time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
        if times[-1] > LONG:
            break
    return result, min(times)


def by_sklearn(method: str, texts: list[str], k: int) -> np.ndarray:
    """TF-IDF without stop words or words of one text, then k-means from one start or ten, or NMF."""
    weights = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True).fit_transform(texts)
    if method == "NMF":
        return NMF(k, random_state=0).fit_transform(weights).argmax(axis=1)
    starts = {"k-means": 1, "k-means x10": 10}[method]
    return KMeans(k, n_init=starts, random_state=0).fit_predict(weights)


def analyzed(texts: list[str], preset: str) -> simcore.Analysis:
    """The texts under a preset."""
    return simcore.analyze(simcore.Corpus.from_texts(texts), preset)


def by_simcore(texts: list[str], preset: str, k: int | None) -> pd.DataFrame:
    """From the texts each time, since an analysis keeps its latest clusters."""
    return analyzed(texts, preset).clusters(k)


def measure(texts: list[str], labels: list[str], presets: list[str], with_map: bool) -> list[dict[str, Any]]:
    """A row for each method."""
    k = len(set(labels))
    rows = []
    for method in ("k-means", "k-means x10", "NMF"):
        found, seconds = timed(partial(by_sklearn, method, texts, k), REPEATS)
        rows.append({"method": method, "nmi": normalized_mutual_info_score(labels, found), "seconds": seconds})

    for preset in presets:
        given, seconds = timed(partial(by_simcore, texts, preset, k), REPEATS)
        fitting, fitting_seconds = timed(partial(by_simcore, texts, preset, None))
        row = {
            "method": preset,
            "nmi": normalized_mutual_info_score(labels, given.cluster),
            "seconds": seconds,
            "own k": fitting.cluster.max(),
            "own nmi": normalized_mutual_info_score(labels, fitting.cluster),
            "largest": (fitting.cluster[fitting.cluster > 0].value_counts() / len(texts)).max(),
            "outside": (fitting.cluster == 0).mean(),
            "own seconds": fitting_seconds,
        }
        if with_map:
            places, row["map seconds"] = timed(analyzed(texts, preset).map)
            row["map keeps"] = places.attrs["neighbors_kept"]
        rows.append(row)
    return rows


def main() -> None:
    """Print a table for each source, and the means."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", metavar="FILE:COLUMN", nargs="+")
    parser.add_argument("--presets", nargs="+", default=["themes"])
    parser.add_argument("--most", type=int, default=5_000, help="texts from each source")
    parser.add_argument("--map", action="store_true")
    given = parser.parse_args()
    warnings.simplefilter("ignore")
    threadpool_limits(1)  # Threads that wait for each other would count as work.

    tables = []
    for source in given.sources:
        texts, labels = read(source, given.most)
        tables.append(pd.DataFrame(measure(texts, labels, given.presets, given.map)))
        print(f"\n{source}: {len(texts):,} texts, {len(set(labels))} labels")
        print(tables[-1].round(3).to_string(index=False, na_rep=""), flush=True)
    print("\nMeans")
    print(pd.concat(tables).groupby("method", sort=False)[["nmi", "seconds"]].mean().round(3).to_string())


if __name__ == "__main__":
    main()
