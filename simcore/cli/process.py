"""The command as a process: its two outputs, which may be closed, and the signals that end it."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TextIO

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def tell(line: str) -> None:
    """Print on standard error. If nobody is reading that, the work goes on."""
    if sys.stderr is None:  # print would take None for standard output, and spoil the answer.
        return
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO | None) -> None:
    """Send an output that has failed to nowhere. Or Python would fail again, when it flushes at exit."""
    if stream is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def replace_closed_stderr() -> None:
    """Libraries take for granted that there is one."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115 - It stays open to the end.


@contextmanager
def cleaning_up_if_ended() -> Iterator[None]:
    """In this block `kill`, or closing the terminal, lets each `finally` run, as Ctrl-C does."""
    caught = []
    if threading.current_thread() is threading.main_thread():
        # Under nohup a signal is ignored, and must stay so.
        caught = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, _exit)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _exit(number: int, frame: FrameType | None) -> None:
    raise SystemExit(128 + number)
