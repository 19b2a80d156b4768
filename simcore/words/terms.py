"""Which words count as one term: merges, then stems or lemmas, then stop words."""

from functools import cache

from simcore.errors import SimcoreError
from simcore.runtime.paths import ASSETS
from simcore.words.archaic import modernize
from simcore.words.languages import languages
from simcore.words.rules import WordRules
from simcore.words.spelling import bare, fold
from simcore.words.tokens import tokenize

# Stemming takes quadratic time, and nothing longer is a word of any language.
_LONGEST_WORD = 100


class TermMaker:
    """Maps folded spellings to words, and words to the keys that they are counted under."""

    def __init__(self, rules: WordRules) -> None:
        self._rules = rules
        self._merges = _follow({self._one_word(old): self._one_word(new) for old, new in rules.merge})
        ignored = tokenize(" ".join(rules.ignore), rules.tokenizer).spellings
        self._ignored = set(self._reduce(self.words([*map(fold, rules.ignore), *ignored])))
        self._stop_words = _stop_list(rules.language) if rules.stop_words else frozenset()

    def words(self, spellings: list[str]) -> list[str]:
        words = bare(spellings, self._rules.language)
        return [self._merges.get(word, word) for word in words] if self._merges else words

    def keys(self, words: list[str]) -> list[str | None]:
        """Each word's stem, lemma or self; None for a word that is left out."""
        return [
            None if word in self._stop_words or key in self._ignored else key
            for word, key in zip(words, self._reduce(words), strict=True)
        ]

    def _reduce(self, words: list[str]) -> list[str]:
        kind, language = self._rules.form, self._rules.language
        if kind == "exact":
            return words
        if language == "en":
            words = [modernize(word) for word in words]
        try:
            return _stems(words, language) if kind == "stem" else _lemmas(words, language)
        except (KeyError, ValueError):
            raise SimcoreError(f"There are no {kind}s for {languages()[language]}. Set words to exact.") from None

    def _one_word(self, text: str) -> str:
        tokens = tokenize(text)
        if len(tokens.ids) != 1:
            raise SimcoreError(f"{text!r} is {len(tokens.ids)} words. A merge joins one word to another.")
        return bare(tokens.spellings, self._rules.language)[0]


def _follow(merges: dict[str, str]) -> dict[str, str]:
    """With a=b and b=c, a counts as c. Words that are merged in a circle count as one of them."""
    final: dict[str, str] = {}
    for word in merges:
        path = set()
        while word in merges and word not in final and word not in path:
            path.add(word)
            word = merges[word]
        final |= dict.fromkeys(path, final.get(word, word))
    return final


def _stems(words: list[str], language: str) -> list[str]:
    import Stemmer

    stem = Stemmer.Stemmer(language, 0).stemWord
    return [stem(word) if len(word) <= _LONGEST_WORD else word for word in words]


def _lemmas(words: list[str], language: str) -> list[str]:
    import simplemma

    language = {"no": "nb", "hr": "hbs", "sr": "hbs"}.get(language, language)
    # Folding hides which German words are nouns, so try each as a noun and then its lemma as any word.
    # Elsewhere too a lemma may have a lemma: meetings, meeting, meet.
    words = [word.capitalize() for word in words] if language == "de" else words
    for _ in range(2):
        words = [fold(simplemma.lemmatize(w, language)) if 0 < len(w) <= _LONGEST_WORD else w for w in words]
    return words


@cache
def _stop_list(language: str) -> frozenset[str]:
    if language == "en":
        # The published English lists drop subject words such as world, home and old, and keep thou.
        return frozenset((ASSETS / "english-stop-words.txt").read_text(encoding="utf-8").split())

    import stopwordsiso

    if not stopwordsiso.has_lang(language):
        raise SimcoreError(f"There is no stop list for {languages()[language]}. Give your own stop words.")
    return frozenset(map(fold, stopwordsiso.stopwords(language)))
