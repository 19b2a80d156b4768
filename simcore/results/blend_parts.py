"""How a blended score is made of a score by words and a score by meaning."""

from typing import NamedTuple

from simcore.results.explanation import Explanation


class Part(NamedTuple):
    """What words, or meaning, give to a score, and the weight that they have in it."""

    given: float
    weight: float

    @property
    def score_alone(self) -> float:
        """The score before weighing: 0.1 given at a weight of 0.25 is 0.4. A part without weight has none."""
        return self.given / self.weight


class BlendParts(NamedTuple):
    """`are_texts_short` is whether words have less weight than the mix leaves them."""

    words: Part
    meaning: Part
    are_texts_short: bool


def blend_parts(why: Explanation) -> BlendParts:
    """The two parts of a pair's score under a blend."""
    word_weight = why.pair.measure.word_weight(why.pair.features)
    words = Part(why.word_part, word_weight)
    meaning = Part(why.meaning_part, 1 - word_weight)
    return BlendParts(words, meaning, are_texts_short=word_weight < 1 - why.pair.options.mix)
