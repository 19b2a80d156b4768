"""Early modern English spellings, taken to the modern words that they stand for: haue, vpon, selfe, ayre.

A modern word is left alone, so of and off stay apart. Any other is stripped, step by step, of what printers varied,
until it is the same as a modern word that was stripped alike:

                 old      modern
    as written   sonnes   sons
    letters      sonnes   sons
    endings      sons     sons     the same, so it is "sons"
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from simcore.runtime.paths import ASSETS
from simcore.words.pieces import count_ids
from simcore.words.stream import Stream

OLD_SPELLING_NOTE = "These texts have old spellings, such as haue or selfe, which count as words of their own."

_FOLDER = ASSETS / "modern-english"
_LISTS = ("1-commonest", "2-common", "3-usual", "4-rare", "5-names")
_COMMONEST, _COMMON, _USUAL, _RARE, _NAMES = range(len(_LISTS))
_LONGEST_WORD = 30
# Shorter words come out alike by chance once their sounds are stripped, or their endings if they are names: Anne, an.
_LEAST_LETTERS = 4

# Among several modern words, one from the next rarer list must look this much more like the old one, of 1.
_COST_OF_A_RARER_LIST = 0.08

_ENGLISH_WORD = re.compile("[a-z'þæœāēīōūãẽĩõũ\u0303\u0304]+")
_STROKE = re.compile("[\u0303\u0304]")
_N_BEFORE_LIP_LETTER = re.compile("n(?=[bmp])")
_VOWEL = "[aeiou]"
_CONSONANT = "[b-df-hj-np-tv-z]"

# Each step is patterns and their replacements, and starts from the step before it.
_LETTERS = [("vv", "w"), ("v", "u"), ("[jy]", "i"), ("þ", "th"), ("[æœ]", "e"), ("e?'d$", "ed"), ("e?'st$", "est")]
_SILENT_E = "(?:e$|(?<![cszx])(?<![cs]h)e(?=s$))"  # That of glasses and riches is spoken.
_ENDINGS = [
    ("'", "e"),  # heau'n.
    ("ck", "kk"),
    (f"(?<={_CONSONANT}{_CONSONANT}){_SILENT_E}", ""),  # warre, but not ware.
    (f"(?<={_VOWEL}{_VOWEL}{_CONSONANT}){_SILENT_E}", ""),  # faire.
    (f"(?<=[aiowx]){_SILENT_E}", ""),  # goe, beautie, nowe.
    (f"({_CONSONANT})\\1", r"\1"),
]
_SOUNDS = [
    ("(?<=[cszx])es$", "S"),  # In capitals, the endings that are syllables outlast the other rules.
    ("(?<=[dt])ed$", "D"),
    ("au(?=[nm])", "a"),  # daunce.
    ("ph", "f"),
    ("ei$", "i"),  # countrey.
    ("[tcs]i(?=[ao][nul])", "si"),  # nacion, gratious, phisitian.
    ("s?c(?=[ei])|z", "s"),
    ("k|que(?=s?$)", "c"),  # musique.
    ("^e(?=[nm])|e(?=rt)", "i"),  # enuite, vertue.
    ("e[aei]|ie(?=.)|ai(?=g)", "e"),  # beleeue, neere, raigne.
    ("(?<=[aeos])w", "u"),  # howse, perswade.
    ("o[ao]|(?<=...)ou(?=r)", "o"),  # cloathes, mooue, errour.
    ("(?<=[cfhpsx])t$", "ed"),  # stopt.
    ("(?<=..)e", ""),  # truely.
    (r"(.)\1", r"\1"),
]
_STEPS = (_LETTERS, _ENDINGS, _SOUNDS)
_LETTERS_STEP, _ENDINGS_STEP, _SOUNDS_STEP = range(len(_STEPS))

# Where to look, in turn: after which step, and down to which list. The more is stripped, the less is trusted.
_SEARCHES = [
    (_LETTERS_STEP, _USUAL),
    (_ENDINGS_STEP, _USUAL),
    (_LETTERS_STEP, _NAMES),
    (_ENDINGS_STEP, _RARE),
    (_SOUNDS_STEP, _USUAL),
]
_SEARCHES_FOR_A_RARE_WORD = [(_ENDINGS_STEP, _COMMON)]
_VERB_ENDING = re.compile("(.{2,})(eth|est|'st)")

# Modern words that were far more often another's spelling, and common spellings that the steps miss or mistake.
_EXCEPTIONS = dict(
    pair.split("=")
    for pair in """
    bee=be doe=do wee=we hee=he shee=she mee=me yee=ye goe=go hir=her dye=die lye=lie
    mens=men sommer=summer sommers=summers maister=master maisters=masters
    shew=show shewe=show shewes=shows shews=shows shewed=showed shew'd=showed shewne=shown shewn=shown shewing=showing
    sheweth=showeth beeing=being
    """.split()
)

# Words that modern editions keep, and that would be taken for haste, waste and the like.
_OLD_WORDS = "ay canst didst doth dost hadst hast hath saith shalt thee thine thou thy wast wert wilt ye".split()

# Common old spellings that are no modern words. In a corpus of the period they make up a tenth or so.
_TELLTALES = frozenset(
    "haue vp vpon vnto vs loue euer neuer euery euen ouer giue selfe onely hee shee mee thinke owne againe".split()
)
_LEAST_TELLTALES = 4
_LEAST_SHARE = 0.002


class _Lexicon(NamedTuple):
    list_of_word: dict[str, int]  # Which of _LISTS has it.
    words_of_form: list[dict[str, list[str]]]  # For each step, the modern words that it strips to each form.


def modern_spellings(words: list[str]) -> list[str]:
    """The modern spelling of each folded word. One that has none loses only its old letters and endings."""
    lexicon = _lexicon()
    modern = [_EXCEPTIONS.get(word, word) for word in words]
    doubtful = [place for place, word in enumerate(modern) if _may_be_old(word, lexicon)]
    written_out = [_written_out(modern[place], lexicon) for place in doubtful]
    all_forms = zip(*_stripped(written_out), strict=True)
    for place, word, forms in zip(doubtful, written_out, all_forms, strict=True):
        found = _old_verb(word, forms, lexicon) or _closest_word(word, forms, lexicon)
        modern[place] = found or forms[_ENDINGS_STEP]
    return modern


def is_modern_word(word: str) -> bool:
    """Whether a spelling from `modern_spellings` is a word, and not only a key."""
    return word in _lexicon().list_of_word or bool(_VERB_ENDING.fullmatch(word))


def looks_early_modern(stream: Stream) -> bool:
    """Whether enough of a corpus is in old spelling for that to bend its scores."""
    telltales = [number for number, spelling in enumerate(stream.spellings) if spelling in _TELLTALES]
    if len(telltales) < _LEAST_TELLTALES:
        return False
    return bool(count_ids(stream.ids, len(stream.spellings))[telltales].sum() >= _LEAST_SHARE * len(stream.ids))


def _may_be_old(word: str, lexicon: _Lexicon) -> bool:
    """A rare modern word may be old too: Greene is a name, and was the colour."""
    if lexicon.list_of_word.get(word, _RARE) < _RARE:
        return False
    return len(word) <= _LONGEST_WORD and bool(_ENGLISH_WORD.fullmatch(word))


def _written_out(word: str, lexicon: _Lexicon) -> str:
    """A stroke over a vowel stands for an n or an m: whē, frō."""
    if word.isascii():
        return word
    apart = normalize("NFD", word)
    with_m = _STROKE.sub("m", apart)
    with_n = _STROKE.sub("n", apart)
    if with_m in lexicon.list_of_word and with_n not in lexicon.list_of_word:
        return with_m
    return _N_BEFORE_LIP_LETTER.sub("m", with_n)


def _old_verb(word: str, forms: Sequence[str], lexicon: _Lexicon) -> str | None:
    """No list has giueth or giveth, but giuing leads to giving, and so to giveth."""
    match = _VERB_ENDING.fullmatch(word)
    if match is None or forms[_ENDINGS_STEP] in lexicon.words_of_form[_ENDINGS_STEP]:
        return None
    base, ending = match.groups()
    participle = base + "ing"
    if participle not in lexicon.list_of_word:
        participle_forms = [forms[0] for forms in _stripped([participle])]
        participle = _closest_word(participle, participle_forms, lexicon) or ""
    if not participle.endswith("ing"):
        return None
    return participle.removesuffix("ing") + ending.replace("'", "e")


def _closest_word(word: str, forms: Sequence[str], lexicon: _Lexicon) -> str | None:
    """The modern word that this one stands for, if any. `forms` is the word after each step."""
    is_listed = word in lexicon.list_of_word
    is_short = len(forms[_ENDINGS_STEP]) < _LEAST_LETTERS
    if is_listed and is_short:
        return word
    searches = _SEARCHES
    if is_listed:
        searches = _SEARCHES_FOR_A_RARE_WORD

    def merit(candidate: str) -> float:
        likeness = SequenceMatcher(None, word, candidate).ratio()
        return likeness - _COST_OF_A_RARER_LIST * lexicon.list_of_word[candidate]

    for step, rarest in searches:
        if step == _SOUNDS_STEP and len(word) < _LEAST_LETTERS:
            continue
        alike = lexicon.words_of_form[step].get(forms[step], [])
        candidates = [other for other in alike if lexicon.list_of_word[other] <= rarest]
        if candidates:
            return max(candidates, key=merit)
    if is_listed:
        return word
    return None


def _stripped(words: list[str]) -> list[list[str]]:
    """For each step, all the words after it."""
    text = "".join(f"{word}\n" for word in words)
    forms_of_step = []
    for step in _STEPS:
        for pattern, replacement in step:
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        forms_of_step.append(text.splitlines())
    return forms_of_step


@cache
def _lexicon() -> _Lexicon:
    list_of_word: dict[str, int] = {}
    for number, name in enumerate(_LISTS):
        words = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").split()
        list_of_word |= {word: number for word in words if word not in _EXCEPTIONS}

    list_of_word |= dict.fromkeys(_OLD_WORDS, _COMMON)

    words_of_form = []
    for forms in _stripped(list(list_of_word)):
        words_of_this_step: dict[str, list[str]] = {}
        for word, form in zip(list_of_word, forms, strict=True):
            words_of_this_step.setdefault(form, []).append(word)
        words_of_form.append(words_of_this_step)
    return _Lexicon(list_of_word, words_of_form)
