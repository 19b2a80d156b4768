"""Starts the worker that opens PDFs, and keeps it for the next file.

It is started as a plain program. `multiprocessing` would run the user's script again on Windows and macOS.
"""

import atexit
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from simcore.errors import SimcoreError
from simcore.loading.readers.pdf.glyphs import read_line
from simcore.loading.readers.pdf.pages import Bookmark, Line, Page
from simcore.runtime import progress

MAX_MEMORY = 1_000_000_000  # Bytes, beyond the file's own.
MAX_PAGE_SECONDS = 10.0
MAX_FILE_SECONDS = 180.0
MAX_CHARACTERS = 50_000_000

_OUT_OF_MEMORY, _OUT_OF_TIME = 71, 72  # The worker's exit statuses.
_MOST_IDLE_MEMORY = 200_000_000
_WAY_OUT = "Print it to a new PDF, or divide it."
_ERRORS = {
    "locked": "locked with a password. Save a copy without one.",
    "damaged": "damaged, or not a PDF. Export or download it again.",
}
# A notebook may have added to `sys.path` the folders that hold the libraries.
_START = "import runpy, sys; sys.path += sys.argv[2:]; runpy.run_path(sys.argv[1], run_name='__main__')"


class Worker:
    """One running copy of worker.py."""

    def __init__(self) -> None:
        script = str(Path(__file__).with_name("worker.py"))
        folders = [os.path.abspath(folder) for folder in sys.path]
        self.is_reusable = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, script, *folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=tempfile.gettempdir(),  # Windows cannot delete a folder in which a program runs.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        if not any(line.strip() == b'"ready"' for line in self._replies):
            self.stop()
            raise SimcoreError("the PDF reader did not start. Check that pypdfium2 and psutil are installed.")

    def is_running(self) -> bool:
        """Ctrl+C in a terminal or notebook also ends an idle worker."""
        return self._process.poll() is None

    def read(self, data: bytes) -> tuple[list[Page], list[Bookmark]]:
        """The pages and bookmarks of one file."""
        self.is_reusable = False
        self._send(data)
        pages: list[Page] = []
        characters = 0
        for reply in self._replies:
            if not reply.endswith(b"\n"):
                break
            message = json.loads(reply, parse_constant=lambda _: 0.0)  # A place can overflow to NaN or infinity.
            if "lines" not in message:
                self.is_reusable = message["memory"] < _MOST_IDLE_MEMORY
                if "error" in message:
                    raise SimcoreError(_ERRORS[message["error"]])
                return pages, [Bookmark(**bookmark) for bookmark in message["bookmarks"]]

            page = _page(message)
            pages.append(page)
            characters += sum(len(line.text) for line in page.lines + page.answers)
            if characters > MAX_CHARACTERS:
                raise SimcoreError(f"its text is longer than the limit of {MAX_CHARACTERS:,} characters. Divide it.")
            if len(pages) % 20 == 0:
                progress.report("Reading pages", len(pages), message["page_count"])
        raise SimcoreError(self._why_it_ended())

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        with suppress(OSError):
            self._requests.close()
        self._replies.close()
        self._process.wait()

    def _send(self, data: bytes) -> None:
        limits = {"memory": MAX_MEMORY, "page_seconds": MAX_PAGE_SECONDS, "file_seconds": MAX_FILE_SECONDS}
        request = json.dumps({"size": len(data), **limits})
        with suppress(OSError):  # If it has ended, its exit status says why.
            self._requests.write(request.encode() + b"\n")
            self._requests.write(data)
            self._requests.flush()

    def _why_it_ended(self) -> str:
        status = self._process.wait()
        if status == _OUT_OF_MEMORY:
            return f"reading it takes more than the limit of {MAX_MEMORY // 10**6:,} MB of memory. {_WAY_OUT}"
        if status == _OUT_OF_TIME:
            limit = f"{MAX_PAGE_SECONDS:g} seconds for a page or {MAX_FILE_SECONDS:g} for a file"
            return f"reading it takes more than the limit of {limit}. {_WAY_OUT}"
        return _ERRORS["damaged"]


def _page(message: dict[str, Any]) -> Page:
    lines = [read_line(drawn) for drawn in message["lines"]]
    lines = [line for line in lines if line.text]
    answers = [Line(answer["text"].strip(), answer["baseline"]) for answer in message["answers"]]
    return Page(message["height"], lines, answers)


# Starting a worker takes as long as reading dozens of small files. The key is the id of the process that
# started them, since a forked copy of this program must not share their pipes.
_idle_workers: dict[int, list[Worker]] = defaultdict(list)
# However many people use one server, at most two files are open at once.
_turns = threading.BoundedSemaphore(2)


@contextmanager
def borrowed_worker() -> Iterator[Worker]:
    """A worker for one file. It is stopped if it did not finish, or has grown large."""
    with _turns:
        worker = _idle_worker() or Worker()
        try:
            yield worker
        finally:
            if worker.is_reusable:
                _idle_workers[os.getpid()].append(worker)
            else:
                worker.stop()


def _idle_worker() -> Worker | None:
    while True:
        try:
            worker = _idle_workers[os.getpid()].pop()
        except IndexError:
            return None
        if worker.is_running():
            return worker
        worker.stop()


@atexit.register
def _stop_idle_workers() -> None:
    for worker in _idle_workers.pop(os.getpid(), []):
        worker.stop()
