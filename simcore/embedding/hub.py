"""Fetching a sentence model from Hugging Face."""

from contextlib import suppress

from simcore.embedding import files, repository
from simcore.embedding.download import UnknownModel, download, sizes_to_download
from simcore.embedding.extra import require_all
from simcore.embedding.settings import POOLING, SENTENCE_FILES
from simcore.errors import SimcoreError


def is_ready(name: str) -> bool:
    """Whether the model is a local folder or wholly in the cache. Never touches the network."""
    if files.is_folder(name):
        return True
    try:
        files.locate(name)
    except SimcoreError:
        return False
    return True


def download_size(name: str) -> int | None:
    """The bytes that `fetch` would download, or None if the hub cannot tell."""
    if is_ready(name):
        return 0
    try:
        return sum(_needed_sizes(name).values())
    except SimcoreError:
        return None


def fetch(name: str) -> None:
    """Download what the model needs and nothing else, unless it is ready."""
    require_all()
    if is_ready(name):
        return
    sizes = _needed_sizes(name)

    # The few small files come first, so that a model that cannot be run is refused without its weights.
    download(name, repository.settings_files(sizes))
    if POOLING not in sizes:
        _fetch_settings_of_original(name)
    files.read_settings(name)

    download(name, list(sizes), sum(sizes.values()))


def _needed_sizes(name: str) -> dict[str, int]:
    """Each file that the model needs, and its bytes that are not yet in the cache."""
    sizes = sizes_to_download(name, repository.MODEL_PATTERNS)
    files.check_listing(name, sizes)
    return {file: sizes[file] for file in repository.model_files(sizes)}


def _fetch_settings_of_original(name: str) -> None:
    original = files.original(name)
    if original is None or original in files.BUILT_IN:
        return
    with suppress(UnknownModel):  # Then the model has no settings, which is reported next.
        download(original, SENTENCE_FILES)
