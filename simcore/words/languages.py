"""The languages that can be named, by ISO 639-1 code or in English."""

import json
from functools import cache
from typing import Any

from simcore.errors import SimcoreError
from simcore.runtime.paths import ASSETS


@cache
def languages() -> dict[str, str]:
    """Each language's English name, by its code."""
    return json.loads((ASSETS / "languages.json").read_text(encoding="utf-8"))


def has_stems(code: str) -> bool:
    """Whether Snowball has a stemmer for the language."""
    import Stemmer

    try:
        Stemmer.Stemmer(code)
    except KeyError:
        return False
    return True


def language_code(language: Any) -> str:
    """The code of a language that is given by its code or English name, in any case."""
    given = str(language).lower()
    for code, name in languages().items():
        if given in (code, name.lower()):
            return code
    raise SimcoreError(
        f"language cannot be {language!r}. Give its English name or one of {', '.join(languages())}. "
        "Exact words need no language."
    )
