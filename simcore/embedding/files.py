"""A model's files on this computer: in a folder, or in the Hugging Face cache. Nothing here goes online."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simcore.embedding import repository
from simcore.embedding.extra import require
from simcore.embedding.repository import CARD, GRAPHS, TOKENIZER
from simcore.embedding.settings import ENCODER_FILES, POOLING, SENTENCE_FILES, Settings, parse_settings
from simcore.errors import SimcoreError

# The settings of the default model's original, so that a copy of the ONNX repository works on its own.
BUILT_IN: dict[str, dict[str, Any]] = {
    "sentence-transformers/all-MiniLM-L6-v2": {
        POOLING: {"pooling_mode": "mean"},
        "sentence_bert_config.json": {"max_seq_length": 256},
    }
}


@dataclass(frozen=True)
class ModelFiles:
    """Everything that running a model takes."""

    graph: Path
    tokenizer: Path
    settings: Settings


def is_folder(name: str) -> bool:
    """Whether the name is that of a folder on this computer."""
    try:
        return bool(name) and Path(name).expanduser().is_dir()
    except (OSError, RuntimeError):  # Too long for a path, or ~ before an unknown user.
        return False


def locate(name: str) -> ModelFiles:
    """The model's files, or an error that says what is missing."""
    folder = _folder(name, repository.model_files)
    present = [file for file in (*GRAPHS, TOKENIZER) if (folder / file).is_file()]
    check_listing(name, present)
    graph = next(graph for graph in GRAPHS if graph in present)
    return ModelFiles(folder / graph, folder / TOKENIZER, _settings_in(folder, name))


def check_listing(name: str, listing: Collection[str]) -> None:
    """Raise unless a graph and a tokenizer are among these files."""
    if not any(graph in listing for graph in GRAPHS):
        raise SimcoreError(
            f"The model {name!r} has no ONNX file ({' or '.join(GRAPHS)}). Name a conversion that has one, "
            "such as Xenova/all-MiniLM-L6-v2, or convert it with `optimum-cli export onnx` and name the folder."
        )
    if TOKENIZER not in listing:
        raise SimcoreError(
            f"The model {name!r} has no {TOKENIZER}. Choose another, or put it in a folder and add that file."
        )


def read_settings(name: str) -> Settings:
    """The model's settings. Its weights need not be here yet."""
    return _settings_in(_folder(name, repository.settings_files), name)


def original(name: str) -> str | None:
    """The repository that this model was converted from, by its card or else its config.json."""
    return _original_in(_folder(name, repository.settings_files), name)


def damaged(path: Path, reason: object) -> SimcoreError:
    """The error for a model's file that its library cannot use."""
    # In the hub's cache the path is a link, and a download would link to the same damaged file again.
    return SimcoreError(
        f"{path} is damaged or of another kind ({reason}). Delete {path.resolve()} and get the model again."
    )


def _folder(name: str, pick: repository.Pick) -> Path:
    if is_folder(name):
        return Path(name).expanduser()
    folder = repository.cached_folder(name, pick)
    if folder is None:
        raise SimcoreError(f"The model {name!r} is not wholly downloaded.")
    return folder


def _settings_in(folder: Path, name: str) -> Settings:
    """The model's own settings or, as ONNX conversions tend to leave them out, its original's."""
    try:
        contents = _read_json(folder, ENCODER_FILES + SENTENCE_FILES)
        if POOLING not in contents:
            contents = _borrowed_settings(_original_in(folder, name)) | contents
        if POOLING not in contents:
            raise SimcoreError(
                f"The model {name!r} does not say how to pool its tokens: it has no {POOLING}. Choose a "
                "sentence-transformers model, or put this one in a folder and add the original model's "
                f"{POOLING} and sentence_bert_config.json."
            )
        return parse_settings(name, contents)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise SimcoreError(
            f"The settings of the model {name!r} are malformed ({error!r}). Get a fresh copy of it."
        ) from error


def _borrowed_settings(lender: str | None) -> dict[str, Any]:
    if lender is None:
        return {}
    if lender in BUILT_IN:
        return BUILT_IN[lender]
    try:
        folder = _folder(lender, repository.sentence_files)
    except SimcoreError:
        return {}
    return _read_json(folder, SENTENCE_FILES)


def _original_in(folder: Path, name: str) -> str | None:
    named = _base_model_in_card(folder / CARD)
    if not named:
        config = _read_json(folder, ["config.json"]).get("config.json")
        if isinstance(config, dict):
            named = config.get("_name_or_path")
    if isinstance(named, str) and named != name and repository.is_repository(named):
        return named
    return None


def _base_model_in_card(card: Path) -> object:
    if not card.is_file():
        return None
    try:
        metadata = require("huggingface_hub").metadata_load(card) or {}
    except (ValueError, require("yaml").YAMLError):
        return None
    base_model = metadata.get("base_model")
    if isinstance(base_model, list) and len(base_model) == 1:
        return base_model[0]
    return base_model


def _read_json(folder: Path, files: Collection[str]) -> dict[str, Any]:
    """The content of each of these files that the folder has."""
    contents = {}
    for file in files:
        path = folder / file
        if not path.is_file():
            continue
        try:
            contents[file] = json.loads(path.read_bytes())
        except (OSError, ValueError) as error:
            raise SimcoreError(f"{path} cannot be read ({error}). Get a fresh copy of it.") from error
    return contents
