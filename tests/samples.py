"""Corpora that tests make."""

import numpy as np
from hypothesis import strategies as st

import simcore
from simcore.options import CHOICES, Options
from simcore.results.comparison import Comparison

corpora = st.lists(st.lists(st.sampled_from("abcdefgé"), max_size=12).map(" ".join), min_size=2, max_size=6)
option_sets = st.fixed_dictionaries(
    {name: st.sampled_from(list(CHOICES[name])) for name in ("scope", "tf", "idf")}
    | {"measure": st.sampled_from(["cosine", "count-cosine", "jaccard"])}
)
top_ns = st.none() | st.integers(1, 8)


def analyze(texts, preset="standard", **options):
    return simcore.analyze(simcore.Corpus.from_texts(texts), preset, **options)


def compare(texts, preset="standard", **options):
    """What is behind an analysis, of texts or of a corpus."""
    corpus = texts if isinstance(texts, simcore.Corpus) else simcore.Corpus.from_texts(texts)
    return Comparison.build(corpus, Options.create(preset, **options))


def zipf_texts(documents, length=20, seed=0):
    """Texts with a few common words and many rare ones."""
    random = np.random.default_rng(seed)
    sizes = random.integers(length // 4, 2 * length, documents)
    return [" ".join(f"w{word}" for word in random.zipf(1.25, size) % 5000) for size in sizes]
