"""A pair's cosine beside its Jaccard, and the cause where they differ."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from simcore.results.explanation import Explanation

# A word with more uses than this is repeated; and repetition explains a score if it makes this share of it.
_FEW_USES = 3
_TELLING_SHARE = 0.4
_NAMED_WORDS = 3


class Contained(NamedTuple):
    """The short text lies almost wholly inside the long one."""

    short: str
    long: str
    shared_count: int
    short_count: int
    long_count: int


class SharedRepetition(NamedTuple):
    """Words that both texts repeat raise the cosine."""

    words: list[str]
    uses_in_a: int
    uses_in_b: int
    share: float


class HeavyWords(NamedTuple):
    """The shared words are heavy ones, which raises the cosine."""

    words: list[str]


class OneSidedRepetition(NamedTuple):
    """A word that one text repeats lowers the cosine."""

    document: str
    word: str
    uses: int


class LightWords(NamedTuple):
    """The shared words are light ones, which only Jaccard counts in full."""

    words: list[str]


Cause = Contained | SharedRepetition | HeavyWords | OneSidedRepetition | LightWords


@dataclass(frozen=True)
class Disagreement:
    """`cause` is None where the two scores roughly agree."""

    cosine: Explanation
    jaccard: Explanation
    cause: Cause | None


def under_measure(why: Explanation, measure: str) -> Explanation:
    """The same pair and words under another measure."""
    return Explanation(why.pair.under_measure(measure), why.top_n)


def cosine_beside_jaccard(why: Explanation) -> Disagreement:
    """The cosine is that of the counts if the pair was scored by it, and otherwise that of the weights."""
    if why.pair.options.measure == "count-cosine":
        cosine = under_measure(why, "count-cosine")
        compared = "count"
    else:
        cosine = under_measure(why, "cosine")
        compared = "weight"
    jaccard = under_measure(why, "jaccard")

    low, high = sorted((cosine.score, jaccard.score))
    if high - low < 0.05 or high < 1.4 * low:
        return Disagreement(cosine, jaccard, None)
    contained = _containment(cosine)
    if contained:
        return Disagreement(cosine, jaccard, contained)
    if cosine.score > jaccard.score:
        return Disagreement(cosine, jaccard, _why_cosine_is_higher(cosine))
    return Disagreement(cosine, jaccard, _why_cosine_is_lower(cosine, compared))


def _shared_words(cosine: Explanation) -> pd.DataFrame:
    words = cosine.words
    return words[(words.count_a > 0) & (words.count_b > 0)]


def _containment(cosine: Explanation) -> Contained | None:
    in_a = int((cosine.words.count_a > 0).sum())
    in_b = int((cosine.words.count_b > 0).sum())
    (short_count, short), (long_count, long) = sorted([(in_a, cosine.a), (in_b, cosine.b)])
    shared_count = len(_shared_words(cosine))
    if shared_count >= 0.85 * short_count and long_count >= 1.5 * short_count:
        return Contained(short, long, shared_count, short_count, long_count)
    return None


def _why_cosine_is_higher(cosine: Explanation) -> Cause:
    leading = cosine.terms[:_NAMED_WORDS]
    repeated = leading[leading.count_a + leading.count_b > _FEW_USES]
    share = repeated.share.sum()
    if share >= _TELLING_SHARE:
        return SharedRepetition(repeated.term.tolist(), repeated.count_a.sum(), repeated.count_b.sum(), share)
    return HeavyWords(leading.term.tolist())


def _why_cosine_is_lower(cosine: Explanation, compared: str) -> Cause:
    words = cosine.words
    for side, document in (("a", cosine.a), ("b", cosine.b)):
        squares = words[f"{compared}_{side}"] ** 2.0
        heaviest = squares.idxmax()
        uses = int(words[f"count_{side}"][heaviest])
        if uses > _FEW_USES and squares.max() > _TELLING_SHARE * squares.sum():
            return OneSidedRepetition(document, words.term[heaviest], uses)
    lightest_first = _shared_words(cosine).sort_values("weight_a", kind="stable")
    return LightWords(lightest_first.term[:_NAMED_WORDS].tolist())
