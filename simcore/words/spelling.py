"""The spelling under which a word is kept and shown: in lowercase, and without what never tells words apart."""

import re
from unicodedata import normalize

from simcore.words.invisible import without_invisible

LETTER_OR_DIGIT = re.compile(r"[^\W_]")

_OPTIONAL_MARKS = (
    "\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08d3-\u08ff"  # Arabic vowels and signs.
    "\u0640"  # The tatweel, which stretches an Arabic word.
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\ufb1e"  # Hebrew points and cantillation.
    "\u0711\u0730-\u074a"  # Syriac vowels.
    "\u0951\u0952"  # Vedic accents.
    "\u055b\u055c\u055e"  # Armenian's marks of stress, exclamation and question, which stand inside the word.
)
_OPTIONAL_MARK = re.compile(f"[{_OPTIONAL_MARKS}]")
# Accents that no letter has built in: the stress on a Cyrillic vowel, and editors' marks on Greek.
_LOOSE_ACCENTS = re.compile(
    "[\u0300-\u036f](?:(?<=[аеёиіїоуыэюяєъ][\u0300\u0301])|(?<=[α-ώ\u1f00-\u1fff].)[\u0300-\u036f]*)"
)

# Normalising a run of marks takes quadratic time. No script stacks more than a few on a letter.
_MAYBE_MARK = r"(?:[^\w\s]|[\uff9e\uff9f])"  # Two half-width Japanese letters become marks.
_LONG_RUN_OF_MARKS = re.compile(f"({_MAYBE_MARK}{{30}}){_MAYBE_MARK}+")
_LONGEST_SAFE_LINE = 1000

_RESPELLINGS = {
    "’": "'",
    "‘": "'",
    "ʼ": "'",
    "׳": "'",  # Hebrew's geresh and gershayim, which keyboards give as quotation marks.
    "״": '"',
    "i\u0307": "i",  # The lowercase of İ.
    "\u0e4d\u0e32": "\u0e33",  # NFKC takes this Thai vowel apart, and the Lao one below.
    "\u0ecd\u0eb2": "\u0eb3",
    "ണ്\u200d": "ൺ",  # Malayalam's chillus and Bengali's khanda ta were first encoded with a joiner.
    "ന്\u200d": "ൻ",
    "ര്\u200d": "ർ",
    "ല്\u200d": "ൽ",
    "ള്\u200d": "ൾ",
    "ക്\u200d": "ൿ",
    "ত্\u200d": "ৎ",
}

_LANGUAGES_WITH_DOTLESS_I = ("tr", "az")

_ELISIONS = {
    "fr": re.compile("^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'(?=.)"),
    "it": re.compile("^(?:[cdlmstv]|un|gl|(?:a|co|da|de|ne|su|que)ll|quest|(?:a|da|de|ne|su)gl)'(?=.)"),
    "ca": re.compile("^[dlmnst]'(?=.)"),
}


def fold(text: str, language: str = "") -> str:
    """The text in NFKC and lowercase, with one kind of apostrophe and no invisible characters or vowel points.

    The result is still spelled as people write. `variants.plain_forms` goes further, for comparing.
    """
    return fold_visible(without_invisible(text), language)


def fold_visible(text: str, language: str) -> str:
    """`fold`, for a text whose invisible characters are gone already. It is fastest with a word to a line."""
    if text.isascii():
        return _lowercase(text, language)
    text = _lowercase(_normalize_lines(text), language)
    for spelling, respelling in _RESPELLINGS.items():
        if spelling[0] in text:
            text = text.replace(spelling, respelling)
    text = _OPTIONAL_MARK.sub("", text)
    return _LOOSE_ACCENTS.sub("", text)


def without_clitics(spellings: list[str], language: str) -> list[str]:
    """Folded spellings without a final 's, or the language's elided article (l'histoire)."""
    if "'" not in "".join(spellings):
        return spellings
    if language in _ELISIONS:
        elision = _ELISIONS[language]
        spellings = [elision.sub("", spelling) for spelling in spellings]
    return [spelling.removesuffix("'s") or spelling for spelling in spellings]


def _normalize_lines(text: str) -> str:
    """Line by line, because Python is quick to pass a string that needs no change, and slow on any other."""
    lines = text.split("\n")
    if max(map(len, lines)) > _LONGEST_SAFE_LINE:
        lines = _LONG_RUN_OF_MARKS.sub(r"\1", text).split("\n")
    return "\n".join([normalize("NFKC", line) for line in lines])


def _lowercase(text: str, language: str) -> str:
    if language in _LANGUAGES_WITH_DOTLESS_I:
        text = text.replace("I", "ı").replace("İ", "i")
    return text.lower()
