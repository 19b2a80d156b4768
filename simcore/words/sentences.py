"""Sentences, by Unicode's rules."""

import re
from collections.abc import Iterator

from icu4py.breakers import SentenceBreaker

_WRAPPING_BREAK = re.compile(r"\r|\n(?!\r?\n)")
_LOCALE = "en@ss=standard"  # With the standard abbreviations, so that Mr. ends no sentence.


def sentences(text: str) -> Iterator[str]:
    """Pieces that join up to the text. A blank line ends one; a line break alone, as in wrapped prose, does not."""
    unwrapped = _WRAPPING_BREAK.sub(" ", text)
    start = 0
    for sentence in SentenceBreaker(unwrapped, _LOCALE):
        end = start + len(sentence)
        yield text[start:end]
        start = end
