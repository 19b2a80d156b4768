"""The Federalist Papers, the classic test of attribution."""

import pandas as pd

from simcore.corpus import Corpus
from simcore.runtime.paths import ASSETS


def federalist() -> Corpus:
    """The 85 Federalist papers, with ids "1" to "85" and an `author` column, which is empty for the 12 disputed.

    >>> simcore.federalist().metadata.author["10"]
    'Madison'
    """
    # Opened as text, the file reads the same whichever line endings a checkout has given it.
    with (ASSETS / "federalist.csv").open(encoding="utf-8") as file:
        papers = pd.read_csv(file, dtype="str", keep_default_na=False)
    return Corpus(papers["id"].tolist(), papers["text"].tolist(), papers[["author"]], noun="paper")
