"""How alike a text in old spelling is to its own modern edition: python -m benchmarks.spelling OLD MODERN.

The two sources must have the same documents in the same order. Any that only one has at its end are left out.
"""

import sys
import warnings

import numpy as np

import simcore
from simcore.words.rules import SPELLINGS


def main():
    pairs = list(zip(simcore.load(sys.argv[1]).texts, simcore.load(sys.argv[2]).texts, strict=False))
    old, modern = zip(*pairs, strict=True)
    corpus = simcore.Corpus.from_texts([*old, *modern])
    warnings.simplefilter("ignore")
    for spelling in SPELLINGS:
        scores = simcore.analyze(corpus, spelling=spelling).matrix().to_numpy()
        with_own_edition = scores.diagonal(len(old))
        print(f"{spelling}: median {np.median(with_own_edition):.3f}, least {with_own_edition.min():.3f}")


if __name__ == "__main__":
    main()
