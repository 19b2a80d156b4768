"""What a lesson is set in: steps, formulas and tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from simcore.render.html import join, table, tag
from simcore.ui.components import show

_MOST_NARROW_COLUMNS = 10


def step(title: str, *parts: str | None) -> None:
    """A heading, and under it markup as it is and each plain string as a paragraph. None is left out."""
    body = []
    for part in parts:
        if isinstance(part, Markup):
            body.append(part)
        elif part is not None:
            body.append(tag("p", part))
    words_of_title = filter(str.isalpha, title.split())
    show("-".join(["step", *words_of_title]), tag("h2", title), *body)


def isolated(word: str) -> Markup:
    """A reader's word. Left bare, a Hebrew or Arabic one would turn the numbers and signs beside it around."""
    return tag("bdi", word)


def word_list(words: Iterable[str]) -> Markup:
    """A reader's words, with commas, from left to right."""
    return join(map(isolated, words), ", ")


def formula(*parts: str) -> Markup:
    """An equation in a box. Each word of the reader's must be `isolated`."""
    return tag("p.formula", *parts, dir="ltr")


def lesson_table(caption: str, head: Sequence[str], rows: Iterable[Sequence[Any]]) -> Markup:
    """A table that takes the page's whole width only if it has many columns."""
    if len(head) > _MOST_NARROW_COLUMNS:
        return table(caption, head, rows)
    return tag("div.narrow", table(caption, head, rows))
