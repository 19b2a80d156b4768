"""Latin, Cyrillic and Greek letters that look the same, standing in each other's words.

Every repair puts one character in the place of one, so places in the text hold.
"""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simcore.words.invisible import ZERO_WIDTH

_LETTERS = {
    "Latin": "A-Za-zÀ-ÖØ-öø-ɏ\u1e00-\u1eff",
    "Cyrillic": "\u0400-\u0481\u048a-\u052f",
    "Greek": "\u0386\u0388-\u03f5\u03f7-\u03ff\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc",
}
_LATIN, _CYRILLIC, _GREEK = _LETTERS.values()
ALPHABETIC = _LATIN + _CYRILLIC + _GREEK

# In each pair, a foreign letter and then the script's own. Typists show Russian stress with á, é, ó and ý.
_PAIRS = {
    "Latin": (
        "аa сc еe оo рp хx уy іi јj ѕs һh ԁd ԛq ԝw ӏl ѵv ёë їï "
        "АA ВB СC ЕE НH ІI ЈJ КK МM ОO РP ЅS ТT ХX УY ҮY ԚQ ԜW ӀI "
        "οo όó ϲc ϳj αa ιi κk νv ρp υu χx γy ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX ϹC"
    ),
    "Cyrillic": (
        "aа cс eе oо pр xх yу iі jј kк ëё ïї áа éе óо ýу AА BВ CС EЕ HН IІ JЈ KК MМ OО PР TТ XХ YУ ËЁ ÏЇ "
        "οо ρр κк ΑА ΒВ ΓГ ΕЕ ΗН ΚК ΜМ ΟО ΠП ΡР ΤТ ΦФ ΧХ"
    ),
    "Greek": (
        "oο óό vν aα iι kκ pρ uυ xχ AΑ BΒ EΕ ZΖ HΗ IΙ KΚ MΜ NΝ OΟ PΡ TΤ YΥ XΧ "
        "оο рρ кκ АΑ ВΒ ГΓ ЕΕ НΗ КΚ МΜ ОΟ ПΠ РΡ ТΤ ФΦ ХΧ"
    ),
}
_INTO = {script: {ord(pair[0]): pair[1] for pair in pairs.split()} for script, pairs in _PAIRS.items()}
_OWN_LETTER = {script: re.compile(f"[{letters}]") for script, letters in _LETTERS.items()}
_OWN_WORD = {script: re.compile(f"[{letters}{ZERO_WIDTH}]+") for script, letters in _LETTERS.items()}
_WORD = re.compile(f"([{ALPHABETIC}][{ALPHABETIC}{ZERO_WIDTH}]*)")

# Two scripts side by side. Arrow reads this pattern, and scans many times faster than `re`.
MIXED_SCRIPTS = (
    f"[{_LATIN}][{ZERO_WIDTH}]*[{_CYRILLIC}{_GREEK}]"
    f"|[{_CYRILLIC}][{ZERO_WIDTH}]*[{_LATIN}{_GREEK}]"
    f"|[{_GREEK}][{ZERO_WIDTH}]*[{_LATIN}{_CYRILLIC}]"
)
_GREEK_AND_CYRILLIC_FIRST_BYTES = b"\xce\xcf\xd0\xd1\xd2\xd3\xd4"  # In UTF-8, of U+0380 to U+053F.
# Science mixes scripts on purpose: TNFα, hν, sinα, ΔT, ΔHo. Inside a lowercase word, as in hαve, it does not.
_GREEK_SYMBOL = re.compile("(?<![a-z])[αικνρυχγ]|[αικνρυχγ](?![a-z])")
_FORMULA = re.compile(f"[{_GREEK}][A-Za-z]{{1,2}}|[A-Za-z]{{1,2}}[{_GREEK}]")


def mixes_scripts(strings: pa.Array) -> np.ndarray:
    """Which of the strings have letters of two of the alphabets side by side."""
    if not _has_greek_or_cyrillic(strings):
        return np.zeros(len(strings), dtype=bool)
    return pc.match_substring_regex(strings, MIXED_SCRIPTS).to_numpy(zero_copy_only=False)


def _has_greek_or_cyrillic(strings: pa.Array) -> bool:
    """A search for single bytes, which costs almost nothing beside a regular expression."""
    _, _, characters = strings.buffers()
    utf8 = characters.to_pybytes()
    return any(first_byte in utf8 for first_byte in _GREEK_AND_CYRILLIC_FIRST_BYTES)


def _true_script(word: str) -> str | None:
    """The script that a word with look-alike letters belongs to. None for any other word."""
    own_letters = {script: len(letter.findall(word)) for script, letter in _OWN_LETTER.items()}
    all_letters = sum(own_letters.values())
    possible = [script for script in _possible_scripts(word) if 0 < own_letters[script] < all_letters]
    if not possible:
        return None
    script = max(possible, key=own_letters.__getitem__)
    if script == "Latin" and _GREEK_SYMBOL.search(word):
        return None
    if script == "Greek" and _FORMULA.fullmatch(word):
        return None
    return script


def words_with_lookalikes(text: str) -> list[str]:
    """The words of a short text that hold another script's look-alike letters."""
    return [word for word in _WORD.findall(text) if _true_script(word)]


def repair_words(text: str) -> str:
    """Respell each word that has look-alike letters, judging by that word alone."""

    def repair(match: re.Match[str]) -> str:
        word = match[0]
        script = _true_script(word)
        if script is None:
            return word
        return word.translate(_INTO[script])

    return _WORD.sub(repair, text)


def repair_disguised_text(text: str) -> str:
    """Respell a text that is full of look-alikes, where even whole words, such as `a`, may have been swapped.

    A word that can be read in several scripts takes the text's own, unless it stands between words of
    another: a Russian quotation keeps its `а` and `с`.
    """
    pieces = _WORD.split(text)
    words = pieces[1::2]
    distinct_words = dict.fromkeys(words)
    votes = Counter(filter(None, map(_true_script, distinct_words)))
    if votes.total() < 2:
        return text  # Its mixed words are meant, as in a paper on TNFα.
    script = votes.most_common(1)[0][0]

    possible = {word: _possible_scripts(word) for word in distinct_words}
    readings = [possible[word] for word in words]
    before = _last_certain_scripts(readings)
    after = _last_certain_scripts(readings[::-1])[::-1]
    for position, word in enumerate(words):
        if script in readings[position] and script in (before[position], after[position]):
            words[position] = word.translate(_INTO[script])
    pieces[1::2] = words
    return "".join(pieces)


def _possible_scripts(word: str) -> list[str]:
    """The scripts in which the word could be written and look the same."""
    return [script for script in _LETTERS if _OWN_WORD[script].fullmatch(word.translate(_INTO[script]))]


def _last_certain_scripts(readings: list[list[str]]) -> list[str | None]:
    """For each word, the script of the latest word, itself included, that can be read in only one."""
    latest = None
    scripts = []
    for possible in readings:
        if len(possible) == 1:
            latest = possible[0]
        scripts.append(latest)
    return scripts
