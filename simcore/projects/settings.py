"""The settings that are kept with a corpus.

    {"options": {"preset": "themes", "ignore": ["thou"]}, "view": {"n": "20", "order": "cluster"}}

`options` are keywords of `analyze`, and `view` holds further parameters of a link. Either may be missing.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

from simcore.errors import SimcoreError
from simcore.options import MEANING_SOURCES, OPTION_NAMES, Options
from simcore.phrases import listed, shorten

Settings: TypeAlias = Mapping[str, Any]

LEFT_OUT = "Left out the saved settings that name a file or a model, or that cannot be used here:"


def settings_of(options: Options, view: Mapping[str, str]) -> Settings:
    """Settings that give these options, but name no model or file. Meaning's share of the score is kept."""
    keywords = options.keywords()
    for name in MEANING_SOURCES:
        if keywords.pop(name, None):
            keywords["mix"] = options.mix
    return {"options": keywords, "view": dict(view)}


def usable(settings: Settings) -> tuple[Settings, list[str]]:
    """The settings that this release can use, and a note if any is left out, as one from a later release would be."""
    kept: dict[str, Any] = {}
    left_out: list[str] = []
    for part, values in settings.items():
        if part == "options" and isinstance(values, Mapping):
            kept[part] = _usable_options(values)
        elif part == "view" and isinstance(values, Mapping):
            kept[part] = {name: text for name, text in values.items() if _are_texts(name, text)}
        else:
            left_out.append(part)
            continue
        left_out += [name for name in values if name not in kept[part]]

    if not left_out:
        return kept, []
    names = listed([repr(shorten(str(name), 40)) for name in left_out])
    return kept, [f"{LEFT_OUT} {names}."]


def _usable_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """One option can depend on another, as mix does on the preset. So they are tried together first."""
    known = {name: given[name] for name in OPTION_NAMES if name in given and name not in MEANING_SOURCES}
    if _work_together(known):
        return known
    kept: dict[str, Any] = {}
    for name, value in known.items():
        if _work_together(kept | {name: value}):
            kept[name] = value
    return kept


def _work_together(keywords: Mapping[str, Any]) -> bool:
    try:
        Options.create(**keywords)
    except (SimcoreError, TypeError, ValueError, OverflowError):
        return False
    return True


def _are_texts(*values: object) -> bool:
    return all(isinstance(value, str) for value in values)
