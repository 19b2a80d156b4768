"""A pair's alignments as its pages number them, and the links that lead to one."""

import pandas as pd
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import shorten
from simcore.render.html import tag
from simcore.render.text import typeset

# Past this many, a page is slow. The strongest keep their marks.
MOST_MARKED = 2_000


def numbered(alignments: pd.DataFrame) -> pd.DataFrame:
    """The strongest, still strongest first, each indexed by its place among them in the first text, from 1."""
    strongest = alignments[:MOST_MARKED]
    in_text_order = strongest.sort_values(["a_start", "b_start"]).index
    numbers = pd.Series(range(1, len(strongest) + 1), index=in_text_order)
    return strongest.set_axis(numbers[strongest.index].to_numpy())


def name_of(number: int) -> str:
    """What the page calls a passage."""
    return f"p{number}"


def place(document: str, start: int, end: int) -> str:
    """A passage as a link's `passage` holds it. `found.span_of_link` reads it."""
    return f"{start}-{end}-{document}"


def quote(corpus: Corpus, words: str, most: int) -> Markup:
    """The start of a passage, on one line."""
    return tag("bdi.quote", typeset(corpus, shorten(words, most)))
