"""Which of a text's words are worth lighting, and where a long text is worth opening."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from simcore.features.places import places_to_mark
from simcore.results.comparison import Comparison
from simcore.results.explanation import Explanation
from simcore.results.lines import is_verse
from simcore.results.skim import Skim

# A text of no more characters than this is taken in at a glance.
SHORT_TEXT = 1500
# Light on more of a text's words than this singles out none of them.
_LIT_SHARE = 0.15
# A run lights several words or letters, though many of them are in the next lit run too.
_LIT_SHARE_OF_RUNS = 0.08
_FEWEST_LIT = 8
# Long texts share shorter runs of words by chance.
_TELLING_PASSAGE = 8
_STRETCH_WORDS = 60
_STRETCH_CHARACTERS = 350


class BestMatch(NamedTuple):
    """Where it starts in each text. It is the first of the pair's passages or matches, or else neither."""

    starts: tuple[int, int]
    is_passage: bool = False
    is_in_meaning: bool = False


def worth_lighting(documents: Comparison, strengths: pd.Series) -> pd.Series:
    """The strongest terms, as far as their uses stay a small part of each text. A short poem has room for all words.

    `strengths` is indexed by term number. A refrain must not crowd out the other words, so no term is charged more
    than a quarter of the room. With room for 8 uses:

        uses, strongest first   1  9  2  1  2  1
        charged so far          1  3  5  6  8  9     so the first five are lit
    """
    strongest_first = strengths[strengths > 0].sort_values(ascending=False, kind="stable")
    weights = documents.documents.weights
    uses = weights.counts[:, strongest_first.index.to_numpy()].toarray()
    count = len(strongest_first)
    are_runs = documents.options.gram_rule.size > 1
    lit_share = _LIT_SHARE
    if are_runs:
        lit_share = _LIT_SHARE_OF_RUNS
    for text, length, its_uses in zip(documents.corpus.texts, weights.lengths, uses, strict=True):
        if len(text) > SHORT_TEXT or not is_verse(text) or are_runs:
            room = max(lit_share * length, _FEWEST_LIT)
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
    if not pair.options.gram_rule.is_single_words:
        marked = places_to_mark(pair.features, text, lit.index.to_numpy())
        if not len(marked.terms):
            return 0
        return int(marked.starts[_strongest_start(marked.starts, marked.terms, lit, _STRETCH_CHARACTERS)])

    skim = Skim.of(pair.features, text)
    places = np.flatnonzero(np.isin(skim.terms, lit.index))
    if not len(places):
        return 0
    first_word = places[[_strongest_start(places, skim.terms[places], lit, _STRETCH_WORDS)]]
    return int(skim.places(first_word)[0, 0])


def _strongest_start(places: np.ndarray, terms: np.ndarray, lit: pd.Series, width: int) -> int:
    """Which of these uses of lit terms starts the stretch of this width that holds most strength."""
    strength_of_use = lit[terms].to_numpy() / np.bincount(terms)[terms]
    strength_before = np.concatenate([[0], np.cumsum(strength_of_use)])
    stops = np.searchsorted(places, places + width)
    held = strength_before[stops] - strength_before[:-1]
    return int(held.argmax())
