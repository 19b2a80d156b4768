"""Stems and lemmas, found so that all the variants of a word get the same one."""

from functools import lru_cache

from simcore.errors import SimcoreError
from simcore.words.languages import languages
from simcore.words.spelling import fold
from simcore.words.variants import plain_forms

# Stemming takes quadratic time, and nothing longer is a word of any language.
_LONGEST_WORD = 100

_DICTIONARY_OF_LANGUAGE = {"no": "nb", "hr": "hbs", "sr": "hbs"}


def stems(words: list[str], language: str) -> list[str]:
    """The Snowball stem of each folded word, in its plain form."""
    import Stemmer

    try:
        stemmer = Stemmer.Stemmer(language, maxCacheSize=0)
    except KeyError:
        raise SimcoreError(f"There are no stems for {languages()[language]}. Set words to exact.") from None

    found = []
    for word in plain_forms(words, language):
        if len(word) <= _LONGEST_WORD:
            word = stemmer.stemWord(word)
        found.append(word)
    return plain_forms(found, language)


def lemmas(words: list[str], language: str) -> list[str]:
    """The simplemma lemma of each folded word, in its plain form."""
    if language == "en":
        headwords = words  # The English dictionary has no variants to speak of, and is slow to go through.
    else:
        headwords = _as_in_dictionary(words, language)
    if language == "de":
        # Lowercase hides which German words are nouns, so try each as a noun first.
        headwords = [word.capitalize() for word in headwords]
    # A lemma may have a lemma: meetings, meeting, meet.
    first_lemmas = _look_up(headwords, language)
    return plain_forms(_look_up(first_lemmas, language), language)


def _look_up(words: list[str], language: str) -> list[str]:
    from simplemma import lemmatize

    dictionary = _DICTIONARY_OF_LANGUAGE.get(language, language)
    found = []
    for word in words:
        if 0 < len(word) <= _LONGEST_WORD:
            word = lemmatize(word, dictionary)
        found.append(fold(word, language))
    return found


def _as_in_dictionary(words: list[str], language: str) -> list[str]:
    """Each word with the marks that the dictionary gives it: θαλασσες becomes θάλασσες."""
    marked_spellings = _marked_spellings(language)
    headwords = []
    for word, plain in zip(words, plain_forms(words, language), strict=True):
        if language == "de" and "ß" in word:
            headwords.append(word)
        else:
            headwords.append(marked_spellings.get(plain, plain))
    return headwords


@lru_cache(maxsize=2)
def _marked_spellings(language: str) -> dict[str, str]:
    """The dictionary's spelling of each plain form that it has only with marks."""
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        dictionary = DefaultDictionaryFactory().get_dictionary(_DICTIONARY_OF_LANGUAGE.get(language, language))
    except ValueError:
        raise SimcoreError(f"There are no lemmas for {languages()[language]}. Set words to exact.") from None

    spellings = fold("\n".join(dictionary), language).split("\n")
    plain = plain_forms(spellings, language)
    marked = {form: spelling for form, spelling in zip(plain, spellings, strict=True) if form != spelling}
    for spelling in spellings:
        marked.pop(spelling, None)
    return marked
