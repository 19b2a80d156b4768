"""What the aligner's seeds miss, and how its time grows. Each job takes a corpus by path, or "sonnets".

python -m benchmarks.seeds exhaustive CORPUS [FIRST_ID LAST_ID]    against chains from every pair of equal words
python -m benchmarks.seeds planted CORPUS                          edited passages, moved from one text to another
python -m benchmarks.seeds growth CORPUS WORDS                     the corpus in pieces of so many words
"""

import time
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

import simcore
from benchmarks.common import corpus_at
from benchmarks.named_jobs import run_named_job
from simcore.alignment.aligner import Alignments, alignments_from
from simcore.alignment.glances import in_order
from simcore.alignment.hits import Hits
from simcore.alignment.sequences import Sequences
from simcore.alignment.wanted import Wanted
from simcore.options import Options
from simcore.results.comparison import Comparison

LENGTHS = (5, 8, 15, 30)
PLANTED_LENGTHS = (25, 50, 100)
CHANGED_SHARES = (0, 0.2, 0.4)
TRIALS = 100


def exhaustive(source: str, first: str | None = None, last: str | None = None) -> None:
    """The seeds are those of the whole corpus. An alignment is found if one overlaps it in both texts."""
    corpus = corpus_at(source)
    texts = np.arange(len(corpus))
    if first and last:
        texts = texts[corpus.position(first) : corpus.position(last) + 1]
    wording = Comparison.build(corpus, Options.create("reuse")).features.wording
    seeded = wording.shelf.aligned(Wanted.among(texts)).alignments
    sequences = wording.sequences
    every = Alignments.joined(without_seeds(sequences, a, b) for a, b in combinations(texts.tolist(), 2))

    print(f"{len(texts) * (len(texts) - 1) // 2:,} pairs")
    for min_words in LENGTHS:
        wanted = every.listed(min_words)
        is_found = are_overlapped(wanted, seeded)
        strongest = np.argsort(-wanted.strength)[: max(len(is_found) // 10, 1)]
        if len(is_found):
            print(
                f"{min_words} words or more: {is_found.sum():,} of {len(is_found):,}, {is_found.mean():.1%}; "
                f"of the strongest tenth, {is_found[strongest].mean():.1%}"
            )


def without_seeds(sequences: Sequences, a: int, b: int) -> Alignments:
    """The alignments of two texts, grown from every two places that have the same term, with no glance."""
    a, b = sorted((a, b), key=lambda text: sequences.fingerprints[text])
    a_places, _ = sequences.places_of(np.array([a]))
    b_places, _ = sequences.places_of(np.array([b]))
    a_terms = sequences.terms[a_places, None]
    is_match = (a_terms == sequences.terms[b_places]) & (a_terms >= 0)

    # A verbatim run is a stretch of matches down a diagonal.
    is_verbatim = is_match.copy()
    for step in range(1, sequences.scale.longest_seed):
        is_verbatim[:-step, :-step] &= is_match[step:, step:]

    in_a, in_b = np.nonzero(is_match)
    a_texts = np.full(len(in_a), a, dtype=np.int32)
    b_texts = np.full(len(in_b), b, dtype=np.int32)
    hits = Hits(a_places[in_a], b_places[in_b], a_texts, b_texts)
    return alignments_from(sequences, in_order(sequences, hits, is_verbatim[in_a, in_b]))


def are_overlapped(wanted: Alignments, found: Alignments) -> np.ndarray:
    """Which of the wanted alignments one of those found overlaps in both texts."""
    spans_of_pair = defaultdict(list)
    for a, b, *spans in zip(*found[:6], strict=True):
        spans_of_pair[a, b].append(spans)

    answers = []
    for a, b, *spans in zip(*wanted[:6], strict=True):
        answers.append(any(_overlap(spans, other) for other in spans_of_pair[a, b]))
    return np.array(answers, dtype=bool)


def _overlap(one: list[int], other: list[int]) -> bool:
    return all(one[start] < other[start + 1] and other[start] < one[start + 1] for start in (0, 2))


def planted(source: str) -> None:
    """Each passage is added to the end of another text. It is found if an alignment of the two has half of it."""
    random = np.random.default_rng(0)
    corpus = corpus_at(source)
    originals = [text.split() for text in corpus.texts]
    texts = list(corpus.texts)
    cases = []
    for length in PLANTED_LENGTHS:
        for share in np.repeat(CHANGED_SHARES, TRIALS):
            giver, taker = random.choice(len(texts), 2, replace=False)
            start = random.integers(len(originals[giver]) - length)
            passage = _edited(originals[giver][start : start + length], share, originals[taker], random)
            texts[taker] += "\n\n"
            cases.append((length, share, corpus.ids[giver], corpus.ids[taker], len(texts[taker]), len(passage)))
            texts[taker] += passage

    found = simcore.analyze(simcore.Corpus(corpus.ids, texts, corpus.metadata), "reuse").alignments(min_words=10)
    spans = defaultdict(list)
    for row in found.itertuples():
        spans[row.a, row.b].append((row.b_start, row.b_end))
        spans[row.b, row.a].append((row.a_start, row.a_end))

    counts = Counter[tuple[int, float]]()
    for length, share, giver, taker, at, size in cases:
        overlaps = [min(end, at + size) - max(start, at) for start, end in spans[giver, taker]]
        counts[length, share] += 2 * max(overlaps, default=0) >= size
    print(f"{len(corpus):,} documents, {sum(map(len, originals)):,} words")
    for (length, share), count in counts.items():
        print(f"{length} words, {share:.0%} of them edited: {count} of {TRIALS}")


def _edited(words: list[str], share: float, stock: list[str], random: np.random.Generator) -> str:
    """With this share of the words replaced, dropped or followed by a new one. New words are drawn from the stock."""
    edited = list(words)
    for place in random.choice(len(words), round(share * len(words)), replace=False):
        new_word = stock[random.integers(len(stock))]
        edits = (new_word, "", f"{words[place]} {new_word}")
        edited[place] = edits[random.integers(len(edits))]
    return " ".join(edited)


def growth(source: str, words_in_a_piece: str) -> None:
    """The processor's time for the 100 closest pairs of an eighth of the pieces, a quarter, a half and all."""
    size = int(words_in_a_piece)
    pieces = []
    for text in corpus_at(source).texts:
        words = text.split()
        pieces += [" ".join(words[start : start + size]) for start in range(0, len(words), size)]
    np.random.default_rng(0).shuffle(pieces)

    # The first round loads Numba, and is not shown.
    for number, part in enumerate((8, 8, 4, 2, 1)):
        corpus = simcore.Corpus.from_texts(pieces[: len(pieces) // part])
        start = time.process_time()
        simcore.analyze(corpus, "reuse").pairs(limit=100)
        if number:
            print(f"{len(corpus):,} documents of {size} words: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    run_named_job(__doc__, exhaustive, planted, growth)
