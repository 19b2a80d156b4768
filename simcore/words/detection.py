"""Notice a corpus that is plainly not in the chosen language, by the function words that it uses."""

from collections import Counter
from functools import cache

import numpy as np

from simcore.words.languages import languages
from simcore.words.pieces import count_ids
from simcore.words.stop_words import stop_list
from simcore.words.stream import Stream
from simcore.words.variants import plain_forms

_COMMONEST_WORDS = 2000
# How much of the corpus a language's stop words must make up. Short words in Latin letters match some list
# by chance, while Korean or Tamil has few function words that stand alone.
_LEAST_SHARE_IN_LATIN_LETTERS = 0.18
_LEAST_SHARE_IN_OTHER_SCRIPTS = 0.05
# Of the words that are on only one of the two lists, the other language must have this many different ones,
# and this many times the uses.
_LEAST_TELLING_WORDS = 5
_LEAST_LEAD = 4


def other_language(stream: Stream, language: str) -> str | None:
    """The code of the language that the corpus is plainly in, if that is plainly not `language`; else None."""
    if not stop_list(language):
        return None  # Nothing could speak for the chosen language.
    uses = _commonest_words(stream)
    words = set(uses)
    stop_words_used = {code: words & stop_list(code) for code in languages()}

    def total_uses(some_words: set[str]) -> int:
        return sum(uses[word] for word in some_words)

    likeliest = max(stop_words_used, key=lambda code: total_uses(stop_words_used[code]))
    its_words = stop_words_used[likeliest]
    chosen_words = stop_words_used[language]
    words_for = its_words - chosen_words
    words_against = chosen_words - its_words
    if len(words_for) < _LEAST_TELLING_WORDS:
        return None
    if total_uses(words_for) < _LEAST_LEAD * total_uses(words_against):
        return None

    least_share = _LEAST_SHARE_IN_LATIN_LETTERS
    if not any(word.isascii() for word in its_words):
        least_share = _LEAST_SHARE_IN_OTHER_SCRIPTS
    if total_uses(its_words) < least_share * len(stream.ids):
        return None
    return likeliest


def _commonest_words(stream: Stream) -> Counter[str]:
    """The uses of those of the commonest words that are on any list, by plain form."""
    uses_of_spelling = count_ids(stream.ids, len(stream.spellings))
    commonest = np.argsort(-uses_of_spelling, kind="stable")[:_COMMONEST_WORDS]
    words = plain_forms([stream.spellings[spelling] for spelling in commonest.tolist()])
    telling_words = _telling_words()
    uses = Counter[str]()
    for word, count in zip(words, uses_of_spelling[commonest].tolist(), strict=True):
        if word in telling_words:
            uses[word] += count
    return uses


@cache
def _telling_words() -> frozenset[str]:
    """The stop words of all languages. Numbers and lone letters, which some lists hold, tell nothing."""
    words = set()
    for code in languages():
        for word in stop_list(code):
            is_lone_latin_letter = len(word) == 1 and word.isascii()
            if not word.isdigit() and not is_lone_latin_letter:
                words.add(word)
    return frozenset(words)
