"""Texts with passages put into them."""

import numpy as np

from tests.samples import analyze

OTTERS = (
    "The otters returned to the river after the tannery closed, and by the second spring their tracks crossed every "
    "sandbank between the weir and the ruined mill, where children gathered at dusk to watch them hunt for eels"
)
GLACIERS = (
    "Glaciers grind slowly over granite, plucking boulders from valley floors and dropping them many miles away, "
    "so that farmers still plough around stones which arrived before any village was built"
)
PROMPT = "Discuss whether wildlife should be reintroduced to industrial rivers, with reference to at least two cases"


def filler(seed, length=60):
    """Made-up words that no other seed has."""
    numbers = np.random.default_rng(seed).integers(0, 1000, length)
    return " ".join(f"s{seed}w{number}" for number in numbers)


def amid_filler(passages, length=60):
    """A text for each passage, with words of its own on both sides."""
    texts = []
    for number, passage in enumerate(passages):
        texts.append(f"{filler(2 * number, length)} {passage} {filler(2 * number + 1, length)}")
    return texts


def reuse(texts, **options):
    return analyze(texts, "reuse", **options)


def aligned_texts(passages, min_words=8, **options):
    """Both sides of each alignment, when each passage stands in a text of its own."""
    found = reuse(amid_filler(passages), **options).alignments(min_words)
    return list(zip(found.a_text, found.b_text, strict=True))
