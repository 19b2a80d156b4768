"""The options of an analysis. One frozen object is the cache key, the URL and the command's flags."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any

from simcore.errors import SimcoreError
from simcore.words.languages import language_code
from simcore.words.rules import TOKENIZERS, WordRules

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "article": {"tf": "share", "idf": "textbook"},
    "themes": {"words": "stem", "stop_words": True},
    "sklearn": {"tf": "count", "idf": "sklearn", "tokenizer": "sklearn"},
    "meaning": {"words": "stem", "model": DEFAULT_MODEL, "mix": 0.5},
}

CHOICES = {
    "preset": tuple(PRESETS),
    "measure": ("cosine", "count-cosine", "jaccard"),
    "scope": ("union", "own"),
    "tf": ("log", "share", "binary", "count"),
    "idf": ("smooth", "textbook", "sklearn", "none"),
    "words": ("exact", "stem", "lemma"),
    "tokenizer": TOKENIZERS,
}


@dataclass(frozen=True)
class Options:
    """Checked options. Make them with `Options.create`."""

    preset: str = "standard"
    measure: str = "cosine"
    scope: str = "union"
    tf: str = "log"
    idf: str = "smooth"
    words: str = "exact"
    tokenizer: str = "unicode"
    language: str = "en"
    stop_words: bool = False
    ignore: tuple[str, ...] = ()
    merge: tuple[tuple[str, str], ...] = ()
    model: str | None = None
    vectors: str | None = None
    mix: float = 0.0

    @classmethod
    def create(cls, preset: str = "standard", **given: Any) -> "Options":
        """The preset's settings, overridden by those given. None leaves a setting as the preset has it."""
        names = [field.name for field in fields(cls)]
        if unknown := sorted(set(given) - set(names)):
            raise SimcoreError(f"There is no option {unknown[0]!r}. The options are {', '.join(names)}.")
        given = {name: value for name, value in given.items() if value is not None}
        for name, value in {"preset": preset, **given}.items():
            if name in CHOICES and not (isinstance(value, str) and value in CHOICES[name]):
                raise SimcoreError(f"{name} cannot be {value!r}. Choose from {', '.join(CHOICES[name])}.")

        ignore = _word_list("ignore", given.get("ignore", ()))
        if not isinstance(given.get("stop_words", False), bool):
            ignore += _word_list("stop_words", given.pop("stop_words"))
        values = PRESETS[preset] | given
        values["ignore"] = tuple(sorted(set(ignore)))
        values["merge"] = _merges(given.get("merge", {}))
        values["language"] = language_code(given.get("language", "en"))
        return cls(preset, **values | _meaning(values, given))

    @property
    def word_rules(self) -> WordRules:
        """The options that turn a text into terms."""
        return WordRules(self.tokenizer, self.language, self.words, self.stop_words, self.ignore, self.merge)

    def changes(self) -> dict[str, Any]:
        """The keywords that make these options from their preset."""
        base = Options.create(self.preset, model=self.model, vectors=self.vectors)
        changed = {name: value for name, value in vars(self).items() if value != getattr(base, name)}
        for name in ("model", "vectors"):
            if getattr(self, name) not in (None, PRESETS[self.preset].get(name)):
                changed[name] = getattr(self, name)
        shapes = {"ignore": list, "merge": dict}
        return {name: shapes[name](value) if name in shapes else value for name, value in changed.items()}


def parse_words(text: str) -> list[str]:
    """Words as typed in a field or a flag: `the, and of`. A comma between digits is part of a number."""
    return re.sub(r"[;，、]|(?<!\d),|,(?!\d)", " ", text).split()


def parse_merges(text: str) -> dict[str, str]:
    """Merges as typed in a field or a flag: `has=have, friendly=friend`."""
    merges = {}
    for item in parse_words("=".join(part.strip() for part in text.split("="))):
        source, _, target = item.partition("=")
        if not source or not target or "=" in target:
            raise SimcoreError(f"{item!r} is not a merge. Write has=have, with commas between merges.")
        merges[source] = target
    return merges


def whole_number(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise SimcoreError(f"{name} cannot be {value!r}. Give a whole number, {least} or more.")
    return int(value)


def fraction(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise SimcoreError(f"{name} cannot be {value!r}. Give a number from 0 to 1.")
    return float(value)


def _word_list(name: str, words: Any) -> list[str]:
    if isinstance(words, Iterable) and not isinstance(words, str):
        words = list(words)
        if all(isinstance(word, str) for word in words):
            return [word.strip() for word in words if word.strip()]
    hint = ", or True for the language's own list" if name == "stop_words" else ""
    raise SimcoreError(f'{name} cannot be {words!r}. Give a list of words, like ["thou", "thy"]{hint}.')


def _merges(merge: Any) -> tuple[tuple[str, str], ...]:
    if not isinstance(merge, Mapping) or not all(isinstance(w, str) for w in [*merge, *merge.values()]):
        raise SimcoreError(f'merge cannot be {merge!r}. Give a dict of words, like {{"has": "have"}}.')
    return tuple(sorted({old.strip(): new.strip() for old, new in merge.items()}.items()))


def _meaning(values: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A vector file takes the place of the preset's model. Outside a preset, either stands alone."""
    sources = {name: given[name] for name in ("model", "vectors") if name in given}
    if len(sources) == 2:
        raise SimcoreError("Both a model and vectors are named. Give one of them.")
    for name, source in sources.items():
        if not isinstance(source, str | os.PathLike) or not os.fspath(source):
            raise SimcoreError(f"{name} cannot be {source!r}. Give a name or a path.")
        sources[name] = os.fspath(source)
    meaning = {"model": None if sources else values.get("model"), "vectors": None} | sources
    available = any(meaning.values())
    mix = fraction("mix", values.get("mix", float(available)))
    if mix and not available:
        raise SimcoreError("mix blends in meaning, so it needs the meaning preset, a model or vectors.")
    return meaning | {"mix": mix}
