"""HTML in which text stays text: a string is escaped unless it is already `Markup`."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from markupsafe import Markup, escape


class Linker(Protocol):
    def __call__(self, page: str, /, **changes: Any) -> str:
        """The address of a page, with these changes to the view."""


def tag(name: str, /, *children: Any, **attributes: Any) -> Markup:
    """`tag("p.note", "text", data_n=3)`. Children and attributes that are None are left out."""
    name, *classes = name.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    opening = name
    for keyword, value in attributes.items():
        if value is not None:
            opening += f' {keyword.replace("_", "-")}="{escape(value)}"'
    return Markup(f"<{opening}>{join(children)}</{name}>")


def join(parts: Iterable[Any], between: str = "") -> Markup:
    """The parts that are not None, one after another."""
    return Markup(between).join(part for part in parts if part is not None)


def link(label: Any, href: str | None, **attributes: Any) -> Markup:
    """A link or, with no address, only its label."""
    if not href:
        return tag("bdi", label)
    return tag("a", label, href=href, dir="auto", **attributes)


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[Any]]) -> Markup:
    """Numbers are formatted and stand on the right. A long table scrolls."""
    rows = list(rows)
    kinds = [""] * len(head)
    if rows:
        kinds = [_kind_of_column(value) for value in rows[0]]
    headings = [tag(f"th{kind}", name, scope="col") for name, kind in zip(head, kinds, strict=True)]
    body = []
    for row in rows:
        cells = [tag(f"td{kind}", _cell(value), dir="auto") for value, kind in zip(row, kinds, strict=True)]
        body.append(tag("tr", *cells))
    return scroller(caption, tag("table", tag("thead", tag("tr", *headings)), tag("tbody", *body)))


def _kind_of_column(value: Any) -> str:
    if isinstance(value, int | float):
        return ".number"
    return ""


def _cell(value: Any) -> Any:
    if isinstance(value, int):
        return f"{value:,}"
    if not isinstance(value, float):
        return value
    if math.isnan(value):
        return "–"
    return f"{value:.4f}"


def scroller(label: str, *children: Any) -> Markup:
    """A box that scrolls, by keyboard too."""
    return tag("div.scroll", *children, tabindex=0, role="group", aria_label=label)


def note(*children: Any) -> Markup:
    """A quiet remark."""
    return tag("p.note", *children)
