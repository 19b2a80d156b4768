"""A few named texts, and their words as a table."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from simcore.corpus import Corpus
from simcore.options import Options
from simcore.results.comparison import Comparison
from simcore.results.terms import all_terms
from simcore.words.tokens import tokenize


def without_words(texts: Mapping[str, str]) -> list[str]:
    """The names of the texts that have no word to count."""
    return [name for name, text in texts.items() if not tokenize(text).spellings]


def compare(texts: Mapping[str, str], preset: str = "standard", **options: Any) -> Comparison:
    """The texts as a corpus of their own."""
    return Comparison.build(Corpus.from_texts(texts), Options.create(preset, **options))


def by_word(comparison: Comparison, column: str) -> pd.DataFrame:
    """Texts by words, holding count, tf or weight. The words are in code point order."""
    return all_terms(comparison).pivot_table(column, "document", "term", "first", fill_value=0)
