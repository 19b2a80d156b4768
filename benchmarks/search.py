"""How often a search puts first the document that a misremembered line came from, and how long it takes."""

import argparse
import random
import time

import numpy as np

import simcore
from benchmarks.common import corpus_at
from simcore.options import Options
from simcore.results.comparison import Comparison, score_block
from simcore.results.search import search

SHORTEST, LONGEST = 6, 12
SHARES_WRONG = (0, 0.2, 0.4)


def some_words(corpus: simcore.Corpus, chance: random.Random) -> list[str]:
    """A run of words from one line of any document."""
    while True:
        words = chance.choice(chance.choice(corpus.texts).split("\n")).split()
        if len(words) >= SHORTEST:
            length = min(chance.randint(SHORTEST, LONGEST), len(words))
            start = chance.randint(0, len(words) - length)
            return words[start : start + length]


def misremembered(words: list[str], share_wrong: float, corpus: simcore.Corpus, chance: random.Random) -> str:
    """Some of the words are replaced by others of the corpus, dropped, given a new neighbour, or moved."""
    slots = [[word] for word in words]
    for place in chance.sample(range(len(words)), round(share_wrong * len(words))):
        other_word = chance.choice(some_words(corpus, chance))
        slip = chance.choice(["replace", "replace", "drop", "add", "move"])
        if slip == "replace":
            slots[place] = [other_word]
        elif slip == "drop":
            slots[place] = []
        elif slip == "add":
            slots[place].append(other_word)
        else:
            slots[place], slots[place - 1] = slots[place - 1], slots[place]
    return " ".join(word for slot in slots for word in slot)


def first_by_whole_text(comparison: Comparison, query: str) -> int:
    """The nearest document, with no look at its lines."""
    transformed = comparison.features.transform([query])
    return int(score_block(comparison.measure, comparison.documents, transformed, None).argmax())


def measure(comparison: Comparison, share_wrong: float, count: int, seed: int) -> str:
    """One row of the results. Any document that has the very words counts as their source."""
    corpus = comparison.corpus
    chance = random.Random(seed)
    tallies = []
    for _ in range(count):
        words = some_words(corpus, chance)
        query = misremembered(words, share_wrong, corpus, chance)
        start = time.process_time()
        whole = corpus.texts[first_by_whole_text(comparison, query)]
        middle = time.process_time()
        found = search(comparison, query, 10)
        end = time.process_time()

        original = " ".join(words)
        is_first = len(found) > 0 and original in " ".join(corpus.texts[corpus.position(found.document[0])].split())
        tallies.append((original in " ".join(whole.split()), is_first, middle - start, end - middle))
    by_whole, by_search, whole_seconds, search_seconds = np.mean(tallies, axis=0)
    by_whole_text = f"{by_whole:4.0%} by whole texts ({whole_seconds * 1000:.0f} ms)"
    return f"  {share_wrong:4.0%} wrong: {by_whole_text}, {by_search:4.0%} by search ({search_seconds * 1000:.0f} ms)"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", help="a path, or sonnets")
    parser.add_argument("--preset", default="standard")
    parser.add_argument("--lines", type=int, default=100, help="for each share of wrong words")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for source in given.corpus:
        compared = Comparison.build(corpus_at(source), Options.create(given.preset))
        print(f"{source}: {len(compared):,} documents")
        for share in SHARES_WRONG:
            print(measure(compared, share, given.lines, given.seed), flush=True)
