"""Work that comes in batches which need nothing from each other."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from simcore.runtime import progress
from simcore.runtime.threads import thread_count

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def in_threads(task: str, work: Callable[[Batch], Result], batches: Sequence[Batch]) -> list[Result]:
    """The result of each batch, in order. Progress is reported as `task`, and cancelling drops the batches to come."""
    results = []
    pool = ThreadPoolExecutor(thread_count())
    try:
        for result in pool.map(work, batches):
            results.append(result)
            progress.report(task, len(results), len(batches))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
