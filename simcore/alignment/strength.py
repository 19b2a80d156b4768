"""Strength: how much an alignment tells. It orders alignments, and has no part in finding them.

It is the surprise of the matching words, less something for the gaps. A rare word surprises, while a word of a formula
does not, as its neighbours foretell it. Three signs of a deliberate quotation add to that: it makes up much of a text,
it starts and ends where clauses do, and it is introduced as quoted words are.
"""

import numpy as np

from simcore.alignment.hashes import first_hashes, longer_hashes, places_among, recurring_more_than
from simcore.runtime import progress

# Weights, scores and strengths are whole numbers, in tenths of a natural logarithm.
POINTS = 10
# So many uses of a phrase foretell nothing, since one much-quoted line may account for them all.
FREE_USES = 10
# In a small corpus a stop word may be rare, but it never surprises more than one with this chance.
LEAST_CHANCE_OF_A_STOP_WORD = 0.01
FOR_A_WHOLE_TEXT = 200
FOR_A_CLAUSE_END = 30
FOR_AN_INTRODUCTION = 100
MOST_FOR_PUNCTUATION = 4 * FOR_A_CLAUSE_END + FOR_AN_INTRODUCTION

# A word's chance is a blend of how often it follows its two neighbours, how often its one, and how often it occurs.
_BY_TWO_NEIGHBORS = 0.5
_BY_ONE_NEIGHBOR = 0.3
_BY_ITSELF = 0.2


def surprises(terms: np.ndarray, uses: np.ndarray, chances: np.ndarray, is_stop_term: np.ndarray) -> np.ndarray:
    """For each place, minus the logarithm of its word's chance: the mean of reading forwards and backwards.

    `uses` and `chances` are those of each term. A place with no term gets a number that is never read.
    """
    progress.report("Weighing phrases", 0, 3)
    twos = longer_hashes(first_hashes(terms[:-1]), terms[1:])
    threes = longer_hashes(twos[:-1], terms[2:])
    # No phrase reaches over a place with no term.
    is_two_words = (terms[:-1] >= 0) & (terms[1:] >= 0)
    is_three_words = is_two_words[:-1] & is_two_words[1:]
    uses_of_two = _padded(np.where(is_two_words, _uses_if_common(twos), 0), len(terms))
    progress.report("Weighing phrases", 1, 3)
    uses_of_three = _padded(np.where(is_three_words, _uses_if_common(threes), 0), len(terms))
    del twos, threes
    progress.report("Weighing phrases", 2, 3)
    uses_of_one = _padded(np.append(uses, 0).astype(np.float32)[terms], len(terms))

    chances = np.where(is_stop_term, np.maximum(chances, LEAST_CHANCE_OF_A_STOP_WORD), chances)
    own_chance = np.append(chances, 1).astype(np.float32)[terms]

    def at(padded: np.ndarray, shift: int) -> np.ndarray:
        """For each place, the uses of the phrase that starts so many places on."""
        return padded[2 + shift : 2 + shift + len(terms)]

    forwards = _BY_ITSELF * own_chance
    forwards += _BY_ONE_NEIGHBOR * _foretold(at(uses_of_two, -1), at(uses_of_one, -1))
    forwards += _BY_TWO_NEIGHBORS * _foretold(at(uses_of_three, -2), at(uses_of_two, -2))
    backwards = _BY_ITSELF * own_chance
    backwards += _BY_ONE_NEIGHBOR * _foretold(at(uses_of_two, 0), at(uses_of_one, 1))
    backwards += _BY_TWO_NEIGHBORS * _foretold(at(uses_of_three, 0), at(uses_of_two, 1))
    return np.ceil(-POINTS / 2 * np.log(forwards * backwards)).astype(np.uint8)


def for_share(shares: np.ndarray) -> np.ndarray:
    """What alignments gain whose matches are these shares of the shorter text."""
    return (FOR_A_WHOLE_TEXT * shares).astype(np.int64)


def for_punctuation(clause_ends: np.ndarray, is_introduced: np.ndarray) -> np.ndarray:
    """What they gain where so many of their four ends meet punctuation, and where either side is introduced."""
    return FOR_A_CLAUSE_END * clause_ends + FOR_AN_INTRODUCTION * is_introduced


def _uses_if_common(hashes: np.ndarray) -> np.ndarray:
    """How often each phrase occurs, or 0 if that is no more than FREE_USES."""
    in_order = np.sort(hashes)
    common = recurring_more_than(FREE_USES, in_order)
    counts = np.searchsorted(in_order, common, side="right") - np.searchsorted(in_order, common)
    del in_order
    # Place -1, which a rare phrase gets, reads the spare entry at the end.
    return np.append(counts, 0).astype(np.float32)[places_among(hashes, common)]


def _padded(values: np.ndarray, place_count: int) -> np.ndarray:
    """With zeros for two places before the first and after the last."""
    padded = np.zeros(place_count + 4, dtype=np.float32)
    padded[2 : 2 + len(values)] = values
    return padded


def _foretold(uses_of_phrase: np.ndarray, uses_of_context: np.ndarray) -> np.ndarray:
    return np.maximum(uses_of_phrase - FREE_USES, 0) / np.maximum(uses_of_context, 1)
