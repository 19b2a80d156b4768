"""The number in a heading: "XII", "Chapter 3. The Storm", "SECOND ACT", "Erstes Kapitel", "第一章"."""

import re
from itertools import pairwise
from typing import NamedTuple

from simcore.loading.outline.vocabulary import NOUNS

UNKNOWN = -1  # The value of a number that is spelled in words which are not known here.

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: value for value, word in enumerate(f"{_UNITS} eighteen nineteen".split(), 1)}
_CARDINALS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
# Ordinals from first to twelfth, without their endings, in English and the main languages of Europe.
_ORDINAL_STEMS = (
    "first premi[eè]r erst primer primeir prim eerst först перв",
    "second deuxièm zweit segund secund tweed andr втор",
    "third troisièm dritt tercer terceir terz terti derd tredj трет",
    "fourth quatrièm viert cuart quart vierd fjärd четв[её]рт",
    "fifth cinquièm fünft quint vijfd femt пят",
    "sixth sixièm sechst sext sest zesd шест",
    "seventh septièm sieb(?:en)?t s[eé]ptim settim zevend седьм",
    "eighth huitièm acht octav ottav achtst восьм",
    "ninth neuvièm neunt noven non negend девят",
    "tenth dixièm zehnt d[eé]cim tiend десят",
    "eleventh onzièm elft und[eé]cim",
    "twelfth douzièm zwölft duod[eé]cim",
)
_ENDING = "(?:[aeo]|e[rsn]|us|ая|ое|ый|ой|ья|ье|ий)?"
_ORDINAL = re.compile("(?:" + "|".join(f"({stems.replace(' ', '|')})" for stems in _ORDINAL_STEMS) + ")" + _ENDING)
_ROMAN = re.compile(r"(?=.)M{0,3}(?:CM|CD|D?C{0,4})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_CHINESE_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0}
_CHINESE_POWERS = {"十": 10, "百": 100, "千": 1000}

_WORD = r"[^\W\d_]{2,20}"
_COMPOUND = (
    rf"(?:{_TENS.replace(' ', '|')})[- ](?:one|two|three|four|five|six|seven|eight|nine|first|second|third|\w+th)\b"
)
_NUMBER = rf"(?P<number>(?i:{_COMPOUND})|\d{{1,4}}|[^\W\d_]{{1,25}})"
_TITLE = r"(?:[.:)\]]?|(?P<stop> ?[.:)—–]+ ?|\.? ?--+ ?|\.? - | )(?P<title>(?:(?<= )|(?!\d)).+))"
_BARE = re.compile(rf"(?:§ ?|[-—–] ?)?(?P<label>(?P<number>\d{{1,4}}|[IVXLCDM]{{1,15}}))(?: ?[-—–]|{_TITLE})")
_WORD_FIRST = re.compile(rf"(?P<label>(?P<word>{_WORD})\.? (?i:no\.? ?|the )?{_NUMBER}){_TITLE}")
_WORD_LAST = re.compile(rf"(?P<label>(?i:the )?{_NUMBER}\.? (?P<word>{_WORD})){_TITLE}")
NOTE_MARK = re.compile(r" ?\[\w{1,3}\]")
_CHINESE = re.compile(
    r"(?P<label>第(?P<number>[\d〇零一二三四五六七八九十百千]{1,9})(?P<word>[章回卷部节節条]))(?:[ ：:](?P<title>.*))?"
)


class Numbering(NamedTuple):
    """The parts of a heading such as "CHAPTER IV. The Storm"."""

    label: str  # "CHAPTER IV"
    word: str  # "chapter", or "" beside a bare number
    value: int  # 4
    title: str  # "The Storm"
    stop: str = ""  # ".", which is between the number and the title

    @property
    def noun(self) -> str:
        """The English noun for the part, if its word is a known one."""
        return NOUNS.get(self.word, "")


def numbering_of(line: str) -> Numbering | None:
    """The numbering of a line whose words are one space apart, if it could be a numbered heading."""
    line = line.strip("_*= ")
    if "[" in line:
        line = NOTE_MARK.sub("", line)
    chinese = _CHINESE.fullmatch(line)
    if chinese:
        return Numbering(chinese["label"], chinese["word"], _chinese_value(chinese["number"]), chinese["title"] or "")
    if is_cardinal(line):
        return Numbering(line, "", _spelled_value(line.casefold()), "")
    last = _WORD_LAST.fullmatch(line)
    if last and last["word"].casefold() in NOUNS and not (last["title"] and last["stop"] == " "):
        numbering = _numbering(last, last["word"].casefold())
        if numbering:
            return numbering
    bare = _BARE.fullmatch(line)
    if bare:
        return _numbering(bare, "")
    first = _WORD_FIRST.fullmatch(line)
    if first:
        return _numbering(first, first["word"].casefold())
    return None


def is_cardinal(word: str) -> bool:
    """Whether this is a number in English words, such as "TWENTY-ONE"."""
    return all(part in _CARDINALS for part in word.casefold().split("-"))


def _numbering(match: re.Match[str], word: str) -> Numbering | None:
    number = match["number"]
    title = (match["title"] or "").strip("_*= ")
    if number.isdecimal():
        value = int(number)
    elif _ROMAN.fullmatch(number) or (word in NOUNS and _ROMAN.fullmatch(number.upper())):
        value = _roman_value(number.upper())
    else:
        value = _spelled_value(number.casefold())
    if value == UNKNOWN:
        # Every English number is known, so "ACT DROP" and "The Book" have none.
        is_foreign = word in NOUNS and word != NOUNS[word] and word not in ("phase", "period", "del", "band", "brief")
        is_last = word in NOUNS and number.casefold() == "last"
        if not (is_foreign or is_last) or (title and match["stop"] == " "):
            return None
    return Numbering(match["label"], word, value, title, (match["stop"] or "").strip())


def _roman_value(number: str) -> int:
    """A digit before a greater one is subtracted: XIV is 10 - 1 + 5."""
    digits = [_ROMAN_DIGITS[letter] for letter in number]
    total = 0
    for digit, following in pairwise([*digits, 0]):
        total += -digit if digit < following else digit
    return total


def _spelled_value(number: str) -> int:
    total = 0
    for word in re.split("[- ]", number):
        cardinal = word.replace("ieth", "y").removesuffix("th")
        ordinal = _ORDINAL.fullmatch(word)
        if cardinal in _CARDINALS:
            total += _CARDINALS[cardinal]
        elif ordinal and ordinal.lastindex:
            total += ordinal.lastindex
        else:
            return UNKNOWN
    return total


def _chinese_value(number: str) -> int:
    """二十三 is 2 × 10 + 3, and 一〇三 is 103."""
    total = pending = 0
    for character in number:
        if character in _CHINESE_POWERS:
            total += (pending or 1) * _CHINESE_POWERS[character]
            pending = 0
        elif character in _CHINESE_DIGITS:
            pending = 10 * pending + _CHINESE_DIGITS[character]
        else:
            pending = 10 * pending + int(character)
    return total + pending
