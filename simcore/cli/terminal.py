"""Tables, notes and progress bars for a terminal."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import pandas as pd
from rich.cells import cell_len

from simcore.phrases import shorten
from simcore.runtime import progress

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_WIDEST = 300
_QUIET_SECONDS = 0.5
_LOG_SECONDS = 5


def say(note: str) -> None:
    print(_CONTROLS.sub(" ", note), file=sys.stderr)


def as_table(table: pd.DataFrame) -> str:
    """Aligned columns. Each distinct value is formatted once, so a million rows take a second."""
    columns = []
    for place, (name, column) in enumerate(table.items(), start=1):
        is_float, is_number = column.dtype.kind == "f", column.dtype.kind in "fiu"
        codes, values = pd.factorize(column.round(4) if is_float else column)
        cells = [f"{value:.4f}" if is_float else shorten(str(value), _WIDEST) for value in values.tolist()]
        cells = [_CONTROLS.sub(" ", cell) for cell in (*cells, str(name), "")]  # Code -1 is a missing value.
        width = max(map(cell_len, cells)) if is_number or place < table.shape[1] else 0
        gaps = [" " * (width - cell_len(cell)) for cell in cells]
        cells = [gap + cell if is_number else cell + gap for cell, gap in zip(cells, gaps, strict=True)]
        columns.append(np.array(cells, dtype=object)[np.append(-2, codes)])
    return "\n".join(map("  ".join, zip(*columns, strict=True))) + "\n"


@contextmanager
def progress_bars() -> Iterator[None]:
    """A bar for each task that lasts; where standard error is a log, a line every few seconds."""
    tasks: dict[str, Any] = {}
    bars: Any = None
    next_time = time.monotonic() + (_QUIET_SECONDS if sys.stderr.isatty() else _LOG_SECONDS)

    def show(task: str, done: float) -> None:
        nonlocal bars, next_time
        if time.monotonic() < next_time:
            return
        if not sys.stderr.isatty():
            next_time = time.monotonic() + _LOG_SECONDS
            return say(f"{task}: {done:.0%}")
        if bars is None:
            from rich.console import Console
            from rich.progress import Progress

            bars = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        if task not in tasks:
            from rich.markup import escape

            tasks[task] = bars.add_task(escape(_CONTROLS.sub(" ", task)), total=1)
        bars.update(tasks[task], completed=done)

    with ExitStack() as stack, progress.listening(show):
        yield
