"""simcore beside scikit-learn and sparse_dot_topn, on the same threads, checking that the answers agree."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn

import simcore
from benchmarks.common import corpus_at, print_race, race
from simcore.features.weights import Weights
from simcore.options import Options
from simcore.results.comparison import Comparison
from simcore.runtime.threads import thread_count

K = 10


def weights_of(corpus: simcore.Corpus) -> Weights:
    return Comparison.build(corpus, Options.create()).documents.weights


def weighing(corpus: simcore.Corpus, rounds: int) -> None:
    contenders = {
        "simcore": lambda: weights_of(corpus).values,
        "TfidfVectorizer.fit_transform": lambda: TfidfVectorizer().fit_transform(corpus.texts),
    }
    print_race("Texts to weights", race(contenders, rounds)[0])


def neighbors(corpus: simcore.Corpus, rounds: int) -> None:
    """The peers get our weights, normalised and transposed beforehand, and in float32, which they do fastest."""
    analysis, threads = simcore.analyze(corpus), thread_count()
    weights = weights_of(corpus)
    rows = csr_matrix(normalize(weights.as_matrix(weights.values)), dtype=np.float32)
    columns = rows.T.tocsr()
    finder = NearestNeighbors(n_neighbors=K, metric="cosine", n_jobs=threads)
    contenders = {
        "simcore": lambda: analysis.neighbors(K),
        "sp_matmul_topn": lambda: sp_matmul_topn(rows, columns, K + 1, sort=True, n_threads=threads),
        "NearestNeighbors": lambda: finder.fit(rows).kneighbors(),
    }
    seconds, answers = race(contenders, rounds)
    ours = answers["simcore"].score.to_numpy().reshape(-1, K)
    np.testing.assert_allclose(ours, 1 - answers["NearestNeighbors"][0], atol=1e-5)
    top = answers["sp_matmul_topn"]
    whole = np.diff(top.indptr) == K + 1  # It leaves out zeros, and counts the document itself.
    np.testing.assert_allclose(ours[whole], top[whole].data.reshape(-1, K + 1)[:, 1:], atol=1e-5)
    print_race(f"neighbors(k={K}) on ready weights, {threads} threads; the scores agree", seconds)


def settings(corpus: simcore.Corpus, rounds: int) -> None:
    contenders = {}
    for measure in ("cosine", "count-cosine", "jaccard"):
        for scope, top_n in (("union", None), ("union", 20), ("union", 5), ("own", 20)):
            analysis = simcore.analyze(corpus, measure=measure, scope=scope)
            contenders[f"{measure}, {scope}, N={top_n or 'all'}"] = partial(analysis.neighbors, K, top_n)
    print_race("neighbors under each setting", race(contenders, rounds)[0])


def process(corpus: simcore.Corpus, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, ours, theirs = (Path(folder, name) for name in ("corpus.jsonl", "ours.csv", "theirs.csv"))
        pd.DataFrame({"id": corpus.ids, "text": corpus.texts}).to_json(source, orient="records", lines=True)
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}

        def run(*arguments: object) -> None:
            subprocess.run(
                [sys.executable, "-m", *map(str, arguments)], env=environment, check=True, capture_output=True
            )

        contenders = {
            "simcore neighbors": partial(run, "simcore", "neighbors", source, "--preset", "sklearn", "-o", ours),
            "scikit-learn script": partial(run, "benchmarks.sklearn_script", source, theirs),
        }
        start = time.perf_counter()
        contenders["simcore neighbors"]()
        first = time.perf_counter() - start
        seconds, _ = race(contenders, rounds)
        np.testing.assert_allclose(pd.read_csv(ours).score, pd.read_csv(theirs).score, atol=1e-5)
    print_race("The whole process; the scores agree", seconds | {"simcore's first run, compiling": first})


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (weighing, neighbors, settings, process)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a path, or `sonnets`")
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=list(jobs))
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    loaded = corpus_at(given.corpus)
    print(loaded)
    for name in given.jobs:
        jobs[name](loaded, given.rounds)
