"""Which of a text's words are worth lighting, and where a long text is worth opening."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.results.comparison import Comparison
from simcore.results.explanation import Explanation
from simcore.results.lines import is_verse
from simcore.results.skim import Skim

# A text of no more characters than this is taken in at a glance.
SHORT_TEXT = 1500
# Light on more of a text's words than this singles out none of them.
_LIT_SHARE = 0.15
_FEWEST_LIT = 8
# Long texts share shorter runs of words by chance.
_TELLING_PASSAGE = 8
_STRETCH_WORDS = 60


class BestMatch(NamedTuple):
    """Where it starts in each text. It is the first of the pair's passages or matches, or else neither."""

    starts: tuple[int, int]
    is_passage: bool = False
    is_in_meaning: bool = False


def worth_lighting(documents: Comparison, strengths: pd.Series) -> pd.Series:
    """The strongest terms, as far as their uses stay a small part of each text. A short poem has room for all.

    `strengths` is indexed by term number. A refrain must not crowd out the other words, so no term is charged more
    than a quarter of the room. With room for 8 uses:

        uses, strongest first   1  9  2  1  2  1
        charged so far          1  3  5  6  8  9     so the first five are lit
    """
    strongest_first = strengths[strengths > 0].sort_values(ascending=False, kind="stable")
    weights = documents.documents.weights
    uses = weights.counts[:, strongest_first.index.to_numpy()].toarray()
    count = len(strongest_first)
    for text, length, its_uses in zip(documents.corpus.texts, weights.lengths, uses, strict=True):
        if len(text) > SHORT_TEXT or not is_verse(text):
            room = max(_LIT_SHARE * length, _FEWEST_LIT)
            charged = np.cumsum(np.minimum(its_uses, room / 4))
            count = min(count, int((charged <= room).sum()))
    return strongest_first.iloc[:count]


def best_match(why: Explanation, lit: pd.Series) -> BestMatch:
    """A long shared passage; or the sentences closest in meaning; or where the lit words are thickest in each."""
    if len(why.passages) and why.passages.words[0] >= _TELLING_PASSAGE:
        longest = why.passages.iloc[0]
        return BestMatch((int(longest.a_start), int(longest.b_start)), is_passage=True)
    if len(why.matches):
        closest = why.matches.iloc[0]
        return BestMatch((int(closest.a_start), int(closest.b_start)), is_in_meaning=True)
    return thickest_light(why, lit)


def thickest_light(why: Explanation, lit: pd.Series) -> BestMatch:
    """In each text, the start of the stretch that holds most of the lit words' strength."""
    first, second = (_thickest(why.pair, text, lit) for text in why.pair.corpus.texts)
    return BestMatch((first, second))


def _thickest(pair: Comparison, text: str, lit: pd.Series) -> int:
    skim = Skim.of(pair.features, text)
    places = np.flatnonzero(np.isin(skim.terms, lit.index))
    if not len(places):
        return 0
    lit_terms = skim.terms[places]
    strength_of_use = lit[lit_terms].to_numpy() / np.bincount(lit_terms)[lit_terms]
    strength_before = np.concatenate([[0], np.cumsum(strength_of_use)])
    stops = np.searchsorted(places, places + _STRETCH_WORDS)
    held = strength_before[stops] - strength_before[:-1]
    first_word = places[[held.argmax()]]
    return int(skim.places(first_word)[0, 0])
