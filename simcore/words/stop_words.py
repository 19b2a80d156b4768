"""Each language's function words."""

from functools import cache

from simcore.runtime.paths import ASSETS
from simcore.words.spelling import fold
from simcore.words.variants import plain_forms

# The published English list drops subject words such as world and home, and the Urdu one is garbled.
_OWN_LIST_ONLY = ("en", "ur")


@cache
def stop_list(language: str) -> frozenset[str]:
    """The plain forms of a language's stop words; empty if it has no list.

    They are those of stopwords-iso, and those in `assets/stop-words`, which holds what that collection lacks.
    """
    words: list[str] = []
    own_list = ASSETS / "stop-words" / f"{language}.txt"
    if own_list.exists():
        words += own_list.read_text(encoding="utf-8").split()
    if language not in _OWN_LIST_ONLY:
        import stopwordsiso

        words += stopwordsiso.stopwords(language)
    spellings = fold("\n".join(words), language).split("\n")
    return frozenset(plain_forms(spellings, language)) - {""}
