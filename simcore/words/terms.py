"""Which words count as one term: old spellings and merges, then stems or lemmas, then stop words."""

from simcore.errors import SimcoreError
from simcore.words.archaic import modernize
from simcore.words.early_modern import modern_spellings
from simcore.words.languages import languages
from simcore.words.rules import EARLY_MODERN, WordRules
from simcore.words.spelling import fold, without_clitics
from simcore.words.stems import lemmas, stems
from simcore.words.stop_words import stop_list
from simcore.words.tokens import tokenize
from simcore.words.variants import plain_forms


class TermMaker:
    """Maps spellings to words, which are fit to show, and words to the keys that they are counted under."""

    def __init__(self, rules: WordRules) -> None:
        self._rules = rules
        if rules.spelling == EARLY_MODERN and rules.language != "en":
            name = languages()[rules.language]
            raise SimcoreError(f"The rules for early modern spelling are for English, and the language is {name}.")
        self._merges = self._read_merges()
        self._ignored_keys = self._read_ignored()
        if rules.stop_words and not stop_list(rules.language):
            name = languages()[rules.language]
            raise SimcoreError(f"There is no stop list for {name}. Give your own stop words.")

    def words(self, spellings: list[str]) -> list[str]:
        """Each spelling without a final 's or an elided article, or the word that it is merged into."""
        words = without_clitics(spellings, self._rules.language)
        if not self._merges:
            return words
        exact_keys = self._exact_keys(self._respelled(words))
        return [self._merges.get(key, word) for key, word in zip(exact_keys, words, strict=True)]

    def keys(self, words: list[str]) -> list[str | None]:
        """Each word's stem, lemma or plain form; None for a word that is left out."""
        words = self._respelled(words)
        keys: list[str | None] = list(self._reduce(words))
        if self._ignored_keys:
            for position, key in enumerate(keys):
                if key in self._ignored_keys:
                    keys[position] = None
        if self._rules.stop_words:
            stop_words = stop_list(self._rules.language)
            for position, plain in enumerate(plain_forms(words, self._rules.language)):
                if plain in stop_words:
                    keys[position] = None
        return keys

    def _respelled(self, words: list[str]) -> list[str]:
        if self._rules.spelling == EARLY_MODERN:
            return modern_spellings(words)
        return words

    def _reduce(self, words: list[str]) -> list[str]:
        language = self._rules.language
        if self._rules.form == "exact":
            return self._exact_keys(words)
        if language == "en":
            words = [modernize(word) for word in plain_forms(words)]
        if self._rules.form == "stem":
            return stems(words, language)
        return lemmas(words, language)

    def _exact_keys(self, words: list[str]) -> list[str]:
        if self._rules.tokenizer_name == "sklearn":
            return words  # scikit-learn knows no variants.
        return plain_forms(words, self._rules.language)

    def _read_ignored(self) -> set[str]:
        """The keys to leave out. An entry counts whole, too, since Thai or Chinese may be cut otherwise alone."""
        if not self._rules.ignore:
            return set()
        tokenizer = self._rules.tokenizer
        spellings = []
        for entry in self._rules.ignore:
            spellings.append(fold(" ".join(entry.split()), tokenizer.language))
        spellings += tokenize(" ".join(self._rules.ignore), tokenizer).spellings
        return set(self._reduce(self._respelled(self.words(spellings))))

    def _read_merges(self) -> dict[str, str]:
        """From the exact key of each merged word to the word that it counts as."""
        old_words = [self._one_word(old) for old, _ in self._rules.merge]
        new_words = [self._one_word(new) for _, new in self._rules.merge]
        old_keys = self._exact_keys(self._respelled(old_words))
        new_keys = self._exact_keys(self._respelled(new_words))
        word_of_key = dict(zip(old_keys + new_keys, old_words + new_words, strict=True))
        final_keys = _follow_chains(dict(zip(old_keys, new_keys, strict=True)))
        return {key: word_of_key[final_key] for key, final_key in final_keys.items()}

    def _one_word(self, text: str) -> str:
        tokens = tokenize(text, self._rules.tokenizer)
        if len(tokens.ids) != 1:
            tokens = tokenize(text)  # scikit-learn's rule finds no word in I, and two in we'll.
        if len(tokens.ids) != 1:
            raise SimcoreError(f"{text!r} is {len(tokens.ids)} words. A merge joins one word to another.")
        return without_clitics(tokens.spellings, self._rules.language)[0]


def _follow_chains(merges: dict[str, str]) -> dict[str, str]:
    """With a=b and b=c, a counts as c. Words that are merged in a circle count as one of them."""
    final: dict[str, str] = {}
    for start in merges:
        word = start
        path = set()
        while word in merges and word not in final and word not in path:
            path.add(word)
            word = merges[word]
        end = final.get(word, word)
        for step in path:
            final[step] = end
    return final
