"""Hugging Face's `snapshot_download`, with our progress reports and with errors that say what to do."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, wait
from json import JSONDecodeError
from typing import Any

from simcore.embedding.extra import require
from simcore.embedding.repository import is_repository, revision_of
from simcore.errors import SimcoreError
from simcore.runtime import progress

# The client itself would wait for ever for a listing.
LOOKUP_SECONDS = 30


class UnknownModel(SimcoreError):
    """The hub has no public repository of that name."""


def sizes_to_download(name: str, patterns: Sequence[str]) -> dict[str, int]:
    """Each of the repository's files that matches a pattern, and its size, or 0 if the cache has it."""
    deadline = time.monotonic() + LOOKUP_SECONDS
    with _Snapshot(name, patterns, dry_run=True) as snapshot:
        while snapshot.is_running():
            progress.report(f"Looking up {name}", 0, 1)
            if time.monotonic() > deadline:
                raise _explain(name, TimeoutError("huggingface.co does not answer"))

    sizes = {}
    for file in snapshot.result():
        sizes[file.filename] = 0
        if file.will_download:
            sizes[file.filename] = file.file_size
    return sizes


def download(name: str, patterns: Sequence[str], size: int = 0) -> None:
    """Bring the files that match into the cache. With their `size` in bytes, say how far that has got."""
    task = f"Looking up {name}"
    if size:
        task = f"Downloading {name} ({max(size / 1e6, 1):,.0f} MB)"
    # No large download should go unseen, so with nobody listening a bar is drawn on stderr.
    needs_bar = size > 0 and not progress.is_heard()
    bar = require("tqdm").tqdm(desc=task, total=size, unit="B", unit_scale=True, disable=not needs_bar)

    progress.report(task, 0, 1)
    with bar, _Snapshot(name, patterns) as snapshot:
        while snapshot.is_running():
            received = min(snapshot.received, size)
            bar.update(received - bar.n)
            progress.report(task, received, size + 1)  # Never quite done, until it is.
        snapshot.result()
        bar.update(size - bar.n)
    progress.report(task, 1, 1)


class _Snapshot:
    """One `snapshot_download`, on a thread of its own. Leaving the `with` block cancels it.

    That leaves the caller's thread free to report progress, which no other thread may do.
    """

    def __init__(self, name: str, patterns: Sequence[str], dry_run: bool = False) -> None:
        if not is_repository(name):
            raise _unknown(name)
        self.received = 0
        self._name = name
        self._is_cancelled = False
        self._outcome: Future[Any] = Future()
        self._thread = threading.Thread(target=self._run, args=(list(patterns), dry_run), daemon=True)

    def __enter__(self) -> "_Snapshot":
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_cancelled = True

    def is_running(self) -> bool:
        """Waits a moment for the end, and says whether it has yet to come."""
        return not wait([self._outcome], timeout=0.1).done

    def result(self) -> Any:
        """What the client returned. Its errors are raised as advice."""
        try:
            return self._outcome.result()
        except Exception as error:  # Besides its own, the client lets through those of HTTP, JSON and the disk.
            raise _explain(self._name, error) from error

    def _run(self, patterns: list[str], dry_run: bool) -> None:
        try:
            outcome = require("huggingface_hub").snapshot_download(
                self._name,
                revision=revision_of(self._name),
                allow_patterns=patterns,
                dry_run=dry_run,
                tqdm_class=self._counter_class(),
            )
        except Exception as error:
            self._outcome.set_exception(error)
        else:
            self._outcome.set_result(outcome)

    def _counter_class(self) -> type:
        """The client tells how far it is only to its progress bars. These draw nothing, and count."""
        snapshot = self

        class Counter(require("tqdm").tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(**options | {"disable": True})

            def update(self, n: int = 1) -> None:
                if snapshot._is_cancelled:
                    raise CancelledError
                self.n += n
                # There are bars for files, for bytes received and for bytes written. The furthest one counts.
                snapshot.received = max(snapshot.received, self.n)

        return Counter


def _unknown(name: str) -> UnknownModel:
    return UnknownModel(
        f"There is no folder {name!r}, and no public model of that name on Hugging Face. Check the spelling: "
        "models are named like Xenova/all-MiniLM-L6-v2. For a private one, run `hf auth login` first."
    )


def _explain(name: str, error: BaseException) -> SimcoreError:
    """Advice for the client's error, which may be wrapped in others that say less."""
    errors = require("huggingface_hub.errors")
    if isinstance(error, errors.GatedRepoError):
        return SimcoreError(
            f"The model {name!r} is gated. Accept its terms on huggingface.co, then run `hf auth login`."
        )
    if isinstance(error, errors.RepositoryNotFoundError | errors.HFValidationError):
        return _unknown(name)
    if isinstance(error, errors.OfflineModeIsEnabled):
        return SimcoreError(
            f"The model {name!r} is not wholly downloaded, and HF_HUB_OFFLINE is set. Unset it for one run, "
            "or name a folder that holds the model."
        )
    if isinstance(error, errors.DryRunError | errors.LocalEntryNotFoundError) and error.__cause__:
        return _explain(name, error.__cause__)

    cause = str(error).strip().partition("\n")[0] or type(error).__name__
    if isinstance(error, JSONDecodeError | UnicodeDecodeError | errors.FileMetadataError):
        cause = "another site answered in place of huggingface.co"
    return SimcoreError(
        f"The model {name!r} could not be downloaded ({cause}). If this network has a sign-in page, sign in with "
        "a browser. Check the connection and the free disk space, and try again. "
        f"Or run `hf download {name} --local-dir FOLDER` on a computer that is online, "
        "copy the folder here and name it as the model."
    )
