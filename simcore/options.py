"""How texts are counted and scored. This imports nothing heavy, so that the command's help comes at once."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import PurePath
from typing import Any

from simcore.checks import number_between, optional_whole_number, switch
from simcore.errors import SimcoreError
from simcore.words.gram_rule import GramRule
from simcore.words.languages import has_stems, language_code
from simcore.words.pronouns import pronouns
from simcore.words.rules import AS_WRITTEN, SPELLINGS, TOKENIZERS, WordRules

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# In the place of a number N, in a keyword, a flag or a link.
ALL_WORDS = "all"

CLUSTER_METHODS = ("kmeans", "ward")

# Each measure's name, and its class.
MEASURES = {
    "cosine": "simcore.measures.cosine:Cosine",
    "count-cosine": "simcore.measures.count_cosine:CountCosine",
    "jaccard": "simcore.measures.jaccard:Jaccard",
    "coverage": "simcore.measures.coverage:Coverage",
    "cosine-delta": "simcore.measures.cosine_delta:CosineDelta",
    "burrows-delta": "simcore.measures.burrows_delta:BurrowsDelta",
}

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "article": {"tf": "share", "idf": "textbook"},
    "themes": {"words": "stem", "stop_words": True},
    "sklearn": {"tf": "count", "idf": "sklearn", "tokenizer": "sklearn"},
    "meaning": {"words": "stem", "model": DEFAULT_MODEL, "mix": 0.5},
    "reuse": {"words": "stem", "measure": "coverage"},
    "style": {"measure": "cosine-delta"},
}

CHOICES: dict[str, Collection[str]] = {
    "preset": PRESETS.keys(),
    "measure": MEASURES.keys(),
    "scope": ("union", "own"),
    "tf": ("log", "share", "binary", "count"),
    "idf": ("smooth", "textbook", "sklearn", "none"),
    "words": ("exact", "stem", "lemma"),
    "tokenizer": TOKENIZERS,
    "spelling": SPELLINGS,
}

# The options that name a model or a file, which only the person who starts simcore may do.
MEANING_SOURCES = ("model", "vectors")
# The options that only some measures take: see `Measure.counting_options`.
COUNTING_OPTIONS = ("features", "culling", "pronouns", "punctuation", "sample")
SMALLEST_SAMPLE = 100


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
    spelling: str = AS_WRITTEN
    language: str = "en"
    stop_words: bool = False
    ignore: tuple[str, ...] = ()
    merge: tuple[tuple[str, str], ...] = ()
    model: str | None = None
    vectors: str | None = None
    mix: float = 0.0
    features: str = "words"
    culling: float = 0.0
    pronouns: bool = True
    punctuation: bool = False
    sample: int | None = None
    min_words: int | None = None
    template: tuple[str, ...] = ()
    skip_quotes: bool = False

    @classmethod
    def create(cls, preset: str = "standard", **keywords: Any) -> "Options":
        """The preset's settings, overridden by those given. None leaves a setting as the preset has it."""
        _check_names(keywords)
        given = {name: value for name, value in keywords.items() if value is not None}
        _check_choices({"preset": preset, **given})

        ignore = _word_list("ignore", given.get("ignore", ()))
        has_own_stop_words = not isinstance(given.get("stop_words", False), bool)
        if has_own_stop_words:
            ignore += _word_list("stop_words", given.pop("stop_words"))

        values = PRESETS[preset] | given
        values["ignore"] = tuple(sorted(set(ignore)))
        values["merge"] = _merges(given.get("merge", {}))
        values["language"] = language_code(given.get("language", "en"))
        if preset == "reuse" and "words" not in given and not has_stems(values["language"]):
            values["words"] = "exact"  # Passages are found in any language, with stems or without.
        values |= _meaning_source(PRESETS[preset], given)
        values["mix"] = _mix(values)
        values |= _counting(given)
        values |= _aligning(given)
        return cls(preset, **values)

    @property
    def word_rules(self) -> WordRules:
        """The options that turn a text into terms."""
        left_out = self.ignore
        if not self.pronouns:
            left_out += pronouns(self.language)
        rules = WordRules(self.tokenizer, self.language, self.words, self.stop_words, left_out, self.merge)
        return replace(rules, spelling=self.spelling, punctuation=self.punctuation)

    @property
    def gram_rule(self) -> GramRule:
        """Whether single words are counted, or runs of words or of characters."""
        return GramRule.parse(self.features)

    def changes(self) -> dict[str, Any]:
        """The keywords that make these options from their preset."""
        unchanged = Options.create(self.preset, model=self.model, vectors=self.vectors)
        changes = {name: value for name, value in vars(self).items() if value != getattr(unchanged, name)}
        for name in MEANING_SOURCES:
            source = getattr(self, name)
            if source is not None and source != PRESETS[self.preset].get(name):
                changes[name] = source
        if self.ignore:
            changes["ignore"] = list(self.ignore)
        if self.template:
            changes["template"] = list(self.template)
        if self.merge:
            changes["merge"] = dict(self.merge)
        return changes

    def without_folders(self) -> "Options":
        """These options for others to read: a vector file, or a model on this machine, by its name alone."""
        if self.vectors:
            return replace(self, vectors=PurePath(self.vectors).name)
        if self.model and os.path.exists(os.path.expanduser(self.model)):
            return replace(self, model=PurePath(self.model).name)
        return self

    def keywords(self) -> dict[str, Any]:
        """The keywords that `create` makes these options from."""
        return {"preset": self.preset, **self.changes()}


