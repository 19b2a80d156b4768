"""Hits: the pairs of places, in two texts, that have the same seed.

Only a *leading* use of a seed is paired with all its other uses. Three kinds of use do not lead:

- One in the middle of a run that the texts share, since the hit at the start of the run finds it.
- A late repeat within one text, so that a refrain does not give hits by the square.
- Where a crowd of texts has the seed, those of all but a few of them, the hubs.

With "red rose" in texts 0 and 1 and "white rose" in text 2, where each word is its own seed:

    uses of rose   text 0   text 1   text 2
    seed before    red      red      white
    leads          no       no       yes       hits: 0 with 2, 1 with 2; "red" has the hit of 0 with 1
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simcore.alignment.hashes import distinct, is_among
from simcore.alignment.ranges import batches, opens_run, place_in_run, spread, sums_before
from simcore.alignment.seeds import NO_SEED
from simcore.alignment.sequences import Sequences
from simcore.alignment.wanted import NOT_A_ROW, Wanted
from simcore.runtime import progress

# A seed's uses in one text after this many are late.
EARLY_USES = 10
# More texts than the first of these are a crowd. The others apply in turn while there would be too many hits.
CROWDS = (1000, 300, 100)
MOST_HITS_OF_CROWDS = 10_000_000
HUBS = 3

# A side of the pairs is small if it has less than this share of their words.
_SMALL_SIDE = 0.1
_BATCH_USES = 200_000
_BATCH_HITS = 200_000
_INDEXING = "Indexing rare phrases"
_INDEXING_STEPS = 5


class Hits(NamedTuple):
    """The two places of each hit in `Sequences`, and their texts."""

    a_place: np.ndarray
    b_place: np.ndarray
    a_text: np.ndarray
    b_text: np.ndarray


class _Uses(NamedTuple):
    """The uses of the seeds that recur, in order of seed and then of place. Seeds are numbered from 0."""

    seed: np.ndarray
    place: np.ndarray
    text: np.ndarray


class SeedIndex:
    """The seeds of the texts of the wanted pairs. `is_crowded` says whether some pairs are left to the hubs."""

    def __init__(self, sequences: Sequences, wanted: Wanted) -> None:
        self._sequences = sequences
        self._wanted = wanted
        self._row_places = wanted.row_places(len(sequences))
        self._uses = uses = _recurring_uses(sequences, wanted)

        progress.report(_INDEXING, 2, _INDEXING_STEPS)
        opens_text = opens_run(uses.seed, uses.text)
        is_late = place_in_run(opens_text) >= EARLY_USES
        self._before = self._seeds_before(is_late)
        self._leads = self._leading(is_late)

        progress.report(_INDEXING, 3, _INDEXING_STEPS)
        in_crowd = self._in_crowd(opens_text)
        self.is_crowded = bool(in_crowd.any())
        if self.is_crowded:
            self._before = self._seeds_before(is_late | in_crowd)
            self._leads = self._leading(is_late)
            self._leads[in_crowd] &= self._in_hub(in_crowd)

    def _seeds_before(self, is_guarded: np.ndarray) -> np.ndarray:
        """The seed one word before each use. It is NO_SEED where a guard may leave out a hit of either."""
        places = self._uses.place
        is_guarded_place = np.zeros(len(self._sequences.seeds), dtype=bool)
        is_guarded_place[places[is_guarded]] = True
        before = self._sequences.seeds[places - 1]
        before[is_guarded | is_guarded_place[places - 1]] = NO_SEED
        return before

    def _leading(self, is_late: np.ndarray) -> np.ndarray:
        """Uses that follow the same seed as the first use does need no pairing with each other."""
        seeds = self._uses.seed
        before_first_use = self._before[opens_run(seeds)][seeds]
        is_mid_run = (self._before == before_first_use) & (self._before != NO_SEED)
        has_late_use = np.bincount(seeds, is_late)[seeds] > 0
        return ~is_late & (has_late_use | ~is_mid_run)

    def _in_crowd(self, opens_text: np.ndarray) -> np.ndarray:
        """Which uses are of a seed that too many texts have."""
        seeds = self._uses.seed
        # These have an entry for each seed.
        holders = np.bincount(seeds, opens_text)
        leading_uses = np.bincount(seeds, self._leads)
        hits = leading_uses * np.bincount(seeds) / 2
        for crowd in CROWDS:
            is_near_crowd = (holders > CROWDS[-1]) & (holders <= crowd)
            if hits[is_near_crowd].sum() <= MOST_HITS_OF_CROWDS:
                break
        return (holders > crowd)[seeds]

    def _in_hub(self, in_crowd: np.ndarray) -> np.ndarray:
        """Which of those uses are in a hub. Rows, columns and each group that is compared within have their own."""
        wanted = self._wanted
        # A role is odd for a row. The rest of it tells a column's group, by where its rows start.
        roles = np.zeros(len(self._sequences), dtype=np.int64)
        roles[wanted.columns] = 2 * (wanted.starts + 1)
        roles[wanted.rows] += 1

        seeds = self._uses.seed[in_crowd]
        texts = self._uses.text[in_crowd]
        order = np.lexsort((self._sequences.fingerprints[texts], roles[texts], seeds))
        seeds = seeds[order]
        texts = texts[order]

        # The hubs are the first texts of each seed and role.
        opens_role = opens_run(seeds, roles[texts])
        texts_so_far = np.cumsum(opens_role | opens_run(texts))
        texts_at_opening = np.maximum.accumulate(np.where(opens_role, texts_so_far, 0))
        in_hub = np.empty(len(order), dtype=bool)
        in_hub[order] = texts_so_far - texts_at_opening < HUBS
        return in_hub

    def hits(self) -> Iterator[tuple[Hits, float]]:
        """The hits in batches, each with the share of the work that it completes. A pair's are all in one batch."""
        uses = self._uses
        wanted = self._wanted
        keys, partners = self._rows_by_seed()
        progress.report(_INDEXING, 4, _INDEXING_STEPS)
        uses_by_text = np.argsort(uses.place).astype(np.int32)
        first_of_text = sums_before(np.bincount(uses.text, minlength=len(self._sequences)))
        progress.report(_INDEXING, 5, _INDEXING_STEPS)

        uses_of_column = np.diff(first_of_text)[wanted.columns]
        for columns in batches(uses_of_column, _BATCH_USES):
            use_counts = uses_of_column[columns]
            own_uses = uses_by_text[spread(first_of_text[wanted.columns[columns]], use_counts)]

            # The partners of a use are one range of its seed's list: that of the rows which its column wants.
            list_keys = self._key(uses.seed[own_uses], among_leading=~self._leads[own_uses])
            firsts = np.searchsorted(keys, list_keys + np.repeat(wanted.starts[columns], use_counts))
            stops = np.searchsorted(keys, list_keys + np.repeat(wanted.stops[columns], use_counts))
            hit_counts = stops - firsts

            # A few uses may have very many hits, so the columns are cut into batches again.
            first_of_column = sums_before(use_counts)
            hits_of_column = np.diff(sums_before(hit_counts)[first_of_column])
            for fewer in batches(hits_of_column, _BATCH_HITS):
                part = slice(first_of_column[fewer.start], first_of_column[fewer.stop])
                in_rows = partners[spread(firsts[part], hit_counts[part])]
                in_columns = np.repeat(own_uses[part], hit_counts[part])
                yield self._hits_of(in_rows, in_columns), (columns.start + fewer.stop) / len(wanted.columns)

    def _key(self, seeds: np.ndarray, among_leading: np.ndarray | bool) -> np.ndarray:
        """Each seed has two lists, of all its uses and of the leading ones. Add a row's place to this key.

        With 10 rows, seed 3 has the keys 60 to 69 for all its uses, and 70 to 79 for the leading ones.
        """
        list_numbers = 2 * seeds.astype(np.int64) + among_leading
        return list_numbers * len(self._wanted.rows)

    def _rows_by_seed(self) -> tuple[np.ndarray, np.ndarray]:
        """The keys of the uses that are in rows, in ascending order, and which use each is."""
        uses = self._uses
        row_places = self._row_places[uses.text]
        in_rows = np.flatnonzero(row_places != NOT_A_ROW).astype(np.int32)
        leading = in_rows[self._leads[in_rows]]
        keys = np.concatenate([self._key(uses.seed[in_rows], False), self._key(uses.seed[leading], True)])
        partners = np.concatenate([in_rows, leading])
        keys += row_places[partners]
        order = np.argsort(keys, kind="stable")
        return keys[order], partners[order]

    def _hits_of(self, first: np.ndarray, second: np.ndarray) -> Hits:
        """Those of these pairs of uses that are in two texts, and at the start of a run."""
        uses = self._uses
        before = self._before[first]
        opens_a_run = (before != self._before[second]) | (before == NO_SEED)
        is_kept = opens_a_run & (uses.text[first] != uses.text[second])
        first = first[is_kept]
        second = second[is_kept]
        return Hits(uses.place[first], uses.place[second], uses.text[first], uses.text[second])


