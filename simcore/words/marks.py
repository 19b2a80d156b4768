"""Punctuation marks, for counting beside the words."""

import re
import unicodedata

import numpy as np

# The shape of a quotation mark or a dash is the printer's choice, or the keyboard's.
_USUAL_SHAPE = {
    **dict.fromkeys("“”„‟«»「」＂", '"'),
    **dict.fromkeys("‘’‚‛‹›『』＇", "'"),
    **dict.fromkeys("–―‒", "—"),
    **dict.fromkeys("‐‑", "-"),
}
_TYPED_DASH = r"(?P<dash>[-–—]{2,}|(?<!\S)-(?!\S))"
_TYPED_ELLIPSIS = r"(?P<ellipsis>\.{3,}|…+)"


def is_mark(spelling: str) -> bool:
    """Whether this is punctuation. The underscore is not: plain text uses it for italics."""
    category = unicodedata.category(spelling[0])
    return category.startswith("P") and category != "Pc"


def are_marks(spellings: list[str]) -> np.ndarray:
    """`is_mark` for each."""
    return np.fromiter(map(is_mark, spellings), bool, len(spellings))


def find_marks(text: str) -> tuple[list[str], np.ndarray]:
    """Each mark of a text in its usual shape, and a row of its start and end. Those inside words are among them."""
    characters = "".join(filter(is_mark, set(text)))
    shapes = []
    spans = []
    if characters:
        for found in re.finditer(f"{_TYPED_DASH}|{_TYPED_ELLIPSIS}|[{re.escape(characters)}]", text):
            shapes.append(_shape_of(found))
            spans.append(found.span())
    return shapes, np.array(spans, dtype=np.int64).reshape(-1, 2)


def _shape_of(found: re.Match[str]) -> str:
    if found["dash"]:
        return "—"
    if found["ellipsis"]:
        return "..."
    return _USUAL_SHAPE.get(found[0], found[0])
