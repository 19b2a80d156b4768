"""Texts that were pasted, as files named for their first lines."""

import re

from simcore.loading.parts import distinct
from simcore.loading.sources import Upload
from simcore.phrases import shorten
from simcore.words.spelling import LETTER_OR_DIGIT

_DIVIDER = re.compile(r"(?m)^[ \t]*-{3,}[ \t]*$")
_LONGEST_TITLE = 60
# A slash in a name would be taken for a folder, so it gives way to a character that looks the same.
_SLASHES = str.maketrans({"/": "\u2215", "\\": "\u2216"})


def pasted_texts(pasted: str) -> list[Upload]:
    """A file for each text between lines of three dashes. The title stays in the text: it may be a line of verse."""
    texts = list(filter(str.strip, _DIVIDER.split(pasted)))
    titles = distinct(list(map(_title, texts)))
    return [Upload(f"{title}.txt", text.encode(errors="replace")) for title, text in zip(titles, texts, strict=True)]


def _title(text: str) -> str:
    line = next(filter(LETTER_OR_DIGIT.search, text.splitlines()), "Pasted text")
    return shorten(line.lstrip("# "), _LONGEST_TITLE).rstrip(",;:").translate(_SLASHES)
