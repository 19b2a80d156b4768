"""Find a document by what someone types of its id, its title or its first line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from simcore.corpus import Corpus
from simcore.phrases import first_line

_LONGEST_KEY = 200
_MOST_WORDS = 12
# Stands between two numbers, so that 1:41 is not 14:1.
_NUMBER_BREAK = ":"
_WORD_AND_NUMBER = re.compile(r"[^\W\d]+(\d+)")


@dataclass(frozen=True)
class Directory:
    """`keys` has a row for each document, and the columns id, name, title and line, as `_keys` spells them."""

    keys: pd.DataFrame

    @classmethod
    def of(cls, corpus: Corpus) -> "Directory":
        """The directory of a corpus."""
        keys = {
            "id": _keys(corpus.ids),
            "name": _keys(map(corpus.name, corpus.ids)),
            "title": _keys(corpus.titles),
            "line": _keys(first_line(text, _LONGEST_KEY) for text in corpus.texts),
        }
        return cls(pd.DataFrame(keys))

    def find(self, typed: str) -> np.ndarray:
        """The positions of the documents that fit, best first. Those that fit equally keep their order."""
        is_found = np.zeros(len(self.keys), dtype=bool)
        found = [np.empty(0, dtype=np.intp)]
        for fits in self._fits(typed):
            is_new = fits.to_numpy(dtype=bool) & ~is_found
            found.append(np.flatnonzero(is_new))
            is_found |= is_new
        return np.concatenate(found)

    def _fits(self, typed: str) -> Iterator[pd.Series]:
        """Which documents fit in each way, from the surest way to the loosest."""
        key, *words = _keys([typed, *typed.split()[:_MOST_WORDS]])
        if not key:
            return
        keys = self.keys
        yield (keys.id == key) | (keys.name == key) | (keys.title == key)
        yield keys.id.str.startswith(key + _NUMBER_BREAK)
        yield keys.id.str.startswith(key) | keys.name.str.startswith(key)
        yield keys.title.str.startswith(key) | keys.line.str.startswith(key)
        yield keys.id.str.contains(key, regex=False)
        has_key = self._holding(key)
        yield has_key
        if has_key.any():
            return

        if len(words) > 1:
            has_every_word = self._holding(words[0])
            for word in words[1:]:
                has_every_word &= self._holding(word)
            yield has_every_word

        # A numbered document may be called by any noun: poem 12, row 12.
        numbered = _WORD_AND_NUMBER.fullmatch(key)
        if numbered:
            yield keys.id == numbered[1]

    def _holding(self, key: str) -> pd.Series:
        """Which documents have the key anywhere in their id, title or first line."""
        is_in_id = self.keys.id.str.contains(key, regex=False)
        is_in_title = self.keys.title.str.contains(key, regex=False)
        is_in_line = self.keys.line.str.contains(key, regex=False)
        return is_in_id | is_in_title | is_in_line


def _keys(texts: Iterable[str]) -> pd.Series:
    """The letters and digits of each text, in lowercase and without accents.

    "Psa 14.1"      psa14:1
    "L’Été, 1914"   lete1914
    """
    encoded = [text[:_LONGEST_KEY].casefold().encode(errors="replace") for text in texts]
    keys = pc.utf8_normalize(pa.array(encoded, pa.large_string()), "NFKD")
    keys = pc.replace_substring(keys, _NUMBER_BREAK, " ")
    for _ in range(2):  # In 1.2.3 the two breaks share a digit, and one pass finds only the first.
        keys = pc.replace_substring_regex(keys, r"(\pN)[^\pL\pN:]+(\pN)", rf"\1{_NUMBER_BREAK}\2")
    keys = pc.replace_substring(keys, " ", "")  # Most of what goes, and far quicker without a pattern.
    keys = pc.replace_substring_regex(keys, r"[^\pL\pN:]+", "")
    return pd.Series(keys, dtype="str")
