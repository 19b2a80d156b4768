"""Making a correction again, in documents that are cut differently from the one in which it was made."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

_WORD = re.compile(r"\S+\s*|\s+")
_CONTEXT_WORDS = 4
_MOST_WORDS = 5000  # Comparing longer passages word by word would take too long.


def corrected(texts: list[str], before: str, after: str) -> list[str] | None:
    """The texts with each change from `before` to `after`, or None if some change has no one place in them."""
    whole = _with_change(texts, before, after)
    if whole is not None:
        return whole
    for old_lines, new_lines in _changed_lines(before, after):
        changed = _with_change(texts, old_lines, new_lines) or _with_changed_words(texts, old_lines, new_lines)
        if changed is None:
            return None
        texts = changed
    return texts


def _with_change(texts: list[str], old: str, new: str) -> list[str] | None:
    # A piece is trimmed, so the spaces around a passage may not be in it.
    old, new = old.strip(), new.strip()
    if not old or sum(text.count(old) for text in texts) != 1:
        return None
    return [text.replace(old, new) for text in texts]


def _with_changed_words(texts: list[str], old: str, new: str) -> list[str] | None:
    """For lines that a cut runs through."""
    old_words, new_words = _WORD.findall(old), _WORD.findall(new)
    if max(len(old_words), len(new_words)) > _MOST_WORDS:
        return None
    for steps in SequenceMatcher(None, old_words, new_words).get_grouped_opcodes(_CONTEXT_WORDS):
        _, old_start, _, new_start, _ = steps[0]
        _, _, old_end, _, new_end = steps[-1]
        changed = _with_change(texts, "".join(old_words[old_start:old_end]), "".join(new_words[new_start:new_end]))
        if changed is None:
            return None
        texts = changed
    return texts


def _changed_lines(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Each run of lines that differs. Lines that are only added come with the nearest line of text."""
    old_lines, new_lines = before.splitlines(keepends=True), after.splitlines(keepends=True)
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if kind == "equal":
            continue
        old = "".join(old_lines[old_start:old_end])
        new = "".join(new_lines[new_start:new_end])
        while not old.strip() and old_start > 0:
            old_start -= 1
            old, new = old_lines[old_start] + old, old_lines[old_start] + new
        while not old.strip() and old_end < len(old_lines):
            old, new = old + old_lines[old_end], new + old_lines[old_end]
            old_end += 1
        yield old, new
