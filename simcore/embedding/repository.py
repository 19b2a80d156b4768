"""Which of a Hugging Face repository's files a model needs, and whether the cache has them. Nothing here goes online.

A listing is the names of a repository's files.
"""

import re
from collections.abc import Callable, Collection
from pathlib import Path

from simcore.embedding.extra import require
from simcore.embedding.settings import ENCODER_FILES, POOLING, SENTENCE_FILES

GRAPHS = ("onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
CARD = "README.md"
# These match all the files that `model_files` may pick.
MODEL_PATTERNS = (*ENCODER_FILES, *SENTENCE_FILES, CARD, TOKENIZER, *(f"{graph}*" for graph in GRAPHS))

# The default model is fetched at one commit, so that its scores do not change when its repository does.
_PINNED = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}

# From a listing, the files that are wanted.
Pick = Callable[[Collection[str]], list[str]]


def is_repository(name: str) -> bool:
    """Whether the name has the hub's form, owner/model."""
    return re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name, re.ASCII) is not None


def revision_of(name: str) -> str:
    """The commit or branch that is downloaded."""
    return _PINNED.get(name, "main")


def sentence_files(listing: Collection[str]) -> list[str]:
    """The settings that sentence-transformers adds to an encoder. A conversion may borrow them from its original."""
    return [file for file in SENTENCE_FILES if file in listing]


def settings_files(listing: Collection[str]) -> list[str]:
    """The small files that say how to run the model or, in the card, which original says so."""
    wanted = [*ENCODER_FILES, *SENTENCE_FILES]
    if POOLING not in listing:
        wanted.append(CARD)
    return [file for file in wanted if file in listing]


def model_files(listing: Collection[str]) -> list[str]:
    """All that the model needs: its settings, its tokenizer, and one graph with any weights kept beside it."""
    wanted = settings_files(listing)
    if TOKENIZER in listing:
        wanted.append(TOKENIZER)
    graphs = [graph for graph in GRAPHS if graph in listing]
    if graphs:
        wanted += [file for file in listing if file.startswith(graphs[0])]  # Also model.onnx_data and the like.
    return wanted


def cached_folder(name: str, pick: Pick) -> Path | None:
    """The repository's folder in the cache, unless there is none or it is known to lack a picked file.

    A copy of the main branch serves if the pinned commit is not there, so that a cached model needs no network.
    """
    if not is_repository(name):
        return None
    return _snapshot(name, revision_of(name), pick) or _snapshot(name, "main", pick)


def _snapshot(name: str, revision: str, pick: Pick) -> Path | None:
    client = require("huggingface_hub")
    errors = require("huggingface_hub.errors")
    try:
        wanted = pick(_cached_listing(name, revision))
        folder = client.snapshot_download(name, revision=revision, allow_patterns=wanted, local_files_only=True)
    except (errors.LocalEntryNotFoundError, errors.HFValidationError):
        return None
    return Path(folder)


def _cached_listing(name: str, revision: str) -> list[str]:
    """The client keeps the listing when it starts on a snapshot. Files that were fetched one by one leave none."""
    client = require("huggingface_hub")
    errors = require("huggingface_hub.errors")
    try:
        return [file.path for file in client.get_cached_repo_tree(name, revision=revision)]
    except errors.CachedRepoTreeNotFoundError:
        return []
