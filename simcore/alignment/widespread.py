"""Passages that most texts have word for word, and which may therefore be a template."""

from typing import NamedTuple

import numpy as np

from simcore.alignment.hashes import first_hashes, longer_hashes
from simcore.alignment.ranges import opens_run
from simcore.alignment.sequences import Sequences
from simcore.alignment.templates import SHORTEST_STRETCH

LEAST_HOLDERS = 3
MOST_PASSAGES = 20


class Widespread(NamedTuple):
    """The words from `start` up to `stop` of one text. At least `holders` texts have each phrase of them."""

    text: int
    start: int
    stop: int
    holders: int


def widespread_passages(sequences: Sequences, texts: np.ndarray) -> list[Widespread]:
    """Those of these texts, longest first, each as it stands in one of them."""
    places, owners, hashes = _phrases(sequences, texts)
    order = np.argsort(hashes, kind="stable")
    phrases = np.empty(len(order), dtype=np.int64)
    phrases[order] = np.cumsum(opens_run(hashes[order])) - 1
    is_first_in_text = opens_run(hashes[order], owners[order])
    holders = np.bincount(phrases[order], is_first_in_text).astype(np.int64)
    is_open = (2 * holders > len(texts)) & (holders >= LEAST_HOLDERS)

    kept = np.flatnonzero(is_open[phrases])
    places, owners, phrases = places[kept], owners[kept], phrases[kept]
    found: list[Widespread] = []
    while is_open.any() and len(found) < MOST_PASSAGES:
        run = _longest_run(places, np.flatnonzero(is_open[phrases]), sequences.fingerprints[owners])
        is_open[phrases[run]] = False
        text = int(owners[run[0]])
        first_word = sequences.words.offsets[text]
        start = sequences.at_word[places[run[0]]] - first_word
        stop = sequences.at_word[places[run[-1]] + SHORTEST_STRETCH - 1] + 1 - first_word
        found.append(Widespread(text, int(start), int(stop), int(holders[phrases[run]].min())))
    return found


def _phrases(sequences: Sequences, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The place, text and hash of every phrase of SHORTEST_STRETCH words."""
    terms = sequences.terms
    places, owners = sequences.places_of(texts)
    hashes = first_hashes(terms[places])
    for step in range(SHORTEST_STRETCH):
        next_terms = terms[places + step]
        goes_on = next_terms >= 0
        places, owners = places[goes_on], owners[goes_on]
        hashes = longer_hashes(hashes[goes_on], next_terms[goes_on])
    return places, owners, hashes


def _longest_run(places: np.ndarray, candidates: np.ndarray, tie_breaks: np.ndarray) -> np.ndarray:
    """The longest run of candidates whose places follow each other."""
    firsts = np.flatnonzero(opens_run(places[candidates] - np.arange(len(candidates))))
    lengths = np.diff(firsts, append=len(candidates))
    best = np.lexsort((tie_breaks[candidates[firsts]], -lengths))[0]
    return candidates[firsts[best] : firsts[best] + lengths[best]]
