"""Templates as links, scripts and captions name them."""

import hashlib

from simcore.options import Options
from simcore.phrases import listed, shorten

_DIGEST_LENGTH = 32
_LONGEST_QUOTED = 50


def checksum(text: str) -> str:
    """The SHA-256 of a text in UTF-8."""
    return hashlib.sha256(as_bytes(text)).hexdigest()


def as_bytes(text: str) -> bytes:
    """A text in UTF-8. Half of a surrogate pair becomes a question mark."""
    return text.encode(errors="replace")


def digest(text: str) -> str:
    """The name of a template in a link. It cannot be guessed without the text."""
    return checksum(text)[:_DIGEST_LENGTH]


def file_name(text: str) -> str:
    """The file that a shown command reads a template from."""
    return f"template-{digest(text)[:8]}.txt"


def opening_words(text: str, most: int = _LONGEST_QUOTED) -> str:
    """A template's start, in quotation marks."""
    return f"“{shorten(text, most)}”"


def left_out_phrases(options: Options) -> dict[str, str]:
    """For each option that keeps text out of passages, the phrase that says so."""
    openings = [opening_words(text) for text in options.template]
    return {
        "template": f"Not counted in passages: {listed(openings)}",
        "skip_quotes": "Quotations not counted in passages",
    }
