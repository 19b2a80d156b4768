"""Made-up texts whose topics are known."""

import numpy as np
import pandas as pd

import simcore


def planted(sizes, own=8, pool=14, common=0, seed=0):
    """For each topic, so many texts of `own` words from its `pool`, and `common` words that all topics use."""
    random = np.random.default_rng(seed)
    texts, topics = [], []
    for topic, size in enumerate(sizes):
        for _ in range(size):
            words = [f"t{topic}w{word}" for word in random.choice(pool, own, replace=False)]
            texts.append(" ".join(words + common_words(common, random)))
            topics.append(str(topic))
    ids = [f"d{number}" for number in range(len(texts))]
    return simcore.Corpus(ids, texts, pd.DataFrame({"topic": topics}))


def common_words(count, random):
    rates = 1 / np.arange(1, 501)
    return [f"c{word}" for word in random.choice(500, count, p=rates / rates.sum())]


def are_the_same_groups(one, other):
    return len(set(one)) == len(set(other)) == len(set(zip(one, other, strict=True)))
