"""Notes and progress bars for a terminal."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from simcore.cli.process import tell
from simcore.runtime import progress

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_QUIET_SECONDS = 0.5
_LOG_SECONDS = 5


def printable(text: str) -> str:
    """Text on one line, with none of the characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def say(note: str) -> None:
    """Tell the user something, apart from the answer."""
    tell(printable(note))


@contextmanager
def progress_bars() -> Iterator[None]:
    """A bar for each task that lasts; where standard error is a log, a line every few seconds."""
    if not sys.stderr.isatty():
        with progress.listening(_Log().show):
            yield
        return

    bars = _Bars()
    try:
        with progress.listening(bars.show):
            yield
    finally:
        bars.close()


class _Log:
    def __init__(self) -> None:
        self._next_time = time.monotonic() + _LOG_SECONDS

    def show(self, task: str, done: float) -> None:
        if time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + _LOG_SECONDS
            say(f"{task}: {done:.0%}")


class _Bars:
    """Quick work shows no bar, and does not wait for the import of what draws one."""

    def __init__(self) -> None:
        self._first_time = time.monotonic() + _QUIET_SECONDS
        self._display: Progress | None = None
        self._bar_of: dict[str, TaskID] = {}

    def show(self, task: str, done: float) -> None:
        if time.monotonic() < self._first_time:
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        if self._display is None:
            self._display = Progress(console=Console(stderr=True), transient=True)
            self._display.start()
        if task not in self._bar_of:
            self._bar_of[task] = self._display.add_task(escape(printable(task)), total=1)
        self._display.update(self._bar_of[task], completed=done)

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()
