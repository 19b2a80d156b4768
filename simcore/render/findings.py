"""Sentences that say why two measures differ on a pair."""

from collections.abc import Iterable

from simcore.results import disagreement
from simcore.results.disagreement import Disagreement


def why_measures_differ(found: Disagreement) -> str:
    """Why cosine and Jaccard differ on a pair, if they do."""
    name = found.cosine.pair.corpus.name
    match found.cause:
        case disagreement.Contained(short, long, shared_count, short_count, long_count):
            return (
                f"{name(short)} lies almost wholly inside the longer {name(long)}: {shared_count:,} of its "
                f"{short_count:,} distinct words are there. "
                f"Jaccard counts the other's {long_count - shared_count:,} further words against the pair."
            )
        case disagreement.SharedRepetition(words, uses_in_a, uses_in_b, share):
            return (
                f"Cosine is higher because of repetition. {_quoted(words)}: {uses_in_a:,} uses in one text and "
                f"{uses_in_b:,} in the other make {share:.0%} of the cosine. Jaccard counts a word once."
            )
        case disagreement.HeavyWords(words):
            return f"Cosine is higher because shared words weigh more than the rest, led by {_quoted(words)}."
        case disagreement.OneSidedRepetition(document, word, uses):
            return (
                f"Cosine is lower because of repetition: {name(document)} uses {_quoted([word])} {uses:,} "
                "times, which turns its vector away from the other's. Jaccard counts a word once."
            )
        case disagreement.LightWords(words):
            light = _quoted(words)
            return f"Jaccard is higher because it counts every shared word alike, even light ones such as {light}."
    return "The two measures roughly agree."


def _quoted(words: Iterable[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)
