"""Long work that several callers may want at once, and the queue of those whose work is heavy.

A job runs in the thread of the first visit that asks for it. All else happens at its reports of progress: there it
tells those who wait for it, queues for its turn, and stops if nobody wants it any more.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from simcore.runtime import progress

# A job that has run for this long is heavy, and goes on only in its turn.
HEAVY_SECONDS = 2.0
# On large data it is heavy sooner, since it can take a gigabyte in that time.
HEAVY_SECONDS_ON_LARGE_DATA = 0.3
# With no bar to say that it waits it is heavy much later, or a click on an open page would seem to be lost.
HEAVY_SECONDS_WITHOUT_BAR = 10.0
# After a turn this long a second job may run beside it, so that an hour's work does not hold up all the rest.
LONG_TURN_SECONDS = 60.0
# A job that has not reported for this long may be waiting for a lock that one behind it holds.
SILENT_SECONDS = 60.0
# How long a heavy job outlasts its last visitor, who may only be reloading the page.
GRACE_SECONDS = 2.0
_POLL_SECONDS = 0.1
_ALMOST_DONE = 0.99

T = TypeVar("T")


@dataclass(eq=False)
class _Job:
    started_at: float = field(default_factory=time.monotonic)
    task: str = "Working"
    done: float = 0.0
    waiting_visits: set["Visit"] = field(default_factory=set)
    results: list[Any] = field(default_factory=list)  # Its one result, unless it failed or was stopped.
    has_ended: threading.Event = field(default_factory=threading.Event)


_lock = threading.Lock()
_running: dict[Hashable, _Job] = {}
_queue: list["Visit"] = []  # Those that have their turn stay in it, until they end.
_visit: ContextVar["Visit | None"] = ContextVar("visit", default=None)


class Visit:
    """One run of a page, or one answer of a route. `show` is its listener, which raises once the visitor has left.

    `held` is for what the visit must not lose before it ends.
    """

    def __init__(self, show: progress.Listener, *, takes_turns: bool) -> None:
        self.held: dict[Hashable, Any] = {}
        self.has_large_data = False
        self.has_bar = True
        self._show = show
        self._takes_turns = takes_turns
        self._jobs: list[_Job] = []  # Those that it is doing, the outermost first.
        self._unfinished_task: str | None = None
        self._is_waiting_for_a_job = False
        self._heard_at = time.monotonic()
        self._turn_began_at: float | None = None
        self._cancellation: BaseException | None = None
        self._wanted_until = 0.0

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """See the module's `once`."""
        try:
            while True:
                own_job = _Job()
                with _lock:
                    job = _running.setdefault(key, own_job)
                if job is own_job:
                    self._do(key, job, make)
                else:
                    self._wait_for(job)
                if job.results:
                    result: T = job.results[0]
                    return result
        finally:
            if not self._jobs and self._unfinished_task is not None:
                self._tell(self._unfinished_task, 1)

    def _do(self, key: Hashable, job: _Job, make: Callable[[], Any]) -> None:
        self._jobs.append(job)
        try:
            job.results.append(make())
        finally:
            self._jobs.pop()
            with _lock:
                del _running[key]
            job.has_ended.set()

    def _wait_for(self, job: _Job) -> None:
        job.waiting_visits.add(self)
        self._is_waiting_for_a_job = True
        try:
            while not job.has_ended.wait(_POLL_SECONDS):
                self._tell(job.task, job.done)
        finally:
            self._is_waiting_for_a_job = False
            job.waiting_visits.remove(self)

    def hear(self, task: str, done: float) -> None:
        """Take a report of the work that is going on in this thread."""
        if self._jobs and self._takes_turns:
            if self._is_heavy():
                self._wait_for_turn()
            done = min(done, _ALMOST_DONE)  # The job goes on after this task, and its bar must stay.
        self._tell(task, done)

    def _is_heavy(self) -> bool:
        seconds = time.monotonic() - self._jobs[0].started_at
        if not self.has_bar:
            return seconds > HEAVY_SECONDS_WITHOUT_BAR
        if self.has_large_data:
            return seconds > HEAVY_SECONDS_ON_LARGE_DATA
        return seconds > HEAVY_SECONDS

    # Telling and stopping

    def _tell(self, task: str, done: float) -> None:
        """Pass a report on to this visit, and to those that wait for its jobs. It raises if none is left."""
        now = self._heard_at = time.monotonic()
        self._unfinished_task = None
        if done < 1:
            self._unfinished_task = task
        for job in self._jobs:
            job.task = task
            job.done = done

        if self._cancellation is None:
            try:
                self._show(task, done)
            except BaseException as cancellation:  # It is raised below, but only when nobody else needs the work.
                self._cancellation = cancellation
                self._wanted_until = now + self._grace()
        if self._cancellation is None:
            return
        if any(job.waiting_visits for job in self._jobs):
            self._wanted_until = now + self._grace()
        elif not self._jobs or now >= self._wanted_until:
            raise self._cancellation

    def _grace(self) -> float:
        if self._turn_began_at is None:
            return 0.0
        return GRACE_SECONDS

    # Taking turns

    def _wait_for_turn(self) -> None:
        if self._turn_began_at is not None:
            return
        with _lock:
            if self not in _queue:
                _queue.append(self)
        while ahead := self._held_up_by():
            self._tell(f"Waiting for a turn. Large jobs ahead of this one: {ahead}", 0)
            time.sleep(_POLL_SECONDS)
        self._turn_began_at = time.monotonic()

    def _held_up_by(self) -> int:
        """How many visits it must wait for. One that waits for a job does no work, and the job may be this one's."""
        now = time.monotonic()
        with _lock:
            earlier = _queue[: _queue.index(self)]
        ahead = [visit for visit in earlier if not visit._is_waiting_for_a_job]
        ahead = [visit for visit in ahead if now - visit._heard_at < SILENT_SECONDS]
        if len(ahead) == 1:
            began_at = ahead[0]._turn_began_at
            if began_at is not None and now - began_at > LONG_TURN_SECONDS:
                return 0
        return len(ahead)

    def end(self) -> None:
        """Give up its turn, and all that it holds."""
        self.held.clear()
        self._cancellation = None
        with _lock:
            if self in _queue:
                _queue.remove(self)


@contextmanager
def visiting(show: progress.Listener, *, takes_turns: bool = True) -> Iterator[Visit]:
    """Run a block as one visit."""
    visit = Visit(show, takes_turns=takes_turns)
    token = _visit.set(visit)
    try:
        with progress.listening(visit.hear):
            yield visit
    finally:
        _visit.reset(token)
        visit.end()


def current_visit() -> Visit | None:
    """The visit that this thread is in, if any."""
    return _visit.get()


def once(key: Hashable, make: Callable[[], T]) -> T:
    """What `make` gives. If another thread is making it under this key, follow its progress and take its result."""
    visit = _visit.get()
    if visit is not None:
        return visit.once(key, make)
    with visiting(progress.listener(), takes_turns=False) as visit:
        return visit.once(key, make)
