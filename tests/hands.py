"""Texts by made-up hands, in a made-up language."""

from itertools import product

import numpy as np
import pandas as pd

import simcore

WORDS = np.array(["".join(letters) for letters in product("бкмпт", "аеиоу", "лнрс", "аиоу")])


def text(hand, words, seed, *, book=None, strength=0.3):
    """A hand tilts the words' rates by `strength`. A book, if there is one, tilts them further."""
    tilts = strength * np.random.default_rng([0, hand]).normal(size=len(WORDS))
    if book is not None:
        tilts += 0.5 * np.random.default_rng([1, hand, book]).normal(size=len(WORDS))
    rates = np.exp(tilts) / np.arange(3, len(WORDS) + 3)
    return " ".join(np.random.default_rng([2, hand, seed]).choice(WORDS, words, p=rates / rates.sum()))


def known(hands=3, each=6, words=1000, **how):
    """Rows of a table, with the authors A, B and so on."""
    return [
        {"author": chr(ord("A") + hand), "text": text(hand, words, seed, **how)}
        for hand, seed in product(range(hands), range(each))
    ]


def unknown(hand, count=1, words=1000, **how):
    return [{"author": "", "text": text(hand, words, 1000 + seed, **how)} for seed in range(count)]


def corpus_of(rows):
    table = pd.DataFrame(rows)
    if "id" not in table:
        table["id"] = table.index + 1
    return simcore.Corpus(table.id.astype(str).tolist(), table.text.tolist(), table.drop(columns=["id", "text"]))


def analysis_of(rows, **options):
    return simcore.analyze(corpus_of(rows), "style", **options)


def attribute(rows, **keywords):
    return analysis_of(rows).attribute("author", **keywords)
