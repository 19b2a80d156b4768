"""Long work is done on other threads, while the caller's thread reports progress and may cancel."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from simcore.alignment.hits import Hits, SeedIndex
from simcore.runtime import progress
from simcore.runtime.threads import thread_count

Result = TypeVar("Result")

_SECONDS_BETWEEN_REPORTS = 0.2


def for_each_batch(index: SeedIndex, work: Callable[[Hits], Result], task: str) -> Iterator[Result]:
    """The result of the work on each batch, in order."""
    threads = thread_count()
    pool = ThreadPoolExecutor(threads)
    started: deque[tuple[Future[Result], float]] = deque()
    done = 0.0
    try:
        for hits, done_after in index.hits():
            is_only_batch = done_after == 1 and not started
            if is_only_batch:
                yield while_reporting(partial(work, hits), task, done)
                continue

            started.append((pool.submit(work, hits), done_after))
            # Only one batch waits for a thread, which bounds the memory.
            if len(started) > threads:
                future, next_done = started.popleft()
                yield _result(future, task, done)
                done = next_done

        for future, next_done in started:
            yield _result(future, task, done)
            done = next_done
        progress.report(task, 1, 1)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def while_reporting(work: Callable[[], Result], task: str, done: float) -> Result:
    """The result of one long call that reports nothing itself. If it is cancelled, it runs to its end unheeded."""
    if not progress.is_heard():
        return work()
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    return _result(future, task, done)


def _result(future: Future[Result], task: str, done: float) -> Result:
    progress.report(task, done, 1)
    while wait([future], _SECONDS_BETWEEN_REPORTS).not_done:
        progress.report(task, done, 1)
    return future.result()
