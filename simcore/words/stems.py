"""Stems and lemmas, found so that all the variants of a word get the same one.

Both start from the plain form, and put back the letters and marks that the stemmer or dictionary expects.
"""

import re
from collections.abc import Iterator

from simcore.errors import SimcoreError
from simcore.words.languages import languages
from simcore.words.spelling import fold
from simcore.words.variants import plain_forms

# Stemming takes quadratic time, and nothing longer is a word of any language.
_LONGEST_WORD = 100

_DICTIONARY_OF_LANGUAGE = {"no": "nb", "hr": "hbs", "sr": "hbs"}

# From a plain form to its likeliest spelling, as patterns and their replacements.
_USUAL_SPELLING = {
    "ar": [("(?<=...)(?<!لل)ه$", "ة")],  # The feminine ending.
    "el": [("σ$", "ς")],
    "fa": [("ي", "ی"), ("ك", "ک"), ("^(ن?می)(?=.{2,}[مدت]$)", "\\1\u200c")],  # The last is a verb's prefix.
    "ro": [("ş", "ș"), ("ţ", "ț")],
}
# Plain letters and the ways in which a dictionary may have them. A word seldom has more than one.
_MARKED_LETTERS = {
    "ar": {"ا": "أ إ آ", "ي": "ى", "ة": "ه"},
    "de": {"ss": "ß"},
    "el": {"α": "ά", "ε": "έ", "η": "ή", "ι": "ί ΐ ϊ", "ο": "ό", "υ": "ύ ΰ ϋ", "ω": "ώ", "ιο": "ϊό"},
    "fa": {"ا": "آ أ", "\u200c": "", "ها": "\u200cها", "می": "می\u200c", "ه": "ه\u200c"},
    "hi": {"ं": "ँ"} | {letter: letter + "\u093c" for letter in "कखगजडढफ"},
    "ro": {"ș": "ş", "ț": "ţ"},
    "ru": {"е": "ё"},
    "tr": {"a": "â", "i": "î", "u": "û"},
}
# These are other words with ß, and so are looked up as written: Maße belongs to Maß, and Masse does not.
_GERMAN_PAIRS = frozenset("ass busse bussen flosse flossen masse massen russe russen schossen".split())


def stems(words: list[str], language: str) -> list[str]:
    """The Snowball stem of each folded word, in its plain form."""
    import Stemmer

    try:
        stemmer = Stemmer.Stemmer(language, maxCacheSize=0)
    except KeyError:
        raise SimcoreError(f"There are no stems for {languages()[language]}. Set words to exact.") from None

    found = []
    for word in _usual_spellings(words, language):
        if len(word) <= _LONGEST_WORD:
            word = stemmer.stemWord(word)
        found.append(word)
    return plain_forms(found, language)


def lemmas(words: list[str], language: str) -> list[str]:
    """The simplemma lemma of each folded word, in its plain form."""
    found = []
    for word, spelling in zip(words, _usual_spellings(words, language), strict=True):
        if language == "de" and spelling in _GERMAN_PAIRS:
            spelling = word
        if 0 < len(spelling) <= _LONGEST_WORD:
            try:
                spelling = _lemma(spelling, language)
            except ValueError:
                raise SimcoreError(f"There are no lemmas for {languages()[language]}. Set words to exact.") from None
        found.append(spelling)
    return plain_forms(found, language)


def _usual_spellings(words: list[str], language: str) -> list[str]:
    spellings = plain_forms(words, language)
    for pattern, replacement in _USUAL_SPELLING.get(language, []):
        respell = re.compile(pattern).sub
        spellings = [respell(replacement, spelling) for spelling in spellings]
    return spellings


def _lemma(word: str, language: str) -> str:
    from simplemma import is_known, lemmatize

    dictionary = _DICTIONARY_OF_LANGUAGE.get(language, language)
    # The dictionary has Swiss spellings too, with poorer lemmas: Strassen gives Strass.
    prefers_marked = language == "de" and word not in _GERMAN_PAIRS
    if language in _MARKED_LETTERS and (prefers_marked or not is_known(word, dictionary)):
        known = (spelling for spelling in _marked_spellings(word, language) if is_known(spelling, dictionary))
        word = next(known, word)
    if language == "de":
        word = word.capitalize()  # Lowercase hides which German words are nouns, so try each as a noun first.

    # A lemma may have a lemma: meetings, meeting, meet.
    for _ in range(2):
        word = fold(lemmatize(word, dictionary), language) or word
    return word


def _marked_spellings(word: str, language: str) -> Iterator[str]:
    """The word with one of its letters marked, in every way: еще gives ёще and ещё."""
    for plain, marked_letters in _MARKED_LETTERS[language].items():
        for match in re.finditer(plain, word):
            for marked in marked_letters.split(" "):
                yield word[: match.start()] + marked + word[match.end() :]
