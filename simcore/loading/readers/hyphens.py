"""Words that are broken at the end of a line. "commit-/tee" loses its hyphen, and "long-/distance" keeps it."""

import re
from collections import Counter
from functools import cached_property

from simcore.words.pieces import pieces_of

SOFT_HYPHEN = "\xad"
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_HYPHEN = "[-\u2010\xad]"
_BREAK = re.compile(rf"{_HYPHEN}(?<=\w.)[ \t]*\n[ \t]*(?=\w)")
_LONGEST_WORD = 40
_FIRST_HALF = re.compile(rf"(?<!{_LETTER}){_LETTER}+\Z")
_SECOND_HALF = re.compile(rf"{_LETTER}{{1,{_LONGEST_WORD}}}")
_WORD = re.compile(rf"{_LETTER}+")
_COMPOUND = re.compile(rf"(?<!{_LETTER})({_LETTER}+)[-\u2010](?=({_LETTER}+))")

# After these, a hyphen stands for a half that comes later: "pre- and post-war".
_CONJUNCTIONS = {"and", "or", "to", "und", "oder", "bzw", "sowie", "en", "of", "och", "og", "eller", "ja", "et", "ou"}
# The languages that often put a hyphen between two words in lower case, with words by which each is known.
_COMMON_WORDS = {
    "en": {"the", "and", "with", "that", "this", "was", "of", "to", "is", "it", "for"},
    "fr": {"les", "et", "est", "une", "dans", "pour", "qui", "au", "pas"},
    "pt": {"não", "uma", "com", "os", "em", "ao", "é", "são"},
    "ru": {"и", "что", "это", "как", "он", "с"},
}
_LEAST_SHARE_OF_COMMON_WORDS = 0.04
_FEW_WORDS = 20
_PIECE_CHARACTERS = 100_000


def mend_hyphens(text: str) -> str:
    """The text with each word that is broken over two lines made whole."""
    return Hyphenation(text).mend(text)


class Hyphenation:
    """Tells a typesetter's hyphen from the author's: by how the document spells the word, then by a dictionary."""

    def __init__(self, document: str) -> None:
        self._document = document

    def mend(self, text: str) -> str:
        """Join each two lines of a part of the document that share a word."""
        return _BREAK.sub(self._joint, text)

    def _joint(self, found: re.Match[str]) -> str:
        """What stands between the two halves once they are on one line."""
        hyphen = found[0][0]
        if hyphen == SOFT_HYPHEN:
            return ""
        first, second = _halves(found)
        if not first or not second:
            return hyphen  # Beside a digit: "1914-18", "COVID-19".

        as_one_word = self._words[(first + second).lower()]
        as_compound = self._compounds[first.lower(), second.lower()]
        if as_one_word > as_compound:
            return ""
        if as_compound:
            return hyphen
        if second in _CONJUNCTIONS and self._is_suspended(first, second):
            return found[0]
        if self._is_compound(first, second):
            return hyphen
        return ""

    def _is_suspended(self, first: str, conjunction: str) -> bool:
        if self._language:
            return not self._is_known(first + conjunction)
        # The short ones are also syllables: "Frau-/en".
        return len(conjunction) > 2

    def _is_compound(self, first: str, second: str) -> bool:
        if second[0].isupper() != first.isupper() and len(first) > 1:
            return True  # "Anglo-/Saxon" and "DNA-/based", but not "INTRO-/DUCTION".
        if len(first) == 1 or len(second) == 1:
            return not self._is_known(first + second)  # "X-/ray"
        if first.lower() == first.upper():
            return True  # Hebrew, Arabic and Chinese words are not divided.
        if self._is_known(first + second):
            return self._is_known(f"{first}-{second}") and self._are_words(first, second)
        if self._is_known(f"{first}-{second}"):
            return True
        return self._are_words(first, second)

    def _are_words(self, first: str, second: str) -> bool:
        """A dictionary lists many syllables as words, so a short half must also be a word of the document."""
        for half in (first, second):
            if not self._is_known(half):
                return False
            if len(half) < 3 and not self._words[half.lower()]:
                return False
        return True

    def _is_known(self, word: str) -> bool:
        if self._language is None:
            return False
        from simplemma import is_known

        return is_known(word.lower(), self._language)

    @cached_property
    def _words(self) -> Counter[str]:
        words: Counter[str] = Counter()
        for chunk, count in self._chunks.items():
            if "0" not in chunk:
                for word in _WORD.findall(chunk):
                    words[word] += count
        return words

    @cached_property
    def _compounds(self) -> Counter[tuple[str, str]]:
        compounds: Counter[tuple[str, str]] = Counter()
        for chunk, count in self._chunks.items():
            for pair in _COMPOUND.findall(chunk):
                compounds[pair] += count
        return compounds

    @cached_property
    def _chunks(self) -> Counter[str]:
        """What stands between spaces, in lower case. The halves of a broken word have a 0 between them."""
        chunks: Counter[str] = Counter()
        for piece in pieces_of(_BREAK.sub("0", self._document), _PIECE_CHARACTERS):
            chunks.update(piece.replace(SOFT_HYPHEN, "").lower().split())
        return chunks

    @cached_property
    def _language(self) -> str | None:
        """The language whose dictionary is asked, if the document is in one of them."""
        counts = {}
        for language, common_words in _COMMON_WORDS.items():
            counts[language] = sum(self._words[word] for word in common_words)
        likeliest = max(counts, key=counts.__getitem__)
        if self._words.total() < _FEW_WORDS and not counts[likeliest] and self._document.isascii():
            return "en"  # A line or two may have none of the common words.
        if counts[likeliest] <= _LEAST_SHARE_OF_COMMON_WORDS * self._words.total():
            return None
        return likeliest


def _halves(found: re.Match[str]) -> tuple[str, str]:
    """The letters on each side of a break."""
    before = found.string[max(0, found.start() - _LONGEST_WORD) : found.start()]
    first = _FIRST_HALF.search(before)
    second = _SECOND_HALF.match(found.string, found.end())
    if first is None or second is None:
        return "", ""
    return first[0], second[0]
