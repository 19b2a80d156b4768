"""Templates as links, scripts and captions name them."""

import hashlib
import re
from collections.abc import Sequence

from simcore.options import Options
from simcore.phrases import listed, shorten

_DIGEST_LENGTH = 32
_LONGEST_QUOTED = 50
_WORD = re.compile(r"\w+")
# So many words at the start of a text and a template are not the same by chance.
_TELLING_WORDS = 8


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


def after_templates(text: str, templates: Sequence[str]) -> str:
    """A text without the templates that it opens with, for a preview. One that has nothing else stays whole."""
    for template in templates:
        next_word = _WORD.search(text, _end_of_template(text, template))
        if next_word and _WORD.search(text, 0, next_word.start()):
            others = [other for other in templates if other != template]
            return after_templates(text[next_word.start() :], others)
    return text


def _end_of_template(text: str, template: str) -> int:
    """Where a text stops repeating a template, or 0 if it does not open with it. Case and punctuation may differ."""
    end = 0
    for count, (word, wanted) in enumerate(zip(_WORD.finditer(text), _WORD.finditer(template), strict=False)):
        if word[0].casefold() != wanted[0].casefold():
            if count < _TELLING_WORDS:
                return 0
            break
        end = word.end()
    return end


def left_out_phrases(options: Options) -> dict[str, str]:
    """For each option that keeps text out of passages, the phrase that says so."""
    openings = [opening_words(text) for text in options.template]
    return {
        "template": f"Not counted in passages: {listed(openings)}",
        "skip_quotes": "Quotations not counted in passages",
    }
