"""How much of one text is in another, in plain words."""

from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.html import join, note, tag
from simcore.results.explanation import Explanation

_LONGEST_NAME = 60


def percent(share: float) -> str:
    """A whole percentage, which says 0% only of nothing and 100% only of all."""
    if 0 < share < 0.01:
        return "under 1%"
    if 0.99 < share < 1:
        return "over 99%"
    return f"{share:.0%}"


def names(why: Explanation) -> list[Markup]:
    """The two names, fit to stand in a sentence."""
    corpus = why.pair.corpus
    return [tag("bdi", corpus.short_name(document, _LONGEST_NAME)) for document in corpus.ids]


def shortest_phrase(min_words: int) -> str:
    """What follows "passages": "of 8 words or more"."""
    return f"of {counted(min_words, 'word')} or more"


def both_shares(why: Explanation) -> Markup:
    """The share of each text that is in the other, the larger first; then the words behind those figures."""
    coverage = why.coverage
    shortest = shortest_phrase(coverage.min_words)
    if why.alignments.empty:
        return tag("p.shares", f"No shared passage {shortest} was found.", data_testid="shares")

    counts = [f"{coverage.a_words:,} of {coverage.a_length:,}", f"{coverage.b_words:,} of {coverage.b_length:,}"]
    if coverage.b_share > coverage.a_share:
        counts.reverse()
    sentence = tag("p.shares", share_clauses(why), ".", data_testid="shares")
    passages = counted(len(why.alignments), "passage")
    return sentence + note(f"That is {counts[0]} words, and {counts[1]}, in {passages} {shortest}.")


def share_clauses(why: Explanation) -> Markup:
    """Both directions, the larger first: "36% of essay is in book; 6% of book is in essay"."""
    coverage = why.coverage
    a, b = names(why)
    clauses = [
        join([tag("b", percent(coverage.a_share)), " of ", a, " is in ", b]),
        join([tag("b", percent(coverage.b_share)), " of ", b, " is in ", a]),
    ]
    if coverage.b_share > coverage.a_share:
        clauses.reverse()
    return join(clauses, "; ")
