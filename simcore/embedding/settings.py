"""How a model turns a text into one vector, as its sentence-transformers files state it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simcore.errors import SimcoreError

POOLING = "1_Pooling/config.json"
SENTENCE_FILES = ("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json", POOLING)
ENCODER_FILES = ("config.json", "tokenizer_config.json")

_KNOWN_MODULES = ("Transformer", "Pooling", "Normalize")
# Our name for each way to pool, by its name in a file. The two means differ only in length, which is set to 1.
_POOLINGS = {
    "cls": "cls",
    "cls_token": "cls",
    "max": "max",
    "max_tokens": "max",
    "mean": "mean",
    "mean_tokens": "mean",
    "mean_sqrt_len_tokens": "mean",
}
_POOLING_FLAG = "pooling_mode_"
# A tokenizer without a limit states 1e30.
_NO_LIMIT = 10**6


@dataclass(frozen=True)
class Settings:
    """`max_tokens` includes the special tokens and the prompt. `dimensions` keeps only the first so many."""

    pooling: str
    max_tokens: int
    lower_case: bool = False
    prompt: str = ""
    dimensions: int | None = None


def parse_settings(name: str, files: Mapping[str, Any]) -> Settings:
    """Read {file name: its JSON}. What would need more than an encoder and pooling is refused."""
    for module in files.get("modules.json", []):
        kind = module["type"].rpartition(".")[2]
        if kind not in _KNOWN_MODULES:
            raise _refusal(name, f"has a {kind} module")

    pooling = _pooling(name, files[POOLING])
    general = files.get("config_sentence_transformers.json", {})
    prompt = _default_prompt(general)
    if prompt and not files[POOLING].get("include_prompt", True):
        raise _refusal(name, "leaves its prompt out of the pooling")

    sentence = files.get("sentence_bert_config.json", {})
    max_tokens = sentence.get("max_seq_length") or _encoder_limit(name, files)
    lower_case = bool(sentence.get("do_lower_case"))
    return Settings(pooling, int(max_tokens), lower_case, prompt, general.get("truncate_dim"))


def _pooling(name: str, config: Mapping[str, Any]) -> str:
    """A file names one mode, lists several, or sets a flag for each, such as pooling_mode_cls_token."""
    modes = config.get("pooling_mode")
    if not modes:
        flags = [key for key, is_set in config.items() if key.startswith(_POOLING_FLAG) and is_set]
        modes = [flag.removeprefix(_POOLING_FLAG) for flag in flags]
    if not modes:
        return "mean"
    if isinstance(modes, str):
        modes = [modes]
    if len(modes) > 1 or modes[0] not in _POOLINGS:
        raise _refusal(name, f"pools by {' and '.join(modes)}")
    return _POOLINGS[modes[0]]


def _default_prompt(config: Mapping[str, Any]) -> str:
    prompt_name = config.get("default_prompt_name")
    if not prompt_name:
        return ""
    return config["prompts"][prompt_name] or ""


def _encoder_limit(name: str, files: Mapping[str, Any]) -> int:
    """The most tokens that both the tokenizer and the encoder allow."""
    of_tokenizer = files.get("tokenizer_config.json", {}).get("model_max_length")
    of_encoder = files.get("config.json", {}).get("max_position_embeddings")
    limits = [limit for limit in (of_tokenizer, of_encoder) if limit and 0 < limit < _NO_LIMIT]
    if not limits:
        raise SimcoreError(
            f"The model {name!r} does not state how many tokens it reads. "
            'Put it in a folder with a sentence_bert_config.json such as {"max_seq_length": 256}.'
        )
    return min(limits)


def _refusal(name: str, reason: str) -> SimcoreError:
    return SimcoreError(
        f"The model {name!r} {reason}, which simcore cannot run. "
        "Choose a model that is an encoder followed by mean, CLS or max pooling."
    )
