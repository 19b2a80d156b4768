"""The steps in order: from texts, and the pairs that are wanted, to their alignments."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from simcore.alignment.abridgements import NO_ABRIDGEMENT, abridgement_numbers, wholes
from simcore.alignment.chains import Chains, grow_chains
from simcore.alignment.cores import cores_of, is_convincing
from simcore.alignment.glances import Starts, promising
from simcore.alignment.hits import Hits, SeedIndex
from simcore.alignment.merging import merge
from simcore.alignment.ranges import opens_run
from simcore.alignment.sequences import Sequences
from simcore.alignment.strength import for_share
from simcore.alignment.wanted import Wanted
from simcore.alignment.working import for_each_batch
from simcore.errors import SimcoreError

MOST_ALIGNMENTS = 20_000_000

# An abridgement is listed as one passage, but only its parts count towards coverage.
PASSAGE = 0
ABRIDGEMENT = 1
PART = 2


class Alignments(NamedTuple):
    """Alignment i joins texts `a[i]` and `b[i]`. Its starts and stops are places in the `codes` of their `Words`.

    `length` is the number of words that count on its shorter side; a part has that of its abridgement.
    """

    a: np.ndarray
    b: np.ndarray
    a_start: np.ndarray
    a_stop: np.ndarray
    b_start: np.ndarray
    b_stop: np.ndarray
    length: np.ndarray
    strength: np.ndarray
    kind: np.ndarray

    @classmethod
    def joined(cls, parts: Iterable["Alignments"]) -> "Alignments":
        """All these, one after another."""
        empty = cls(*np.empty((len(cls._fields), 0), dtype=np.int32))
        return cls(*(np.concatenate(column, dtype=np.int32) for column in zip(empty, *parts, strict=True)))

    def take(self, which: np.ndarray | slice) -> "Alignments":
        """Some of the alignments."""
        return Alignments(*(column[which] for column in self))

    def turned(self, which: np.ndarray) -> "Alignments":
        """The same, with a and b exchanged where `which` is true."""
        mirrored = (self.b, self.a, self.b_start, self.b_stop, self.a_start, self.a_stop, *self[6:])
        return Alignments(*(np.where(which, other, own) for other, own in zip(mirrored, self, strict=True)))

    def listed(self, min_words: int) -> "Alignments":
        """Those that a list shows."""
        return self.take((self.length >= min_words) & (self.kind != PART))

    def counted(self, min_words: int) -> "Alignments":
        """Those whose words are covered."""
        return self.take((self.length >= min_words) & (self.kind != ABRIDGEMENT))


class Found(NamedTuple):
    """The alignments of the wanted pairs. If `is_crowded`, a passage of very many texts joins each to a few only."""

    wanted: Wanted
    alignments: Alignments
    is_crowded: bool


def align(sequences: Sequences, wanted: Wanted) -> Found:
    """Every alignment of the wanted pairs, of any length."""

    def alignments_of(hits: Hits) -> Alignments:
        return alignments_from(sequences, promising(sequences, hits))

    index = SeedIndex(sequences, wanted)
    found = []
    count = 0
    for alignments in for_each_batch(index, alignments_of, "Aligning"):
        found.append(alignments)
        count += len(alignments.a)
        if count > MOST_ALIGNMENTS:
            raise SimcoreError(
                f"These texts share more than {MOST_ALIGNMENTS:,} passages, too many to hold. "
                "Compare fewer of them, or name what they have in common as a template."
            )
    return Found(wanted, Alignments.joined(found), index.is_crowded)


def alignments_from(sequences: Sequences, starts: Starts) -> Alignments:
    """The alignments that grow from these starts."""
    passages, is_repeat = merge(grow_chains(sequences, starts), len(sequences.terms))
    numbers = abridgement_numbers(passages, is_repeat)
    is_part = numbers != NO_ABRIDGEMENT
    is_loose = ~is_part & ~is_convincing(passages, sequences)
    cores = cores_of(passages.take(is_loose), passages.take(~is_loose), starts, sequences)
    found = [in_words(sequences, passages.take(~is_part & ~is_loose).followed_by(cores), PASSAGE)]
    if is_part.any():
        found += _abridgements(sequences, passages.take(is_part), numbers[is_part])
    return Alignments.joined(found)


def _abridgements(sequences: Sequences, parts: Chains, numbers: np.ndarray) -> list[Alignments]:
    """The abridgements that these parts make, and then the parts, each with the length of its whole."""
    order = np.argsort(numbers, kind="stable")
    parts = parts.take(order)
    is_first_part = opens_run(numbers[order])
    abridgements = in_words(sequences, wholes(parts, np.flatnonzero(is_first_part)), ABRIDGEMENT)
    whole_of_part = np.cumsum(is_first_part) - 1
    aligned_parts = in_words(sequences, parts, PART)
    return [abridgements, aligned_parts._replace(length=abridgements.length[whole_of_part])]


def in_words(sequences: Sequences, chains: Chains, kind: int) -> Alignments:
    """Chains as alignments. Each takes in as many of the skipped words at its ends as both texts have there."""
    a = np.searchsorted(sequences.offsets, chains.a_start, side="right") - 1
    b = np.searchsorted(sequences.offsets, chains.b_start, side="right") - 1
    at_word = sequences.at_word
    before = np.minimum(_skipped_before(sequences, chains.a_start, a), _skipped_before(sequences, chains.b_start, b))
    after = np.minimum(_skipped_before(sequences, chains.a_stop, a), _skipped_before(sequences, chains.b_stop, b))
    a_start = at_word[chains.a_start] - before
    b_start = at_word[chains.b_start] - before
    a_stop = at_word[chains.a_stop - 1] + 1 + after
    b_stop = at_word[chains.b_stop - 1] + 1 + after

    counted_before = sequences.words.counted_before
    a_length = counted_before(a_stop) - counted_before(a_start)
    b_length = counted_before(b_stop) - counted_before(b_start)
    length = np.minimum(a_length, b_length)
    shorter_text = np.minimum(sequences.words.lengths[a], sequences.words.lengths[b])
    # Gaps may outweigh the words of a formula, but a strength is never 0.
    strength = np.maximum(chains.strength, chains.matches) + for_share(chains.matches / shorter_text)
    return Alignments(a, b, a_start, a_stop, b_start, b_stop, length, strength, np.full(len(a), kind))


def _skipped_before(sequences: Sequences, places: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """How many skipped words stand just before each of these places, which are in these texts."""
    is_first = places == sequences.offsets[texts]
    after_previous = np.where(is_first, sequences.words.offsets[texts], sequences.at_word[places - 1] + 1)
    return sequences.at_word[places] - after_previous
