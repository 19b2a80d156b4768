"""Spellings that count as one word, but are shown as they were written: ещё and еще, λόγος and λογος."""

import unicodedata
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa

from simcore.words.pieces import count_ids
from simcore.words.rules import Tokenizer

# In each pair, a letter and then what it counts as.
_PAIRS = [
    "ёе ѐе ѝи",  # Cyrillic. The letters й, ї and ў are not и, і and у.
    "șş țţ",  # Romanian's comma below, and the cedilla that older keyboards give.
    "أا إا آا ٱا",  # Arabic alef, whose hamza is often left off.
    "یي ىي کك",  # Yeh and kaf, as Persian and Arabic keyboards give them.
    "ةه ۀه ہه ۂه ۃه",  # Heh, with and without its dots or hamza.
    "ऩन ऱर ऴळ ँं",  # Devanagari letters with a built-in nukta; candrabindu and anusvara.
    "ൌൗ",  # Malayalam's old and new au.
    "װוו ױוי ײיי",  # Yiddish digraphs.
]
# The joiners, and Devanagari's nukta.
_LEFT_OUT = "\u200c\u200d\u093c"
# Elsewhere these marks make another word, such as French pâte and pate.
_PAIRS_OF_LANGUAGE = {"tr": "âa îi ûu", "la": "āa ēe īi ōo ūu ȳy ăa ĕe ĭi ŏo ŭu ëe"}

# Vietnamese puts the tone of a final oa, oe or uy on either vowel: hòa and hoà.
_VIETNAMESE_TONES = "\u0300\u0301\u0303\u0309\u0323"
_VIETNAMESE_VOWELS = [("o", "a"), ("o", "e"), ("u", "y")]


def plain_forms(spellings: list[str], language: str = "") -> list[str]:
    """For each folded spelling, the form that all its variants share. It is for comparing, not for showing."""
    joined = "\n".join(spellings)
    if joined.isascii():
        return spellings
    code_units = np.frombuffer(joined.encode("utf-16-le"), np.uint16)
    characters = set(map(chr, np.flatnonzero(np.bincount(code_units)).tolist()))
    plain = joined
    for variant, replacement in _replacements(language).items():
        if variant[0] in characters:
            plain = plain.replace(variant, replacement)
    if plain == joined:
        return spellings
    return plain.split("\n")


def join_variants(spellings: list[str], ids: np.ndarray, tokenizer: Tokenizer) -> tuple[list[str], np.ndarray]:
    """Give the variants of a word one id, under the commonest spelling. A tie goes to the one with marks.

    The spellings [еще, раз, ещё] with the ids [0, 1, 2, 2] become [ещё, раз] with [0, 1, 0, 0].
    """
    if tokenizer.name == "sklearn" or not tokenizer.joins_variants:
        return spellings, ids
    plain = plain_forms(spellings, tokenizer.language)
    if plain is spellings:
        return spellings, ids
    word_of_spelling, words = pd.factorize(np.array(plain, dtype=object))
    if len(words) == len(spellings):
        return spellings, ids

    written = np.array(spellings, dtype=object)
    uses = count_ids(ids, len(spellings))
    has_marks = written != words[word_of_spelling]
    merit = 2 * uses + has_marks
    best_merit = np.zeros(len(words), dtype=merit.dtype)
    np.maximum.at(best_merit, word_of_spelling, merit)
    is_best = merit == best_merit[word_of_spelling]
    words[word_of_spelling[is_best]] = written[is_best]
    new_ids = pa.array(word_of_spelling, pa.int32()).take(ids)  # Arrow spares a 64-bit copy of the ids.
    return words.tolist(), new_ids.to_numpy()


@cache
def _replacements(language: str) -> dict[str, str]:
    """What each variant letter counts as."""
    pairs = " ".join([*_PAIRS, _PAIRS_OF_LANGUAGE.get(language, "")]).split()
    replacements = {pair[0]: pair[1:] for pair in pairs}
    replacements |= dict.fromkeys(_LEFT_OUT, "")
    replacements |= {"ß": "ss", "ς": "σ"}
    for digit in "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹":
        replacements[digit] = str(int(digit))
    # Greek capitals go without accents, and modern Greek without breathings or the iota below.
    for code_point in [*range(0x0390, 0x03CF), *range(0x1F00, 0x2000)]:
        letter = chr(code_point)
        base = unicodedata.normalize("NFD", letter)[0]
        if letter.islower() and base != letter:
            replacements[letter] = base
    return replacements | _vietnamese_tones()


def _vietnamese_tones() -> dict[str, str]:
    replacements = {}
    for first, second in _VIETNAMESE_VOWELS:
        for tone in _VIETNAMESE_TONES:
            early_tone = unicodedata.normalize("NFC", first + tone + second)
            late_tone = unicodedata.normalize("NFC", first + second + tone)
            replacements[early_tone] = late_tone
    return replacements
