"""Opening a project under Meaning, each time in a new process: first with no embeddings on the disk, then with them."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.browser import opening
from benchmarks.common import corpus_at
from simcore.embedding import disk_cache
from simcore.projects import deleting, store
from simcore.projects.project import OWNER
from tests.browser.visitor import Visitor
from tests.serving import SIMCORE, chromium, serving

ROUNDS = 3


def in_a_command(path: Path) -> tuple[float, bytes]:
    """The seconds that the closest pairs take, and the pairs."""
    start = time.perf_counter()
    command = [*SIMCORE, "pairs", str(path), "--preset", "meaning", "--limit", "100"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - start, printed


def in_the_app(token: str) -> float:
    """The seconds from following the link, on a server that has just started, to the heatmap."""
    with chromium() as browser, serving([*SIMCORE, "app"]) as (address, _):
        return opening(Visitor(browser, address), f"/?corpus={token}", "[data-testid=heatmap]")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", help="a file, or `sonnets`")
corpus = corpus_at(parser.parse_args().corpus)

with tempfile.TemporaryDirectory() as folder:
    os.environ["SIMCORE_HOME"] = folder
    portable = Path(folder, "corpus.simcore")
    corpus.save(portable)
    project = store.create(store.Contents(corpus), "Benchmark", OWNER, {"options": {"preset": "meaning"}})

    first_seconds, first_pairs = in_a_command(portable)
    print(f"{len(corpus):,} documents. The command, the first time: {first_seconds:.1f} s", flush=True)
    again = [in_a_command(portable) for _ in range(ROUNDS)]
    assert all(pairs == first_pairs for _, pairs in again)
    print(f"The command again: {statistics.median(seconds for seconds, _ in again):.1f} s", flush=True)
    print(f"The app: {statistics.median(in_the_app(project.token) for _ in range(ROUNDS)):.1f} s")

    cache = Path(folder, disk_cache.FILE_NAME)
    print(f"The embeddings take {cache.stat().st_size / 1e6:.2f} MB,", end=" ")
    deleting.delete(project, OWNER)
    print(f"and {cache.stat().st_size / 1e6:.2f} MB once the project is deleted.")
