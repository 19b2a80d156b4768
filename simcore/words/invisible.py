"""Characters that take no room on the page, and so cannot part a word or tell it from another."""

import re

import numpy as np

ZERO_WIDTH = "\u200b-\u200d\u2060-\u2064\ufeff\u034f\u180e\U000e0000-\U000e007f"
# Soft hyphens, direction marks and variation selectors: the traces of ordinary typesetting.
_TYPESETTING = "\u00ad\u061c\u180b-\u180d\u200e\u200f\u202a-\u202e\u2066-\u206f\ufe00-\ufe0f\U000e0100-\U000e01ef"

# Thai, Lao, Tibetan, Myanmar, Khmer and the Tai scripts, where a zero-width space parts two words.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u1950-\u19ff\u1a20-\u1aaf"
# Arabic, Syriac and the scripts of South Asia, where a joiner or non-joiner is part of the spelling.
_SHAPED = "\u0600-\u0dff\ufb50-\ufdff\ufe70-\ufefc"

_INVISIBLE = re.compile(
    f"[{ZERO_WIDTH}{_TYPESETTING}](?<![{_UNSPACED}]\u200b)(?!(?<=\u200b)[{_UNSPACED}])(?<![{_SHAPED}][\u200c\u200d])"
)


def without_invisible(text: str) -> str:
    """The text without its invisible characters, apart from those that its script needs."""
    if text.isascii():
        return text
    return _INVISIBLE.sub("", text)


def visible_places(text: str) -> np.ndarray:
    """Where each character of `without_invisible(text)` stands in `text`."""
    invisible_places = [match.start() for match in _INVISIBLE.finditer(text)]
    return np.delete(np.arange(len(text)), invisible_places)
