"""Downloading a sentence model from Hugging Face."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from typing import Any

from simcore.embedding import files
from simcore.embedding.extra import require, require_all
from simcore.embedding.settings import ENCODER_FILES, POOLING, SENTENCE_FILES
from simcore.errors import SimcoreError
from simcore.runtime import progress

_TIMEOUT = 15


def is_ready(name: str) -> bool:
    """Whether the model is a local folder or wholly in the cache. Never touches the network."""
    try:
        return files.is_folder(name) or bool(files.locate(name))
    except SimcoreError:
        return False


def download_size(name: str) -> int | None:
    """Bytes of weights and tokenizer that `fetch` would download, or None if the hub cannot tell."""
    if is_ready(name):
        return 0
    try:
        with _explained(name):
            return sum(_missing(name, _listing(name)).values()) or None
    except SimcoreError:
        return None


def fetch(name: str) -> None:
    """Download what the model needs and nothing else, unless it is ready."""
    require_all()
    if is_ready(name):
        return
    with _explained(name):
        progress.report(f"Looking up {name}", 0, 1)
        listing = _listing(name)
        sizes = _missing(name, listing)
        _fetch_settings(name, listing)
        # A model that cannot be run is refused before its weights are downloaded.
        files.read_settings(name)
        total, done = sum(sizes.values()), 0
        task = f"Downloading {name} ({total / 1e6:,.0f} MB)" if total >= 1e6 else f"Downloading {name}"
        with _meter(task, total) as show:
            for file, size in sizes.items():
                for received in _download(name, file):
                    show(done + min(received, size))
                done += size
            show(total)


def _listing(name: str) -> dict[str, int | None]:
    """The repository's files, with their sizes where the hub states them."""
    if not files.is_repository(name):
        raise _unknown(name)
    info = require("huggingface_hub").model_info(name, files_metadata=True, timeout=_TIMEOUT)
    return {file.rfilename: file.size for file in info.siblings or []}


def _missing(name: str, listing: dict[str, int | None]) -> dict[str, int]:
    """The large files still to download, with their sizes. The graph is last: it marks the model ready."""
    graph = next((file for file in files.GRAPHS if file in listing), None)
    if not graph:
        raise files.no_graph(name)
    if files.TOKENIZER not in listing:
        raise files.no_tokenizer(name)
    hub = require("huggingface_hub")
    weights = [file for file in listing if file.startswith((f"{graph}_data", f"{graph}.data"))]
    # Mirrors may leave the sizes out of the listing.
    return {
        file: listing[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0
        for file in (files.TOKENIZER, *weights, graph)
        if not files.find(name, file)
    }


def _fetch_settings(name: str, listing: dict[str, int | None]) -> None:
    def fetch_each(repository: str, present: dict[str, int | None], wanted: tuple[str, ...]) -> None:
        for file in filter(present.__contains__, wanted):
            for _ in _download(repository, file):
                progress.report(f"Looking up {name}", 0, 1)

    fetch_each(name, listing, ENCODER_FILES + SENTENCE_FILES)
    if POOLING not in listing:
        fetch_each(name, listing, (files.CARD,))
        if (base := files.original(name)) and base not in files.BUILT_IN:
            # An original that is not public leaves the model without settings, which is reported next.
            with suppress(require("huggingface_hub.errors").RepositoryNotFoundError):
                fetch_each(base, _listing(base), SENTENCE_FILES)


def _download(name: str, file: str) -> Iterator[int]:
    """Download a file, yielding the bytes received so far. Dropping the iterator cancels it.

    The client counts bytes on threads of its own, while progress must be reported from the caller's.
    """
    received, dropped = [0], threading.Event()
    outcome: Future[str] = Future()

    class Counter(require("tqdm").tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: int = 1) -> None:
            if dropped.is_set():
                raise CancelledError
            # The client may keep two bars for one file, for bytes received and bytes written.
            self.n += n
            received[0] = max(received[0], self.n)

    def work() -> None:
        try:
            outcome.set_result(require("huggingface_hub").hf_hub_download(name, file, tqdm_class=Counter))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        while True:
            yield received[0]
            if wait([outcome], timeout=0.1).done:
                break
        outcome.result()
    finally:
        dropped.set()


@contextmanager
def _meter(task: str, total: int) -> Iterator[Callable[[int], None]]:
    """Report to the listener or, as no download should go unseen, draw a bar on stderr."""
    listened = progress.is_heard()
    with require("tqdm").tqdm(desc=task, total=total, unit="B", unit_scale=True, disable=listened) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)
            progress.report(task, done, total)

        yield show


def _unknown(name: str) -> SimcoreError:
    return SimcoreError(
        f"There is no folder {name!r}, and no public model of that name on Hugging Face. Check the spelling: "
        "models are named like Xenova/all-MiniLM-L6-v2. For a private one, run `hf auth login` first."
    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn the client's errors into advice. A listener's own exception passes through."""
    errors = require("huggingface_hub.errors")
    try:
        yield
    except errors.GatedRepoError as error:
        raise SimcoreError(
            f"The model {name!r} is gated. Accept its terms on huggingface.co, then run `hf auth login`."
        ) from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise _unknown(name) from error
    except errors.OfflineModeIsEnabled as error:
        raise SimcoreError(
            f"The model {name!r} is not downloaded, and HF_HUB_OFFLINE is set. Unset it for one run, "
            "or name a folder that holds the model."
        ) from error
    except Exception as error:
        # The client's HTTP library differs between its versions, so its errors are known by their home.
        if not isinstance(error, OSError) and not type(error).__module__.startswith(("http", "hugging")):
            raise
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise SimcoreError(
            f"The model {name!r} could not be downloaded ({cause}). Check the connection and the free disk "
            f"space, and try again. Or run `hf download {name} --local-dir FOLDER` on a computer that is "
            "online, copy the folder here and name it as the model."
        ) from error
