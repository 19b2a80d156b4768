"""Personal and possessive pronouns, which follow a text's narrator and cast more than its author."""

import json
from functools import cache

from simcore.errors import SimcoreError
from simcore.runtime.paths import ASSETS
from simcore.words.languages import languages


@cache
def _lists() -> dict[str, str]:
    return json.loads((ASSETS / "pronouns.json").read_text(encoding="utf-8"))


def pronouns(language: str) -> tuple[str, ...]:
    """Those of a language, by its code."""
    if language not in _lists():
        with_a_list = ", ".join(sorted(languages()[code] for code in _lists()))
        raise SimcoreError(
            f"There is no list of pronouns for {languages()[language]}. Name them as words to ignore. "
            f"There are lists for {with_a_list}."
        )
    return tuple(_lists()[language].split())
