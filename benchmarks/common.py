"""Timing, and the corpus that a benchmark is given."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import simcore


def corpus_at(source: str) -> simcore.Corpus:
    examples = {"sonnets": simcore.sonnets, "federalist": simcore.federalist}
    if source in examples:
        return examples[source]()
    return simcore.load(source)


def race(contenders: dict[str, Callable[[], Any]], rounds: int) -> tuple[dict[str, float], dict[str, Any]]:
    """Median seconds, taking turns after one round that is not timed; and each contender's answer."""
    answers = {name: run() for name, run in contenders.items()}
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each) for name, each in times.items()}, answers


def print_race(job: str, seconds: dict[str, float]) -> None:
    """The first contender is the one that the others are held against."""
    ours = next(iter(seconds.values()))
    print(job, *(f"  {name:34}{each * 1000:10.1f} ms {each / ours:7.1f}×" for name, each in seconds.items()), sep="\n")
