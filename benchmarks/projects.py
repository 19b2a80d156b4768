"""Saving a corpus and opening it again: as a portable file, and as a project of the app's, in a folder of its own."""

import argparse
import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import simcore
from benchmarks.common import corpus_at
from simcore.projects import store
from simcore.projects.project import OWNER

ROUNDS = 7

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path, help="a file, which is also kept as the project's original")
path = parser.parse_args().corpus
corpus = corpus_at(str(path))
originals = {"upload": [(path.name, path.read_bytes())]}


def contents(**files) -> store.Contents:
    """With a copy of the corpus, which has not yet worked out its checksum."""
    return store.Contents(replace(corpus), {"upload": {}}, **files)


with tempfile.TemporaryDirectory() as folder:
    os.environ["SIMCORE_HOME"] = folder
    portable = Path(folder, "corpus.simcore")
    token = store.create(contents(originals=originals), "Benchmark", OWNER, {}).token
    jobs = {
        "Save the file": lambda: corpus.save(portable),
        "Open the file": lambda: simcore.load(portable),
        "Save a new project": lambda: store.create(contents(originals=originals), "Benchmark", OWNER, {}),
        "Save an edit": lambda: store.commit(store.find(token), contents(), "Edited", OWNER),
        "Reopen the project": lambda: store.read_corpus(store.find(token)),
        "Find its revision": lambda: store.find(token),
    }
    print(f"{len(corpus):,} documents; medians of {ROUNDS} rounds\n{'':22}{'clock':>10}{'CPU':>10}")
    for name, job in jobs.items():
        clock, processor = [], []
        for _ in range(ROUNDS):
            started, used = time.perf_counter(), time.process_time()
            job()
            clock.append(time.perf_counter() - started)
            processor.append(time.process_time() - used)
        print(f"{name:22}{statistics.median(clock) * 1000:7.1f} ms{statistics.median(processor) * 1000:7.1f} ms")
    assert simcore.load(portable).checksum == store.read_corpus(store.find(token)).checksum == corpus.checksum
    print(f"The file takes {portable.stat().st_size / 1e6:.1f} MB.")