OPTION_NAMES = tuple(field.name for field in fields(Options))


def _check_names(keywords: Mapping[str, Any]) -> None:
    for name in sorted(keywords):
        if name not in OPTION_NAMES:
            raise SimcoreError(f"There is no option {name!r}. The options are {', '.join(OPTION_NAMES)}.")


def _check_choices(given: Mapping[str, Any]) -> None:
    for name, choices in CHOICES.items():
        if name not in given:
            continue
        value = given[name]
        if not isinstance(value, str) or value not in choices:
            raise SimcoreError(f"{name} cannot be {value!r}. Choose from {', '.join(choices)}.")


def _word_list(name: str, words: Any) -> list[str]:
    if isinstance(words, Iterable) and not isinstance(words, str):
        words = list(words)
        if all(isinstance(word, str) for word in words):
            return [word.strip() for word in words if word.strip()]
    way_out = 'Give a list of words, like ["thou", "thy"]'
    if name == "stop_words":
        way_out += ", or True for the language's own list"
    raise SimcoreError(f"{name} cannot be {words!r}. {way_out}.")


def _merges(merge: Any) -> tuple[tuple[str, str], ...]:
    if not isinstance(merge, Mapping) or not all(isinstance(word, str) for word in [*merge, *merge.values()]):
        raise SimcoreError(f'merge cannot be {merge!r}. Give a dict of words, like {{"has": "have"}}.')
    stripped = {old.strip(): new.strip() for old, new in merge.items()}
    return tuple(sorted(stripped.items()))


def _counting(given: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "features": str(GramRule.parse(given.get("features", "words"))),
        "culling": number_between("culling", given.get("culling", 0), 0, 100),
        "pronouns": switch("pronouns", given.get("pronouns", True)),
        "punctuation": switch("punctuation", given.get("punctuation", False)),
        "sample": optional_whole_number("sample", given.get("sample"), SMALLEST_SAMPLE),
    }


def _aligning(given: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "min_words": optional_whole_number("min_words", given.get("min_words")),
        "template": _templates(given.get("template", ())),
        "skip_quotes": switch("skip_quotes", given.get("skip_quotes", False)),
    }


def _templates(template: Any) -> tuple[str, ...]:
    """One text, or a list of them."""
    texts = [template]
    if isinstance(template, Iterable) and not isinstance(template, str):
        texts = list(template)
    if not all(isinstance(text, str) for text in texts):
        raise SimcoreError(f"template cannot be {template!r}. Give a list of the texts themselves, not of files.")
    return tuple(sorted({text.strip() for text in texts} - {""}))


def _meaning_source(preset: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, str | None]:
    """The model and the vector file, of which at most one is set. Either takes the place of the preset's model."""
    named = [name for name in MEANING_SOURCES if name in given]
    if not named:
        return {"model": preset.get("model"), "vectors": None}
    if len(named) > 1:
        raise SimcoreError("Both a model and vectors are named. Give one of them.")
    name = named[0]
    source = given[name]
    if not isinstance(source, str | os.PathLike) or not os.fspath(source):
        raise SimcoreError(f"{name} cannot be {source!r}. Give a name or a path.")
    return {"model": None, "vectors": None, name: os.fspath(source)}


def _mix(values: Mapping[str, Any]) -> float:
    """Outside the meaning preset, a model or a vector file gives the whole score unless a mix is named."""
    has_source = bool(values["model"] or values["vectors"])
    mix = number_between("mix", values.get("mix", float(has_source)), 0, 1)
    if mix and not has_source:
        raise SimcoreError("mix blends in meaning, so it needs the meaning preset, a model or vectors.")
    return mix
