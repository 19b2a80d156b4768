"""Where texts hold a template, such as a prompt or a licence, word for word or nearly."""

import numpy as np

from simcore.alignment.aligner import PASSAGE, Alignments, in_words
from simcore.alignment.chains import SHORT_REACH, grow_chains
from simcore.alignment.glances import promising
from simcore.alignment.hits import Hits, SeedIndex
from simcore.alignment.sequences import Rarity
from simcore.alignment.wanted import Wanted
from simcore.alignment.words import Words
from simcore.alignment.working import for_each_batch

# Any stretch of a template with this many words is found, with small edits.
SHORTEST_STRETCH = 8
# A shorter template is found only whole and unchanged. So is a short line of one, if it has this many words.
SHORTEST_LINE = 4


def find_templates(
    words: Words, templates: Words, lines: Words, is_stop_term: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The starts and stops, in `words.codes`, of what comes from the templates, whose `lines` are given too."""
    stretches = _stretches(words, templates, is_stop_term)
    starts = [stretches.a_start]
    stops = [stretches.a_stop]
    for pieces, least_words in ((templates, 1), (lines, SHORTEST_LINE)):
        is_short = (pieces.lengths >= least_words) & (pieces.lengths < SHORTEST_STRETCH)
        for piece in np.flatnonzero(is_short).tolist():
            copies = _copies(words, pieces.of_text(piece))
            starts.append(copies)
            stops.append(copies + pieces.lengths[piece])
    return np.concatenate(starts), np.concatenate(stops)


def _stretches(words: Words, templates: Words, is_stop_term: np.ndarray) -> Alignments:
    """The chains of the texts, as a, with the templates. They are close and not merged, so that answers stay."""
    _, both = Rarity.fit(words.followed_by(templates), is_stop_term)
    wanted = Wanted.between(np.arange(len(words), len(both)), np.arange(len(words)))

    def chains_of(hits: Hits) -> Alignments:
        chains = grow_chains(both, promising(both, hits), SHORT_REACH)
        return in_words(both, chains, PASSAGE)

    found = Alignments.joined(for_each_batch(SeedIndex(both, wanted), chains_of, "Finding the template"))
    return found.turned(found.a > found.b).listed(SHORTEST_STRETCH)


def _copies(words: Words, piece: np.ndarray) -> np.ndarray:
    """Where these codes start in the words, all within one text."""
    if not (piece >= 0).any():
        return np.empty(0, dtype=np.intp)
    starts = np.flatnonzero(words.codes == piece[0])
    ends_of_texts = words.offsets[np.searchsorted(words.offsets, starts, side="right")]
    starts = starts[starts + len(piece) <= ends_of_texts]
    for step, code in enumerate(piece):
        starts = starts[words.codes[starts + step] == code]
    return starts
