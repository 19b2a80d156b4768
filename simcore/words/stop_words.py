"""Each language's function words."""

import json
from collections.abc import Iterable
from functools import cache

from simcore.runtime.paths import ASSETS
from simcore.words.spelling import fold
from simcore.words.variants import plain_forms

_FOLDER = ASSETS / "stop-words"

# The published English, Malay and Russian lists drop subject words, such as world, kerajaan (government) and
# война (war). The Urdu one is garbled.
_OWN_LIST_ONLY = ("en", "ms", "ru", "ur")


@cache
def stop_list(language: str) -> frozenset[str]:
    """The plain forms of a language's stop words; empty if it has no list.

    They are those of stopwords-iso, and those in `assets/stop-words`, which holds what that collection lacks.
    """
    words = set()
    own_list = _FOLDER / f"{language}.txt"
    if own_list.exists():
        words |= _plain_words(own_list.read_text(encoding="utf-8").split(), language)
    if language not in _OWN_LIST_ONLY:
        words |= _published_list(language)
    return frozenset(words)


def _published_list(language: str) -> set[str]:
    """The list of stopwords-iso, without the common nouns that it holds, such as Italian vita and mondo."""
    import stopwordsiso

    subject_words = json.loads((_FOLDER / "subject-words.json").read_text(encoding="utf-8"))
    nouns = subject_words.get(language, "").split()
    return _plain_words(stopwordsiso.stopwords(language), language) - _plain_words(nouns, language)


def _plain_words(words: Iterable[str], language: str) -> set[str]:
    spellings = fold("\n".join(words), language).splitlines()
    return set(plain_forms(spellings, language))