def _recurring_uses(sequences: Sequences, wanted: Wanted) -> _Uses:
    """A seed that these texts use only once can give no hit."""
    progress.report(_INDEXING, 0, _INDEXING_STEPS)
    places, owners = sequences.places_of(np.union1d(wanted.rows, wanted.columns))
    seeds = sequences.seeds[places]

    # Sorting is most of the work, and a few texts against many need only their own seeds sorted.
    lengths = np.diff(sequences.offsets)
    few = min(wanted.rows, wanted.columns, key=lambda texts: lengths[texts].sum())
    if lengths[few].sum() < _SMALL_SIDE * len(places):
        places_of_few, _ = sequences.places_of(few)
        is_shared = is_among(seeds, distinct(sequences.seeds[places_of_few]))
        places, owners, seeds = places[is_shared], owners[is_shared], seeds[is_shared]

    order = np.argsort(seeds)
    seeds = seeds[order]
    progress.report(_INDEXING, 1, _INDEXING_STEPS)

    is_first = opens_run(seeds)
    is_only = is_first & np.append(is_first[1:], True)
    recurs = ~is_only & (seeds != NO_SEED)
    seed_numbers = np.cumsum(is_first[recurs]) - 1
    # This puts each seed's uses in order of place, several times faster than a stable sort of the seeds would have.
    order = np.sort(seed_numbers * len(places) + order[recurs]) % len(places)
    return _Uses(seed_numbers.astype(np.int32), places[order], owners[order])
