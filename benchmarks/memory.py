"""Peak memory and processor time at the limits: long tables, long texts, a download, and several heavy visitors."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import psutil

from benchmarks.common import corpus_at
from tests.browser.visitor import Visitor
from tests.serving import SIMCORE, chromium, serving

CAP = 6_000_000_000  # Of address space, as `ulimit -v` sets it.
TABLES = [
    (5_000, "matrix"),
    (10_000, "matrix"),
    (20_000, "matrix"),
    (10_000, "pairs"),
    (5_000, "pairs --shared-words 5"),
    (10_000, "neighbors -k 5000"),
]
ANALYZE = "import sys, simcore; simcore.analyze(simcore.load(sys.argv[1]))"
VECTORIZE = """
import pathlib, sys
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform([path.read_text() for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt"))])
"""


def run_capped(name: str, command: list[str]) -> None:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=cap)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    exit_code = os.waitstatus_to_exitcode(status)
    print(f"{name:36}{usage.ru_maxrss * 1024 / 1e6:8,.0f} MB {seconds:6.1f} s   exit {exit_code}", flush=True)


def first_documents(source: str, count: int, folder: Path) -> str:
    corpus = corpus_at(source)
    path = folder / f"first-{count}.jsonl"
    pd.DataFrame({"id": corpus.ids, "text": corpus.texts})[:count].to_json(path, orient="records", lines=True)
    return str(path)


class Meter:
    """A server's memory, which is looked at twenty times a second, and its processor time."""

    def __init__(self, process: subprocess.Popen) -> None:
        self._process = psutil.Process(process.pid)
        self.peak = self.megabytes
        threading.Thread(target=self._watch, args=(process,), daemon=True).start()

    @property
    def megabytes(self) -> float:
        return self._process.memory_info().rss / 1e6

    @property
    def seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def _watch(self, process: subprocess.Popen) -> None:
        while process.poll() is None:
            self.peak = max(self.peak, self.megabytes)
            time.sleep(0.05)

    def wait_until_idle(self) -> None:
        before = -1.0
        while self.seconds - before > 0.1:
            before = self.seconds
            time.sleep(3)


@contextmanager
def app_on(source: str, folder: Path) -> Iterator[tuple[str, Meter]]:
    with serving([*SIMCORE, "app", source], env={"SIMCORE_HOME": str(folder)}) as (address, process):
        yield address, Meter(process)


def tables(source: str, folder: Path) -> None:
    """Commands that write CSV, on the first documents of a corpus of 20,000 or more."""
    for count, line in TABLES:
        command = [*SIMCORE, *line.split(), first_documents(source, count, folder), "-o", os.devnull, "--format=csv"]
        run_capped(f"{line}, {count:,}", command)


def texts(source: str, folder: Path) -> None:
    """Loading and analysing a text file, or a folder of them."""
    run_capped("simcore", [sys.executable, "-c", ANALYZE, source])
    if os.path.isdir(source):
        run_capped("scikit-learn", [sys.executable, "-c", VECTORIZE, source])


def download(source: str, folder: Path) -> None:
    """The app's Matrix, of the first 5,000 documents."""
    with app_on(first_documents(source, 5_000, folder), folder) as (address, meter), chromium() as browser:
        visitor = Visitor(browser, address)
        visitor.page.set_default_timeout(600_000)
        visitor.open("/").press("Export")
        meter.wait_until_idle()
        meter.peak = megabytes = meter.megabytes
        seconds = meter.seconds
        size = len(visitor.download("Matrix")) / 1e6
        print(f"A file of {size:,.0f} MB took {meter.seconds - seconds:.1f} s.")
        print(f"The server went from {megabytes:,.0f} MB to a peak of {meter.peak:,.0f} MB.")


def visitors(source: str, folder: Path) -> None:
    """Four visitors at once open the heatmap by passages, each with other options, and leave their tabs open."""
    with app_on(source, folder) as (address, meter), chromium() as browser:
        meter.wait_until_idle()
        print(f"At the start {meter.megabytes:,.0f} MB", flush=True)
        all_visitors = [Visitor(browser, address) for _ in range(4)]
        for number, visitor in enumerate(all_visitors):
            visitor.page.goto(f"{address}/?preset=reuse&ignore=word{number}", timeout=600_000)
        for visitor in all_visitors:
            visitor.title.wait_for(timeout=1_800_000)
        meter.wait_until_idle()
        print(f"Peak {meter.peak:,.0f} MB, afterwards {meter.megabytes:,.0f} MB, {meter.seconds:.0f} s")


if __name__ == "__main__":
    JOBS = {job.__name__: job for job in (tables, texts, download, visitors)}
    parser = argparse.ArgumentParser(description=__doc__, epilog="It runs on Linux. Times are processor times.")
    parser.add_argument("job", choices=JOBS, help=" ".join(f"{name}: {job.__doc__}" for name, job in JOBS.items()))
    parser.add_argument("corpus", help="a path")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        JOBS[given.job](given.corpus, Path(scratch))
